"""Growing one decision tree, whose every question is whether a word is present."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nlpnotes.core.sparse import Floats, Indices, Sparse

Counts: TypeAlias = NDArray[np.integer[Any]]
Impurity: TypeAlias = Callable[[Counts], Floats]


@dataclass(slots=True)
class Branch:
    """A node: its training documents by class and, unless it is a leaf, its question.

    A tree is a list of these, root first. `yes` and `no` are places in that list.
    """

    counts: Indices
    word: int | None = None
    gain: float = 0
    yes: int = 0
    no: int = 0


def gini(counts: Counts) -> Floats:
    """1 − Σp², for each column of class counts."""
    p = counts / counts.sum(axis=0)
    return 1 - (p * p).sum(axis=0)


def entropy(counts: Counts) -> Floats:
    """−Σp·log₂p, for each column of class counts; 0·log 0 is 0."""
    p = counts / counts.sum(axis=0)
    return -(p * np.log2(np.where(p > 0, p, 1))).sum(axis=0)


def gains(yes: Counts, counts: Counts, impurity: Impurity) -> Floats:
    """The fall in impurity from asking about each word.

    counts has the node's documents by class.
    yes (classes × words) has those that hold each word.
    """
    whole, n = counts[:, None], yes.shape[1]
    parts = np.concatenate([whole, yes, whole - yes], axis=1)
    sizes = parts.sum(axis=0)
    mass = sizes * impurity(parts)  # of the node, of each yes, of each no
    fall = (mass[0] - mass[1 : n + 1] - mass[n + 1 :]) / sizes[0]
    return fall.round(12)  # so that equal gains stay equal


class Tally:
    """How many of a node's documents hold each word: by class (`table`) and in all (`holding`)."""

    def __init__(self, x: Sparse, y: Indices, rows: Indices, classes: int) -> None:
        self.x, self.y = x, y
        self.table = np.zeros((classes, x.width), dtype=np.int32)
        self.holding = np.zeros(x.width, dtype=np.int32)
        self.add(rows, 1)

    def add(self, rows: Indices, sign: int) -> None:
        """Count these documents in (+1) or out (−1)."""
        part = self.x.take(rows)
        cells = (self.y[rows] * part.width).repeat(part.lengths) + part.columns
        np.add.at(self.table.ravel(), cells, np.int32(sign))
        np.add.at(self.holding, part.columns, np.int32(sign))


def grow(
    x: Sparse,
    y: Indices,
    sample: Indices,
    impurity: Impurity,
    max_depth: int | None,
    shortlist: Callable[[Indices], Indices] = lambda words: words,
) -> list[Branch]:
    """Split greedily, until each leaf is pure or has no word that would split it."""
    tree = [Branch(np.bincount(y[sample], minlength=y.max() + 1))]
    pending = [(tree[0], sample, 0)]
    while pending:
        node, rows, depth = pending.pop()
        tally = None
        while depth != max_depth and np.count_nonzero(node.counts) > 1:
            tally = tally or Tally(x, y, rows, len(node.counts))
            splits = (tally.holding > 0) & (tally.holding < len(rows))
            words = shortlist(splits.nonzero()[0])
            if len(words) == 0:
                break
            gain = gains(tally.table.take(words, axis=1), node.counts, impurity)
            best = gain.argmax()
            node.word, node.gain = int(words[best]), gain[best]
            node.yes, node.no = len(tree), len(tree) + 1
            yes = tally.table[:, node.word].astype(np.intp)
            tree += [Branch(yes), Branch(node.counts - yes)]
            has = np.zeros(len(x), dtype=bool)
            has[x.T.row(node.word)[0]] = True
            has = has[rows]
            # The few documents with the word wait their turn; the rest keep the tally.
            pending.append((tree[node.yes], rows[has], depth + 1))
            tally.add(rows[has], -1)
            node, rows, depth = tree[node.no], rows[~has], depth + 1
    return tree
