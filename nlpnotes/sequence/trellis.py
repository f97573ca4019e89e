"""The record of a run over the trellis: every cell, and where its value came from."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

import numpy as np

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.sequence import trellis_steps, trellis_tables
from nlpnotes.sequence.factors import Array, Factors, is_best, natural_log
from nlpnotes.sequence.trellis_picture import Picture, fits

if TYPE_CHECKING:
    from nlpnotes.sequence.hmm import HMM


@dataclass(frozen=True)
class Candidate:
    """One way into a cell: the neighbouring `state` (None at the edge), the factors, their result.

    `best` marks the largest candidate and all that tie with it.
    """

    state: str | None
    factors: tuple[Number, ...]
    score: Number
    best: bool


@dataclass(frozen=True, eq=False)
class Trellis(show.Shown):
    """A value for every position and state, with the working behind each. Positions count from 1.

    The cells hold δ for Viterbi, α for forward, β for backward and γ for posteriors. `path` is
    the states chosen: empty for forward and backward, each word's likeliest for posteriors.
    """

    kind: Literal["viterbi", "greedy", "forward", "backward", "posterior"]
    model: HMM
    words: tuple[str, ...]
    path: list[str]
    factors: Factors
    cells: Array  # (L, S), in the arithmetic of `factors`
    parts: tuple[Trellis, ...] = ()  # the forward and backward trellises behind posteriors

    @property
    def decodes(self) -> bool:
        """Whether a cell keeps its best candidate, rather than the sum of them all."""
        return self.kind in ("viterbi", "greedy")

    @property
    def total(self) -> Number:
        """The path's probability or additive score; if paths are summed, the likelihood."""
        return self._shown(self._total())

    @property
    def probability(self) -> Number:
        """`total`, for a model of probabilities. As a float it underflows on a long text."""
        self.model.require_probabilities("probability")
        return self.total

    @property
    def log_probability(self) -> float:
        """The natural logarithm of `probability`, which never underflows."""
        self.model.require_probabilities("log_probability")
        return self._log(self._total())

    def score(self, t: int, state: str) -> Number:
        """The value in a cell."""
        return self._shown(self.cells[self._cell(t, state)])

    def log_score(self, t: int, state: str) -> float:
        """The natural logarithm of the value in a cell."""
        self.model.require_probabilities("log_score")
        return self._log(self.cells[self._cell(t, state)])

    def candidates(self, t: int, state: str) -> list[Candidate]:
        """What a cell chose among or added up, in the order of the states, leaving out zeros."""
        row, j = self._cell(t, state)
        f, cells = self.factors, self.cells
        if self.kind == "posterior":
            raise ValueError("a posterior is α × β / Z: ask .parts, the forward and backward runs")
        if self.kind == "backward":
            if t == len(self.words):
                return self._candidates([f.end[[j]]], edge=True)
            return self._candidates([f.transitions[j], f.emissions[t], cells[t]])
        if t == 1:
            return self._candidates([f.start[[j]], f.emissions[0, [j]]], edge=True)
        before = cells[row - 1]
        if self.kind == "greedy":
            before = before.copy()
            before[[s != self.path[row - 1] for s in self.model.states]] = f.zero
        return self._candidates([before, f.transitions[:, j], f.emissions[row, j]])

    def endings(self) -> list[Candidate]:
        """What the last step chose among or added up to give `total`."""
        return self.parts[0].endings() if self.parts else self._candidates(self._last_factors())

    def backpointers(self, t: int, state: str) -> list[str]:
        """The best previous state and all that tie with it; none at t = 1 or in a dead cell."""
        if not self.decodes:
            raise ValueError(f"the {self.kind} trellis has no backpointers: use viterbi")
        return [c.state for c in self.candidates(t, state) if c.best and c.state is not None]

    def backpointer(self, t: int, state: str) -> str | None:
        """ψ_t(state): the earliest of `backpointers`, or None."""
        return next(iter(self.backpointers(t, state)), None)

    @property
    def ties(self) -> list[tuple[int, list[str]]]:
        """Each position at which the path could as well have taken other states, with them all."""
        options = [self.backpointers(t, state) for t, state in enumerate(self.path[1:], 2)]
        options.append([str(c.state) for c in self.endings() if c.best and self.decodes])
        return [(t, states) for t, states in enumerate(options, 1) if len(states) > 1]

    def table(self) -> show.Table:
        """The cells, a row for each word."""
        return trellis_tables.cells(self)

    def working(self) -> show.Table:
        """Every candidate of every cell, with its factors."""
        return trellis_tables.working(self)

    def diagram(self) -> show.Diagram:
        """The finished trellis."""
        return Picture(self).diagram()

    def steps(self, start: int = 0) -> show.Steps:
        """The trellis filled cell by cell, then the backtrace. `start=-1` opens it finished."""
        return trellis_steps.steps(Picture(self), start)

    def view(self) -> show.View:
        if not fits(self):
            return self.table()
        picture = Picture(self)
        return show.Stack(picture.diagram(), picture.legend())

    def _cell(self, t: int, state: str) -> tuple[int, int]:
        if not isinstance(t, int | np.integer) or not 1 <= t <= len(self.words):
            raise ValueError(f"there is no position {t!r}: they run from 1 to {len(self.words)}")
        return t - 1, self.model.index(state)

    def _last_factors(self) -> list[Array]:
        f = self.factors
        if self.kind == "backward":
            return [f.start, f.emissions[0], self.cells[0]]
        return [self.cells[-1]] if self.model.tables.end is None else [self.cells[-1], f.end]

    def _total(self) -> Number:
        if self.parts:
            return self.parts[0]._total()
        scores = self.factors.times.reduce(self._last_factors())
        return scores.max() if self.decodes else self.factors.plus.reduce(scores)

    def _candidates(self, columns: list[Array], edge: bool = False) -> list[Candidate]:
        terms = np.stack(np.broadcast_arrays(*columns), axis=1)
        scores = self.factors.times.reduce(terms, axis=1)
        names = [None] if edge else self.model.states
        return [
            Candidate(name, tuple(map(self._shown, row)), self._shown(score), bool(best))
            for name, row, score, best in zip(names, terms, scores, is_best(scores), strict=True)
            if score != self.factors.zero
        ]

    def _shown(self, stored: Number) -> Number:
        if isinstance(stored, Fraction):
            return stored
        return float(stored) if self.model.additive else math.exp(stored)

    def _log(self, stored: Number) -> float:
        return float(stored) if self.factors.logarithmic else natural_log(stored)
