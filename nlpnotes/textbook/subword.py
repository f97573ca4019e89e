"""Byte-pair encoding and WordPiece."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise


def count_pairs(words: dict[tuple[str, ...], int]) -> Counter[tuple[str, str]]:
    """C(ab) for each pair of neighbours a b, in the order first met."""
    pairs: Counter[tuple[str, str]] = Counter()
    for symbols, count in words.items():
        for pair in pairwise(symbols):
            pairs[pair] += count
    return pairs


def merge_pair(symbols: tuple[str, ...], pair: tuple[str, str]) -> tuple[str, ...]:
    """Join each occurrence of the pair, working from left to right."""
    merged: list[str] = []
    for symbol in symbols:
        if merged and (merged[-1], symbol) == pair:
            merged[-1] += symbol
        else:
            merged.append(symbol)
    return tuple(merged)


def learn_bpe(counts: dict[str, int], merges: int) -> list[tuple[str, str]]:
    """Merge the commonest pair, `merges` times. A tie goes to the pair met first."""
    words = {(*word, "_"): count for word, count in counts.items()}
    learned: list[tuple[str, str]] = []
    while len(learned) < merges and (pairs := count_pairs(words)):
        best = max(pairs, key=lambda pair: pairs[pair])
        learned.append(best)
        words = {merge_pair(symbols, best): count for symbols, count in words.items()}
    return learned


def encode_bpe(word: str, merges: list[tuple[str, str]]) -> list[str]:
    """Spell the word out, and apply each merge in the order learned."""
    symbols = tuple(word)
    for pair in merges:
        symbols = merge_pair(symbols, pair)
    return list(symbols)


def wordpiece_scores(words: dict[tuple[str, ...], int]) -> dict[tuple[str, str], Fraction]:
    """score(a, b) = C(ab) / (C(a) C(b)) for each pair of neighbours a b."""
    alone: Counter[str] = Counter()
    for symbols, count in words.items():
        for symbol in symbols:
            alone[symbol] += count
    pairs = count_pairs(words)
    return {(a, b): Fraction(pairs[a, b], alone[a] * alone[b]) for a, b in pairs}


def encode_wordpiece(word: str, vocabulary: set[str]) -> list[str]:
    """From the left, take the longest piece. If none fits, the whole word is unknown."""
    pieces: list[str] = []
    while word:
        mark = "##" if pieces else ""
        size = len(word)
        while size > 0 and mark + word[:size] not in vocabulary:
            size -= 1
        if size == 0:
            return ["[UNK]"]
        pieces.append(mark + word[:size])
        word = word[size:]
    return pieces
