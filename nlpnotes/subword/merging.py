"""Choosing merges as on paper, and the same merges touching only each occurrence's neighbours.

A merge makes a symbol that never existed before. So a pair gains all its occurrences in one
merge and can only lose them afterwards, and a count noted earlier is never too low.
"""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import Any

from nlpnotes import textbook
from nlpnotes.subword.conventions import VALUES, Conventions
from nlpnotes.subword.words import Pair, Spelt, Symbols

_REVERSED = bytes(max(254 - b, 0) for b in range(256))


def best_pairs(scores: Mapping[Pair, int | Fraction]) -> list[Pair]:
    """Every pair that has the top score, in the order first met."""
    top = max(scores.values(), default=0)
    return [pair for pair, score in scores.items() if score == top]


def textbook_merges(words: Spelt, ties: str = "first") -> Iterator[Pair]:
    """BPE's merges in order, for words given as symbols, until every word is a single symbol."""
    while tied := best_pairs(textbook.count_pairs(words)):
        pair = {"first": tied[0], "smallest": min(tied), "greatest": max(tied)}[ties]
        yield pair
        words = {textbook.merge_pair(word, pair): count for word, count in words.items()}


@contextmanager
def collector_paused() -> Iterator[None]:
    """Training makes many lists and no cycles; searching them for cycles takes a fifth of it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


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
                self.counts[pair] = self._weigh(places)

    def first_place(self, pair: Pair) -> int:
        """Where the pair first occurs in the current segmentation."""
        symbols, ahead = self.symbols, self.ahead
        return next(i for i in self.places[pair] if (symbols[i], symbols[i + ahead[i]]) == pair)

    def merge(self, pair: Pair) -> tuple[int, Iterable[Pair]]:
        """Merge the pair everywhere. Returns how often it was joined, and the new pairs."""
        symbols, back, ahead = self.symbols, self.back, self.ahead
        left, right = pair
        new = left + right
        before: defaultdict[str, list[int]] = defaultdict(list)  # places, by the neighbour there
        after: defaultdict[str, list[int]] = defaultdict(list)
        for i in self.places.pop(pair):
            if symbols[i] == left and symbols[j := i + ahead[i]] == right:
                h, k = i - back[i], j + ahead[j]
                before[symbols[h]].append(h)
                after[symbols[k]].append(i)
                symbols[i], symbols[j] = new, ""
                ahead[i] = back[k] = k - i
        joins = self._weigh(after.pop("", []))
        before.pop("", None)
        counts, made = self.counts, {}
        for symbol, places in after.items():
            counts[new, symbol] = count = self._weigh(places)
            counts[right, symbol] -= count
            made[new, symbol] = places
            joins += count
        for symbol, places in before.items():
            counts[symbol, new] = count = self._weigh(places)
            counts[symbol, left] -= count
            made[symbol, new] = places
        counts[pair] = 0
        self.places.update(made)
        return joins, made

    def _weigh(self, places: list[int]) -> int:
        if len(places) == 1:
            return self.weights[places[0]]
        return sum(map(self.weights.__getitem__, places))


def fast_merges(words: Spelt, conventions: Conventions) -> Iterator[tuple[Pair, int]]:
    """BPE's merges in order, each with its count.

    Pairs wait in a bucket for the count they last had. Only those in the top bucket are checked
    and put in tie order, so the many rare pairs cost next to nothing.
    """
    index = PairIndex(words)
    counts, ties, min_count = index.counts, conventions.ties, conventions.min_count
    values = VALUES if conventions.byte_level else {}

    def order(pair: Pair) -> Any:
        if ties == "first":
            return index.first_place(pair)
        # UTF-8 sorts as code points do, and never holds 0xFF.
        keys = [symbol.translate(values).encode("utf-8", "surrogatepass") for symbol in pair]
        return keys if ties == "smallest" else [key.translate(_REVERSED) + b"\xff" for key in keys]

    buckets: dict[int, list[Pair]] = {}
    levels: list[int] = []  # a heap of the buckets' counts, negated
    tied: list[tuple[Any, Pair]] = []  # a heap of the pairs whose count was `top`
    top = -1
    waiting: Iterable[Pair] = counts
    while True:
        for pair in waiting:
            if (count := counts[pair]) == top:
                heappush(tied, (order(pair), pair))
            elif count in buckets:
                buckets[count].append(pair)
            elif count >= min_count:
                buckets[count] = [pair]
                heappush(levels, -count)
        if tied:
            _, pair = heappop(tied)
            waiting = [pair]
            if counts[pair] == top:
                yield pair, top
                _, waiting = index.merge(pair)
        elif levels:
            top = -heappop(levels)
            waiting = buckets.pop(top)
        else:
            return


def apply_merges(symbols: list[str], ranks: dict[Pair, int]) -> Symbols:
    """Apply the merges to one word in rank order, visiting only those that occur in it."""
    rank_of, n = ranks.get, len(symbols)
    found = enumerate(map(rank_of, pairwise(symbols)))
    heap = [rank * n + i for i, rank in found if rank is not None]  # quicker than (rank, i)
    heapify(heap)
    symbols.append("")  # both ends of the word see this: index -1 is the last
    back, ahead = [*range(-1, n)], [*range(1, n + 1)]
    while heap:
        rank, i = divmod(heappop(heap), n)
        j = ahead[i]
        if rank_of((symbols[i], symbols[j])) != rank:
            continue
        new = symbols[i] = symbols[i] + symbols[j]
        symbols[j] = ""
        h, k = back[i], ahead[j]
        ahead[i], back[k] = k, i
        if (later := rank_of((symbols[h], new), -1)) > rank:
            heappush(heap, later * n + h)
        if (later := rank_of((new, symbols[k]), -1)) > rank:
            heappush(heap, later * n + i)
    return tuple(filter(None, symbols))
