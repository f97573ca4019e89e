"""A linear support vector machine, one class against the rest."""

from dataclasses import dataclass, field

import numpy as np

from nlpnotes import show
from nlpnotes.classify.classifier import one_hot
from nlpnotes.classify.drawings import draw_margin
from nlpnotes.classify.features import Features
from nlpnotes.classify.linear import Linear
from nlpnotes.core.sparse import Floats, Indices, Sparse


def squared_hinge(scores: Floats, gold: Floats) -> tuple[float, Floats]:
    """Σ max(0, 1 − side × score)², and its slope with respect to each score."""
    side = 2 * gold - 1  # +1 for a document's own class, −1 for the rest
    shortfall = np.maximum(0, 1 - side * scores)
    return (shortfall**2).sum(), -2 * side * shortfall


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

    strength: float = 1.0
    features: Features = field(default_factory=lambda: Features("tfidf"), kw_only=True)

    def _check_settings(self) -> None:
        self._check_strength(self.strength)

    def _train(self, x: Sparse, y: Indices) -> None:
        self._descend(squared_hinge, x, one_hot(y), l2=float(self.strength))

    def draw(self) -> show.Diagram:
        """The training documents, the boundary and the margin, for two features and two classes."""
        self._require_fit()
        if self.theta.shape != (2, 2):
            raise ValueError("a margin can be drawn only for two features and two classes")
        points = self._matrix(self.documents_).dense()
        sides = [self.classes_.index(label) for label in self.labels_]
        names = self.features_.names
        return draw_margin(points, sides, self.theta[:, 1], self.bias[1], names, self.classes_)
