"""Merging as it is done on paper: count every pair afresh, pick one, rewrite every word."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

Pair: TypeAlias = tuple[str, str]
Symbols: TypeAlias = tuple[str, ...]
Spelt: TypeAlias = dict[Symbols, int]  # each word's current symbols, and the word's count


def count_pairs(words: Spelt) -> Counter[Pair]:
    """How often each pair of neighbours occurs, in the order first met."""
    counts: Counter[Pair] = Counter()
    for symbols, count in words.items():
        for pair in pairwise(symbols):
            counts[pair] += count
    return counts


def merge(symbols: Symbols, pair: Pair) -> Symbols:
    """Join each occurrence of the pair, working from left to right."""
    merged: list[str] = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
        else:
            merged.append(symbol)
    return tuple(merged)


def best_pairs(scores: Mapping[Pair, int | Fraction]) -> list[Pair]:
    """Every pair that has the top score, in the order first met."""
    top = max(scores.values(), default=0)
    return [pair for pair, score in scores.items() if score == top]


def textbook_merges(words: Spelt, ties: str = "first") -> Iterator[Pair]:
    """BPE's merges in order, until every word is a single symbol."""
    while tied := best_pairs(count_pairs(words)):
        choices = {"first": tied[0], "smallest": min(tied), "greatest": max(tied)}
        pair = choices[ties]
        yield pair
        words = {merge(word, pair): count for word, count in words.items()}


def count_symbols(words: Spelt) -> Counter[str]:
    """How often each symbol occurs."""
    counts: Counter[str] = Counter()
    for symbols, count in words.items():
        for symbol in symbols:
            counts[symbol] += count
    return counts
