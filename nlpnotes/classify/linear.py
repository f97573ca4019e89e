"""Logistic regression and the linear SVM: a weight for each feature and class."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from nlpnotes import show, textbook
from nlpnotes.classify import views
from nlpnotes.classify.checks import Document, check_scores, check_weights
from nlpnotes.classify.classifier import Classifier, Probabilistic, log_softmax
from nlpnotes.classify.features import Features
from nlpnotes.core import InputError, Number, exact
from nlpnotes.core.arrays import Floats, Indices
from nlpnotes.core.optimise import minimise
from nlpnotes.core.sparse import Sparse

Loss: TypeAlias = Callable[[Floats, Floats], tuple[float, Floats]]
MAX_WEIGHTS = 4_000_000  # the optimiser holds about 25 arrays of this size


def cross_entropy(scores: Floats, gold: Floats) -> tuple[float, Floats]:
    """−Σ log P(gold class), and its slope with respect to each score."""
    log_p = log_softmax(scores)  # documents × classes, like gold
    return -(gold * log_p).sum(), np.exp(log_p) - gold


class Linear(Classifier):
    """A classifier that scores x·θ + bias. After `fit`, `theta` is features × classes."""

    def decision_function(self, documents: Iterable[Document]) -> Floats:
        """The scores: a row for each document, a column for each of `classes_`."""
        return self._scores(self._matrix(documents))

    def top_features(self, n: int = 8) -> show.Table:
        """The n features with the largest weights for each class, as far as they are above 0."""
        return views.largest_weights(self._fitted().names, self.theta, self.classes_, n)

    def explain(self, document: Document, n: int = 10) -> show.Table:
        """Value × weight for the n features that differ most between classes, and the sums."""
        x = self._matrix([document])
        terms = x.values[:, None] * self.theta[x.columns]
        scores = dict(zip(self.classes_, self._scores(x)[0], strict=True))
        return views.weighted_sum(self._named(x), terms, self.bias, scores, n)

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        used = np.count_nonzero(self.theta, axis=1)
        return self._passes, used.sum() + len(self.bias), used[x.columns].sum()

    def _scores(self, x: Sparse) -> Floats:
        return x @ self.theta + self.bias

    def _descend(self, loss: Loss, x: Sparse, y: Indices, l2: float, l1: float = 0) -> None:
        """Minimise loss(scores, gold) + l2·Σθ²/2 + l1·Σ|θ|. The bias is not penalised."""
        classes = int(y.max()) + 1
        check_weights(x.width * classes, MAX_WEIGHTS)
        check_scores(len(x) * classes)
        gold = (np.arange(classes)[:, None] == y).astype(float).T  # 1 for a document's own class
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


@dataclass
class LogisticRegression(Linear, Probabilistic):
    """A weight for each feature and class, trained to minimise cross-entropy plus a penalty.

    P(y | x) = exp(θ_y·x + bias_y) / Z.

    The penalty is `strength`·Σθ²/2 ("l2") or `strength`·Σ|θ| ("l1"), against a loss summed over
    documents. scikit-learn's C is 1/strength, except for "l2" on two classes, where it keeps one
    weight vector for our two and C is 2/strength.

    >>> model = LogisticRegression().fit([["good"], ["bad"]], ["+", "-"])
    >>> model.predict([["good", "film"]])
    ['+']
    """

    penalty: Literal["l2", "l1"] = "l2"
    strength: Number | str = 1.0
    _in_logs = True

    def _train(self, x: Sparse, y: Indices) -> None:
        rho = float(exact(self.strength))
        self._descend(cross_entropy, x, y, *((rho, 0) if self.penalty == "l2" else (0, rho)))


@dataclass
class LinearSVM(Linear):
    """A flat boundary with a wide margin between each class and the rest.

    The weights minimise the squared hinge loss, summed over documents, + `strength`·Σθ²/2.
    scikit-learn's LinearSVC has C = 1/strength; unlike it, we leave the bias unpenalised. The
    scores are not probabilities, so there is no `predict_proba`. Features default to TF-IDF.

    >>> model = LinearSVM().fit([["good"], ["bad"]], ["+", "-"])
    >>> model.decision_function([["good"]]).round(2).tolist()
    [[0.67, -0.67]]
    """

    strength: Number | str = 1.0
    features: Features = field(default_factory=lambda: Features("tfidf"), kw_only=True)

    def _train(self, x: Sparse, y: Indices) -> None:
        rho = float(exact(self.strength))
        self._descend(lambda s, gold: textbook.squared_hinge(s, 2 * gold - 1), x, y, rho)

    def draw(self) -> show.Diagram:
        """The training documents, the boundary and the margin, for two features and two classes."""
        features = self._fitted()
        if self.theta.shape != (2, 2):
            raise InputError("a margin can be drawn only for two features and two classes")
        x = features.transform(self.documents_).dense()
        points = np.column_stack([x, [self.classes_.index(y) for y in self.labels_]])
        theta, bias = self.theta[:, 1], self.bias[1]
        return views.margin(points, theta, bias, features.names, self.classes_)
