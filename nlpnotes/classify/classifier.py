"""The interface that the seven classifiers share, with scikit-learn's method names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import (
    Document,
    Label,
    as_documents,
    as_list,
    classes_of,
    few_classes,
    same_length,
)
from nlpnotes.classify.features import Features
from nlpnotes.classify.metrics import ConfusionMatrix
from nlpnotes.core.checks import check_whole
from nlpnotes.core.sparse import Floats, Indices, Sparse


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
            raise ValueError(f"features must be like Features('tfidf'), not {self.features!r}")
        self._check_settings()
        self.classes_: list[Label] = []

    def fit(self, documents: Iterable[Document], labels: Iterable[Label]) -> Self:
        """Learn from documents and their labels, forgetting any earlier training."""
        self._check_settings()
        documents, labels = as_documents(documents), as_list(labels, "labels")
        same_length(documents=documents, labels=labels)
        classes, features = classes_of(labels), replace(self.features)
        few_classes(classes)
        x = features.fit_transform(documents)
        number = {label: i for i, label in enumerate(classes)}
        self.classes_ = []  # an interrupted fit must not pass for a finished one
        self._train(x, np.array([number[label] for label in labels], dtype=np.intp))
        self.classes_, self.features_ = classes, features
        self.documents_, self.labels_ = documents, labels
        self._trained_as = repr(self)
        return self

    def predict(self, documents: Iterable[Document]) -> list[Label]:
        """The class with the highest score, for each document."""
        scores = self._scores(self._matrix(documents))
        # Rounded, so that the order of a sum cannot decide what is really a tie.
        return [self.classes_[i] for i in scores.round(10).argmax(axis=1)]

    def score(self, documents: Iterable[Document], labels: Iterable[Label]) -> float:
        """Accuracy: the share of the documents that get their given label."""
        return float(ConfusionMatrix.from_labels(labels, self.predict(documents)).accuracy())

    def cost(self, documents: Iterable[Document]) -> Cost:
        """The work of training, and of classifying a document like these."""
        x = self._matrix(documents)
        same_length(documents=x)
        passes, stored, read = self._cost(x)
        return Cost(float(passes), int(stored), float(read / len(x)))

    @abstractmethod
    def explain(self, document: Document) -> show.Shown:
        """How the class of one document was decided."""

    def _matrix(self, documents: Iterable[Document]) -> Sparse:
        self._require_fit()
        return self.features_.transform(documents)

    def _require_fit(self) -> None:
        if not self.classes_:
            name = type(self).__name__
            raise ValueError(f"this {name} is not trained yet: call fit(documents, labels) first")
        if repr(self) != self._trained_as:
            raise ValueError("a setting has changed since training: call fit again")

    @abstractmethod
    def _check_settings(self) -> None:
        """Raise ValueError if a hyperparameter is out of range."""

    @abstractmethod
    def _train(self, x: Sparse, y: Indices) -> None:
        """Learn from x (documents × features) and y (class numbers, each of which occurs)."""

    @abstractmethod
    def _scores(self, x: Sparse) -> Floats:
        """An array of documents × classes, in which higher is better."""

    @abstractmethod
    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        """Passes in training, numbers stored, and numbers read to classify all of x."""

    def _marked(self, values: Floats) -> list[show.Cell]:
        """A score for each class, with the winner marked."""
        best = values.round(10).argmax()
        return [show.Cell(v, mark="best" if i == best else None) for i, v in enumerate(values)]


class Probabilistic(Classifier):
    """A classifier whose scores are log probabilities, up to a constant for each document."""

    def predict_proba(self, documents: Iterable[Document]) -> Floats:
        """P(class | document): a row for each document, a column for each of `classes_`."""
        return np.exp(log_softmax(self._scores(self._matrix(documents))))


class Voting(Classifier):
    """A classifier whose scores are shares of a vote."""

    def predict_proba(self, documents: Iterable[Document]) -> Floats:
        """Shares of the vote: a row for each document, a column for each of `classes_`."""
        return self._scores(self._matrix(documents))


def log_softmax(scores: Floats) -> Floats:
    """log(exp(score) / Z) along each row, shifted first so that exp cannot overflow."""
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def one_hot(y: Indices) -> Floats:
    """Documents × classes: 1 for a document's own class and 0 for the others."""
    return (np.arange(y.max() + 1)[:, None] == y).astype(float).T


def largest(values: Floats, n: int) -> Indices:
    """The places of the n largest values. Those that agree to six decimals keep their order."""
    check_whole("the number of rows", n)
    return np.argsort(-values.round(6), kind="stable")[:n]
