"""The numbers that one sentence takes from an HMM, and the arithmetic that joins them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nlpnotes.core.exact import Number

Array: TypeAlias = NDArray[Any]  # float64, or Fractions in an object array

MAX_EXACT_WORDS = 200
MAX_EXACT_CANDIDATES = 100_000  # words × states²

# Sums of logarithms that are equal on paper can differ in their last bits.
_TIE = 1e-13


class NoPathError(ValueError):
    """The model gives every path through a sentence probability zero."""


class Parameters(NamedTuple):
    """An HMM's tables for S states and V words: shapes (S,), (S, S), (S, V), and (S,) or None."""

    start: Array
    transitions: Array
    emissions: Array
    end: Array | None

    def departures(self) -> Array:
        """The transitions, with the end as one more column if there is one."""
        if self.end is None:
            return self.transitions
        return np.column_stack([self.transitions, self.end])

    @classmethod
    def from_departures(cls, start: Array, departures: Array, emissions: Array) -> "Parameters":
        size = len(start)
        end = departures[:, size] if departures.shape[1] > size else None
        return cls(start, departures[:, :size], emissions, end)

    def converted(self, change: Callable[[Array], Array]) -> "Parameters":
        """The same change made to each table."""
        end = None if self.end is None else change(self.end)
        return Parameters(change(self.start), change(self.transitions), change(self.emissions), end)


@dataclass(frozen=True, eq=False)
class Factors:
    """All that a path through L words can multiply: shapes (S,), (S, S), (L, S) and (S,).

    Exact probabilities are multiplied. Logarithms and additive scores are added, so the
    algorithms say `times` and `plus` and serve all three. With no end transition, `end` is all 1.
    """

    start: Array
    transitions: Array
    emissions: Array
    end: Array
    logarithmic: bool

    @property
    def times(self) -> np.ufunc:
        return np.add if self.logarithmic else np.multiply

    @property
    def plus(self) -> np.ufunc:
        return np.logaddexp if self.logarithmic else np.add

    @property
    def zero(self) -> Number:
        return -math.inf if self.logarithmic else Fraction(0)


def is_best(scores: Array) -> Array:
    """True at the maximum of each column, and wherever a score ties with it."""
    best = scores.max(axis=0)
    return scores == best if scores.dtype == object else scores >= best - _TIE * (1 + abs(best))


def first_best(scores: Array) -> Any:
    """The argmax of each column; a tie goes to the earlier state."""
    return is_best(scores).argmax(axis=0)


def natural_log(probability: Number) -> float:
    """ln p, also for 0 and for a Fraction too small to be a float.

    >>> round(natural_log(Fraction(1, 10**400)), 2), natural_log(0)
    (-921.03, -inf)
    """
    top, bottom = probability.as_integer_ratio()
    return math.log(top) - math.log(bottom) if top else -math.inf


def check_exact_size(length: int, states: int) -> None:
    """Refuse exact arithmetic that would crawl: a fraction gains digits with every word."""
    if length > MAX_EXACT_WORDS or length * states**2 > MAX_EXACT_CANDIDATES:
        raise ValueError(
            f"{length:,} words and {states:,} states are too many for exact arithmetic (at most "
            f"{MAX_EXACT_WORDS} words, and words × states² at most {MAX_EXACT_CANDIDATES:,}): "
            "build the model with exact=False, which works in logarithms"
        )


def require_path(factors: Factors, words: Sequence[str], where: str = "") -> None:
    """Raise NoPathError, naming the word at which every path dies, if there is one."""
    moves, emits = factors.transitions != factors.zero, factors.emissions != factors.zero
    reached = alive = factors.start != factors.zero
    for t, word in enumerate(words):
        alive = reached & emits[t]
        if not alive.any():
            if not emits[t].any():
                cause = "no state emits it; give it an emission, or train with <UNK> (rare=1)"
            elif t == 0:
                cause = "no state that emits it can start a sentence; give one a start value"
            else:
                cause = "no transition leads to a state that emits it; add one, or smooth"
            raise NoPathError(f"{where}every path dies at word {t + 1}, {word!r}: {cause}")
        reached = alive @ moves
    if not (alive & (factors.end != factors.zero)).any():
        raise NoPathError(
            f"{where}every path dies after the last word, {words[-1]!r}: no state that reaches "
            "it has an end transition; give one an end value"
        )
