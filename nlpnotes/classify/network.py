"""A neural network with one hidden layer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import numpy as np

from nlpnotes import show, textbook
from nlpnotes.classify import views
from nlpnotes.classify.checks import Document, check_scores, check_weights
from nlpnotes.classify.classifier import Probabilistic
from nlpnotes.classify.features import Features
from nlpnotes.core import Number, exact, progress, say
from nlpnotes.core.arrays import Floats, Indices
from nlpnotes.core.sparse import Sparse

BATCH = 32
MIN_UPDATES = 300  # a handful of documents needs more epochs than a corpus does


@dataclass
class NeuralNetwork(Probabilistic):
    """A network with one layer of `hidden` units, trained by AdaGrad in small batches.

    P(y | x) = softmax(Θ₂·max(0, Θ₁·x + bias₁) + bias₂), and `rate` scales the steps.
    Stopping after few `epochs` is the only guard against overfitting. By default there are 5, or
    as many as give 300 updates if that is more. Features default to TF-IDF.

    >>> reviews = [["good"], ["bad"], ["not", "good"], ["not", "bad"]]
    >>> NeuralNetwork().fit(reviews, ["+", "-", "-", "+"]).predict(reviews)
    ['+', '-', '-', '+']
    """

    hidden: int = 32
    epochs: int | None = None
    rate: Number | str = 0.02
    seed: int = field(default=0, kw_only=True)
    features: Features = field(default_factory=lambda: Features("tfidf"), kw_only=True)

    def _train(self, x: Sparse, y: Indices) -> None:
        check_weights(x.width * self.hidden)
        random, one_hot = np.random.default_rng(self.seed), np.eye(y.max() + 1)
        self.weights = [
            random.uniform(-0.05, 0.05, (x.width, self.hidden)),
            np.zeros(self.hidden),
            random.uniform(-1, 1, (self.hidden, len(one_hot))) / self.hidden**0.5,
            np.zeros(len(one_hot)),
        ]
        squares = [np.full_like(w, 1e-2) for w in self.weights]
        rate, batches = float(exact(self.rate)), ceil(len(x) / BATCH)
        self._epochs = self.epochs or max(5, ceil(MIN_UPDATES / batches))
        for _ in progress(range(self._epochs), say("Training")):
            for rows in np.array_split(random.permutation(len(x)), batches):
                words, batch = x.take(rows).compact()  # only these words' weights can change
                used: list[Any] = [words, ..., ..., ...]
                local = [w[i] for w, i in zip(self.weights, used, strict=True)]
                slopes = textbook.backpropagate(local, batch, one_hot[y[rows]])
                for w, square, i, slope in zip(self.weights, squares, used, slopes, strict=True):
                    square[i] += slope**2
                    w[i] -= rate * slope / np.sqrt(square[i])

    def hidden_layer(self, documents: Iterable[Document]) -> Floats:
        """The features that the network has made: a row for each document, a column a unit."""
        return self._layers(self._matrix(documents))[0]

    def _layers(self, x: Any) -> tuple[Floats, Floats]:
        check_scores(len(x) * self.hidden)
        return textbook.feed_forward(self.weights, x)

    def _scores(self, x: Sparse) -> Floats:
        return self._layers(x)[1]

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        sizes = [w.size for w in self.weights]
        return self._epochs, sum(sizes), len(x.values) * self.hidden + len(x) * sum(sizes[1:])

    def explain(self, document: Document, n: int = 8) -> show.Table:
        """The probabilities, and what they become without each of the n most telling features."""
        x = self._matrix([document])
        terms = x.values[:, None] * self.weights[0][x.columns]
        inputs = terms.sum(axis=0) - np.vstack([np.zeros(self.hidden), terms])
        _, p = textbook.feed_forward([np.eye(self.hidden), *self.weights[1:]], inputs)
        return views.left_out(p[0], p[1:], list(self._named(x)), self.classes_, n)

    def draw(self, document: Document) -> show.Diagram:
        """A small network, with the value that each unit takes for one document."""
        x = self._matrix([document])
        layers = [layer[0] for layer in (x.dense(), *self._layers(x))]
        return views.network(layers, self.weights[::2], self.features_.names, self.classes_)
