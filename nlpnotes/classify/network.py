"""A neural network with one hidden layer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Document, positive
from nlpnotes.classify.classifier import Probabilistic, largest, log_softmax, one_hot
from nlpnotes.classify.drawings import draw_network
from nlpnotes.classify.features import Features
from nlpnotes.classify.logistic import cross_entropy
from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.core.sparse import Floats, Indices, Sparse

BATCH = 32
MAX_HIDDEN = 1024
MAX_RATE = 10
MIN_UPDATES = 300  # a handful of documents needs more epochs than a corpus does


def backpropagate(x: Floats, gold: Floats, weights: list[Floats]) -> list[Floats]:
    """The slope of a batch's cross-entropy with respect to each of the weights."""
    first, first_bias, second, second_bias = weights
    hidden = np.maximum(0, x @ first + first_bias)
    _, at_scores = cross_entropy(hidden @ second + second_bias, gold)
    at_hidden = (at_scores @ second.T) * (hidden > 0)  # the chain rule
    return [
        x.T @ at_hidden,
        at_hidden.sum(axis=0),
        hidden.T @ at_scores,
        at_scores.sum(axis=0),
    ]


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
    rate: float = 0.02
    seed: int = field(default=0, kw_only=True)
    features: Features = field(default_factory=lambda: Features("tfidf"), kw_only=True)

    def _check_settings(self) -> None:
        check_whole("hidden", self.hidden, most=MAX_HIDDEN)
        check_whole("seed", self.seed, least=0)
        positive("rate", self.rate)
        if self.rate > MAX_RATE:
            raise ValueError(f"rate must be at most {MAX_RATE}, not {self.rate!r}: try 0.02")
        if self.epochs is not None:
            check_whole("epochs", self.epochs)

    def _train(self, x: Sparse, y: Indices) -> None:
        random, gold = np.random.default_rng(self.seed), one_hot(y)
        self.weights = [
            random.uniform(-0.05, 0.05, (x.width, self.hidden)),
            np.zeros(self.hidden),
            random.uniform(-1, 1, (self.hidden, gold.shape[1])) / self.hidden**0.5,
            np.zeros(gold.shape[1]),
        ]
        squares = [np.full_like(w, 1e-2) for w in self.weights]
        rate, batches = float(self.rate), ceil(len(x) / BATCH)
        self._epochs = self.epochs or max(5, ceil(MIN_UPDATES / batches))
        for _ in progress(range(self._epochs), "Training"):
            for rows in np.array_split(random.permutation(len(x)), batches):
                words, batch = x.take(rows).compact()  # only these words' weights can change
                used: list[Any] = [words, ..., ..., ...]
                local = [w[i] for w, i in zip(self.weights, used, strict=True)]
                slopes = backpropagate(batch, gold[rows], local)
                for w, square, i, slope in zip(self.weights, squares, used, slopes, strict=True):
                    square[i] += slope**2
                    w[i] -= rate * slope / np.sqrt(square[i])

    def hidden_layer(self, documents: Iterable[Document]) -> Floats:
        """The features that the network has made: a row for each document, a column a unit."""
        return self._hidden(self._matrix(documents))

    def _hidden(self, x: Sparse) -> Floats:
        return np.maximum(0, x @ self.weights[0] + self.weights[1])

    def _scores(self, x: Sparse) -> Floats:
        return self._hidden(x) @ self.weights[2] + self.weights[3]

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        sizes = [w.size for w in self.weights]
        return self._epochs, sum(sizes), len(x.values) * self.hidden + len(x) * sum(sizes[1:])

    def explain(self, document: Document, n: int = 8) -> show.Table:
        """The probabilities, and what they become without each of the n most telling features."""
        x = self._matrix([document])
        first, first_bias, second, second_bias = self.weights
        terms = x.values[:, None] * first[x.columns]
        inputs = terms.sum(axis=0) + first_bias - np.vstack([0 * first_bias, terms])
        whole_document, *without = np.exp(log_softmax(np.maximum(0, inputs) @ second + second_bias))
        changes = np.array([np.abs(p - whole_document).sum() for p in without])
        rows = [["(nothing)", *self._marked(whole_document)]]
        for i in largest(changes, n):
            rows.append([self.features_.names[x.columns[i]], *self._marked(without[i])])
        caption = "Class probabilities with one feature set to zero"
        return show.Table(["left out", *self.classes_], rows, caption=caption, formats=".2f")

    def draw(self, document: Document) -> show.Diagram:
        """A small network, with the value that each unit takes for one document."""
        x = self._matrix([document])
        layers = [x.dense()[0], self._hidden(x)[0], self.predict_proba([document])[0]]
        return draw_network(layers, self.weights[::2], self.features_.names, self.classes_)
