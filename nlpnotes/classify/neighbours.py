"""The k-nearest-neighbour classifier, by way of an inverted index."""

from dataclasses import dataclass, field
from math import isqrt
from typing import Literal

import numpy as np

from nlpnotes import show
from nlpnotes.classify import views
from nlpnotes.classify.checks import Document
from nlpnotes.classify.classifier import Probabilistic
from nlpnotes.classify.features import Features
from nlpnotes.core import progress, say
from nlpnotes.core.arrays import Floats, Indices
from nlpnotes.core.checks import as_tokens
from nlpnotes.core.sparse import Sparse

NEIGHBOURS = 15


@dataclass
class KNearest(Probabilistic):
    """The majority class among the `neighbours` nearest training documents.

    Cosine distance is 1 − x·x′/(|x||x′|), or 1 for an empty document. Every document that ties
    with the last neighbour votes too, so the order of the training data never matters. By default
    there are 15 neighbours, or √D for D training documents if that is fewer, and features are
    TF-IDF.

    >>> model = KNearest().fit([["good", "fun"], ["bad", "plot"]], ["+", "-"])
    >>> model.predict([["fun"], ["plot"]])
    ['+', '-']
    """

    neighbours: int | None = None
    distance: Literal["cosine", "euclidean"] = "cosine"
    features: Features = field(default_factory=lambda: Features("tfidf"), kw_only=True)

    def _train(self, x: Sparse, y: Indices) -> None:
        self.index, self.y = x.T, y  # for each word, the documents that hold it
        self.squares = x.row_sums(x.values**2)
        # If most of a small corpus voted, its largest class would always win.
        self.neighbours_ = min(self.neighbours or min(NEIGHBOURS, isqrt(len(x))), len(x))

    def _nearest(self, words: Indices, values: Floats) -> tuple[Indices, Floats]:
        """The training documents that vote on one row of features, and their distances."""
        dots = self.index.take(words).weighted_sum(values)  # x·x′ for every x′
        square = values @ values
        if self.distance == "cosine":
            lengths = np.sqrt(square * self.squares)
            distances = 1 - dots / np.where(lengths > 0, lengths, 1)
        else:
            distances = np.sqrt(np.maximum(square - 2 * dots + self.squares, 0))
        last = self.neighbours_ - 1
        radius = np.partition(distances, last)[last]
        voters = np.flatnonzero(distances <= radius + 1e-7)  # ties vote too
        return voters, distances[voters]

    def _scores(self, x: Sparse) -> Floats:
        votes = np.zeros((len(x), len(self.classes_)))
        for i in progress(range(len(x)), say("Finding neighbours")):
            voters, _ = self._nearest(*x.row(i))
            votes[i] = np.bincount(self.y[voters], minlength=len(self.classes_)) / len(voters)
        return votes

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        postings = self.index.lengths[x.columns].sum(dtype=np.int64)
        return 1, len(self.index.values) + len(self.y), float(postings) + len(x) * len(self.y)

    def explain(self, document: Document) -> show.Table:
        """The neighbours, nearest first, each with the words that it most shares."""
        x = self._matrix([document := as_tokens(document, "document")])
        voters, distances = self._nearest(*x.row(0))
        shared, names = self.index.take(x.columns).T, list(self._named(x))
        labels, nearest = [self.labels_[i] for i in voters], []
        for i in views.largest(-distances, 2 * self.neighbours_):
            places, values = shared.row(voters[i])
            words = [names[j] for j in places[views.largest(values * x.values[places], 4)]]
            nearest.append((labels[i], distances[i], words))
        return views.neighbours(nearest, labels, self.predict([document])[0], self.distance)
