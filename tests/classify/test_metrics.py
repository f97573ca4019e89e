from fractions import Fraction as F

from hypothesis import given
from hypothesis import strategies as st

from nlpnotes.classify import ConfusionMatrix


def test_scores_by_hand_either_way_round():
    by_gold = ConfusionMatrix([[3, 1], [2, 4]], ["A", "B"], exact=True)
    by_prediction = ConfusionMatrix([[3, 2], [1, 4]], ["A", "B"], "predicted", exact=True)
    for matrix in by_gold, by_prediction:
        assert matrix.outcomes("A") == (3, 2, 1, 4)
        assert (matrix.f1("A"), matrix.f1("B")) == (F(2, 3), F(8, 11))
        assert matrix.f1("macro") == matrix.f1() == (F(2, 3) + F(8, 11)) / 2
        assert matrix.precision("weighted") == (4 * F(3, 5) + 6 * F(4, 5)) / 10


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_micro_scores_equal_accuracy(pairs):
    matrix = ConfusionMatrix.from_labels(*zip(*pairs, strict=True), exact=True)
    right = F(sum(a == b for a, b in pairs), len(pairs))
    assert matrix.accuracy() == matrix.f1("micro") == matrix.precision("micro") == right


def test_a_class_that_is_never_predicted_scores_zero_and_the_report_says_so():
    matrix = ConfusionMatrix.from_labels(["a", "b"], ["a", "a"])
    assert (matrix.precision("b"), matrix.f1("b"), matrix.f1("macro")) == (0, 0, 1 / 3)
    assert "0/0 counts as 0" in str(matrix)


def test_classes_may_be_called_macro_or_be_falsy():
    matrix = ConfusionMatrix([[1, 1], [0, 2]], ["macro", "micro"])
    assert (matrix.recall(label="macro"), matrix.recall("macro")) == (0.5, 0.75)
    assert ConfusionMatrix.from_labels([0, 0, 1], [0, 1, 1]).recall(0) == 0.5
