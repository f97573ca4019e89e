"""Exercises on classifiers and their evaluation."""

import math
from collections import Counter
from collections.abc import Sequence

from nlpnotes import textbook
from nlpnotes.classify import ConfusionMatrix
from nlpnotes.core import say
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import by_hand, exercise

by_hand(
    "naive-bayes-by-hand",
    "naive-bayes",
    "P(spam | document)",
    documents="spam: win cash now\nspam: cash prize cash\n"
    "mail: lunch now\nmail: see you at lunch\nmail: you win",
    document="cash for lunch cash",
)
by_hand("gini-gain-by-hand", "impurity", "gini gain", yes="3 1", no="1 5")
by_hand(
    "macro-f1-by-hand",
    "metrics",
    "macro f1",
    matrix="news sport arts\nnews 18 2 0\nsport 6 4 0\narts 6 0 2",
)


@exercise("softmax")
def softmax(answer: object) -> Diagnosis:
    def shares(values: list[float]) -> list[float]:
        return [value / sum(values) for value in values]

    slips = [
        Slip(
            "overflow",
            "The largest score is not subtracted first, so that exp overflows or underflows.",
            lambda scores: shares([math.exp(score) for score in scores]),
        ),
        Slip("no-exp", "The scores are divided by their sum without exp.", shares),
        Slip(
            "undivided",
            "The exponentials are not divided by their sum.",
            lambda scores: [math.exp(score - max(scores)) for score in scores],
        ),
    ]
    lists = [[1.0, 1.0], [2.0, 1.0], [0.5, -1.0, 3.0], [1000.0, 999.0], [-1000.0, -1001.0]]
    return compare(answer, textbook.softmax, [(scores,) for scores in lists], slips)


@exercise("cosine-distance")
def cosine_distance(answer: object) -> Diagnosis:
    def dot(a: Sequence[str], b: Sequence[str]) -> int:
        return sum(count * b.count(word) for word, count in Counter(a).items())

    reference = textbook.cosine_distance
    slips = [
        Slip(
            "cosine",
            "You return the cosine itself, not 1 minus it.",
            lambda a, b: 1 - reference(a, b),
        ),
        Slip(
            "binary",
            "A repeated word is counted once.",
            lambda a, b: reference(list(set(a)), list(set(b))),
        ),
        Slip(
            "tokens",
            "A vector's length is taken to be its number of tokens.",
            lambda a, b: 1 - dot(a, b) / (len(a) * len(b) or 1),
        ),
        Slip(
            "empty",
            "An empty document is not allowed for.",
            lambda a, b: 1 - dot(a, b) / math.sqrt(dot(a, a) * dot(b, b)),
        ),
    ]
    pairs = [("a", "b"), ("a b", "a"), ("a a b", "a b b"), ("a b", "b a b a"), ("", "a")]
    return compare(answer, reference, [(a.split(), b.split()) for a, b in pairs], slips)


@exercise("precision-of-a-class")
def precision_of_a_class(answer: object) -> Diagnosis:
    reference = textbook.precision
    slips = [
        Slip(
            "recall", "You divide by the class's gold count, which gives recall.", textbook.recall
        ),
        Slip(
            "accuracy",
            "Every right answer is counted, which gives accuracy.",
            lambda gold, predicted, _: ConfusionMatrix.from_labels(gold, predicted).accuracy(),
        ),
        Slip(
            "never-predicted",
            "A class that is never predicted is not allowed for.",
            lambda gold, predicted, label: (
                reference(gold, predicted, label) * predicted.count(label) / predicted.count(label)
            ),
        ),
    ]
    cases = [("ab", "aa", "a"), ("aab", "abb", "a"), ("abcc", "acca", "c"), ("aab", "aaa", "b")]
    return compare(answer, reference, [(list(g), list(p), y) for g, p, y in cases], slips)


@exercise("accuracy-against-macro-f1")
def accuracy_against_macro_f1(answer: object) -> Diagnosis:
    gold = list("AAAAAAAABB")
    written = "".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
    predicted = [letter for letter in written.upper() if letter not in " ,"]
    if len(predicted) != len(gold) or set(predicted) - set(gold):
        return Diagnosis(False, say("Give ten labels, each A or B, as in 'ABABABABAB'."))
    yours, lazy = (ConfusionMatrix.from_labels(gold, p) for p in (predicted, ["A"] * len(gold)))
    if yours.accuracy() >= lazy.accuracy():
        message = say(
            "That is at least as accurate as always saying A. It must make more mistakes."
        )
        return Diagnosis(False, message, yours.report())
    if yours.f1() <= lazy.f1():
        message = say(
            "That loses on macro-F1 too. Only finding some B can pay for the errors on A."
        )
        return Diagnosis(False, message, yours.report())
    return Diagnosis(
        True, say("That is less accurate and has the higher macro-F1."), yours.report()
    )
