"""Numbers as the book prints them: rounded half up, and the same on every machine."""

import math
from decimal import MIN_EMIN, ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Any, SupportsFloat

from nlpnotes.core import say
from nlpnotes.core.numbers import as_decimal

LARGEST_TERM = 10**7  # a fraction with a longer numerator or denominator reads better as a decimal


def _decimal(value: SupportsFloat) -> Decimal:
    if isinstance(value, Fraction):
        return as_decimal(value)
    if isinstance(value, Integral):
        return Decimal(int(value))
    # Twelve digits drop the last bits, which differ between machines and would tip a half.
    return Decimal(f"{float(value):.12g}")


@lru_cache(maxsize=4096, typed=True)  # each export of a table writes its numbers again
def number(value: SupportsFloat, spec: int | str = 4) -> str:
    """A decimal to `spec` significant digits, or in a format such as ".3f" or ".1%".

    >>> number(Fraction(1, 80), ".3f"), number(8.8544e-6), number(1161192), number(0.9326, ".1%")
    ('0.013', '8.854e-6', '1,161,192', '93.3%')
    """
    if not isinstance(value, Fraction | Integral) and not math.isfinite(value):
        return {math.inf: "∞", -math.inf: "-∞"}.get(float(value), say("undefined"))
    with localcontext(rounding=ROUND_HALF_UP, prec=40, Emin=MIN_EMIN):
        decimal = _decimal(value)
        if isinstance(spec, str):
            spec = spec.replace("d", ".0f")
            written = format(decimal, spec)
            # No minus sign on a zero. The format's own "z" for this is missing from Pyodide.
            return written if written.strip("-0.%") else format(abs(decimal), spec)
        if decimal == 0:
            return "0"
        if spec - 1 <= decimal.adjusted() < 15:
            return format(decimal, ",.0f")
        rounded = Decimal(format(decimal, f".{spec - 1}e")).normalize()
        return format(rounded, ",f" if -5 < rounded.adjusted() < 15 else "e").replace("e+", "e")


def fraction(value: Any, spec: int | str = 4) -> str:
    """A fraction in lowest terms if the value is exact and short, and otherwise `number`.

    >>> fraction(Fraction(5, 8)), fraction(Fraction(4, 2)), fraction(0.625)
    ('5/8', '2', '0.625')
    """
    if isinstance(value, Fraction) and 1 < value.denominator < LARGEST_TERM > abs(value.numerator):
        return str(value)
    return number(value, spec)
