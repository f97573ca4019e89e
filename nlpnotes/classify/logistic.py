"""Logistic regression with a softmax, also called the maximum-entropy classifier."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nlpnotes.classify.checks import one_of
from nlpnotes.classify.classifier import Probabilistic, log_softmax, one_hot
from nlpnotes.classify.linear import Linear
from nlpnotes.core.sparse import Floats, Indices, Sparse


def cross_entropy(scores: Floats, gold: Floats) -> tuple[float, Floats]:
    """−Σ log P(gold class), and its slope with respect to each score."""
    log_p = log_softmax(scores)  # documents × classes, like gold
    return -(gold * log_p).sum(), np.exp(log_p) - gold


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
    strength: float = 1.0

    def _check_settings(self) -> None:
        one_of("penalty", self.penalty, ("l2", "l1"))
        self._check_strength(self.strength)

    def _train(self, x: Sparse, y: Indices) -> None:
        rho = float(self.strength)
        l2, l1 = (rho, 0.0) if self.penalty == "l2" else (0.0, rho)
        self._descend(cross_entropy, x, one_hot(y), l2, l1)
