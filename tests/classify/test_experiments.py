from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import classify
from nlpnotes.classify import Dataset, NaiveBayes, bootstrap


def numbered(labels, groups=None):
    return Dataset([[f"d{i}"] for i in range(len(labels))], labels, groups)


DATA = numbered(["a"] * 50 + ["b"] * 10)


def test_splits_and_samples_are_stratified_and_seeded():
    counts = [Counter(part.labels) for part in (*DATA.split(), DATA.sample(18))]
    assert [(c["a"], c["b"]) for c in counts] == [(30, 6), (10, 2), (10, 2), (15, 3)]
    assert DATA.split(seed=1) == DATA.split(seed=1) != DATA.split(seed=2)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 7))), st.integers(0, 9))
def test_parts_cover_the_data_once_and_share_no_group(pairs, seed):
    data = numbered(*zip(*pairs, ("a", 0), ("a", 1), ("b", 2), strict=True))
    divisions = [data.split(seed=seed), [held for _, held in data.folds(3, seed=seed)]]
    for parts in divisions + data.folds(3, seed=seed):
        assert sorted(d for part in parts for d in part.documents) == sorted(data.documents)
        assert sum(len(set(part.groups)) for part in parts) == len(set(data.groups))


def test_passages_remember_their_source():
    passages = Dataset([list("abcde"), list("f"), list("gh")], ["x", "y", "z"]).passages(2)
    assert passages == Dataset([["a", "b"], ["c", "d"], ["g", "h"]], ["x", "x", "z"], [0, 0, 2])
    assert passages.view().column("groups") == [1, 1, 2]


def test_cross_validation_never_sees_the_held_out_words():
    # Each word is unique, so only a leak could beat the majority class.
    model = classify.KNearest(1)
    result = classify.cross_validate(model, DATA, 5)
    assert result.accuracies == [10 / 12] * 5
    assert result.predicted == ["a"] * 60
    assert model.classes_ == []


def test_tuning_chooses_by_dev_and_not_by_train():
    train = Dataset([["a"], ["b"], ["b"]], ["A", "B", "B"])
    tuning = classify.tune(NaiveBayes(), train, Dataset([["a"]], ["B"]), k=[0.01, 50, 100])
    assert tuning.settings == {"k": 50}
    assert tuning.table.column("train") == [1, 2 / 3, 2 / 3]
    assert tuning.best.predict([["a"]]) == ["B"]


def test_a_learning_curve_rises_as_documents_are_memorised():
    curve = classify.learning_curve({"1-NN": classify.KNearest(1)}, DATA, DATA, [6, 30, 60])
    assert curve.column("1-NN") == pytest.approx([51 / 60, 55 / 60, 1])


def test_calibration_by_hand():
    model = NaiveBayes().fit([["a"], ["b"]], ["A", "B"])
    data = Dataset([["a"], ["b"], ["a"] * 3, []], ["A", "A", "A", "B"])
    table = classify.calibration_curve(model, data, bins=4)
    assert table.column("band") == ["25% to 50%", "50% to 75%", "75% to 100%"]
    assert table.column("confidence") == pytest.approx([1 / 2, 2 / 3, 8 / 9])
    assert table.column("accuracy") == [0, 0.5, 1]
    assert "23.6%" in table.note  # (1/2 + 2 × 1/6 + 1/9) / 4


def test_the_bootstrap_is_paired_and_matches_the_normal_interval():
    gold, first = [1] * 400, [1] * 300 + [0] * 100
    same = bootstrap(gold, first, first)
    assert (same.low, same.high) == (0, 0)
    result = bootstrap(gold, first, [1] * 220 + [0] * 180)
    margin = 1.96 * (0.2 * 0.8 / 400) ** 0.5
    assert result.difference == pytest.approx(0.2)
    assert (result.low, result.high) == pytest.approx((0.2 - margin, 0.2 + margin), abs=0.005)


def test_copies_within_a_group_add_no_confidence():
    lists = [0, 1, 2] * 5, [0, 1, 1] * 5, [0, 0, 2, 1, 1] * 3
    once = bootstrap(*lists, score="macro-f1", resamples=200)
    copied = bootstrap(
        *(x * 9 for x in lists), groups=[*range(15)] * 9, score="macro-f1", resamples=200
    )
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high))
    assert once.first == pytest.approx((1 + 2 / 3 + 0) / 3)
