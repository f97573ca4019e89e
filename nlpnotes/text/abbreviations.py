"""English abbreviations, shared by the sentence splitters and the tokeniser."""

import re

# These lead into the next word, so their full stop seldom ends a sentence.
LEADING = frozenset(
    """adm attn capt cf cmdr col dr e.g ft gen gov hon i.e lt maj messrs mr mrs ms mt pres prof
    p.s rep reps rev sen sgt st supt v viz vs""".split()  # noqa: SIM905
)
# These can also be the last word of a sentence, and then one full stop does both jobs.
TRAILING = frozenset(
    """al approx apr assn aug ave blvd bros calif co corp dec dept esp esq etc ext feb fla fri inc
    jan jr jul jun lb lbs ltd mon nov oct oz ph.d rd sep sept sq sr thu thur thurs tue tues univ
    """.split()  # noqa: SIM905
)
# These are abbreviations only before a number: "No. 5", but "She said no."
NUMBERING = frozenset(
    "art ch eq fig figs mar no nos p pp sec tel vol".split()  # noqa: SIM905
)
INITIALS = re.compile(r"(?:[A-Za-z]\.){1,8}[A-Za-z]|[A-HJ-Z]")  # U.S, a.m, W; not the pronoun I


def is_abbreviation(word: str, following: str = "") -> bool:
    """Whether a full stop after `word` belongs to it, given the text that follows the stop.

    >>> is_abbreviation("Dr"), is_abbreviation("no", "5"), is_abbreviation("no", "She")
    (True, True, False)
    """
    lower = word.lower()
    if lower in NUMBERING and following[:1].isdigit():
        return True
    return lower in LEADING or lower in TRAILING or INITIALS.fullmatch(word) is not None
