"""Conventions, tables, reports and generation, with values worked out by hand."""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest

from nlpnotes import lm
from nlpnotes.lm import Conventions, NgramModel

TEXT = [["a", "b"], ["a", "a", "c"]]


def add_one(order=2, text=TEXT, **conventions):
    return NgramModel.train(
        text, order, lm.AddK(1), conventions=Conventions(**conventions), exact=True
    )


@pytest.mark.parametrize(
    ("conventions", "factors"),
    [
        ({}, [F(3, 6), F(2, 6), F(2, 5)]),
        ({"start": "none"}, [F(4, 11), F(2, 7), F(2, 5)]),
        ({"end": "none"}, [F(3, 5), F(2, 5)]),
        ({"end": "n-1"}, [F(3, 6), F(2, 6), F(2, 5), F(2, 5)]),
        ({"start_in_vocabulary": True}, [F(3, 7), F(2, 7), F(2, 6)]),
        ({"unknown": "reserved"}, [F(3, 7), F(2, 7), F(2, 6)]),
        ({"unknown": "rare"}, [F(3, 5), F(2, 5), F(3, 5)]),
        ({"vocabulary_size": 10}, [F(3, 12), F(2, 12), F(2, 11)]),
    ],
)
def test_each_convention_changes_the_trigram_factors(conventions, factors):
    model = add_one(3, **conventions)
    assert [factor.prob for factor in model.explain(["a", "b"]).factors] == factors
    assert model.sentence_prob(["a", "b"]) == math.prod(factors)


def test_one_start_symbol_shortens_the_first_history():
    assert add_one(3, start="one").explain(["a"]).factors[0].label == "P(a | <s>)"


def test_perplexity_counts_ends_or_not_in_any_base():
    probability = F(3, 6) * F(2, 7) * F(2, 5)
    report = add_one().evaluate([["a", "b"]])
    assert (report.tokens, report.perplexity) == (3, pytest.approx(probability ** (-1 / 3)))
    report = add_one(count_ends=False, log_base=2).evaluate([["a", "b"]])
    assert report.perplexity == pytest.approx(probability ** (-1 / 2))
    assert report.cross_entropy == pytest.approx(-math.log2(probability) / 2)
    assert add_one(log_base=10).sentence_log_prob(["a", "b"]) == pytest.approx(
        math.log10(probability)
    )


def test_a_closed_model_reports_its_unknown_words():
    report = add_one().evaluate([["<s>", "a", "yak", "</s>"], ["gnu", "gnu"]])
    assert report.perplexity == math.inf
    assert list(report.unknown.items()) == [("gnu", 2), ("yak", 1)]
    assert report.known_perplexity == pytest.approx((1 / 2 * 1 / 4 * 1 / 4) ** (-1 / 3))
    assert "gnu (2), yak (1)" in str(report)
    assert "“yak” is not in the vocabulary" in str(add_one().explain(["yak"]))


def test_a_zero_is_pointed_at():
    model = NgramModel.train(TEXT, 2, lm.MLE())
    assert "“b a” was never seen" in str(model.explain(["a", "b", "a"]))
    assert model.evaluate([["a", "b", "a"]]).first_zero == ("b", "a")


def test_a_reserved_unknown_word_gets_probability_by_default():
    model = NgramModel.train(TEXT, 3, conventions=Conventions(unknown="reserved"))
    assert model.prob("yak", ["a"]) == model.prob("<unk>", ["a"]) > 0


def test_unk_is_an_ordinary_word_in_a_closed_vocabulary():
    model = add_one(text=[["<unk>", "a"]])
    assert (model.prob("<unk>", ["<s>"]), model.prob("yak", ["<s>"])) == (F(2, 4), 0)


def test_unk_in_the_text_is_not_reported_as_unknown():
    model = add_one(text=[["<unk>", "a"]], unknown="reserved")
    report = model.evaluate([["<s>", "<unk>", "yak", "a", "</s>"]])
    assert report.unknown == {"yak": 1}
    assert report.perplexity == pytest.approx((2 / 4 * 1 / 4 * 2 / 4 * 2 / 4) ** (-1 / 4))
    assert report.known_perplexity == pytest.approx(2)


def test_a_space_is_a_token_in_a_table_of_characters():
    model = NgramModel.from_counts({" ": {"a": 3, "b": 1}, "a": {" ": 4}}, smoothing=lm.MLE())
    assert model.prob("a", [" "]) == 3 / 4
    assert lm.GoodTuring(Counter("aa b\n")).unseen_mass == F(3, 5)


def test_numpy_values_stand_for_plain_ones():
    model = NgramModel.from_counts({"a b": 2}, np.int64(10), smoothing=lm.AddK(1), exact=True)
    assert model.prob("b", ["a"]) == F(3, 12)
    model = NgramModel.train(np.array([["a", "b"]]), 2, lm.ModifiedKneserNey(np.ones(3) / 2))
    assert repr(model.vocabulary) == "('a', 'b', '</s>')"
    assert model.generate(temperature=np.float32(0)) == ["a", "b"]


def test_the_window_slides_along_the_sentence():
    nodes = add_one(3, start="one").explain(["a", "b"]).diagram().nodes
    boxed = [[n.text for n in nodes if n.shape == "box" and n.y == y] for y in (0, 38, 76)]
    assert boxed == [["<s>", "a"], ["<s>", "a", "b"], ["a", "b", "</s>"]]
    assert [n.text for n in nodes if n.mark == "focus"] == ["a", "b", "</s>"]


def test_a_given_vocabulary():
    assert NgramModel.train(TEXT, vocabulary={"z", "c", "b", "a"}).vocabulary == (*"abcz", "</s>")
    model = NgramModel.train(TEXT, vocabulary=["a"], conventions=lm.KENLM)
    assert model.count(["a", "<unk>"]) == 2


@pytest.mark.parametrize("conventions", [lm.MELBOURNE, lm.COURSE_NOTES, lm.NLTK, lm.KENLM])
@pytest.mark.parametrize("order", [1, 2, 3])
def test_sentences_that_carry_their_symbols_give_the_same_model(conventions, order):
    marked = [["<s>", "<s>", *TEXT[0], conventions.end_symbol], ("<s>", *TEXT[1], "</s>", "</s>")]
    one, other = (NgramModel.train(t, order, conventions=conventions) for t in (TEXT, marked))
    assert (one.vocabulary, one.ngram_counts()) == (other.vocabulary, other.ngram_counts())
    assert one.sentence_prob(TEXT[0]) == other.sentence_prob(marked[0])
    assert str(one.explain(TEXT[1])) == str(other.explain(marked[1]))


def test_nothing_underflows():
    model = NgramModel.train(TEXT, 1, lm.MLE())
    for tiny in (model.sentence_prob(["b"] * 500), model.explain(["b"] * 500).probability):
        assert float(tiny / F(2, 7**501)) == pytest.approx(1)
    assert "Product: 8.071e-424" in str(model.explain(["b"] * 500))
    given = NgramModel.from_probabilities({"a": "1e-400"}, exact=True)
    assert given.sentence_log_prob(["a"]) == pytest.approx(-400 * math.log(10))
    assert model.sentence_log_prob(["b"] * 500) == pytest.approx(math.log(2) - 501 * math.log(7))


@pytest.mark.parametrize(
    "table",
    [
        {"i want": 3, "i eat": 1},
        {("i", "want"): 3, ("i", "eat"): 1.0},
        {"i": {"want": 3, "eat": 1}},
    ],
)
def test_tables_of_counts(table):
    model = NgramModel.from_counts(table, 10, smoothing=lm.AddK(1), exact=True)
    assert (model.prob("want", ["i"]), model.prob("unnamed", ["i"])) == (F(4, 14), F(1, 14))
    assert model.with_smoothing(lm.MLE()).prob("want") == F(3, 4)


def test_an_excerpt_divides_by_its_totals():
    table = {"i want": 3, "we want": 0}
    for model in (
        NgramModel.from_counts(table, 10, {"i": 20, "we": 5}, lm.AddK(1), exact=True),
        NgramModel.from_counts(table | {"i": 20, "we": 5}, 10, None, lm.AddK(1), exact=True),
    ):
        assert (model.prob("want", ["i"]), model.prob("want", ["we"])) == (F(4, 30), F(1, 15))
        with pytest.raises(ValueError, match="excerpt"):
            model.with_smoothing(lm.KneserNey())


def test_a_table_of_probabilities():
    model = NgramModel.from_probabilities({"<s> a": 0.25, "a </s>": "1/3"}, exact=True)
    assert model.explain(["a"]).probability == F(1, 12)
    assert "lists no probability" in str(model.explain(["a", "a"]))


def test_ranking_and_completion():
    text = [["a", "gun"], ["a", "guy"], ["a", "guy"], ["a", "cat"]]
    model = NgramModel.train(text, 2, lm.MLE(), exact=True)
    assert model.next_words(["a"]).words == ("guy", "gun", "cat")
    assert model.next_words(["a"], "gu", top=1).probs == (F(1, 2),)
    assert "No word fits" in str(model.next_words(["a"], "z"))


@pytest.mark.parametrize(("temperature", "share"), [(1, 3 / 4), (0.5, 9 / 10), (0, 1), (1e-9, 1)])
def test_generation_draws_in_proportion(temperature, share):
    model = NgramModel.train([["b"], ["a"], ["a"], ["a"]], 2, lm.MLE())
    drawn = Counter(tuple(model.generate(seed=s, temperature=temperature)) for s in range(600))
    assert drawn["a",] / 600 == pytest.approx(share, abs=0.04)
    assert drawn["a",] + drawn["b",] == 600


def test_generation_is_seeded_bounded_and_keeps_its_prompt():
    model = NgramModel.train([list("abcabd")], 3, conventions=replace(lm.NLTK, end="none"))
    words = model.generate(["b"], seed=3, max_words=30)
    assert (
        words == model.generate(["b"], seed=3, max_words=30) != model.generate(["b"], max_words=30)
    )
    assert (words[0], len(words), set(words)) == ("b", 31, set("abcd"))


def test_tables_show_their_working_and_escape_symbols():
    model = add_one()
    assert "(1 + 1)/(3 + 1 × 4) = 2/7" in str(model.table())
    assert model.table().of("counts").column("a") == [2, 1, 0, 0]
    assert model.after(["a"]).view().column("effective count")[-1] == 3
    for shown in (model, model.table(), model.table().diagram(), model.explain(["a"])):
        assert "&lt;s&gt;" in shown.to_html()
        assert "<s>" not in shown.to_html()
