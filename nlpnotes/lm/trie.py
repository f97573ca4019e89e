"""N-gram counts as a trie of sorted arrays.

An n-gram's key is (row of its history one level down) × (number of symbols) + (its last symbol).
Sorted keys put the followers of a history side by side, and `<s>`, symbol 0, first.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlpnotes.lm.symbols import START_ID, Array

MAX_ORDER = 20
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, which scatters keys evenly


def _sort(keys: Array, places: Array) -> tuple[Array, Array]:
    """Sort the keys and carry `places` along. The array of keys is used up."""
    bits = int(places.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys)
        return keys[order], places[order]
    # Sorting one packed integer is several times faster than argsort.
    keys <<= bits
    keys |= places
    keys.sort()
    places = (keys & ((1 << bits) - 1)).astype(np.intp, copy=False)
    keys >>= bits
    return keys, places


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one order. `suffix` is the row, one level down, of all but the first word."""

    keys: Array
    count: Array
    suffix: Array

    def _slots(self, keys: Array) -> Array:
        shift = np.uint64(63 - len(self.keys).bit_length())
        return (keys.view(np.uint64) * _GOLDEN >> shift).astype(np.intp)

    @cached_property
    def _table(self) -> Array:
        """A hash table with one row to a slot, negated (~row) if other rows wanted it too."""
        slots, rows = self._slots(self.keys), np.arange(len(self.keys), dtype=np.int32)
        table = np.zeros(2 << len(self.keys).bit_length(), np.int32)
        table[slots] = rows
        crowded = slots[table[slots] != rows]
        table[crowded] = ~table[crowded]
        return table

    def find(self, keys: Array) -> Array:
        """The row of each key, or -1. Only what the hash table cannot settle is searched for."""
        entry = self._table.take(self._slots(keys))
        rows = np.maximum(entry, ~entry).astype(np.intp)
        found = self.keys.take(rows) == keys
        unsure = np.flatnonzero(~found & (entry < 0))
        wanted, unsure = _sort(keys[unsure], unsure)
        rows[unsure] = self.keys.searchsorted(wanted)
        found[unsure] = self.keys.take(rows[unsure], mode="clip") == wanted
        return (rows + 1) * found - 1


@dataclass(frozen=True, eq=False)
class Trie:
    """One level for each order. The first has a row for every symbol, seen or not."""

    levels: list[Level]

    @classmethod
    def count(cls, tokens: Array, position: Array, symbols: int, order: int) -> "Trie":
        """Count every n-gram, up to the order, that lies within a sentence."""
        unigrams = np.arange(symbols, dtype=np.int64)
        counts = np.bincount(tokens, minlength=symbols).astype(np.int32)
        levels = [Level(unigrams, counts, unigrams)]
        rows, every = tokens.astype(np.int32), np.arange(1, len(tokens), dtype=np.int32)
        buffer = np.empty(len(every), np.int64)
        for n in range(2, order + 1):
            np.multiply(rows[:-1], symbols, out=buffer, dtype=np.int64)
            buffer += tokens[1:]
            # Windows that would cross a boundary sort to the front, and are cut off.
            crosses = position[1:] < n - 1
            buffer[crosses] = -1
            keys, places = (array[np.count_nonzero(crosses) :] for array in _sort(buffer, every))
            first = np.flatnonzero(np.append(len(keys) > 0, keys[1:] != keys[:-1]))
            counts = np.diff(first, append=len(keys))
            levels.append(Level(keys[first], counts.astype(np.int32), rows.take(places[first])))
            if n < order:
                rows[places] = np.arange(len(first), dtype=np.int32).repeat(counts)
        return cls(levels)

    @property
    def symbols(self) -> int:
        """How many symbols there are."""
        return len(self.levels[0].keys)

    def histories(self, n: int, rows: slice = slice(None)) -> Array:
        """The row of each n-gram's history."""
        return (self.levels[n - 1].keys[rows] // self.symbols).astype(np.intp, copy=False)

    def last_words(self, n: int, rows: slice = slice(None)) -> Array:
        """The last symbol of each n-gram."""
        return (self.levels[n - 1].keys[rows] % self.symbols).astype(np.intp, copy=False)

    def followers(self, n: int, history: int) -> slice:
        """The rows of the n-grams that extend a history; none if its row is -1."""
        bounds = np.array([history, history + 1], np.int64) * self.symbols
        return slice(*self.levels[n - 1].keys.searchsorted(bounds).tolist())

    def opening(self, n: int, starts: int = 1) -> int:
        """How many n-grams begin with so many start symbols. They are the level's first rows."""
        rows = 1
        for k, level in enumerate(self.levels[:n], 1):
            bound = rows * (START_ID + 1 if k <= starts else self.symbols)
            rows = int(level.keys.searchsorted(np.int64(bound)))
        return rows if starts <= n else 0

    def walk(self, tokens: Array, position: Array) -> Iterator[tuple[Array, Array]]:
        """For each order, the rows of every token's history and n-gram; -1 where there is none."""
        rows = tokens.astype(np.intp)
        firsts = np.flatnonzero(position == 0)
        yield np.zeros_like(rows), rows
        for level in self.levels[1:]:
            history = np.empty_like(rows)
            history[1:] = rows[:-1]
            history[firsts] = -1
            # An n-gram can be stored only if both its history and its suffix are.
            places = np.flatnonzero((history | rows) >= 0)
            rows = np.full_like(rows, -1)
            if len(level.keys):
                keys = history.take(places) * np.int64(self.symbols) + tokens.take(places)
                rows[places] = level.find(keys)
            yield history, rows
