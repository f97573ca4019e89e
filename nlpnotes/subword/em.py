"""Expected counts of pieces: forward-backward over the lattices of many words at once."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def substring_counts(words: Mapping[str, int], longest: int) -> Counter[str]:
    """How often each substring of up to `longest` characters occurs, in the order first met."""
    counts: Counter[str] = Counter()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 1, min(len(word), start + longest) + 1):
                counts[word[start:end]] += count
    return counts


class Lattices:
    """The lattices of a word list, grouped by word length.

    For each length L, `arcs[start, end]` holds for every word the number of the piece
    word[start:end], or one past the last piece's where there is none.
    """

    def __init__(self, words: Mapping[str, int], pieces: Sequence[str]) -> None:
        numbers = {piece: i for i, piece in enumerate(pieces)}
        longest, self.size = max(map(len, pieces)), len(pieces)
        by_length = defaultdict(list)
        for word in words:
            by_length[len(word)].append(word)
        self.groups = []
        for length, group in by_length.items():
            arcs = {
                (start, end): np.array(
                    [numbers.get(word[start:end], self.size) for word in group], dtype=np.intp
                )
                for start in range(length)
                for end in range(start + 1, min(length, start + longest) + 1)
            }
            self.groups.append((length, arcs, np.array([words[w] for w in group], dtype=float)))

    def expected_counts(self, log_p: Floats) -> Floats:
        """For each piece, Σ C(word) α(start) P(piece) β(end) / P(word) over all its arcs."""
        numbers, uses = zip(*self._uses(np.append(log_p, -np.inf)), strict=True)
        totals = np.bincount(np.concatenate(numbers), np.concatenate(uses), self.size + 1)
        return totals[:-1].astype(float)

    def _uses(self, log_p: Floats) -> Iterator[tuple[NDArray[np.intp], Floats]]:
        for length, arcs, counts in self.groups:
            alpha, beta = np.full((2, length + 1, len(counts)), -np.inf)
            alpha[0] = beta[length] = 0
            weights = {span: log_p[numbers] for span, numbers in arcs.items()}
            for (start, end), weight in weights.items():
                alpha[end] = np.logaddexp(alpha[end], alpha[start] + weight)
            for (start, end), weight in reversed(weights.items()):
                beta[start] = np.logaddexp(beta[start], weight + beta[end])
            if np.isinf(alpha[length]).any():
                raise ValueError("a word cannot be spelt in these pieces: add all its characters")
            for (start, end), weight in weights.items():
                share = np.exp(alpha[start] + weight + beta[end] - alpha[length])
                yield arcs[start, end], counts * share
