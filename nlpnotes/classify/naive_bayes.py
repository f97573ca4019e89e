"""Naive Bayes: multinomial, binarised and Bernoulli, in floats or in exact fractions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nlpnotes.classify.checks import Document, Label, as_documents, one_of
from nlpnotes.classify.classifier import Probabilistic, one_hot
from nlpnotes.classify.evidence import Evidence, Factor
from nlpnotes.classify.features import presence
from nlpnotes.core.exact import Number, as_number
from nlpnotes.core.sparse import Floats, Indices, Sparse

MAX_EXACT_FACTORS = 500
MAX_K = 1_000_000


def estimate(
    counts: NDArray[Any], sizes: NDArray[Any], k: Number, bernoulli: bool
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The numerator and the denominator of P(word | class).

    counts is words × classes; sizes counts each class's documents.
    """
    if bernoulli:  # two outcomes: a document has the word or lacks it
        return counts + k, sizes + 2 * k
    return counts + k, counts.sum(axis=0) + k * len(counts)


@dataclass
class NaiveBayes(Probabilistic):
    """Choose the class with the largest P(y) × Π P(w | y), estimated by counting with add-k.

    "multinomial" counts every token, "binarised" counts a word once in a document, and
    "bernoulli" also has a factor 1 − P(w | y) for each word that the document lacks. The
    vocabulary is shared by the classes, unseen words are dropped, and the prior is not smoothed.
    With `exact`, `explain` and `predict` work in fractions.

    >>> model = NaiveBayes(exact=True).fit([["fun", "fun"], ["dull"]], ["+", "-"])
    >>> model.explain(["fun", "film"]).joint
    {'+': Fraction(3, 8), '-': Fraction(1, 6)}
    """

    variant: Literal["multinomial", "binarised", "bernoulli"] = "multinomial"
    k: Number | str = 1
    exact: bool = False

    def _check_settings(self) -> None:
        one_of("variant", self.variant, ("multinomial", "binarised", "bernoulli"))
        if not 0 <= as_number(self.k, False) <= MAX_K:
            raise ValueError(f"k is an added count from 0 to {MAX_K:,}, not {self.k!r}")
        if self.exact and self.features.weighting == "tfidf":
            raise ValueError("TF-IDF weights are not fractions: use counts, or exact=False")

    def _train(self, x: Sparse, y: Indices) -> None:
        x = self._counted(x)
        self.sizes = np.bincount(y)
        self.counts = np.array([x.weighted_sum(member) for member in one_hot(y).T]).T
        k = as_number(self.k, False)
        top, bottom = estimate(self.counts, self.sizes, k, self.variant == "bernoulli")
        self.likelihood = top / np.where(bottom > 0, bottom, 1)  # no words and k = 0: all zero

    def _counted(self, x: Sparse) -> Sparse:
        return x if self.variant == "multinomial" else presence(x)

    def _scores(self, x: Sparse) -> Floats:
        x, p = self._counted(x), self.likelihood
        with np.errstate(divide="ignore"):  # k = 0 gives log 0 = −∞, which rules a class out
            scores = np.log(self.sizes / self.sizes.sum()) + x @ np.log(p)
        if self.variant == "bernoulli":
            # Charge for lacking every word, then refund those present. A word with p = 1 is
            # dealt with apart, since its refund would be ∞ − ∞.
            needed = (p == 1).astype(float)
            lacking = np.log1p(needed - p)
            scores += lacking.sum(axis=0) - x @ lacking
            scores[x @ needed < needed.sum(axis=0)] = -np.inf
        if (impossible := np.isneginf(scores).all(axis=1)).any():
            raise ValueError(
                f"every class gives document {impossible.argmax() + 1} probability 0, because each "
                "has a zero count for it: smooth with k above 0"
            )
        return scores

    def _cost(self, x: Sparse) -> tuple[float, int, float]:
        return 1, self.likelihood.size + len(self.sizes), len(x.values) * len(self.sizes)

    def predict(self, documents: Iterable[Document]) -> list[Label]:
        """The most probable class of each document."""
        self._require_fit()
        if self.exact:
            return [self.explain(document).label for document in as_documents(documents)]
        return super().predict(documents)

    def explain(self, document: Document) -> Evidence:
        """The working for one document: the prior, a factor for each word, and their product."""
        x = self._counted(self._matrix([document]))
        scores, bernoulli = self._scores(x), self.variant == "bernoulli"
        times = dict(zip(x.columns.tolist(), x.values.tolist(), strict=True))
        if self.exact and (x.width if bernoulli else x.values.sum()) > MAX_EXACT_FACTORS:
            raise ValueError(f"more than {MAX_EXACT_FACTORS} factors to multiply: use exact=False")

        counts, sizes = self.counts, self.sizes.astype(object)
        if self.exact:
            counts = counts.astype(np.int64).astype(object)
        tops, bottoms = estimate(counts, sizes, as_number(self.k, self.exact), bernoulli)
        column = self.features_.column
        words = dict.fromkeys(self.features_.extract([document])[0])
        factors = []
        for word in words | column if bernoulli else words:
            if (i := column.get(word)) is not None:
                top = tops[i] if i in times else bottoms - tops[i]
                shares = tuple(zip(top.tolist(), bottoms.tolist(), strict=True))
                factors.append(Factor(word, i in times, times.get(i, 1), shares))
        return Evidence(
            document=tuple(document),
            training=tuple(zip(self.labels_, map(tuple, self.documents_), strict=True)),
            features=self.features_,
            variant=self.variant,
            k=as_number(self.k, self.exact),
            exact=self.exact,
            vocabulary_size=x.width,
            sizes=dict(zip(self.classes_, sizes, strict=True)),
            factors=tuple(factors),
            dropped=tuple(word for word in words if word not in column),
            log_joint=dict(zip(self.classes_, scores[0].tolist(), strict=True)),
        )
