"""Unigram: give each piece a probability, and split a word in the likeliest way."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np

from nlpnotes.core import InputError, Number, checks, exact, product, progress, say
from nlpnotes.core.arrays import Floats
from nlpnotes.core.lattice import Arc, all_paths, best_path
from nlpnotes.show import Shown, Table
from nlpnotes.subword import views
from nlpnotes.subword.words import Cache, Words, check_word, count_words

LONGEST_PIECE = 16
EM_ROUNDS = 2  # between prunings; more would starve the short pieces before they are judged
MAX_WORD_LENGTH = 1000  # for training; encoding has no limit
UNKNOWN_PENALTY = 10  # an unknown character costs this much more than the rarest piece
SMALLEST_COUNT = 1e-6  # EM never takes a piece's count lower, so every word keeps a path


def spans(length: int, longest: int) -> list[tuple[int, int]]:
    """The start and end of every substring of up to `longest` characters, by start."""
    return [(i, j) for i in range(length) for j in range(i + 1, min(length, i + longest) + 1)]


class Lattices:
    """The lattices of a word list, grouped by length so that EM sweeps many at once.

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

    def expected_counts(self, log_p: Floats) -> np.ndarray:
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


@dataclass(frozen=True, repr=False)
class Unigram(Shown):
    """A subword model that gives each piece a probability and splits a word in the likeliest way.

    P(piece) = count / total, and a split's probability is the product of its pieces'. `total` is
    the sum of the counts unless given. Whole counts give exact fractions. Of equally likely
    splits, the one with the longer last piece wins. A seed remembers its `words`.

    >>> model = Unigram({"h": 15, "u": 36, "g": 20, "ug": 20, "s": 9})
    >>> model.encode("hugs"), model.probability("hug")
    (['h', 'ug', 's'], Fraction(3, 100))
    """

    counts: Mapping[str, Number]
    total: Number = 0
    words: Mapping[str, int] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        table = checks.as_mapping(self.counts, "counts").items()
        counts = {check_word(piece, "counts"): _count(n, "counts") for piece, n in table}
        if not (needed := sum(counts.values())):
            raise InputError("there are no pieces; give each piece a count", "counts")
        object.__setattr__(self, "counts", counts)
        object.__setattr__(self, "total", _count(self.total, "total") if self.total else needed)
        if self.total < needed * (1 - 1e-9):
            raise InputError("give at least the sum of the counts, {n}", "total", n=needed)

    @classmethod
    def seed(cls, words: Words, size: int) -> Self:
        """The model that training starts from: every character, and the commonest substrings.

        There are `size` pieces if the words hold that many; a tie goes to the one met first.
        """
        words, counts = _training_words(words, size), Counter[str]()
        for word, count in words.items():
            for start, end in spans(len(word), LONGEST_PIECE):
                counts[word[start:end]] += count
        letters = [piece for piece in counts if len(piece) == 1]
        longer = [piece for piece, _ in counts.most_common() if len(piece) > 1]
        return cls({piece: counts[piece] for piece in [*letters, *longer][:size]}, words=words)

    @classmethod
    def train(cls, words: Words, size: int = 1000) -> Self:
        """Learn `size` pieces from a table of counts, a list of tokens or a list of sentences.

        From a seed ten times too large, rounds of EM alternate with pruning a quarter.
        A piece's worth is the loss if each expected use gave way to its own next-best split:
        count × (cost of that split − cost of the piece). Characters are never pruned.
        """
        counts = _training_words(words, size)
        model = seed = cls.seed(counts, 10 * size)
        pieces, sizes = list(model.counts), [len(model.counts)]
        while sizes[-1] > size:
            sizes.append(max(size, sizes[-1] * 3 // 4))
        lattices = Lattices(counts, pieces)
        for keep in progress(sizes, say("Unigram pruning")):
            # EM starts from the seed's counts each time. Otherwise "ing", starved while
            # "walking" was still a piece, would never recover.
            model = cls({piece: seed.counts[piece] for piece in model._worthiest(keep)})
            for _ in range(EM_ROUNDS):
                model = model._after_em(lattices, pieces)
        return model

    @property
    def vocabulary(self) -> list[str]:
        """The pieces."""
        return list(self.counts)

    def encode(self, word: str) -> list[str]:
        """The likeliest split. A character that is not a piece stands alone."""
        return [arc.word for arc in best_path(self._arcs(word), len(word)).path]

    def encode_all(self, words: Iterable[str]) -> list[str]:
        """The pieces of a list of tokens, end to end."""
        return Cache(self.encode).encode_all(words)

    def decode(self, pieces: Iterable[str]) -> str:
        """Join the pieces. To keep word boundaries, start each word with a mark such as ▁."""
        return "".join(checks.as_tokens(pieces, "pieces"))

    def probability(self, word: str | Iterable[str]) -> Number:
        """The probability of a word's likeliest split, or of a given list of pieces."""
        pieces = self.encode(word) if isinstance(word, str) else checks.as_tokens(word, "word")
        total = exact(self.total) if isinstance(self.total, int) else self.total
        return product(self.counts.get(piece, 0) / total for piece in pieces)

    def loss(self, words: Words) -> float:
        """Σ C(word) × -ln P(likeliest split); infinite if a word holds an unknown character."""
        return math.fsum(
            count * self._costs.get(piece, math.inf)
            for word, count in count_words(words).items()
            for piece in self.encode(word)
        )

    def without(self, piece: str) -> Self:
        """The model less one piece. The others keep their probabilities."""
        checks.check_choice("piece", piece, self.counts)
        return type(self)({p: c for p, c in self.counts.items() if p != piece}, self.total)

    def reestimate(self, words: Words) -> Self:
        """One round of EM: each count becomes the piece's expected uses over all splits."""
        return self._after_em(Lattices(_training_words(words), self.vocabulary), self.vocabulary)

    def splits(self, word: str) -> Table:
        """Every way to split a short word, likeliest first."""
        ways = ([arc.word for arc in path] for path in all_paths(self._arcs(word), len(word)))
        scored = [(pieces, self.probability(pieces)) for pieces in ways]
        return views.split_table(scored, self.encode(word), self.counts, self.total)

    def view(self) -> Table:
        rows = [(piece, count, self.probability([piece])) for piece, count in self.counts.items()]
        return views.piece_table(rows, self.total)

    def __repr__(self) -> str:
        return f"<Unigram: {len(self.counts):,} pieces>"

    @cached_property
    def _costs(self) -> dict[str, float]:
        return {piece: math.log(self.total / count) for piece, count in self.counts.items()}

    @cached_property
    def _limits(self) -> tuple[int, float]:
        return max(map(len, self.counts)), max(self._costs.values()) + UNKNOWN_PENALTY

    def _arcs(self, word: str) -> list[Arc]:
        (longest, unknown), costs, arcs = self._limits, self._costs, []
        for start, letter in enumerate(check_word(word)):
            arcs.append(Arc(start, start + 1, letter, costs.get(letter, unknown)))
            for end in range(start + 2, min(len(word), start + longest) + 1):
                if (piece := word[start:end]) in costs:
                    arcs.append(Arc(start, end, piece, costs[piece]))
        return arcs

    def _after_em(self, lattices: Lattices, pieces: list[str]) -> Self:
        log_p = -np.array([self._costs.get(piece, np.inf) for piece in pieces])
        uses = np.maximum(lattices.expected_counts(log_p), SMALLEST_COUNT).tolist()
        return type(self)({p: n for p, n in zip(pieces, uses, strict=True) if p in self.counts})

    def _worthiest(self, keep: int) -> list[str]:
        def worth(piece: str) -> float:
            if len(piece) == 1:
                return math.inf
            parts = [arc for arc in self._arcs(piece) if arc.word != piece]
            rise = best_path(parts, len(piece)).cost - self._costs[piece]
            return round(self.counts[piece] * rise, 6)  # last bits differ between machines

        if keep == len(self.counts):
            return self.vocabulary
        kept = set(sorted(self.counts, key=worth, reverse=True)[:keep])
        return [piece for piece in self.counts if piece in kept]


def _count(count: Any, name: str) -> Number:
    is_plain = isinstance(count, int | float) and 0 < count < math.inf
    return count if is_plain else checks.check_range(name, count, 0, 1e300, "(]")


def _training_words(words: Words, size: int | None = None) -> dict[str, int]:
    counts = count_words(words)
    what, remedy = say("characters in a word to train on"), say("split it")
    checks.check_limit(max(map(len, counts)), MAX_WORD_LENGTH, what, remedy)
    if size is not None and checks.check_whole("size", size) < (n := len(set("".join(counts)))):
        raise InputError("every character is a piece; give at least {n}", "size", n=n)
    return counts
