"""Expected counts of pieces: forward-backward over the lattices of many words at once."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nlpnotes.core.errors import InputError


def spans(length: int, longest: int) -> list[tuple[int, int]]:
    """The start and end of every substring of up to `longest` characters, by start."""
    return [(i, j) for i in range(length) for j in range(i + 1, min(length, i + longest) + 1)]


class Lattices:
    """The lattices of a word list, grouped by word length.

    For each length L, `arcs[start, end]` holds for every word the number of the piece
    word[start:end], or one past the last piece's where there is none.
    """

    def __init__(self, words: Mapping[str, int], pieces: Sequence[str]) -> None:
        numbers = {piece: i for i, piece in enumerate(pieces)}
        longest, self.size = max(map(len, pieces)), len(pieces)
        self.groups = []
        for length in dict.fromkeys(map(len, words)):
            group = [word for word in words if len(word) == length]
            arcs = {
                (i, j): np.array([numbers.get(word[i:j], self.size) for word in group], np.intp)
                for i, j in spans(length, longest)
            }
            self.groups.append((length, arcs, np.array([words[w] for w in group], dtype=float)))

    def expected_counts(self, log_p: NDArray[Any]) -> NDArray[Any]:
        """For each piece, Σ C(word) α(start) P(piece) β(end) / P(word) over all its arcs."""
        log_p, places, uses = np.append(log_p, -np.inf), list[Any](), []
        for length, arcs, counts in self.groups:
            alpha, beta = np.full((2, length + 1, len(counts)), -np.inf)
            alpha[0] = beta[length] = 0
            weights = {span: log_p[numbers] for span, numbers in arcs.items()}
            for (start, end), weight in weights.items():
                alpha[end] = np.logaddexp(alpha[end], alpha[start] + weight)
            for (start, end), weight in reversed(weights.items()):
                beta[start] = np.logaddexp(beta[start], weight + beta[end])
            if np.isinf(alpha[length]).any():
                raise InputError("a word cannot be spelt in these pieces; add all its characters")
            for (start, end), weight in weights.items():
                uses.append(counts * np.exp(alpha[start] + weight + beta[end] - alpha[length]))
            places += arcs.values()
        return np.bincount(np.concatenate(places), np.concatenate(uses), self.size + 1)[:-1]
