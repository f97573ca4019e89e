"""Three sentence splitters made of rules, each mending faults of the one before."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from nlpnotes.text.abbreviations import LEADING, is_abbreviation
from nlpnotes.text.checks import one_string, strings

OPENERS = "\"'`“‘«([「『"
CLOSERS = "\"'”’»)]」』"

# A whole run of marks, with the quotes and brackets that close after it. The look-behind keeps
# a search from starting again inside a run, which would take quadratic time.
STOP = rf"(?<![.!?…])[.!?…]++[{re.escape(CLOSERS)}]*+"
NEXT = rf"(?=\s++[{re.escape(OPENERS)}]*+(?P<next>\w{{0,20}}))"
# A blank line ends a sentence, and so does 。！？ unless it closes a quotation that と takes up.
SURE_END = re.compile(
    r"\n\s*\n|\u2029|(?<![。｡！？])[。｡！？]++(?:[”’」』）】》)]++(?!と|って)|(?![”’」』）】》)]))"
)
LAST_WORD = re.compile(r"[\w.]*$")
LIST_NUMBER = re.compile(r"^[ \t]*\d\d?\Z", re.MULTILINE)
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


def split_at_punctuation(string: str) -> list[str]:
    """End a sentence at every full stop, question mark and exclamation mark.

    >>> split_at_punctuation("It is 3.14. Is it?")
    ['It is 3.', '14.', 'Is it?']
    """
    stops = re.finditer(STOP, one_string(string))
    return cut(string, [stop.end() for stop in stops])


def split_by_pattern(string: str) -> list[str]:
    """End a sentence at a mark that is followed by white space and a capital letter.

    >>> split_by_pattern("It is 3.14. Ask Dr. Smith.")
    ['It is 3.14.', 'Ask Dr.', 'Smith.']
    """
    stops = re.finditer(STOP + NEXT, one_string(string))
    return cut(string, [stop.end() for stop in stops if stop["next"][:1].isupper()])


def _ends_sentence(stop: re.Match[str], leading: Collection[str]) -> bool:
    string, start, following = stop.string, stop.start(), stop["next"]
    if stop[0] != ".":  # “Stop!” she said... and left.
        is_plain = not stop[0].strip("!?")
        return is_plain or not following[:1].islower()
    reach = max(0, start - LONGEST_ABBREVIATION)
    word = LAST_WORD.findall(string, reach, start)[0]
    if word.lower() in leading or LIST_NUMBER.search(string, reach, start):
        return False
    if is_abbreviation(word, following):  # in the U.S. The end; but J. A. Smith
        return following in STARTERS and not INITIAL_NEXT.match(string, stop.end())
    return True


def split_sentences(string: str, abbreviations: Collection[str] = ()) -> list[str]:
    """Split text into sentences, passing over the full stops of English abbreviations.

    A title such as "Dr." never ends a sentence, nor does any of the `abbreviations` that you add.
    "etc." and "U.S." end one only before a word that usually starts one. As with every splitter
    here, a blank line and 。！？ end a sentence, a closing quote stays with its sentence, and
    only the white space between sentences is dropped.

    >>> split_sentences("Dr. Smith left the U.S. in May. “Stop.” She left.")
    ['Dr. Smith left the U.S. in May.', '“Stop.”', 'She left.']
    """
    added = {word.lower().removesuffix(".") for word in strings(abbreviations, "abbreviations")}
    leading = (LEADING - {"ft", "st"}) | added  # Fort and Saint lead, but feet and Street do not
    stops = re.finditer(STOP + NEXT, one_string(string))
    return cut(string, [stop.end() for stop in stops if _ends_sentence(stop, leading)])
