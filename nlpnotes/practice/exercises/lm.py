"""Exercises on n-gram models and their smoothing."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from nlpnotes import lm, textbook
from nlpnotes.core.exact import Number
from nlpnotes.core.messages import say
from nlpnotes.core.symbols import END, START
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.workbench import Diagnosis, diagnose


def _text(lines: str) -> list[list[str]]:
    return [line.split() for line in lines.split(",")]


_YES_NO = _text("yes no no no no yes, no no no yes yes no")
_SAM = _text("I am Sam, Sam I am, I do not like green eggs and ham")
_LETTERS = _text("a x, b x, c y, c y, c y")
_TEXTS = [_text("a"), _text("a a b, b"), _LETTERS, _YES_NO, _SAM]


def _model(text: Any, order: int, method: lm.Smoothing, **conventions: Any) -> lm.NgramModel:
    rules = lm.Conventions(**conventions)
    return lm.NgramModel.train(text, order, method, conventions=rules, exact=True)


@exercise("perplexity-by-hand")
def perplexity_by_hand(answer: object) -> Diagnosis:
    worked = _model(_YES_NO, 2, lm.MLE()).explain(["no", "yes"])
    product, n = float(worked.probability), len(worked.factors)
    without_end = product / worked.factors[-1].prob
    slips = {
        "N leaves out the end symbol": product ** (-1 / (n - 1)),
        "N counts the start symbol, which is never predicted": product ** (-1 / (n + 1)),
        "the end symbol is neither scored nor counted": without_end ** (-1 / (n - 1)),
        "the exponent loses its minus sign": product ** (1 / n),
        "you stop at the sentence's probability": product,
    }
    return diagnose(answer, worked.perplexity, slips)


@exercise("count-ngrams")
def count_ngrams(answer: object) -> Diagnosis:
    def counter(**conventions: Any) -> Callable[..., object]:
        return lambda sentences, n: _model(sentences, n, lm.MLE(), **conventions).ngram_counts()

    def run_together(sentences: list[list[str]], n: int) -> object:
        return Counter(lm.ngrams([w for s in sentences for w in [*[START] * (n - 1), *s, END]], n))

    slips: dict[str, Callable[..., object]] = {
        say("there is one start symbol, whatever n is"): counter(start="one"),
        say("the end symbol is left out, or the last window is missed"): counter(end="none"),
        say("there are n − 1 end symbols"): counter(end="n-1"),
        say("nothing is padded"): counter(start="none", end="none"),
        say("windows run on from one sentence into the next"): run_together,
    }
    cases = [(text, n) for text in _TEXTS for n in (2, 3, 4)]
    return compare(answer, textbook.count_ngrams, cases, slips)


@exercise("add-k-by-hand")
def add_k_by_hand(answer: object) -> Diagnosis:
    k = Fraction(1, 2)

    def prob(method: lm.Smoothing, **conventions: Any) -> Number:
        return _model(_SAM, 2, method, **conventions).prob("ham", ["I"])

    model = _model(_SAM, 2, lm.AddK(k))
    total, size = model.count(["I"]), model.vocabulary_size
    slips = {
        f"V also counts {START}": prob(lm.AddK(k), start_in_vocabulary=True),
        f"V does not count {END}": prob(lm.AddK(k), end="none"),
        "1 is added instead of k": prob(lm.AddK(1)),
        "the denominator gains |V| instead of k × |V|": k / (total + size),
        "the denominator gains k only once": k / (total + k),
    }
    return diagnose(answer, prob(lm.AddK(k)), slips)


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

    slips: dict[str, Callable[..., object]] = {
        say("counts are discounted even when no word is unseen"): sharing(
            lambda s, v: s / (v - s), True
        ),
        say("the freed mass is divided by |V|, not by the unseen words"): sharing(
            lambda s, v: s / v
        ),
        say("each unseen word gets all of the freed mass"): sharing(lambda s, v: s),
        say("d is freed once, not once for each seen word"): sharing(lambda s, v: 1 / (v - s)),
    }
    rows = [[3, 1, 0, 0], [1, 0], [2, 1], [8, 5, 4, 2, 1, 0, 0], [2, 2, 0, 0, 0], [4, 1, 1, 0, 0]]
    cases = [(dict(zip("abcdefg", row, strict=False)), d) for row in rows for d in (0.1, 0.75)]
    return compare(answer, textbook.discount_row, cases, slips)


@exercise("kneser-ney-by-hand")
def kneser_ney_by_hand(answer: object) -> Diagnosis:
    def factor(method: lm.Smoothing) -> lm.Factor:
        return _model(_LETTERS, 2, method).factor("x", [START])

    right = factor(lm.KneserNey(0.75))
    top, plain = right.terms[-1], lm.AbsoluteDiscount(0.75, "interpolate")
    unpadded = _model(_LETTERS, 2, lm.KneserNey(), start="none", end="none").prob("x")
    slips = {
        "the lower order counts occurrences, not different preceding words": factor(plain).prob,
        "b(h) frees d once, not once for each different follower": right.prob / top.followers,
        "the bigram types with a start or end symbol are not counted": top.weight * unpadded,
        "you stop at the continuation probability": top.lower,
    }
    return diagnose(answer, right.prob, slips)


@exercise("continuation-probabilities")
def continuation_probabilities(answer: object) -> Diagnosis:
    def continuation(sentences: list[list[str]]) -> object:
        row = textbook.continuation_counts(sentences, ())
        return {word: count / row.total() for word, count in row.items()}

    def lowest(method: lm.Smoothing, **conventions: Any) -> Callable[..., object]:
        return lambda sentences: _model(sentences, 2, method, **conventions).after([]).probs

    slips: dict[str, Callable[..., object]] = {
        say("every occurrence of a bigram is counted, not just its type"): lowest(lm.MLE()),
        say("the end symbol is left out"): lowest(lm.KneserNey(), end="none"),
    }
    return compare(answer, continuation, [(text,) for text in _TEXTS], slips)
