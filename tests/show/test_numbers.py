from fractions import Fraction

import numpy as np
import pytest

from nlpnotes import show


@pytest.mark.parametrize(
    ("value", "spec", "written"),
    [
        (0.0125, ".3f", "0.013"),
        (0.125, 2, "0.13"),  # Python's own format rounds this half to even
        (0.1 + 0.2, 17, "0.3"),
        (0.00010584, 5, "0.00010584"),
        (0.99996, 4, "1"),
        (-1e-9, ".2f", "0.00"),
        (np.int64(56057), 4, "56,057"),
        (np.float32(0.5), 4, "0.5"),
        (Fraction(1, 10**400), 4, "1e-400"),
        (10**20, 4, "1e20"),
        (float("inf"), 4, "∞"),
        (float("nan"), ".1%", "undefined"),
    ],
)
def test_numbers_round_half_up_and_never_underflow(value, spec, written):
    assert show.number(value, spec) == written


def test_a_long_fraction_is_shown_as_a_decimal():
    assert show.fraction(Fraction(2767, 312500000)) == "8.854e-6"
