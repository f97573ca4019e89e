import numpy as np
import pytest

from nlpnotes.core import optimise


def least_squares(seed):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(30, 8)) * np.arange(1, 9), random.normal(size=30)
    return a, b, lambda point: (((a @ point - b) ** 2).sum() / 2, a.T @ (a @ point - b))


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_least_squares_solution(seed):
    a, b, objective = least_squares(seed)
    found = optimise.minimise(objective, np.zeros(8))
    assert found == pytest.approx(np.linalg.lstsq(a, b)[0], abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_an_l1_solution_meets_the_conditions_for_a_minimum(seed):
    *_, objective = least_squares(seed)
    point = optimise.minimise(objective, np.ones(8), l1=np.full(8, 10.0))
    gradient, zero = objective(point)[1], point == 0
    assert 0 < zero.sum() < 8
    assert np.abs(gradient[zero]).max() <= 10
    assert gradient[~zero] == pytest.approx(-10 * np.sign(point[~zero]), abs=1e-4)


def test_running_out_of_steps_is_reported(monkeypatch):
    monkeypatch.setattr(optimise, "MAX_STEPS", 2)
    with pytest.warns(UserWarning, match="no minimum within 2 steps"):
        optimise.minimise(least_squares(0)[2], np.zeros(8))
