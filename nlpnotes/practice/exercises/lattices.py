"""Checks for the exercises of chapter 14."""

from collections.abc import Collection
from fractions import Fraction
from math import prod

from nlpnotes import sequence, text, textbook
from nlpnotes.core.messages import say
from nlpnotes.practice.comparison import Function, compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.workbench import Diagnosis, diagnose

STRING = "有意见分歧"
COUNTS = {"有": 40, "有意": 5, "意见": 20, "见": 10, "分歧": 4, "意": 1, "分": 19, "歧": 1}


@exercise("lattice-by-hand")
def lattice_by_hand(answer: object) -> Diagnosis:
    def shares(words: list[str]) -> list[Fraction]:
        return [Fraction(COUNTS[word], sum(COUNTS.values())) for word in words]

    lattice = sequence.CountSegmenter(COUNTS).lattice(STRING)
    slips = {
        "the longest word is taken first, as by MaxMatch": prod(
            shares(text.max_match(STRING, COUNTS))
        ),
        "the words' probabilities are added": sum(shares(lattice.words)),
        "the counts are not divided by their total": prod(COUNTS[word] for word in lattice.words),
        "the cost, -ln P, is given in place of P": lattice.cost,
    }
    return diagnose(answer, prod(shares(lattice.words)), slips)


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
    slips: dict[str, Function] = {
        say("arcs are counted in place of paths"): arcs,
        say("every character may stand alone"): lambda s, words: count(s, {*words, *s}),
        say("the count at position 0 starts at 0, not 1"): lambda s, words: 0,
    }
    return compare(answer, count, cases, slips)
