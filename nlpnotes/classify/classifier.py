"""The interface that the seven classifiers share, with scikit-learn's method names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple, Self

import numpy as np

from nlpnotes import show
from nlpnotes.classify import checks
from nlpnotes.classify.checks import Document, Label, classes_of, side_by_side
from nlpnotes.classify.features import Features
from nlpnotes.core import InputError
from nlpnotes.core.arrays import Floats, Indices, look_up, numbered
from nlpnotes.core.checks import as_sentences
from nlpnotes.core.sparse import Sparse


class Cost(NamedTuple):
    """Work, counted and not timed: `passes` over the training data, numbers `stored` in the
    model, and how many of them are `read` to classify a document, on average."""

    passes: float
    stored: int
    read: float


@dataclass(kw_only=True)
class Classifier(ABC):
    """What every classifier offers: `fit`, `predict`, `score` and `explain`.

    A document is a list of tokens. `fit` fits its own copy of `features`, on the training
    documents alone, and keeps it as `features_`. `classes_` holds the labels in sorted order,
    and a tie goes to the earlier class. After training on one class, that class is predicted.
    """

    features: Features = field(default_factory=Features)

    def __post_init__(self) -> None:
        if not isinstance(self.features, Features):
            raise InputError("give one like Features('tfidf')", "features")
        checks.check_settings(self)
        self.classes_: list[Label] = []  # until a fit has finished

    def fit(self, documents: Iterable[Document], labels: Iterable[Label]) -> Self:
        """Learn from documents and their labels, forgetting any earlier training."""
        checks.check_settings(self)
        listed, labels = side_by_side(documents=as_sentences(documents, "documents"), labels=labels)
        classes, features = classes_of(labels, few=True), replace(self.features)
        x = features._learn(listed)
        self.classes_ = []
        self._train(x, look_up(numbered(classes)[0], labels, 0))
        self.classes_, self.features_ = classes, features
        self.documents_, self.labels_, self._trained_as = listed, labels, repr(self)
        return self

    def predict(self, documents: Iterable[Document]) -> list[Label]:
        """The class with the highest score, for each document."""
        scores = self._scores(self._matrix(documents))
        # Rounded, so that the order of a sum cannot decide what is really a tie.
        return [self.classes_[i] for i in scores.round(10).argmax(axis=1).tolist()]

    def score(self, documents: Iterable[Document], labels: Iterable[Label]) -> float:
        """Accuracy: the share of the documents that get their given label."""
        predicted, gold = side_by_side(documents=self.predict(documents), labels=labels)
        classes_of(gold + predicted)
        return fmean(g == p for g, p in zip(gold, predicted, strict=True))

    def cost(self, documents: Iterable[Document]) -> Cost:
        """The work of training, and of classifying a document like these."""
        x = self._matrix(*side_by_side(documents=documents))
        passes, stored, read = self._cost(x)
        return Cost(float(passes), int(stored), float(read / len(x)))

    @abstractmethod
    def explain(self, document: Document) -> show.Shown:
        """How the class of one document was decided."""

    def _matrix(self, documents: Iterable[Document]) -> Sparse:
        x = self._fitted().transform(documents)
        checks.check_scores(len(x) * len(self.classes_))
        return x

    def _named(self, x: Sparse) -> dict[str, float]:
        """The features of a matrix of one row, with their values."""
        names = [self.features_.names[j] for j in x.columns]
        return dict(zip(names, x.values.tolist(), strict=True))

    def _fitted(self) -> Features:
        if not self.classes_:
            raise InputError("this model is not trained yet; call fit(documents, labels) first")
        if repr(self) != self._trained_as:
            raise InputError("a setting has changed since training; call fit again")
        return self.features_

    @abstractmethod
    def _train(self, x: Sparse, y: Indices) -> None:
        """Learn from x (documents × features) and y (class numbers, each of which occurs)."""

    @abstractmethod
    def _scores(self, x: Sparse) -> Floats:
        """An array of documents × classes, in which higher is better."""

    @abstractmethod
    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        """Passes in training, numbers stored, and numbers read to classify all of x."""


class Probabilistic(Classifier):
    """A classifier whose scores are probabilities or, if `_in_logs`, go through a softmax."""

    _in_logs = False

    def predict_proba(self, documents: Iterable[Document]) -> Floats:
        """P(class | document): a row for each document, a column for each of `classes_`."""
        scores = self._scores(self._matrix(documents))
        return np.exp(log_softmax(scores)) if self._in_logs else scores


def log_softmax(scores: Floats) -> Floats:
    """log(exp(score) / Z) along each row, shifted first so that exp cannot overflow."""
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
