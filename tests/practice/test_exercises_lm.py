from collections import Counter
from itertools import pairwise

import pytest

from nlpnotes import practice, textbook


def one_start(sentences, n):
    padded = [["<s>", *s, "</s>"] for s in sentences]
    return Counter(tuple(s[t : t + n]) for s in padded for t in range(len(s) - n + 1))


def always_discount(counts, d):
    total, unseen = sum(counts.values()), list(counts.values()).count(0)
    seen = len(counts) - unseen
    return {w: (c - d if c else d * seen / unseen) / total for w, c in counts.items()}


def continuation(gather):
    def probabilities(sentences):
        pairs = gather(pair for s in sentences for pair in pairwise(["<s>", *s, "</s>"]))
        return {w: c / len(pairs) for w, c in Counter(w for _, w in pairs).items()}

    return probabilities


@pytest.mark.parametrize(
    ("name", "right", "wrong", "diagnosis"),
    [
        ("perplexity-by-hand", 3.175, 5.657, "not the ends"),
        ("perplexity-by-hand", 3.17, 2.83, "neither scored nor counted"),
        ("count-ngrams", textbook.count_ngrams, one_start, "one start symbol"),
        ("add-k-by-hand", "1/17", "1/18", "V also counts <s>"),
        ("add-k-by-hand", 0.0588, "1/16", "leaves out the end"),
        ("discount-a-row", textbook.discount_row, always_discount, "no word is unseen"),
        ("kneser-ney-by-hand", "9/80", "3/50", "by their occurrences"),
        ("kneser-ney-by-hand", 0.1125, "3/80", "however many words follow"),
        ("continuation-probabilities", continuation(set), continuation(list), "Every occurrence"),
    ],
)
def test_a_right_answer_passes_and_a_usual_slip_is_named(name, right, wrong, diagnosis):
    assert practice.check(name, right).correct
    verdict = practice.check(name, wrong)
    assert not verdict.correct
    assert diagnosis in verdict.message
