"""The numbers that one sentence takes from an HMM, and the recurrences that join them."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nlpnotes.core import InputError, say

Array: TypeAlias = NDArray[Any]  # float64, or Fractions in an object array

_TIE = 1e-13  # sums of logarithms that are equal on paper can differ in their last bits


class NoPathError(InputError):
    """The model gives every path through a sentence probability zero."""


class Parameters(NamedTuple):
    """An HMM's tables for S states and V words: shapes (S,), (S, S), (S, V), and (S,) or None."""

    start: Array
    transitions: Array
    emissions: Array
    end: Array | None

    def departures(self) -> Array:
        """The transitions, with the end as one more column if there is one."""
        return np.column_stack([self.transitions, *([] if self.end is None else [self.end])])

    def converted(self, change: Callable[[Array], Array]) -> "Parameters":
        """The same change made to each table."""
        end = None if self.end is None else change(self.end)
        return Parameters(change(self.start), change(self.transitions), change(self.emissions), end)


class Factors(NamedTuple):
    """All that a path through L words can multiply: shapes (S,), (S, S), (L, S) and (S,).

    Exact probabilities are multiplied. Logarithms and additive scores are added, so the
    algorithms say `times` and `plus` and serve all three. With no end transition, `end` is all 1.
    """

    start: Array
    transitions: Array
    emissions: Array
    end: Array
    times: np.ufunc = np.add
    plus: np.ufunc = np.logaddexp
    zero: float = -math.inf


def is_best(scores: Array) -> Array:
    """True at the maximum of each column, and wherever a score ties with it."""
    if scores.dtype == object:
        return scores == scores.max(axis=0)
    best = np.maximum.reduce(scores).squeeze()[()]  # for one column a scalar, which is quicker
    return scores >= best - _TIE * (1 + abs(best))


def first_best(scores: Array) -> Any:
    """The argmax of each column; a tie goes to the earlier state."""
    return is_best(scores).argmax(axis=0)


def require_path(f: Factors, words: Sequence[str]) -> None:
    """Raise NoPathError, naming the word at which every path dies, if there is one."""
    moves, emits = f.transitions != f.zero, f.emissions != f.zero
    reached = alive = f.start != f.zero
    for t, word in enumerate(words):
        alive = reached & emits[t]
        if not alive.any():
            if not emits[t].any():
                why = say("no state emits it; give it an emission, or train with <UNK> (rare=1)")
            elif t == 0:
                why = say("no state that emits it can start a sentence; give one a start value")
            else:
                why = say("no transition leads to a state that emits it; add one, or smooth")
            dies = say("every path dies at word {t}, {word!r}: {why}", t=t + 1, word=word, why=why)
            raise NoPathError(dies)
        reached = alive @ moves
    if not (alive & (f.end != f.zero)).any():
        why = say("no state that reaches it has an end transition; give one an end value")
        dies = say("every path dies after the last word, {word!r}: {why}", word=words[-1], why=why)
        raise NoPathError(dies)


def viterbi(f: Factors, greedy: bool) -> tuple[Array, Array, list[int]]:
    """δ, the backpointers and the best path; a greedy search goes on from one state alone.

    `pointers[t, i, j]` is whether i at word t is a best way into j at the next word or, at the last
    word, into the end.
    """
    length, states = f.emissions.shape
    delta, pointers = np.empty_like(f.emissions), np.empty((length, states, states), dtype=bool)
    delta[0] = f.times(f.start, f.emissions[0])
    for t in range(length - 1):
        candidates = f.times(delta[t][:, None], f.transitions)  # [i, j]
        if greedy:
            candidates[np.arange(states) != first_best(delta[t])] = f.times(f.zero, delta[t, 0])
        pointers[t] = is_best(candidates)
        delta[t + 1] = f.times(candidates.max(axis=0), f.emissions[t + 1])
    pointers[-1] = is_best(f.times(delta[-1], f.end))[:, None]

    path = [0]  # every column leads to the end
    for column in pointers[::-1]:
        path.append(column[:, path[-1]].argmax())
    return delta, pointers, path[:0:-1]


def forward(f: Factors) -> Array:
    """α_t(j) = Σ_i α_{t-1}(i) A(i,j) B(j,w_t) = P(w_1 … w_t, y_t = j)."""
    alpha = np.empty_like(f.emissions)
    alpha[0] = f.times(f.start, f.emissions[0])
    for t in range(1, len(alpha)):
        candidates = f.times(alpha[t - 1][:, None], f.transitions)  # [i, j]
        alpha[t] = f.times(f.plus.reduce(candidates, axis=0), f.emissions[t])
    return alpha


def backward(f: Factors) -> Array:
    """β_t(i) = Σ_j A(i,j) B(j,w_{t+1}) β_{t+1}(j) = P(the rest | y_t = i)."""
    beta = np.empty_like(f.emissions)
    beta[-1] = f.end
    for t in range(len(beta) - 2, -1, -1):
        ahead = f.times(f.emissions[t + 1], beta[t + 1])
        beta[t] = f.plus.reduce(f.times(f.transitions, ahead), axis=1)
    return beta


def expected_counts(f: Factors) -> tuple[Array, Array, float]:
    """γ, Σ_t ξ_t and log Z, from factors that are logarithms. With no path the counts are 0."""
    alpha, beta = forward(f), backward(f)
    log_z = float(np.logaddexp.reduce(alpha[-1] + f.end))
    xi = np.zeros_like(f.transitions)
    if log_z == f.zero:
        return np.zeros_like(alpha), xi, log_z
    for behind, ahead in zip(alpha[:-1], f.emissions[1:] + beta[1:] - log_z, strict=True):
        xi += np.exp(behind[:, None] + f.transitions + ahead)
    return np.exp(alpha + beta - log_z), xi, log_z
