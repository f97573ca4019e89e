"""Is one system really better than another? The paired bootstrap."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import (
    Label,
    as_list,
    classes_of,
    not_scores,
    one_of,
    positive,
    same_length,
)
from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.core.sparse import Floats, Indices

MAX_RESAMPLES = 100_000


@dataclass(frozen=True)
class Difference(show.Shown):
    """Two systems' scores, and an interval from `low` to `high` for first minus second.

    `resampled` holds the difference on each draw.
    """

    score: str
    first: float
    second: float
    low: float
    high: float
    level: float
    units: str
    resampled: Floats = field(repr=False, compare=False)

    @property
    def difference(self) -> float:
        """The first system's score minus the second's."""
        return self.first - self.second

    def view(self) -> show.Table:
        ends = " to ".join(show.number(end, "+.1%") for end in (self.low, self.high))
        verdict = "includes" if self.low <= 0 <= self.high else "excludes"
        interval = f"{show.number(100 * self.level)}% interval"
        gap = show.Cell(self.difference, format="+.1%")
        return show.Table(
            ["score", "first", "second", "difference", interval],
            [[self.score, self.first, self.second, gap, ends]],
            caption="Paired bootstrap",
            note=f"{len(self.resampled):,} resamples of {self.units}. The interval {verdict} zero.",
            formats=".1%",
        )


def _score(score: str, gold: Indices, predicted: Indices, times: Floats) -> float:
    """Accuracy or macro-F1, when item i counts times[i] times."""
    right = times * (gold == predicted)
    if score == "accuracy":
        return float(right.sum() / times.sum())
    classes = max(gold.max(), predicted.max()) + 1
    either = np.bincount(gold, times, classes) + np.bincount(predicted, times, classes)
    return float((2 * np.bincount(gold, right, classes)[either > 0] / either[either > 0]).mean())


def bootstrap(
    gold: Iterable[Label],
    first: Iterable[Label],
    second: Iterable[Label],
    *,
    groups: Iterable[Label] | None = None,
    score: Literal["accuracy", "macro-f1"] = "accuracy",
    level: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Difference:
    """A percentile interval for the difference between two lists of predictions.

    The test set is redrawn with replacement, and both systems are scored on each draw. Give
    `groups` when items share a source: whole groups are then drawn.

    >>> result = bootstrap([1, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1])
    >>> result.low, result.high
    (1.0, 1.0)
    """
    one_of("score", score, ("accuracy", "macro-f1"))
    check_whole("resamples", resamples, least=100, most=MAX_RESAMPLES)
    check_whole("seed", seed, least=0)
    positive("level", level)
    if level >= 1:
        raise ValueError(f"level is a share below 1, such as 0.95, not {level!r}")
    gold, first, second = as_list(gold, "gold"), as_list(first, "first"), as_list(second, "second")
    owners = list(range(len(gold))) if groups is None else as_list(groups, "groups")
    same_length(**{"gold labels": gold, "first predictions": first, "second predictions": second})
    same_length(**{"gold labels": gold, "groups": owners})
    not_scores(gold, first + second)
    truth, a, b = _numbered(gold + first + second, "labels").reshape(3, -1)
    unit = _numbered(owners, "groups")
    units = np.arange(unit.max() + 1)
    if len(units) < 2:
        raise ValueError("there is only one item or group to draw from: give at least two")

    level = float(level)
    random, gaps = np.random.default_rng(seed), np.zeros(resamples)
    for i in progress(range(resamples), "Resampling"):
        drawn = np.bincount(random.choice(units, len(units)), minlength=len(units))
        times = drawn[unit].astype(float)
        gaps[i] = _score(score, truth, a, times) - _score(score, truth, b, times)
    low, high = np.quantile(gaps, [(1 - level) / 2, (1 + level) / 2]).tolist()
    scores = [_score(score, truth, system, np.ones(len(truth))) for system in (a, b)]
    drawn_from = f"{len(units):,} {'items' if groups is None else 'groups'}"
    return Difference(score, scores[0], scores[1], low, high, level, drawn_from, gaps)


def _numbered(labels: list[Label], name: str) -> Indices:
    number = {label: i for i, label in enumerate(classes_of(labels, name))}
    return np.array([number[label] for label in labels], dtype=np.intp)
