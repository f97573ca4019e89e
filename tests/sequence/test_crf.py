"""The CRF's loss against enumeration, and its gradient against finite differences."""

from itertools import pairwise, product

import numpy as np
import pytest

from nlpnotes.sequence import CRFTagger
from nlpnotes.sequence.taggers.crf import feature_gradient, loss_and_gradient, word_scores
from nlpnotes.sequence.taggers.features import columns

# The first word's tag can be told only from the second word.
AHEAD = [[("x", "A"), ("one", "C")], [("x", "B"), ("two", "C")]] * 10


def problem(seed):
    rng = np.random.default_rng(seed)
    size, lengths = rng.integers(2, 4), rng.integers(1, 5, 3)
    ids, gold = rng.integers(0, 5, (lengths.sum(), 3)), rng.integers(0, size, lengths.sum())
    return rng.normal(size=(5, size)), rng.normal(size=(size + 1,) * 2), ids, gold, lengths


@pytest.mark.parametrize("seed", range(15))
def test_the_loss_equals_enumeration(seed):
    weights, moves, ids, gold, lengths = problem(seed)

    def score(path, rows):
        features = sum(weights[row, y].sum() for row, y in zip(rows, path, strict=True))
        return features + sum(moves[pair] for pair in pairwise([-1, *path, -1]))

    expected, cuts = 0, np.cumsum(lengths)[:-1]
    for rows, path in zip(np.split(ids, cuts), np.split(gold, cuts), strict=True):
        every = product(range(len(moves) - 1), repeat=len(path))
        expected += np.log(sum(np.exp(score(other, rows)) for other in every)) - score(path, rows)
    loss, _, _ = loss_and_gradient(word_scores(weights, ids), moves, gold, lengths)
    assert loss == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(15))
def test_the_gradient_equals_finite_differences(seed):
    weights, moves, ids, gold, lengths = problem(seed)

    def run():
        return loss_and_gradient(word_scores(weights, ids), moves, gold, lengths)

    _, for_scores, for_moves = run()
    rows, touched = feature_gradient(ids, for_scores)
    for_weights = np.zeros_like(weights)
    for_weights[rows] = touched
    for array, gradient in (weights, for_weights), (moves, for_moves):
        for cell in np.ndindex(array.shape):
            array[cell] += 1e-5
            above = run()[0]
            array[cell] -= 2e-5
            assert gradient[cell] == pytest.approx((above - run()[0]) / 2e-5, abs=1e-6)
            array[cell] += 1e-5


def test_features_stop_at_the_edge_of_their_sentence():
    found = columns(["word[-1]", "suffix2[+1]", "lower[9]"], [["A", "big"], ["Cat"]])
    assert list(found) == [["", "A", ""], ["ig", "", ""], ["", "", ""]]


def test_a_feature_of_the_next_word_is_learnt_and_can_be_read():
    tagger = CRFTagger.train(AHEAD, templates=["word[0]", "word[1]"])
    assert tagger.tag([["x", "one"], ["x", "two"]]) == [["A", "C"], ["B", "C"]]
    assert tagger.losses[-1] < tagger.losses[0] / 2
    assert tagger.strongest(["A", "B"], 1).column("feature") == ["word[1] = one", "word[1] = two"]
    table = tagger.explain(["x", "two"], 1, ["A", "B"], top=1)
    names = ["word[1] = two", "1 other feature", "after <s>", "before C", "total"]
    assert table.column("feature") == names
    assert table.column("B")[-1] == pytest.approx(sum(table.column("B")[:-1]))
    assert [cell.mark for cell in table.rows[-1]] == [None, None, "best"]


def test_the_rarest_features_make_way_when_weights_are_limited():
    tagger = CRFTagger.train([*AHEAD, [("rare", "A")]], templates=["word[0]"], max_weights=9)
    kept = tagger.strongest(["A"], 10).column("feature")
    assert sorted(kept) == ["word[0] = one", "word[0] = two", "word[0] = x"]


def test_training_follows_its_seed():
    first, again, other = (CRFTagger.train(AHEAD, seed=seed).losses for seed in (0, 0, 1))
    assert first == again != other


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"templates": "word[0]"}, "templates"),
        ({"templates": ["suffix[0]"]}, "templates: cannot read"),
        ({"epochs": 0}, "epochs"),
        ({"dropout": 1}, "dropout"),
        ({"max_weights": 1}, "max_weights"),
    ],
)
def test_bad_options_are_named(option, message):
    with pytest.raises(ValueError, match=message):
        CRFTagger.train(AHEAD, **option)
