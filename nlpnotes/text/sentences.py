"""Three sentence splitters made of rules, each mending faults of the one before."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from nlpnotes.core.checks import as_string, as_words
from nlpnotes.text.abbreviations import LEADING, is_abbreviation

OPENERS = "\"'`“‘«([「『„¿¡"
CLOSERS = "\"'”’»)]」』"
# What stays with a mark: closing quotes and brackets, French ones after their space, and notes.
NOTE = r"\[[^\[\]\n]{1,30}\]|[⁰¹²³⁴-⁹]"
TAIL = rf"(?:[{re.escape(CLOSERS)}]|[“«](?!\S)|[^\S\n]»(?!\w)|{NOTE}){{0,30}}+"

# A whole run of marks, or an ellipsis with spaces. The look-behinds keep a search from starting
# again inside a run, which would take quadratic time.
STOP = rf"(?P<mark>[.!?…](?<![.!?…].)(?<!\. \.(?!\.))[.!?…]*+(?: \.(?![\w.]))*+)(?P<tail>{TAIL})"
NEXT = rf"(?=\s++(?:«\s|[»{re.escape(OPENERS)}])*+(?P<next>\w{{0,20}}))"
# A blank line ends a sentence. So does 。！？, unless it closes a quotation that と takes up, and
# so do the marks of Hindi, Arabic and Urdu, with any verse number.
SURE_END = re.compile(
    r"\n\s*\n|\u2029|[。｡！？](?<![。｡！？].)[。｡！？]*+"
    rf"(?:[”’」』）】》)]++(?!と|って)|(?![”’」』）】》)]))(?:{NOTE})*"
    rf"|[।॥؟۔][।॥؟۔!?]*+(?: ?\d++ ?॥)?{TAIL}"
)
LAST_WORD = re.compile(r"[\w.]*$")
LABEL = re.compile(r"(?:^[ \t]*+|[.!?:;][\"”’)]?[ \t]++)(\d\d?|[a-hA-H]|[ivx]{1,4})(?=\.\s)", re.M)
SERIES = (list(map(str, range(100))), "abcdefgh", "ABCDEFGH", "i ii iii iv v vi vii viii".split())  # noqa: SIM905
SUCCESSIVE = {pair for series in SERIES for pair in pairwise(series)}
INITIAL_NEXT = re.compile(r"\s+[A-Z]\.")
LONGEST_ABBREVIATION = 30
STARTERS = frozenset(
    """A After An And As At But For He Her His How However I If In It Its My Now On Our She So That
    The Their Then There These They This We What When Why Yet You""".split()  # noqa: SIM905
)


def cut(string: str, ends: Iterable[int]) -> list[str]:
    """The sentences that end at these offsets or at a sure end, stripped of outer white space."""
    sure = (match.end() for match in SURE_END.finditer(string))
    offsets = sorted({0, *ends, *sure, len(string)})
    return [piece for start, end in pairwise(offsets) if (piece := string[start:end].strip())]


def _last_word(string: str, end: int) -> str:
    return LAST_WORD.findall(string, max(0, end - LONGEST_ABBREVIATION), end)[0]


def _follows_abbreviation(label: re.Match[str]) -> bool:
    return label[0][0] == "." and is_abbreviation(_last_word(label.string, label.start()), "1")


def label_stops(string: str) -> set[int]:
    """Where a list's labels have their stops: a number that starts a line, or 1. and then 2."""
    labels = [m for m in LABEL.finditer(string) if not _follows_abbreviation(m)]
    runs = [m for a, b in pairwise(labels) if (a[1], b[1]) in SUCCESSIVE for m in (a, b)]
    return {m.end() for m in runs} | {m.end() for m in labels if m[0].strip().isdigit()}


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
    if (word := _last_word(string, stop.start())).lower() in leading:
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
