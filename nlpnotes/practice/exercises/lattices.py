"""Checks for the exercises of chapter 14."""

from collections.abc import Collection

from nlpnotes import textbook
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import by_hand, exercise

STRING = "有意见分歧"
COUNTS = {"有": 40, "有意": 5, "意见": 20, "见": 10, "分歧": 4, "意": 1, "分": 19, "歧": 1}

by_hand("lattice-by-hand", "lattice", "probability", counts=COUNTS, string=STRING)


@exercise("count-segmentations")
def count_segmentations(answer: object) -> Diagnosis:
    def arcs(string: str, lexicon: Collection[str]) -> int:
        return sum(string[u:v] in lexicon for v in range(len(string) + 1) for u in range(v))

    cases = [
        ("ab", {"a", "b", "ab"}),
        ("abc", {"ab", "bc"}),
        ("aaaa", {"a", "aa"}),
        (STRING, set(COUNTS)),
        ("a" * 12, {"a", "aa", "aaa"}),
    ]
    count = textbook.count_cuts
    slips = [
        Slip("arcs", "Arcs are counted in place of paths.", arcs),
        Slip(
            "singles", "Every character may stand alone.", lambda s, words: count(s, {*words, *s})
        ),
        Slip("zero", "The count at position 0 starts at 0, not 1.", lambda s, words: 0),
    ]
    return compare(answer, count, cases, slips)
