"""The k-nearest-neighbour classifier, by way of an inverted index."""

from dataclasses import dataclass, field
from math import isqrt
from typing import Literal

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Document, one_of
from nlpnotes.classify.classifier import Voting, largest
from nlpnotes.classify.features import Features
from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.core.sparse import Floats, Indices, Sparse

NEIGHBOURS = 15


@dataclass
class KNearest(Voting):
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

    def _check_settings(self) -> None:
        if self.neighbours is not None:
            check_whole("neighbours", self.neighbours)
        one_of("distance", self.distance, ("cosine", "euclidean"))

    def _train(self, x: Sparse, y: Indices) -> None:
        self.index, self.y = x.T, y  # for each word, the documents that hold it
        self.squares = x.row_sums(x.values**2)
        # If most of a small corpus voted, its largest class would always win.
        self.neighbours_ = min(self.neighbours or min(NEIGHBOURS, isqrt(len(x))), len(x))

    def nearest(self, words: Indices, values: Floats) -> tuple[Indices, Floats]:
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
        for i in progress(range(len(x)), "Finding neighbours"):
            voters, _ = self.nearest(*x.row(i))
            votes[i] = np.bincount(self.y[voters], minlength=len(self.classes_)) / len(voters)
        return votes

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        postings = self.index.lengths[x.columns].sum(dtype=np.int64)
        return 1, len(self.index.values) + len(self.y), float(postings) + len(x) * len(self.y)

    def explain(self, document: Document) -> show.Table:
        """The neighbours, nearest first, each with the words that it most shares."""
        x = self._matrix([document])
        voters, distances = self.nearest(*x.row(0))
        shared, winner = self.index.take(x.columns).T, self.predict([document])[0]
        rows: list[list[object]] = []
        for i in np.argsort(distances.round(6), kind="stable")[: 2 * self.neighbours_]:
            places, values = shared.row(voters[i])
            words = x.columns[places[largest(values * x.values[places], 4)]]
            label = self.labels_[voters[i]]
            cell = show.Cell(str(label), mark="best" if label == winner else None)
            rows.append(
                [len(rows) + 1, cell, distances[i], [self.features_.names[j] for j in words]]
            )
        votes = sum(self.labels_[i] == winner for i in voters)
        return show.Table(
            ["neighbour", "class", f"{self.distance} distance", "shared words"],
            rows,
            note=f"Only the first {len(rows)} are shown." if len(rows) < len(voters) else "",
            caption=f"{votes:,} of {len(voters):,} neighbours vote for {winner}",
            formats={f"{self.distance} distance": ".3f"},
        )
