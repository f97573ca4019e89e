"""Exercises on n-gram models and their smoothing."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from nlpnotes import lm, textbook
from nlpnotes.core import END, START
from nlpnotes.corpora import parse_sentences
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import by_hand, exercise

_YES_NO = "yes no no no no yes\nno no no yes yes no"
_SAM = "I am Sam\nSam I am\nI do not like green eggs and ham"
_LETTERS = "a x\nb x\nc y\nc y\nc y"
_TEXTS = list(map(parse_sentences, ["a", "a a b\nb", _LETTERS, _YES_NO, _SAM]))

by_hand("perplexity-by-hand", "ngram", "perplexity", corpus=_YES_NO, sentence="no yes")
by_hand("add-k-by-hand", "ngram", "P(ham | I)", corpus=_SAM, smoothing="add-k", k="1/2")
by_hand("kneser-ney-by-hand", "ngram", "P(x | <s>)", corpus=_LETTERS, smoothing="kneser-ney")


def _model(text: Any, order: int, method: lm.Smoothing, **conventions: Any) -> lm.NgramModel:
    rules = lm.Conventions(**conventions)
    return lm.NgramModel.train(text, order, method, conventions=rules, exact=True)


@exercise("count-ngrams")
def count_ngrams(answer: object) -> Diagnosis:
    def counter(**conventions: Any) -> Callable[..., object]:
        return lambda sentences, n: _model(sentences, n, lm.MLE(), **conventions).ngram_counts()

    def run_together(sentences: list[list[str]], n: int) -> object:
        return Counter(lm.ngrams([w for s in sentences for w in [*[START] * (n - 1), *s, END]], n))

    slips = [
        Slip("one-start", "There is one start symbol, whatever n is.", counter(start="one")),
        Slip(
            "no-end",
            "The end symbol is left out, or the last window is missed.",
            counter(end="none"),
        ),
        Slip("ends", "There are n − 1 end symbols.", counter(end="n-1")),
        Slip("unpadded", "Nothing is padded.", counter(start="none", end="none")),
        Slip("run-on", "Windows run on from one sentence into the next.", run_together),
    ]
    cases = [(text, n) for text in _TEXTS for n in (2, 3, 4)]
    return compare(answer, textbook.count_ngrams, cases, slips)


@exercise("discount-a-row")
def discount_a_row(answer: object) -> Diagnosis:
    def sharing(share: Callable[[int, int], float], always: bool = False) -> Callable[..., object]:
        def row(counts: dict[str, int], d: float) -> object:
            total, seen = sum(counts.values()), sum(c > 0 for c in counts.values())
            if seen == len(counts) and not always:
                return textbook.discount_row(counts, d)
            return {
                w: (c - d if c else d * share(seen, len(counts))) / total for w, c in counts.items()
            }

        return row

    slips = [
        Slip(
            "none-unseen",
            "Counts are discounted even when no word is unseen.",
            sharing(lambda s, v: s / (v - s), True),
        ),
        Slip(
            "over-v",
            "The freed mass is divided by |V|, not by the unseen words.",
            sharing(lambda s, v: s / v),
        ),
        Slip("all-freed", "Each unseen word gets all of the freed mass.", sharing(lambda s, v: s)),
        Slip(
            "freed-once",
            "d is freed once, not once for each seen word.",
            sharing(lambda s, v: 1 / (v - s)),
        ),
    ]
    rows = [[3, 1, 0, 0], [1, 0], [2, 1], [8, 5, 4, 2, 1, 0, 0], [2, 2, 0, 0, 0], [4, 1, 1, 0, 0]]
    cases = [(dict(zip("abcdefg", row, strict=False)), d) for row in rows for d in (0.1, 0.75)]
    return compare(answer, textbook.discount_row, cases, slips)


@exercise("continuation-probabilities")
def continuation_probabilities(answer: object) -> Diagnosis:
    def continuation(sentences: list[list[str]]) -> object:
        row = textbook.continuation_counts(sentences, ())
        return {word: count / row.total() for word, count in row.items()}

    def lowest(method: lm.Smoothing, **conventions: Any) -> Callable[..., object]:
        return lambda sentences: _model(sentences, 2, method, **conventions).after([]).probs

    slips = [
        Slip(
            "tokens",
            "Every occurrence of a bigram is counted, not just its type.",
            lowest(lm.MLE()),
        ),
        Slip("no-end", "The end symbol is left out.", lowest(lm.KneserNey(), end="none")),
    ]
    return compare(answer, continuation, [(text,) for text in _TEXTS], slips)
