"""Exercises on classifiers and their evaluation."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from nlpnotes import textbook
from nlpnotes.classify import ConfusionMatrix, NaiveBayes
from nlpnotes.practice.comparison import Function, compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.workbench import Diagnosis, diagnose
from nlpnotes.workbench.class_slips import diagnose_naive_bayes, diagnose_score


@exercise("naive-bayes-by-hand")
def naive_bayes_by_hand(answer: object) -> Diagnosis:
    texts = ["win cash now", "cash prize cash", "lunch now", "see you at lunch", "you win"]
    model = NaiveBayes(exact=True).fit([t.split() for t in texts], ["spam"] * 2 + ["mail"] * 3)
    evidence = model.explain(["cash", "for", "lunch", "cash"])
    return diagnose_naive_bayes(answer, evidence, "spam", posterior=True)


@exercise("softmax")
def softmax(answer: object) -> Diagnosis:
    def shares(values: list[float]) -> list[float]:
        return [value / sum(values) for value in values]

    slips = {
        "the largest score is not subtracted first, so that exp overflows or underflows": (
            lambda scores: shares([math.exp(score) for score in scores])
        ),
        "the scores are divided by their sum without exp": shares,
        "the exponentials are not divided by their sum": (
            lambda scores: [math.exp(score - max(scores)) for score in scores]
        ),
    }
    lists = [[1.0, 1.0], [2.0, 1.0], [0.5, -1.0, 3.0], [1000.0, 999.0], [-1000.0, -1001.0]]
    return compare(answer, textbook.softmax, [(scores,) for scores in lists], slips)


@exercise("gini-gain-by-hand")
def gini_gain_by_hand(answer: object) -> Diagnosis:
    def gini(a: int, b: int) -> Fraction:
        return 1 - Fraction(a * a + b * b, (a + b) ** 2)

    def entropy(a: int, b: int) -> float:
        return -sum(n / (a + b) * math.log2(n / (a + b)) for n in (a, b))

    node, yes, no = (4, 6), (3, 1), (1, 5)
    share = Fraction(sum(yes), sum(node))
    left = share * gini(*yes) + (1 - share) * gini(*no)
    bits = entropy(*node) - share * entropy(*yes) - (1 - share) * entropy(*no)
    unweighted = gini(*node) - (gini(*yes) + gini(*no)) / 2
    slips: dict[str, float | Fraction] = {
        "you stop at the impurity that is left, and do not subtract it from the node's": left,
        "you stop at the node's own impurity, before the question is asked": gini(*node),
        "the two branches are averaged without weighting them by size": unweighted,
        "only the branch that has the word is counted": gini(*node) - gini(*yes),
        "entropy is used, which gives the information gain": bits,
    }
    return diagnose(answer, gini(*node) - left, slips)


@exercise("cosine-distance")
def cosine_distance(answer: object) -> Diagnosis:
    def dot(a: Sequence[str], b: Sequence[str]) -> int:
        return sum(count * b.count(word) for word, count in Counter(a).items())

    reference = textbook.cosine_distance
    slips = {
        "you return the cosine itself, not 1 minus it": lambda a, b: 1 - reference(a, b),
        "a repeated word is counted once": lambda a, b: reference(list(set(a)), list(set(b))),
        "a vector's length is taken to be its number of tokens": (
            lambda a, b: 1 - dot(a, b) / (len(a) * len(b) or 1)
        ),
        "an empty document is not allowed for": (
            lambda a, b: 1 - dot(a, b) / math.sqrt(dot(a, a) * dot(b, b))
        ),
    }
    pairs = [("a", "b"), ("a b", "a"), ("a a b", "a b b"), ("a b", "b a b a"), ("", "a")]
    return compare(answer, reference, [(a.split(), b.split()) for a, b in pairs], slips)


@exercise("macro-f1-by-hand")
def macro_f1_by_hand(answer: object) -> Diagnosis:
    matrix = ConfusionMatrix([[18, 2, 0], [6, 4, 0], [6, 0, 2]], ["news", "sport", "arts"])
    return diagnose_score(answer, matrix, "f1", "macro")


@exercise("precision-of-a-class")
def precision_of_a_class(answer: object) -> Diagnosis:
    reference = textbook.precision
    slips: dict[str, Function] = {
        "you divide by the class's gold count, which gives recall": textbook.recall,
        "every right answer is counted, which gives accuracy": (
            lambda gold, predicted, _: ConfusionMatrix.from_labels(gold, predicted).accuracy()
        ),
        "a class that is never predicted is not allowed for": (
            lambda gold, predicted, label: (
                reference(gold, predicted, label) * predicted.count(label) / predicted.count(label)
            )
        ),
    }
    cases = [("ab", "aa", "a"), ("aab", "abb", "a"), ("abcc", "acca", "c"), ("aab", "aaa", "b")]
    return compare(answer, reference, [(list(g), list(p), y) for g, p, y in cases], slips)


@exercise("accuracy-against-macro-f1")
def accuracy_against_macro_f1(answer: object) -> Diagnosis:
    gold = list("AAAAAAAABB")
    written = "".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
    predicted = [letter for letter in written.upper() if letter not in " ,"]
    if len(predicted) != len(gold) or set(predicted) - set(gold):
        return Diagnosis(False, "Give ten labels, each A or B, as in 'ABABABABAB'.")
    yours, lazy = (ConfusionMatrix.from_labels(gold, p) for p in (predicted, ["A"] * len(gold)))
    if yours.accuracy() >= lazy.accuracy():
        message = "That is at least as accurate as always saying A. It must make more mistakes."
        return Diagnosis(False, message, yours.report())
    if yours.f1() <= lazy.f1():
        message = "That loses on macro-F1 too. Only finding some B can pay for the errors on A."
        return Diagnosis(False, message, yours.report())
    return Diagnosis(True, "That is less accurate and has the higher macro-F1.", yours.report())
