"""From lists of tokens to a sparse matrix with a row for each document."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Literal, Self

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Document, as_documents, one_of
from nlpnotes.core.checks import check_whole
from nlpnotes.core.sparse import Floats, Sparse

MAX_NGRAM = 10
MAX_TABLE_DOCUMENTS = 20


@dataclass
class Features:
    """A bag of words or of n-grams, weighted by count, by presence or by TF-IDF.

    `ngrams=2` takes single words and pairs; `ngrams=(3, 5)` takes lengths 3 to 5. With
    `characters`, n-grams are of the letters of each word, padded with a space at both ends.
    `max_features` keeps the most frequent (ties alphabetically). `fit` learns the vocabulary and
    the document frequencies; `transform` drops whatever `fit` did not see.

    >>> features = Features(ngrams=2).fit([["not", "good"], ["good"]])
    >>> features.names
    ['good', 'not', 'not good']
    >>> features.transform([["good", "good", "film"]]).dense().tolist()
    [[2.0, 0.0, 0.0]]
    """

    weighting: Literal["counts", "binary", "tfidf"] = "counts"
    ngrams: int | tuple[int, int] = 1
    characters: bool = False
    max_features: int | None = None

    def __post_init__(self) -> None:
        one_of("weighting", self.weighting, ("counts", "binary", "tfidf"))
        pair = isinstance(self.ngrams, tuple) and len(self.ngrams) == 2
        shortest, longest = self.ngrams if pair else (1, self.ngrams)  # type: ignore[misc]
        check_whole("ngrams", shortest)
        check_whole("ngrams", longest, least=shortest, most=MAX_NGRAM)
        if self.max_features is not None:
            check_whole("max_features", self.max_features)
        self._sizes = range(shortest, longest + 1)  # type: ignore[operator]
        self.names: list[str] = []

    def __str__(self) -> str:
        lengths = "–".join(map(str, sorted({self._sizes[0], self._sizes[-1]})))
        unit = f"{'character' if self.characters else 'word'} {lengths}-grams"
        limit = f", top {self.max_features:,}" if self.max_features else ""
        return f"{'words' if unit == 'word 1-grams' else unit}, {self.weighting}{limit}"

    def fit(self, documents: Iterable[Document]) -> Self:
        """Learn the vocabulary and the inverse document frequencies."""
        self.fit_transform(documents)
        return self

    def fit_transform(self, documents: Iterable[Document]) -> Sparse:
        """`fit`, then `transform` of the same documents."""
        bags = self.extract(documents)
        if self.max_features is None:
            self.names = sorted(set(chain.from_iterable(bags)))
        else:
            totals = Counter(chain.from_iterable(bags))
            ranked = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
            self.names = sorted(ranked[: self.max_features])
        if not self.names:
            raise ValueError("the training documents hold no features: give some with words in")
        self.column = {name: column for column, name in enumerate(self.names)}
        counts = self._count(bags)
        self.idf = inverse_document_frequency(counts)
        return self._weigh(counts)

    def transform(self, documents: Iterable[Document]) -> Sparse:
        """A row for each document and a column for each of `names`."""
        if not self.names:
            raise ValueError("these Features have no vocabulary yet: call fit(documents) first")
        return self._weigh(self._count(self.extract(documents)))

    def table(self, documents: Iterable[Document]) -> show.Table:
        """A few documents as columns, with a row for each feature that any of them holds."""
        x = self.transform(documents)
        if len(x) > MAX_TABLE_DOCUMENTS:
            raise ValueError(f"a table holds at most {MAX_TABLE_DOCUMENTS} documents: pass fewer")
        idf = self.weighting == "tfidf"
        rows = [
            [self.names[j], *[self.idf[j]] * idf, *values]
            for j, values in enumerate(x.dense().T)
            if values.any()
        ]
        columns = ["feature", *["idf"] * idf, *(f"document {i + 1}" for i in range(len(x)))]
        caption = {"counts": "Counts", "binary": "Presence", "tfidf": "TF-IDF weights"}
        return show.Table(columns, rows, caption=caption[self.weighting], formats=3)

    def extract(self, documents: Iterable[Document]) -> list[Document]:
        """The features of each document, repeats included, before any are dropped."""
        documents = as_documents(documents)
        for kind in set(map(type, chain.from_iterable(documents))):
            if not issubclass(kind, str):
                raise ValueError(f"every token must be a string, but one is a {kind.__name__}")
        if self.characters:
            return [self._character_ngrams(document) for document in documents]
        if self._sizes[-1] == 1:
            return documents
        return [self._word_ngrams(document) for document in documents]

    def _word_ngrams(self, words: Document) -> list[str]:
        ngrams: list[str] = []
        for n in self._sizes:
            ngrams += map(" ".join, zip(*[words[i:] for i in range(n)], strict=False))
        return ngrams

    def _character_ngrams(self, words: Document) -> list[str]:
        padded = [f" {word} " for word in words]
        return [w[i : i + n] for w in padded for n in self._sizes for i in range(len(w) - n + 1)]

    def _count(self, bags: list[Document]) -> Sparse:
        found = map(self.column.get, chain.from_iterable(bags), repeat(-1))
        columns = np.fromiter(found, dtype=np.intp)
        rows = np.arange(len(bags)).repeat(np.fromiter(map(len, bags), dtype=np.intp))
        known = columns >= 0
        return Sparse.count(rows[known], columns[known], (len(bags), len(self.names)))

    def _weigh(self, counts: Sparse) -> Sparse:
        if self.weighting == "tfidf":
            return tfidf(counts, self.idf)
        return presence(counts) if self.weighting == "binary" else counts


def presence(x: Sparse) -> Sparse:
    """1 wherever a feature occurs, however often."""
    return x.with_values(np.ones_like(x.values))


def inverse_document_frequency(counts: Sparse) -> Floats:
    """idf(w) = 1 + ln((1 + D) / (1 + documents that hold w)), as in scikit-learn."""
    holding = np.bincount(counts.columns, minlength=counts.width)
    return 1 + np.log((1 + len(counts)) / (1 + holding))


def tfidf(counts: Sparse, idf: Floats) -> Sparse:
    """count × idf, with each document then scaled to length 1."""
    weights = counts.values * idf[counts.columns]
    lengths = np.sqrt(counts.row_sums(weights**2))
    return counts.with_values(weights / lengths[counts.rows])
