"""Scoring paths one by one: the definition that the trellis algorithms must agree with."""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.sequence.factors import Factors, require_path
from nlpnotes.sequence.hmm_view import paths_table

if TYPE_CHECKING:
    from nlpnotes.sequence.hmm import HMM

MAX_ENUMERATED = 200_000  # paths × words


@dataclass(frozen=True)
class ScoredPath:
    """One state for each word, with its factors: start, emission, transition, emission, …, end.

    `score` is the joint probability of words and states, or the sum of additive scores.
    """

    states: tuple[str, ...]
    factors: tuple[Number, ...]
    score: Number


@dataclass(frozen=True, eq=False)
class Paths(show.Shown):
    """Paths through one sentence, best first. It can be indexed and iterated over."""

    model: HMM
    words: tuple[str, ...]
    paths: tuple[ScoredPath, ...]

    def __iter__(self) -> Iterator[ScoredPath]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)

    def __getitem__(self, rank: int) -> ScoredPath:
        return self.paths[rank]

    def view(self) -> show.Table:
        return paths_table(self)


def score_path(model: HMM, columns: Sequence[int], path: Sequence[int]) -> ScoredPath:
    """π(y_1) B(y_1, w_1) Π A(y_{t-1}, y_t) B(y_t, w_t), and E(y_L) if there is an end."""
    start, transitions, emissions, end = model.tables
    arrivals = [
        start.item(path[0]),
        *(transitions.item(*move) for move in itertools.pairwise(path)),
    ]
    factors: list[Number] = []
    for arrival, j, word in zip(arrivals, path, columns, strict=True):
        factors += [arrival, emissions.item(j, word) if word >= 0 else model.impossible]
    if end is not None:
        factors.append(end.item(path[-1]))
    score = sum(factors) if model.additive else math.prod(factors)
    if not (model.exact or model.additive) and score < sys.float_info.min and all(factors):
        raise ValueError(
            f"the product for these {len(path):,} words is too small for floating point: "
            "use viterbi(words).log_probability, or a model with exact=True"
        )
    return ScoredPath(tuple(model.states[j] for j in path), tuple(factors), score)


def every_path(f: Factors, words: Sequence[str]) -> Iterator[tuple[int, ...]]:
    """Every choice, for each word, of a state that can emit it."""
    choices = [np.flatnonzero(row != f.zero).tolist() for row in f.emissions]
    size = len(words)
    for states in choices:
        size *= len(states)
        if size > MAX_ENUMERATED:
            raise ValueError(
                f"these {len(words):,} words have too many paths to list (paths × words may be at "
                f"most {MAX_ENUMERATED:,}): use viterbi for the best, or likelihood for their sum"
            )
    require_path(f, words)
    return itertools.product(*choices)
