"""The same merges as the textbook's, touching only the neighbours of each occurrence.

A merge makes a symbol that never existed before. So a pair gains all its occurrences in one
merge and can only lose them afterwards, and a stale entry in a heap is always too optimistic.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Any

from nlpnotes.subword.textbook import Pair, Spelt

_REVERSED = bytes(max(254 - b, 0) for b in range(256))


class PairIndex:
    """All the words in one linked list, "" between them, with each pair's count and places."""

    def __init__(self, words: Spelt) -> None:
        self.symbols, self.weights = [""], [0]
        for symbols, count in words.items():
            self.symbols += (*symbols, "")
            self.weights += [count] * (len(symbols) + 1)
        # A symbol's neighbours, as distances: small integers cost no memory.
        self.back, self.ahead = [1] * len(self.symbols), [1] * len(self.symbols)
        self.places: defaultdict[Pair, list[int]] = defaultdict(list)
        for i, pair in enumerate(pairwise(self.symbols)):
            self.places[pair].append(i)
        self.counts: defaultdict[Pair, int] = defaultdict(int)
        for pair, places in self.places.items():
            if all(pair):
                self.counts[pair] = sum(map(self.weights.__getitem__, places))

    def first_place(self, pair: Pair) -> int:
        """Where the pair first occurs in the current segmentation."""
        symbols, ahead = self.symbols, self.ahead
        return next(i for i in self.places[pair] if (symbols[i], symbols[i + ahead[i]]) == pair)

    def merge(self, pair: Pair) -> tuple[int, Iterable[Pair]]:
        """Merge the pair everywhere. Returns how often it was joined, and the new pairs."""
        symbols, back, ahead, counts = self.symbols, self.back, self.ahead, self.counts
        left, right = pair
        new, joins = left + right, 0
        made: defaultdict[Pair, list[int]] = defaultdict(list)
        for i in self.places.pop(pair):
            j = i + ahead[i]
            if symbols[i] != left or symbols[j] != right:
                continue
            h, k, weight = i - back[i], j + ahead[j], self.weights[i]
            if before := symbols[h]:
                counts[before, left] -= weight
                counts[before, new] += weight
                made[before, new].append(h)
            if after := symbols[k]:
                counts[right, after] -= weight
                counts[new, after] += weight
                made[new, after].append(i)
            symbols[i], symbols[j] = new, ""
            ahead[i] = back[k] = k - i
            joins += weight
        counts[pair] = 0
        self.places.update(made)
        return joins, made


def fast_merges(words: Spelt, ties: str, min_count: int) -> Iterator[tuple[Pair, int]]:
    """BPE's merges in order, each with its count, from a lazily corrected heap."""
    index = PairIndex(words)
    counts = index.counts

    @cache
    def descending(symbol: str) -> bytes:
        return symbol.encode("utf-8", "surrogatepass").translate(_REVERSED) + b"\xff"

    def entry(pair: Pair) -> tuple[int, Any, Pair]:
        if ties == "greatest":
            return -counts[pair], descending(pair[0]) + descending(pair[1]), pair
        return -counts[pair], index.first_place(pair) if ties == "first" else 0, pair

    heap = [entry(pair) for pair, count in counts.items() if count >= min_count]
    heapify(heap)
    while heap:
        negated, _, pair = heappop(heap)
        waiting: Iterable[Pair] = [pair]
        if counts[pair] == -negated:
            yield pair, -negated
            _, waiting = index.merge(pair)
        for other in waiting:
            if counts[other] >= min_count:
                heappush(heap, entry(other))


def apply_merges(symbols: list[str], ranks: dict[Pair, int]) -> list[str]:
    """Apply the merges to one word in rank order, visiting only those that occur in it."""
    rank_of = ranks.get
    heap = [(rank, i) for i, rank in enumerate(map(rank_of, pairwise(symbols))) if rank is not None]
    heapify(heap)
    symbols.append("")  # both ends of the word see this: index -1 is the last
    back, ahead = list(range(-1, len(symbols))), list(range(1, len(symbols) + 1))
    while heap:
        rank, i = heappop(heap)
        j = ahead[i]
        if rank_of((symbols[i], symbols[j])) != rank:
            continue
        new = symbols[i] = symbols[i] + symbols[j]
        symbols[j] = ""
        h, k = back[i], ahead[j]
        ahead[i], back[k] = k, i
        if (later := rank_of((symbols[h], new), -1)) > rank:
            heappush(heap, (later, h))
        if (later := rank_of((new, symbols[k]), -1)) > rank:
            heappush(heap, (later, i))
    return list(filter(None, symbols))
