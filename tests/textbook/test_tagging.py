"""The listings of chapters 9, 13 and 14 against hand arithmetic, their checkers and the engines."""

from collections import Counter
from fractions import Fraction
from math import e, inf, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import practice, sequence, textbook
from nlpnotes.sequence.taggers.crf import feature_gradient, loss_and_gradient, word_scores

words = st.text("ab", min_size=1, max_size=5)
pairs = st.lists(st.tuples(words, st.sampled_from("VND")), min_size=1, max_size=10)
short_words = st.text("ab", min_size=1, max_size=2)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("commonest-tags", textbook.commonest_tags),
        ("deleted-interpolation", textbook.deleted_interpolation),
        ("count-segmentations", textbook.count_cuts),
    ],
)
def test_a_listing_passes_its_checker(name, function):
    assert practice.check(name, function).correct


def test_book_is_most_often_a_verb():
    tagged = [[("book", "NOUN")] * 2, [("book", "VERB")] * 3]
    assert textbook.commonest_tags(tagged) == {"book": "VERB"}


@given(st.lists(pairs, min_size=1, max_size=4))
def test_commonest_tags_are_the_unigram_taggers(tagged):
    best = textbook.commonest_tags(tagged)
    assert sequence.UnigramTagger.train(tagged).tag([list(best)]) == [list(best.values())]


def test_refining_by_hand():
    rare = [("ambling", "VERB"), ("fuming", "VERB"), ("gimlet", "NOUN"), ("slug", "NOUN")]
    guess = dict.fromkeys(["NOUN", "VERB"], Fraction(1, 2))
    for suffix, verb in ("g", Fraction(6, 11)), ("ng", Fraction(7, 11)), ("ing", Fraction(39, 55)):
        guess = textbook.refine_by_suffix(guess, suffix, rare)
        assert guess == {"NOUN": 1 - verb, "VERB": verb}


@given(pairs, words)
def test_refining_gives_the_rows_of_explain_word(rare, word):
    table = sequence.HMMTagger.train([rare]).explain_word(word)
    rows = [{y: table.column(y)[i] for y in table.columns[2:]} for i in range(2, 7)]
    for n in range(1, min(len(word), 4) + 1):
        guess = textbook.refine_by_suffix(rows[n - 1], word[-n:], list(set(rare)))
        assert guess == pytest.approx(rows[n])


def test_deleted_interpolation_by_hand():
    # D N, N V and V D occur twice and vote for the bigram. D A and A N occur once, and cannot.
    assert textbook.deleted_interpolation("DNVDNVDAN") == [2 / 8, 6 / 8]


@given(st.text("DNV", min_size=1, max_size=30), st.sampled_from([2, 3]))
def test_deleted_interpolation_is_the_taggers_but_for_its_first_votes(tags, order):
    shares = textbook.deleted_interpolation(["<s>"] * (order - 1) + [*tags, "</s>"], order)
    tagger = sequence.HMMTagger.train([[("w", tag) for tag in tags]], order)
    n = len(tags) + 1
    assert tagger.weights == pytest.approx([(share * n + 1) / (n + order) for share in shares])


def test_the_crf_by_hand():
    x, z = [["they"], ["fish"]], e**3 + e**4 + e + 1
    theta = {("they", "N"): 2, ("fish", "N"): 1, ("fish", "V"): 1, ("N", "V"): 1, ("V", "V"): -1}
    assert textbook.crf_probabilities(x, ["N", "V"], theta)["N", "V"] == pytest.approx(e**4 / z)
    gradient = textbook.crf_gradient(x, ["N", "V"], theta, ("N", "V"))
    assert gradient["fish", "V"] == pytest.approx((e**4 + 1) / z - 1)


@pytest.mark.parametrize("seed", range(20))
def test_the_crf_equals_forward_backward(seed):
    rng, tagset = np.random.default_rng(seed), ["D", "N", "V"]
    length = rng.integers(1, 5)
    ids, gold = rng.integers(0, 4, (length, 2)), rng.integers(0, 3, length)
    weights, moves = rng.normal(size=(4, 3)), rng.normal(size=(4, 4))

    def named(array, rows, columns):
        return {(rows[i], columns[j]): value for (i, j), value in np.ndenumerate(array)}

    before, after = [*tagset, "<s>"], [*tagset, "</s>"]
    theta = named(weights, range(4), tagset) | named(moves, before, after)
    scores, right = word_scores(weights, ids), tuple(tagset[y] for y in gold)
    loss, for_scores, for_moves = loss_and_gradient(scores, moves, gold, np.array([length]))
    rows, for_weights = feature_gradient(ids, for_scores)
    engine = named(for_weights, rows, tagset) | named(for_moves, before, after)
    assert -log(textbook.crf_probabilities(ids, tagset, theta)[right]) == pytest.approx(loss)
    gradient = Counter(textbook.crf_gradient(ids, tagset, theta, right))
    assert {key: gradient[key] for key in engine} == pytest.approx(engine)


def test_the_cuts_of_the_origin_of_life():
    lexicon = {"研究", "研究生", "生命", "生", "命", "的", "起源", "起", "研", "源"}
    assert textbook.count_cuts("研究生命的起源", lexicon) == 3 * 2


@given(st.text("ab", min_size=1, max_size=12), st.sets(words))
def test_count_cuts_is_the_lattices(string, lexicon):
    lexicon |= {"a", "b"}
    lattice = sequence.CountSegmenter(dict.fromkeys(lexicon, 1), runs=False).lattice(string)
    assert textbook.count_cuts(string, lexicon) == lattice.count_paths()


def test_wait_in_the_car():
    entries = {"くる": [("verb", 3)], "くるま": [("noun", 4)], "で": [("case", 1)]}
    entries |= {"まで": [("limit", 3)], "まつ": [("verb", 4), ("noun", 3)]}
    connections = {
        "<s>": {"noun": 1, "verb": 2},
        "noun": {"case": 0, "</s>": 4},
        "verb": {"limit": 1, "</s>": 0},
        "case": {"noun": 1, "verb": 2},
        "limit": {"noun": 2, "verb": 1},
    }
    path = [("くるま", "noun"), ("で", "case"), ("まつ", "verb")]
    assert textbook.cheapest_path("くるまでまつ", entries, connections) == (12, path)
    assert textbook.cheapest_path("で", entries, connections)[0] == inf


@given(st.text("ab", min_size=1, max_size=8), st.sets(short_words), st.integers(0, 999))
def test_the_cheapest_path_is_the_lattices(string, lexicon, seed):
    cost = np.random.default_rng(seed).normal
    entries = {word: [("x", cost()), ("y", cost())] for word in sorted(lexicon | {"a", "b"})}
    connections = {i: {j: cost() for j in ("x", "y", "</s>")} for i in ("<s>", "x", "y")}
    total, path = textbook.cheapest_path(string, entries, connections)
    lattice = sequence.CostSegmenter(entries, connections).lattice(string)
    assert total == pytest.approx(lattice.cost)
    assert sorted(path) == sorted(lattice.tagged)  # the same words in another order can tie
