import math

import numpy as np
import pytest

from nlpnotes import practice, textbook


def softmax(scores):
    powers = np.exp(np.array(scores) - max(scores))
    return powers / powers.sum()


def naive_softmax(scores):
    return [math.exp(s) / sum(map(math.exp, scores)) for s in scores]


def cosine(a, b):
    x, y = (np.array([words.count(w) for w in "ab"]) for words in (a, b))
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y) or 1)


def hits(gold, predicted, label):
    return sum(g == p == label for g, p in zip(gold, predicted, strict=True))


SPAM, MAIL = 2 / 5 * (4 / 14) ** 2 * (1 / 14), 3 / 5 * (1 / 16) ** 2 * (3 / 16)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("naive-bayes-by-hand", SPAM / (SPAM + MAIL)),
        ("softmax", softmax),
        ("softmax", textbook.softmax),
        ("cosine-distance", textbook.cosine_distance),
        ("precision-of-a-class", textbook.precision),
        ("gini-gain-by-hand", "49/300"),
        ("cosine-distance", lambda a, b: 1 - cosine(a, b)),
        ("macro-f1-by-hand", "0.54"),
        ("precision-of-a-class", lambda g, p, y: hits(g, p, y) / (p.count(y) or 1)),
        ("accuracy-against-macro-f1", "AAAAABBBBB"),
    ],
)
def test_a_right_answer_passes(name, answer):
    assert practice.check(name, answer).correct


@pytest.mark.parametrize(
    ("name", "answer", "diagnosis"),
    [
        ("naive-bayes-by-hand", SPAM, "not divided by the classes"),
        ("naive-bayes-by-hand", SPAM / 2 / (SPAM / 2 + MAIL / 3), "prior is left out"),
        ("softmax", naive_softmax, "largest score is not subtracted"),
        ("gini-gain-by-hand", "19/60", "impurity that is left"),
        ("gini-gain-by-hand", 0.48 - (3 / 8 + 5 / 18) / 2, "without weighting"),
        ("cosine-distance", cosine, "the cosine itself"),
        ("macro-f1-by-hand", "24/38", "micro average"),
        ("precision-of-a-class", lambda g, p, y: hits(g, p, y) / g.count(y), "gives recall"),
        ("precision-of-a-class", lambda g, p, y: hits(g, p, y) / p.count(y), "never predicted"),
        ("accuracy-against-macro-f1", "AAAAAAAABB", "more mistakes"),
        ("accuracy-against-macro-f1", "BBAAAAAAAA", "loses on macro-F1 too"),
        ("accuracy-against-macro-f1", "AB", "ten labels"),
    ],
)
def test_a_usual_slip_is_named(name, answer, diagnosis):
    verdict = practice.check(name, answer)
    assert not verdict.correct
    assert diagnosis in verdict.message
