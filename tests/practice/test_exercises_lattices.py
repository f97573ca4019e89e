import pytest

from nlpnotes import practice


def test_the_probability_worked_by_hand_passes():
    assert practice.check("lattice-by-hand", 0.4 * 0.2 * 0.04).correct


@pytest.mark.parametrize(
    ("answer", "slip"),
    [(0.0002, "MaxMatch"), (0.64, "added"), (3200, "not divided"), (5.74, "The cost")],
)
def test_wrong_probabilities_are_diagnosed(answer, slip):
    verdict = practice.check("lattice-by-hand", answer)
    assert not verdict.correct
    assert slip in verdict.message


@pytest.mark.parametrize(
    ("empty", "singles", "said"),
    [(1, False, "passes all"), (1, True, "stand alone"), (0, False, "starts at 0")],
)
def test_counting_paths(empty, singles, said):
    def count(string, lexicon):
        words = {*lexicon, *string} if singles else lexicon
        onward = (count(string[len(w) :], lexicon) for w in words if string.startswith(w))
        return sum(onward) if string else empty

    assert said in practice.check("count-segmentations", count).message
