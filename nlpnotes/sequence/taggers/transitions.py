"""Tag n-grams, smoothed by deleted interpolation."""

import numpy as np
from numpy.typing import NDArray

from nlpnotes.sequence.batched import Floats, Indices

_TABULATED = 1 << 22  # up to this many, the probabilities after each seen history are stored


def count_trigrams(tags: Indices, lengths: Indices, boundary: int) -> NDArray[np.int64]:
    """Rows of (h, i, j, count), with two boundaries before each sentence and one after it.

    >>> count_trigrams(np.array([0, 0]), np.array([1, 1]), 1).tolist()
    [[1, 0, 1, 2], [1, 1, 0, 2]]
    """
    gaps = np.repeat(np.concatenate([[0], np.cumsum(lengths)]), 2)
    text, size = np.insert(tags.astype(np.int64), gaps, boundary), boundary + 1
    h, i, j = text[:-2], text[1:-1], text[2:]
    within = (i != boundary) | (j != boundary)
    keys, counts = np.unique(((h * size + i) * size + j)[within], return_counts=True)
    return np.column_stack([keys // size**2, keys // size % size, keys % size, counts])


def deleted_interpolation(counts: Floats, totals: Floats, votes: Floats) -> Floats:
    """λ for each order, from the fractions `counts / totals`.

    These have a row for each order and a column for each different trigram,
    which has as many `votes` as occurrences. A tie goes to the lower order.
    Every order starts with one vote, so that no λ is zero.
    """
    without_itself = (counts - 1) / np.maximum(totals - 1, 1)
    winner = without_itself.argmax(axis=0)
    won = 1 + np.bincount(winner, votes, minlength=len(counts))
    return won / won.sum()


class Transitions:
    """P(j | h, i) = λ1 C(j)/N + λ2 C(i, j)/C(i) + λ3 C(h, i, j)/C(h, i); order 2 has two terms.

    The last of the `size` states is the sentence boundary. Where C(h, i) = 0 the bigram
    estimate stands in for the trigram's, so that every row sums to 1.
    """

    def __init__(self, trigrams: NDArray[np.int64], size: int, order: int) -> None:
        if trigrams.min() < 0 or trigrams[:, :3].max() >= size:
            raise ValueError("a tag trigram has a negative count, or names no tag")
        h, i, j = trigrams[:, :3].T.astype(np.intp)
        seen = trigrams[:, 3].astype(np.float64)
        pairs = np.bincount(i * size + j, seen, size * size).reshape(size, size)
        histories = np.bincount(h * size + i, seen, size * size).reshape(size, size)
        self.totals = singles = pairs.sum(axis=0)
        if not (seen.all() and singles.all() and pairs.any(axis=1).all()):
            raise ValueError("a tag is missing from the trigram counts")
        counts = np.array([singles[j], pairs[i, j], seen])
        totals = np.array([np.full(len(j), seen.sum()), pairs.sum(axis=1)[i], histories[h, i]])
        self.weights = deleted_interpolation(counts[:order], totals[:order], seen)

        bigram, top = pairs / pairs.sum(axis=1, keepdims=True), self.weights[2:].sum()
        #: The first two terms, which for order 2 are the whole matrix A(i, j).
        self.lower = self.weights[0] * singles / seen.sum() + self.weights[1] * bigram
        # Rows of log P(· | h, i): first one for each i after an unseen history, then one for each
        # i after a seen history if the trigram is unseen. Seen trigrams are exceptions to those.
        self._table = np.log(np.concatenate([self.lower + top * bigram, self.lower]))
        self._row = np.arange(size) + size * (histories > 0)
        exceptions = np.log(self.lower[i, j] + top * seen / histories[h, i])
        self._keys: NDArray[np.int64] | None = None
        if np.count_nonzero(histories) * size <= _TABULATED:
            where = histories.nonzero()
            self._table = np.concatenate([self._table, self._table[self._row[where]]])
            self._row[where] = np.arange(2 * size, len(self._table))
            self._table[self._row[h, i], j] = exceptions
        else:
            self._keys, first = np.unique(self._key(h, i, j), return_index=True)
            self._exceptions = exceptions[first]

    def _key(self, h: Indices, i: Indices, j: Indices) -> NDArray[np.int64]:
        return (h.astype(np.int64) * len(self._row) + i) * len(self._row) + j

    def log_prob(self, h: Indices, i: Indices, j: Indices) -> Floats:
        """log P(j | h, i), element by element."""
        size = len(self._row)
        found = self._table.take(self._row.take(h * size + i) * size + j)
        if self._keys is None:
            return found
        keys = self._key(h, i, j)
        at = np.searchsorted(self._keys[:-1], keys)
        return np.where(self._keys[at] == keys, self._exceptions[at], found)
