"""Exact numbers: in hand-sized examples 0.1 means one tenth."""

import re
from fractions import Fraction
from numbers import Rational
from typing import SupportsFloat, TypeAlias

Number: TypeAlias = float | Fraction

# Fraction("1e999999999") would build a billion digits before anything could object.
_HUGE_EXPONENT = re.compile(r"e[-+]?[\d_]{5}", re.IGNORECASE)


def exact(value: SupportsFloat | str) -> Fraction:
    """The number as it was written, not as binary floating point holds it.

    >>> exact(0.1), exact("1/3"), exact("2.5e-3")
    (Fraction(1, 10), Fraction(1, 3), Fraction(1, 400))
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    try:
        written = value if isinstance(value, str) else repr(float(value))
        if not _HUGE_EXPONENT.search(written):
            return Fraction(written)
    except (TypeError, ValueError, ZeroDivisionError):
        pass
    raise ValueError(f"{value!r} is not a finite number: write one such as 0.25, 1/4 or 2.5e-3")


def as_number(value: SupportsFloat | str, exactly: bool) -> Number:
    """A Fraction in exact mode and a float otherwise; NaN and infinity are refused.

    >>> as_number("1/4", True), as_number("1/4", False)
    (Fraction(1, 4), 0.25)
    """
    number = exact(value)
    try:
        return number if exactly else float(number)
    except OverflowError:
        raise ValueError(f"{value!r} is too large for a floating-point number") from None
