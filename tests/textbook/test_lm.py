"""The textbook's language models against the engine, the checker and the chapters' examples."""

import math
from collections import Counter
from fractions import Fraction as F
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlpnotes import lm, practice, textbook
from nlpnotes.lm.em import em_step

HALF = F(1, 2)
THREE = [F(1, 3), F(3, 4), F(5, 4)]
METHODS = {
    lm.MLE(): textbook.maximum_likelihood,
    lm.AddK(HALF): partial(textbook.add_k, k=HALF),
    lm.AbsoluteDiscount(HALF): partial(textbook.absolute_discounting, d=HALF),
    lm.Interpolation(): lambda s, h, w: textbook.interpolation(s, h, w, [1] * (len(h) + 1)),
    lm.Katz(HALF): partial(textbook.katz, d=HALF),
    lm.KneserNey(): textbook.kneser_ney,
    lm.ModifiedKneserNey(THREE): partial(textbook.modified_kneser_ney, discounts=THREE),
    lm.WittenBell(): textbook.witten_bell,
    lm.StupidBackoff(): textbook.stupid_backoff,
}
texts = st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=7), min_size=1, max_size=6)


def text(lines):
    return [line.split() for line in lines.split(",")]


YES_NO = text("yes no no no no yes, no no no yes yes no")
BANK = text("彼 は 銀行 に 行った, 私 は 銀行 で 預金 した")
KONG = text("King Kong," * 5 + "sun glasses, wine glasses, dark glasses, reading lamp")


@pytest.mark.parametrize("method", METHODS, ids=str)
@settings(max_examples=25)
@given(texts, st.integers(1, 4))
def test_each_method_equals_the_engine(method, sentences, order):
    model = lm.NgramModel.train(sentences, order, method, exact=True)
    words = sentences[0][::-1] + sentences[-1]
    ngrams = lm.ngrams(["<s>"] * (order - 1) + words + ["</s>"], order)
    factors = [model.prob(g[-1], g[:-1]) for g in ngrams]
    assert [METHODS[method](sentences, g[:-1], g[-1]) for g in ngrams] == pytest.approx(factors)
    assert [model.after(g[:-1]).probs[g[-1]] for g in ngrams] == factors
    assert model.sentence_prob(words) == model.explain(words).probability == math.prod(factors)
    if method.is_probability:
        assert textbook.perplexity(factors) == pytest.approx(model.evaluate([words]).perplexity)


@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("method", METHODS, ids=str)
def test_each_method_passes_the_checker(method, order):
    assert practice.check_smoothing(METHODS[method], method, order).correct


@given(texts, st.integers(1, 4))
def test_counts_equal_the_engine(sentences, order):
    model = lm.NgramModel.train(sentences, order)
    assert textbook.count_ngrams(sentences, order) == model.ngram_counts()
    *history, word = next(reversed(model.ngram_counts()))
    rows = textbook.kneser_ney_rows(sentences, tuple(history))
    terms = model.factor(word, history).terms
    assert [(r[word], r.total()) for r in rows] == [(t.count, t.total) for t in terms]


shares = st.lists(st.floats(0.01, 1), min_size=3, max_size=3)


@given(shares, st.lists(shares, min_size=1, max_size=5))
def test_a_round_of_em_equals_the_engine(weights, estimates):
    by_order = np.array(estimates).T
    engine = em_step(np.array(weights), by_order, np.ones_like(by_order))
    assert textbook.reestimate_weights(weights, estimates) == pytest.approx(engine)


def test_the_examples_of_chapter_4():
    assert textbook.count_followers(YES_NO, ("no",)) == {"no": 5, "yes": 2, "</s>": 1}
    assert textbook.maximum_likelihood(YES_NO, ("no",), "no") == F(5, 8)
    assert textbook.perplexity([F(2, 3), F(2, 3), HALF, HALF]) == pytest.approx(9**0.25)


def test_the_examples_of_chapter_5():
    assert textbook.add_k(BANK, ("は",), "銀行") == 1 / 4
    row = textbook.discount_row(dict(zip("abcdefg", [8, 5, 4, 2, 1, 0, 0], strict=True)), F(1, 10))
    assert (row["a"], row["g"]) == (F(395, 1000), F(125, 10_000))
    tenths = [F(1, 10), F(3, 10), F(6, 10)]
    mixed = textbook.interpolation(YES_NO, ("<s>", "yes"), "yes", tenths)
    assert mixed == F(1, 10) * F(4, 14) + F(3, 10) * F(1, 4)
    estimates = [[F(1, 4), F(3, 4)], [HALF, 0]]
    assert textbook.reestimate_weights([HALF, HALF], estimates) == [F(5, 8), F(3, 8)]


def test_the_examples_of_chapter_6():
    assert textbook.good_turing(Counter([10, 3, 2, 1, 1, 1]), 1) == F(2, 3)
    assert textbook.katz(text("the book, his house"), ("his",), "book", HALF) == F(1, 10)
    assert textbook.three_discounts(Counter([1, 1, 1, 1, 2, 2, 3, 4])) == [HALF, F(5, 4), 1]
    # 13 different bigrams, of which 3 end in "glasses"; 27 tokens, of which 3 are "glasses".
    case = KONG, ("reading",), "glasses"
    assert textbook.kneser_ney(*case, F(3, 4)) == F(3, 4) * F(3, 13)
    assert textbook.modified_kneser_ney(*case, THREE) == F(1, 3) * F(3, 13)
    assert textbook.witten_bell(*case) == textbook.stupid_backoff(*case, HALF) == F(3, 54)
