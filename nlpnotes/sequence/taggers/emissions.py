"""Emissions for any word, seen in training or not: by add-k, by `<UNK>`, or by its spelling.

Each model's `weights(words)` has a row for each word and a column for each tag, and holds
B(y, w) × C(y), up to a factor that is the same along a row and so cannot change a best path.
"""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from nlpnotes.core.arrays import look_up
from nlpnotes.sequence.batched import Floats, Indices
from nlpnotes.sequence.taggers.counts import Lexicon, Tally
from nlpnotes.sequence.taggers.features import shape

# Chosen on development text in English, Chinese and Japanese; accuracy is flat around them.
RARE = 10  # words seen at most this often stand in for the words never seen
AFFIX = 4  # the longest suffix and prefix
_AFFIX_STRENGTH, _WORD_STRENGTH, _PREFIX_POWER = 8, 1, 0.7


def _entries(lexicon: Lexicon, index: dict[str, int]) -> tuple[list[str], Indices, Floats]:
    """The word, tag and count of every entry."""
    words = [word for word, counts in lexicon.items() for _ in counts]
    tags = look_up(index, [tag for counts in lexicon.values() for tag in counts], 0)
    return words, tags, np.array([c for row in lexicon.values() for c in row.values()], float)


class AddK:
    """B(y, w) = (C(w, y) + k) / (C(y) + k(|V| + 1)), where the 1 stands for every unknown word."""

    def __init__(self, lexicon: Lexicon, index: dict[str, int], k: float) -> None:
        words, tags, counts = _entries(lexicon, index)
        totals = np.bincount(tags, counts, len(index))
        self._words, self._k = Tally(words, tags, counts, len(index)), k
        self._scale = totals / (totals + k * (len(lexicon) + 1))

    def weights(self, words: Sequence[str]) -> Floats:
        return (self._words.rows(words) + self._k) * self._scale


class Unk:
    """Words seen once become `<UNK>`, whose count under every tag is raised by k."""

    def __init__(self, lexicon: Lexicon, index: dict[str, int], k: float) -> None:
        words, tags, counts = _entries(lexicon, index)
        once = np.array([sum(lexicon[word].values()) == 1 for word in words])
        totals = np.bincount(tags, counts, len(index))
        self._words, self._scale = Tally(words, tags, counts, len(index)), totals / (totals + k)
        self._unk = np.bincount(tags, once, len(index)) + k

    def weights(self, words: Sequence[str]) -> Floats:
        counts = self._words.rows(words)
        return np.where(counts.sum(axis=1, keepdims=True) > 1, counts, self._unk) * self._scale


def refine(prior: Floats, counts: Floats, k: float | Floats) -> Floats:
    """Relative frequencies, after adding k words that are tagged like the prior.

    >>> refine(np.array([0.5, 0.5]), np.array([[2.0, 0.0]]), 2).tolist()
    [[0.75, 0.25]]
    """
    return (counts + k * prior) / (counts.sum(axis=1, keepdims=True) + k)


def _endings(words: Sequence[str], lower: Sequence[str]) -> Iterator[list[str]]:
    """Ever narrower descriptions of each word: how its shape begins, its shape, its suffixes."""
    shapes = [shape(word)[:AFFIX] for word in words]
    yield [f"shape {form[0]}…" for form in shapes]
    yield [f"shape {form}" for form in shapes]
    for n in range(1, AFFIX + 1):
        yield [f"{form}, -{word[-n:]}" for form, word in zip(shapes, lower, strict=True)]


def _beginnings(lower: Sequence[str]) -> Iterator[list[str]]:
    for n in range(1, AFFIX + 1):
        yield [word[:n] for word in lower]


class Spelling:
    """P(y | w) from rare words spelt alike, refined by the word's own counts if it has any.

    A word that is not rare has only its own counts.
    Bayes' rule turns it round: B(y, w) = P(y | w) P(w) / P(y), and P(w) is the same for all tags.
    """

    def __init__(self, lexicon: Lexicon, index: dict[str, int]) -> None:
        words, tags, counts = _entries(lexicon, index)
        size = len(index)
        self._words = Tally(words, tags, counts, size)
        self._any_case = Tally([word.lower() for word in words], tags, counts, size)
        # Each rare word counts once for each of its tags: new words resemble types, not tokens.
        rare = [i for i, word in enumerate(words) if sum(lexicon[word].values()) <= RARE]
        words, tags, ones = [words[i] for i in rare], tags[rare], np.ones(len(rare))
        self._rare = np.bincount(tags, minlength=size)[None].astype(np.float64)
        lower = [word.lower() for word in words]
        self._endings = [Tally(keys, tags, ones, size) for keys in _endings(words, lower)]
        self._beginnings = [Tally(keys, tags, ones, size) for keys in _beginnings(lower)]

    def stages(self, words: Sequence[str]) -> Iterator[tuple[list[str], Floats, Floats]]:
        """Each clue in turn: its name for each word, its counts, and P(y | w) so far."""
        lower = [word.lower() for word in words]
        guess = prior = by_prefix = refine(np.array(1 / self._rare.size), self._rare, 1)
        yield ["any rare word"] * len(words), self._rare, guess
        for tally, keys in zip(self._endings, _endings(words, lower), strict=True):
            counts = tally.rows(keys)
            guess = refine(guess, counts, _AFFIX_STRENGTH)
            yield keys, counts, guess
        for tally, keys in zip(self._beginnings, _beginnings(lower), strict=True):
            counts = tally.rows(keys)
            by_prefix = refine(by_prefix, counts, _AFFIX_STRENGTH)
        guess = guess * (by_prefix / prior) ** _PREFIX_POWER
        guess /= guess.sum(axis=1, keepdims=True)
        yield ["its prefixes"] * len(words), counts, guess
        own = self._words.rows(words)
        other_case = self._any_case.rows(lower) - own
        guess = refine(guess, other_case, _WORD_STRENGTH)
        yield ["the word in another case"] * len(words), other_case, guess
        rare = own.sum(axis=1, keepdims=True) <= RARE
        yield ["the word itself"] * len(words), own, refine(guess, own, _WORD_STRENGTH * rare)

    def weights(self, words: Sequence[str]) -> Floats:
        counts = self._words.rows(words)
        # The last stage ignores the guess for a common word, so save the time of making it.
        rare = np.flatnonzero(counts.sum(axis=1) <= RARE)
        [(_, _, counts[rare])] = deque(self.stages([words[i] for i in rare.tolist()]), maxlen=1)
        return counts
