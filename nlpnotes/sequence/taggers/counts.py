"""How often each word, ending or other key bore each tag."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias

import numpy as np

from nlpnotes.core.arrays import Floats, Indices, look_up, numbered, spread

Lexicon: TypeAlias = dict[str, dict[str, int]]


def count_tags(words: Iterable[str], tags: Iterable[str]) -> Lexicon:
    """C(w, y), as {word: {tag: count}}.

    >>> count_tags(["fish", "fish", "fish"], ["N", "V", "N"])
    {'fish': {'N': 2, 'V': 1}}
    """
    lexicon: Lexicon = {}
    for (word, tag), count in Counter(zip(words, tags, strict=True)).items():
        lexicon.setdefault(word, {})[tag] = count
    return lexicon


def tag_totals(lexicon: Lexicon, tags: Iterable[str]) -> dict[str, int]:
    """C(y) for each of the tags. Counts may come from a file, so they are checked here."""
    totals = dict.fromkeys(tags, 0)
    for word, counts in lexicon.items():
        if not counts or not all(isinstance(c, int) and c > 0 for c in counts.values()):
            raise ValueError(f"the counts of {word!r} must be positive whole numbers")
        for tag, count in counts.items():
            totals[tag] += count
    return totals


class Tally:
    """Tag counts by key, stored sparsely because a tag set may be large.

    >>> Tally(["s", "s", "ed"], np.array([0, 0, 1]), np.ones(3), 2).rows(["s", "x"]).tolist()
    [[2.0, 0.0], [0.0, 0.0]]
    """

    def __init__(self, keys: Sequence[Hashable], tags: Indices, counts: Floats, size: int) -> None:
        self._index, rows = numbered(keys)
        cells, cell = np.unique(rows.astype(np.int64) * size + tags, return_inverse=True)
        self._size, self._tags, self._counts = size, cells % size, np.bincount(cell, counts)
        # One row more than there are keys: the last is empty, and serves every unseen key.
        self._bounds = np.searchsorted(cells // size, np.arange(len(self._index) + 2))

    def rows(self, keys: Sequence[Hashable]) -> Floats:
        """The counts, with a row for each key and a column for each tag."""
        row = look_up(self._index, keys, len(self._index))
        key, place = spread(self._bounds[row + 1] - self._bounds[row])
        cells = self._bounds[row][key] + place
        table = np.zeros((len(keys), self._size))
        table[key, self._tags[cells]] = self._counts[cells]
        return table
