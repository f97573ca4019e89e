"""N-gram counts as a trie of sorted arrays.

An n-gram's key is (row of its history one level down) × (number of symbols) + (its last symbol).
Sorted keys put the followers of a history side by side, and `<s>`, symbol 0, first.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nlpnotes.lm.conventions import check_whole
from nlpnotes.lm.symbols import START_ID, Array

MAX_ORDER = 20


def check_order(order: int) -> None:
    """Refuse an order that is not from 1 to MAX_ORDER."""
    check_whole("the order", order)
    if order > MAX_ORDER:
        raise ValueError(f"order {order} is above the limit of {MAX_ORDER}: use shorter n-grams")


def _sort(keys: Array, places: Array) -> tuple[Array, Array]:
    """Sort the keys and carry the ascending `places` along."""
    bits = int(places.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys)
        return keys[order], places[order]
    # Sorting one packed integer is several times faster than argsort.
    keys <<= bits
    keys |= places
    keys.sort()
    return keys >> bits, (keys & ((1 << bits) - 1)).astype(np.intp, copy=False)


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one order. `suffix` is the row, one level down, of all but the first word."""

    keys: Array
    count: Array
    suffix: Array


@dataclass(frozen=True, eq=False)
class Trie:
    """One level for each order. The first has a row for every symbol, seen or not."""

    levels: list[Level]

    @classmethod
    def count(cls, tokens: Array, position: Array, symbols: int, order: int) -> "Trie":
        """Count every n-gram, up to the order, that lies within a sentence."""
        unigrams = np.arange(symbols, dtype=np.int64)
        counts = np.bincount(tokens, minlength=symbols).astype(np.int64)
        levels = [Level(unigrams, counts, unigrams)]
        rows = tokens.astype(np.int32)
        for n in range(2, order + 1):
            places = np.flatnonzero(position >= n - 1)
            keys, places = _sort(rows[places - 1] * np.int64(symbols) + tokens[places], places)
            is_new = np.ones(len(keys), bool)
            is_new[1:] = keys[1:] != keys[:-1]
            first = np.flatnonzero(is_new)
            counts = np.diff(first, append=len(keys)).astype(np.int64, copy=False)
            levels.append(Level(keys[first], counts, rows[places[first]]))
            if n < order:
                rows[places] = np.cumsum(is_new, dtype=np.int32) - 1
        return cls(levels)

    @property
    def symbols(self) -> int:
        """How many symbols there are."""
        return len(self.levels[0].keys)

    def histories(self, n: int) -> Array:
        """The row of each n-gram's history."""
        return (self.levels[n - 1].keys // self.symbols).astype(np.intp, copy=False)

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
                keys = history[places] * np.int64(self.symbols) + tokens[places]
                keys, places = _sort(keys, places)
                found = level.keys.searchsorted(keys)
                rows[places] = np.where(level.keys.take(found, mode="clip") == keys, found, -1)
            yield history, rows
