"""What a smoothing method is given and what it returns.

A method sees one order at a time. It gives a probability to each n-gram that was seen, and a
weight b(h) to each history; an unseen n-gram then gets b(h) × P(w | shorter history).
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np

from nlpnotes.core import Number, as_number, exact, say
from nlpnotes.core.checks import check_range
from nlpnotes.lm.conventions import Conventions
from nlpnotes.lm.symbols import Array
from nlpnotes.show import fraction

Parameter: TypeAlias = Number | str


class Branch(IntEnum):
    """What became of a history's counts."""

    DISCOUNTED, WHOLE, EXTRA = range(3)  # EXTRA: left whole, with 1 added to their total


def numbers(whole: Array, exactly: bool) -> Array:
    """Whole numbers as an array of Fractions or of floats."""
    if exactly:
        return np.array([Fraction(value) for value in whole.tolist()], object)
    return whole.astype(np.float64)


def parameter(field: str, value: Any, top: int, ends: Literal["[]", "(]", "()"] = "(]") -> Number:
    """A number between 0 and `top` that prints as it was meant: "0,5" as 0.5, and "1/2" as 1/2."""
    number = check_range(field, value, 0, top, ends)
    if number.denominator == 1:
        return int(number)
    decimal = as_number(number, False, field)
    return number if "/" in str(value) or exact(decimal) != number else decimal


@dataclass(frozen=True, eq=False)
class Seen:
    """Seen n-grams of one order, grouped by history. Each array has an entry per n-gram."""

    n: int
    whole: Array  # C(h, w) as integers
    total: Array  # C(h)
    lower: Array  # P(w | shorter history), or 1/|V|
    runs: Array  # how many n-grams each history has
    counts_of_counts: Counter[int]  # at r, how many n-grams of this order were seen r times
    size: int  # |V|
    support: int  # how many words of V the lower order can predict
    exact: bool  # whether the arrays hold Fractions

    @cached_property
    def count(self) -> Array:
        """C(h, w)."""
        return numbers(self.whole, self.exact)

    @cached_property
    def followers(self) -> Array:
        """How many different words follow h."""
        return np.repeat(numbers(self.runs, self.exact), self.runs)

    def sum(self, values: Array) -> Array:
        """For each n-gram, the sum of `values` over the n-grams that share its history."""
        return np.repeat(np.add.reduceat(values, np.cumsum(self.runs) - self.runs), self.runs)

    def number(self, value: Parameter) -> Any:
        """A parameter in the arithmetic of the arrays."""
        return exact(value) if self.exact else float(exact(value))

    def by_count(self, values: Sequence[Parameter]) -> Array:
        """values[0] for an n-gram seen once, and so on; the last serves all higher counts."""
        table = np.array([self.number(value) for value in values])
        return table[np.minimum(self.whole, len(table)).astype(np.intp, copy=False) - 1]


@dataclass(frozen=True, eq=False)
class Estimate:
    """P(w | h) and b(h) for each seen n-gram, with what the method did to reach them."""

    prob: Array
    weight: Array
    remark: str = ""  # on any fallback that was needed
    discounts: Sequence[Parameter] = ()  # as in `Seen.by_count`
    branch: Array | None = None  # a `Branch` for each n-gram, unless all are DISCOUNTED


@dataclass(frozen=True)
class Term:
    """What one order contributes to a probability: its counts, discount and weight b(h).

    `count`, `total` and `followers` are C(h, w), C(h) and the number of words seen after h.
    They count contexts if `continuation` is set, and are 0 in a model that was given as
    probabilities. `extra` is what Katz's method added to C(h).
    """

    history: tuple[str, ...]
    count: int
    total: int
    followers: int
    discount: Number | None
    weight: Number
    lower: Number
    prob: Number
    found: bool
    smoothed: bool
    continuation: bool = False
    extra: int = 0

    @property
    def order(self) -> int:
        """The n of this term's n-gram."""
        return len(self.history) + 1

    @property
    def passed_down(self) -> str:
        """The product b(h) × P(w | shorter history), written out."""
        return f"{fraction(self.weight)} × {fraction(self.lower)}"


class Smoothing:
    """The base of the smoothing methods; a new one defines `estimate`."""

    flat: ClassVar[bool] = False
    """Unseen n-grams share b(h) evenly, and the lower orders are not consulted."""
    continuation: ClassVar[bool] = False
    """Lower orders count the different words before an n-gram, not its occurrences."""
    takes_excerpts: ClassVar[bool] = False
    """C(h, w) and C(h) suffice: the other followers of h need not be known."""
    is_probability: ClassVar[bool] = True
    interpolates: ClassVar[bool] = False
    """The lower order adds to the probability of a seen n-gram too."""
    _unseen_weight: ClassVar[Parameter] = 1  # b(h) for a history that was never seen

    def estimate(self, seen: Seen) -> Estimate:
        """The probabilities and weights of one order."""
        raise NotImplementedError

    def _under(self, conventions: Conventions, order: int) -> "Smoothing":
        """The method with whatever it left open settled for this model."""
        return self

    def _smooths_unigrams(self, wanted: bool) -> bool:
        """Whether `estimate` runs on unigrams, given whether the conventions ask for it."""
        return wanted or self.flat

    def _working(self, terms: Sequence[Term], size: int) -> str:
        """The arithmetic of the last term, whose history was seen; lowest order first."""
        return "" if terms[-1].found else terms[-1].passed_down


@dataclass(frozen=True)
class Given(Smoothing):
    """Stands for the smoothing of a model that was given as probabilities."""

    def __str__(self) -> str:
        return str(say("given probabilities"))
