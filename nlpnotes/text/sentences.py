"""Three sentence splitters made of rules, each mending faults of the one before."""

# ruff: noqa: SIM905
import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from nlpnotes.core.checks import as_string, as_words

# These lead into the next word, so their full stop seldom ends a sentence.
LEADING = frozenset(
    """adm attn capt cf cmdr col dr e.g ft gen gov hon i.e lt maj messrs mr mrs ms mt pres prof
    p.s rep reps rev sen sgt st supt v viz vs""".split()
)
# These can also be the last word of a sentence, and then one full stop does both jobs.
TRAILING = frozenset(
    """al approx apr assn aug ave blvd bros calif co corp dec dept esp esq etc ext feb fla fri inc
    jan jr jul jun lb lbs ltd mon nov oct oz ph.d rd sep sept sq sr thu thur thurs tue tues univ
    """.split()
)
# These are abbreviations only before a number: "No. 5", but "She said no."
NUMBERING = frozenset("art ch eq fig figs mar no nos p pp sec tel vol".split())
INITIALS = re.compile(r"(?:[A-Za-z]\.){1,8}[A-Za-z]|[A-HJ-Z]")  # U.S, a.m, W; not the pronoun I

OPENERS = "\"'`“‘«([「『„¿¡"
CLOSERS = "\"'”’»)]」』"
# What stays with a mark: closing quotes and brackets, French ones after their space, and notes.
NOTE = r"\[[^\[\]\n]{1,30}\]|[⁰¹²³⁴-⁹]"
TAIL = rf"(?>(?:[{re.escape(CLOSERS)}]|[“«](?!\S)|[^\S\n]»(?!\w)|{NOTE}){{0,30}})"

# A whole run of marks, or an ellipsis with spaces. The look-behinds keep a search from starting
# again inside a run, which would take quadratic time.
STOP = r"(?P<mark>[.!?…](?<![.!?…].)(?<!\. \. \.)[.!?…]*+(?>(?: \.(?![\w.])){2,}|))"
STOP += f"(?P<tail>{TAIL})"
NEXT = rf"(?=\s++(?>(?:«\s|[»{re.escape(OPENERS)}])*)(?P<next>\w{{0,20}}))"
# A blank line ends a sentence. So does 。！？, unless it closes a quotation that と takes up, and
# so do the marks of Hindi, Arabic and Urdu, with any verse number.
SURE_END = re.compile(
    r"\n\s*\n|\u2029|[。｡！？](?<![。｡！？].)[。｡！？]*+"
    rf"(?:[”’」』）】》)]++(?!と|って)|(?![”’」』）】》)]))(?:{NOTE})*"
    rf"|[।॥؟۔][।॥؟۔!?]*+(?: ?\d++ ?॥)?{TAIL}"
)
LAST_WORD = re.compile(r"[\w.]*$")
LABEL = re.compile(r"\s(\d\d?|[a-hA-H]|[ivx]{1,4})(?=\.\s)")
SERIES = (list(map(str, range(100))), "abcdefgh", "ABCDEFGH", "i ii iii iv v vi vii viii".split())
SUCCESSIVE = {pair for series in SERIES for pair in pairwise(series)}
INITIAL_NEXT = re.compile(r"\s+[A-Z]\.")
LONGEST_ABBREVIATION = 30
STARTERS = frozenset(
    """A After An And As At But For He Her His How However I If In It Its My Now On Our She So That
    The Their Then There These They This We What When Why Yet You""".split()
)


def is_abbreviation(word: str, following: str = "") -> bool:
    """Whether a full stop after `word` belongs to it, given the text that follows the stop."""
    lower = word.lower()
    if lower in NUMBERING and following[:1].isdigit():
        return True
    return lower in LEADING or lower in TRAILING or INITIALS.fullmatch(word) is not None


def cut(string: str, ends: Iterable[int]) -> list[str]:
    """The sentences that end at these offsets or at a sure end, stripped of outer white space."""
    sure = (match.end() for match in SURE_END.finditer(string))
    offsets = sorted({0, *ends, *sure, len(string)})
    return [piece for start, end in pairwise(offsets) if (piece := string[start:end].strip())]


def label_stops(string: str) -> set[int]:
    """Where a list's labels have their stops: a number that starts a line, or 1. and then 2."""
    stops, labels, string = set(), [], "\n" + string
    for label in LABEL.finditer(string):
        before = string[max(0, label.start() - LONGEST_ABBREVIATION) : label.start(1)]
        before, stop = before.rstrip(" \t" + CLOSERS), label.end() - 1
        if before.endswith("\n") and label[1].isdigit():
            stops.add(stop)
        is_title = before.endswith(".") and is_abbreviation(before.split()[-1][:-1], "1")  # Fig. 1.
        if before.endswith(tuple("\n.!?:;")) and not is_title:
            labels.append((label[1], stop))
    return stops.union(*({i, j} for (a, i), (b, j) in pairwise(labels) if (a, b) in SUCCESSIVE))


def split_at_punctuation(string: str) -> list[str]:
    """End a sentence at every full stop, question mark and exclamation mark.

    >>> split_at_punctuation("It is 3.14. Is it?")
    ['It is 3.', '14.', 'Is it?']
    """
    stops = re.finditer(STOP, as_string(string))
    return cut(string, [stop.end() for stop in stops])


def split_by_pattern(string: str) -> list[str]:
    """End a sentence at a mark that is followed by white space and a capital letter.

    >>> split_by_pattern("It is 3.14. Ask Dr. Smith.")
    ['It is 3.14.', 'Ask Dr.', 'Smith.']
    """
    stops = re.finditer(STOP + NEXT, as_string(string))
    return cut(string, [stop.end() for stop in stops if stop["next"][:1].isupper()])


def _ends_sentence(stop: re.Match[str], leading: Collection[str]) -> bool:
    string, following = stop.string, stop["next"]
    mark = stop["mark"] + (stop["tail"] and re.sub(NOTE, "", stop["tail"]))
    if mark != ".":  # “Stop!” she said... and left.
        return not mark.strip("!?") or not following[:1].islower()
    word = LAST_WORD.findall(string, max(0, stop.start() - LONGEST_ABBREVIATION), stop.start())[0]
    if word.lower() in leading:
        return False
    if is_abbreviation(word, following):  # in the U.S. The end; but J. A. Smith
        return following in STARTERS and not INITIAL_NEXT.match(string, stop.end())
    return True


def split_sentences(string: str, abbreviations: Collection[str] = ()) -> list[str]:
    """Split text into sentences, passing over the full stops of English abbreviations.

    A title such as "Dr." never ends a sentence, nor does any of the `abbreviations` that you add.
    "etc." and "U.S." end one only before a word that usually starts one. As with every splitter
    here, a blank line and 。！？।॥؟۔ end a sentence, a closing quote or a note such as [3] stays
    with it, and only the white space between sentences is dropped.

    >>> split_sentences("Dr. Smith left the U.S. in May. “Stop.” She left.")
    ['Dr. Smith left the U.S. in May.', '“Stop.”', 'She left.']
    """
    added = {word.lower().removesuffix(".") for word in as_words(abbreviations, "abbreviations")}
    leading = (LEADING - {"ft", "st"}) | added  # Fort and Saint lead, but feet and Street do not
    labels = label_stops(as_string(string))
    stops = (stop for stop in re.finditer(STOP + NEXT, string) if stop.start() not in labels)
    return cut(string, [stop.end() for stop in stops if _ends_sentence(stop, leading)])
