"""What logistic regression and the SVM share: a weight for each feature and class."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Document, positive
from nlpnotes.classify.classifier import Classifier, largest
from nlpnotes.core.optimise import minimise
from nlpnotes.core.sparse import Floats, Sparse

Loss: TypeAlias = Callable[[Floats, Floats], tuple[float, Floats]]

MIN_STRENGTH, MAX_STRENGTH = 1e-6, 1e6
MAX_WEIGHTS = 4_000_000  # the optimiser holds about 25 arrays of this size


@dataclass(kw_only=True)
class Linear(Classifier):
    """A classifier that scores x·θ + bias. After `fit`, `theta` is features × classes."""

    def _check_strength(self, strength: float) -> None:
        positive("strength", strength)
        if not MIN_STRENGTH <= strength <= MAX_STRENGTH:
            raise ValueError(
                f"strength must be from {MIN_STRENGTH} to {MAX_STRENGTH}, not {strength}"
            )

    def decision_function(self, documents: Iterable[Document]) -> Floats:
        """The scores: a row for each document, a column for each of `classes_`."""
        return self._scores(self._matrix(documents))

    def top_features(self, n: int = 8) -> show.Table:
        """The n features with the largest weights for each class, as far as they are above 0."""
        self._require_fit()
        names = self.features_.names
        columns = [
            [f"{names[j]} ({show.number(w[j], '.2f')})" for j in largest(w, n) if w[j] > 1e-9]
            for w in self.theta.T
        ]
        rows = [[rank, *row] for rank, row in enumerate(zip_longest(*columns), 1)]
        return show.Table(["rank", *self.classes_], rows, caption="Each class's largest weights")

    def explain(self, document: Document, n: int = 10) -> show.Table:
        """Value × weight for the n features that differ most between classes, and the sums."""
        x = self._matrix([document])
        terms = x.values[:, None] * self.theta[x.columns]
        shown = largest(np.ptp(terms, axis=1), n)
        names = self.features_.names
        rows = [[names[x.columns[i]], show.Cell(x.values[i], format=2), *terms[i]] for i in shown]
        if len(rest := np.delete(terms, shown, axis=0)):
            rows.append([f"({len(rest)} more)", None, *rest.sum(axis=0)])
        rows += [["(bias)", None, *self.bias], ["score", None, *self._marked(self._scores(x)[0])]]
        columns = ["feature", "value", *self.classes_]
        return show.Table(columns, rows, caption="Value × weight, added up", formats=".2f")

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        used = np.count_nonzero(self.theta, axis=1)
        return self._passes, used.sum() + len(self.bias), used[x.columns].sum()

    def _scores(self, x: Sparse) -> Floats:
        return x @ self.theta + self.bias

    def _descend(self, loss: Loss, x: Sparse, gold: Floats, l2: float, l1: float = 0) -> None:
        """Minimise loss(scores, gold) + l2·Σθ²/2 + l1·Σ|θ|. The bias is not penalised."""
        classes = gold.shape[1]
        if x.width * classes > MAX_WEIGHTS:
            raise ValueError(
                f"{x.width:,} features × {classes} classes is more than {MAX_WEIGHTS:,} weights: "
                "keep fewer, with Features(max_features=...)"
            )
        # With two classes the best weights mirror each other, so only one set is searched for.
        mirror = np.array([[-1.0], [1.0]]) if classes == 2 else np.eye(classes)
        copies = classes // mirror.shape[1]
        # Common words make the loss steep, and pull against the bias. Centring each feature and
        # measuring its weight in units of its spread rounds the bowl, and saves most of the steps.
        mean = x.weighted_sum(np.ones(len(x))) / len(x)
        spread = np.bincount(x.columns, x.values**2, x.width) - len(x) * mean**2
        unit = 1 / np.sqrt(0.05 * np.append(spread.clip(0), len(x)) + l2 + l1)
        penalised = np.append(np.full(x.width, copies), 0)

        self._passes = 0

        def objective(point: Floats) -> tuple[float, Floats]:
            self._passes += 1
            weights = point.reshape(-1, x.width + 1) * unit  # a row a class; the bias comes last
            theta = weights[:, :-1].T
            scores = x @ theta + (weights[:, -1] - mean @ theta)
            value, slope = loss((mirror @ scores.T).T, gold)
            gradient = l2 * penalised * weights
            value += float(np.vdot(gradient, weights)) / 2
            for row, by_document in zip(gradient, mirror.T @ slope.T, strict=True):
                row[:-1] += x.weighted_sum(by_document) - mean * by_document.sum()
                row[-1] += by_document.sum()
            return value, (gradient * unit).ravel()

        corner = np.tile(l1 * penalised * unit, mirror.shape[1])
        best = minimise(objective, np.zeros(len(corner)), corner if l1 else None)
        weights = (mirror @ (best.reshape(-1, x.width + 1) * unit)).T
        self.theta: Floats = weights[:-1]
        self.bias: Floats = weights[-1] - mean @ self.theta
