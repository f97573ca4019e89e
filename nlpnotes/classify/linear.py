"""What logistic regression and the SVM share: a weight for each feature and class."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from nlpnotes.classify.checks import Document
from nlpnotes.classify.classifier import Classifier
from nlpnotes.core.optimise import minimise
from nlpnotes.core.sparse import Floats, Sparse

Loss: TypeAlias = Callable[[Floats, Floats], tuple[float, Floats]]


@dataclass(kw_only=True)
class Linear(Classifier):
    """A classifier that scores x·θ + bias. After `fit`, `theta` is features × classes."""

    def decision_function(self, documents: Iterable[Document]) -> Floats:
        """The scores: a row for each document, a column for each of `classes_`."""
        return self._scores(self._matrix(documents))

    def _scores(self, x: Sparse) -> Floats:
        return x @ self.theta + self.bias

    def _descend(self, loss: Loss, x: Sparse, gold: Floats, l2: float, l1: float = 0) -> None:
        """Minimise loss(scores, gold) + l2·Σθ²/2 + l1·Σ|θ|. The bias is not penalised."""
        classes = gold.shape[1]
        # With two classes the best weights mirror each other, so only one set is searched for.
        mirror = np.array([[-1.0], [1.0]]) if classes == 2 else np.eye(classes)
        copies = classes // mirror.shape[1]
        # Common words make the loss steep and rare ones flat. Measuring each weight in units of
        # its own curvature rounds the bowl, which saves most of the steps.
        squares = np.append(np.bincount(x.columns, x.values**2, x.width), len(x))
        unit = 1 / np.sqrt(0.1 * squares + l2 + l1)
        penalised = np.append(np.full(x.width, copies), 0)

        def objective(point: Floats) -> tuple[float, Floats]:
            weights = point.reshape(-1, x.width + 1) * unit  # a row a class; the bias comes last
            scores = x @ weights[:, :-1].T + weights[:, -1]
            value, slope = loss((mirror @ scores.T).T, gold)
            gradient = l2 * penalised * weights
            value += float(np.vdot(gradient, weights)) / 2
            for row, by_document in zip(gradient, mirror.T @ slope.T, strict=True):
                row[:-1] += x.weighted_sum(by_document)
                row[-1] += by_document.sum()
            return value, (gradient * unit).ravel()

        corner = np.tile(l1 * penalised * unit, mirror.shape[1])
        best = minimise(objective, np.zeros(len(corner)), corner if l1 else None, tolerance=1e-3)
        weights = (mirror @ (best.reshape(-1, x.width + 1) * unit)).T
        self.theta: Floats = weights[:-1]
        self.bias: Floats = weights[-1]
