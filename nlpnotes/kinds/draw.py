"""Random choices that are the same on every Python, and what makes a drawn problem fair."""

import random
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

from nlpnotes.core import say
from nlpnotes.core.checks import check_whole

T = TypeVar("T")

AS_NUMBER = say("Give a fraction, or a decimal to three significant digits.")


class Draw:
    """A stream of choices for one purpose and seed.

    Python promises that `random()` keeps its sequence from version to version, and promises
    nothing of `choice`, `shuffle` or `randrange`. So everything here is built on `random()`.

    >>> Draw("demo", 7).some("abcdef", 3) == Draw("demo", 7).some("abcdef", 3)
    True
    """

    def __init__(self, purpose: str, seed: int) -> None:
        check_whole("seed", seed, 0)
        source = random.Random()
        source.seed(f"{purpose} {seed}", version=2)
        self._random: Callable[[], float] = source.random

    def whole(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def one(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.whole(0, len(items) - 1)]

    def some(self, items: Iterable[T], count: int) -> list[T]:
        """So many of the items, in random order, none taken twice."""
        left = list(items)
        return [left.pop(self.whole(0, len(left) - 1)) for _ in range(count)]

    def shares(self, total: int, count: int) -> list[int]:
        """`count` whole numbers, each at least 1, that add up to `total`."""
        cuts = [0, *sorted(self.some(range(1, total), count - 1)), total]
        return [high - low for low, high in pairwise(cuts)]

    def tenths(self, names: Sequence[str]) -> dict[str, int]:
        """Ten tenths shared among the names, at least one each."""
        return dict(zip(names, self.shares(10, len(names)), strict=True))


def is_tidy(value: Fraction, largest: int) -> bool:
    """Whether a probability is neither 0 nor 1, and its denominator is at most `largest`."""
    return 0 < value < 1 and value.denominator <= largest


def stands_out(answer: Fraction | float, *mistaken: Fraction | float) -> bool:
    """Whether each mistaken value misses the answer by over 2%, so that rounding cannot hide it."""
    return all(abs(float(value) / float(answer) - 1) > 0.0201 for value in mistaken)
