"""How often each word or ending bore each tag, and what that says of a rare or unknown word."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import TypeAlias

import numpy as np

from nlpnotes.core.arrays import Floats, flat, look_up, numbered
from nlpnotes.core.checks import check_whole
from nlpnotes.sequence.taggers.features import shape

Lexicon: TypeAlias = dict[str, dict[str, int]]

# Chosen on development text in English, Chinese and Japanese; accuracy is flat around them.
RARE = 10  # words seen at most this often stand in for the words never seen
AFFIX = 4  # the longest suffix and prefix
_AFFIX_STRENGTH, _WORD_STRENGTH, _PREFIX_POWER = 8, 1, 0.7


def count_tags(keys: Iterable[str], tags: Iterable[str]) -> Lexicon:
    """C(key, y), as {key: {tag: count}}."""
    lexicon: Lexicon = {}
    for (key, tag), count in Counter(zip(keys, tags, strict=True)).items():
        lexicon.setdefault(key, {})[tag] = count
    return lexicon


def tag_totals(rows: Iterable[dict[str, int]], tags: Iterable[str]) -> dict[str, int]:
    """C(y) for each of the tags. Counts may come from a file, so they are checked here."""
    totals = dict.fromkeys(tags, 0)
    for counts in rows:
        for tag, count in counts.items() or [("", 0)]:
            totals[tag] += count if type(count) is int and count > 0 else check_whole(tag, count)
    return totals


def tabulate(lexicon: Lexicon, keys: Iterable[str], index: dict[str, int]) -> Floats:
    """The counts as an array, with a row for each key and a column for each tag."""
    found = list(map(lexicon.get, keys, repeat(dict[str, int]())))
    rows = np.arange(len(found)).repeat(np.fromiter(map(len, found), np.intp))
    table = np.zeros((len(found), len(index)))
    counts = np.fromiter(chain.from_iterable(map(dict.values, found)), float)
    table[rows, look_up(index, flat(found), 0)] = counts
    return table


def _refine(prior: Floats, counts: Floats, k: float | Floats) -> Floats:
    """Relative frequencies, after adding k words that are tagged like the prior."""
    seen = counts @ np.ones((counts.shape[1], 1))  # quicker than summing short rows
    return (counts + k * prior) / (seen + k)


def _affixes(words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each clue, with a key for each word: ever narrower endings, and then longer prefixes."""
    shapes, lower = [shape(word)[:AFFIX] for word in words], [word.lower() for word in words]
    yield "shape", [f"{form[0]}…" for form in shapes]
    yield "shape", shapes
    for n in range(1, AFFIX + 1):
        yield "suffix", [f"{form}, -{word[-n:]}" for form, word in zip(shapes, lower, strict=True)]
    for n in range(1, AFFIX + 1):
        yield "prefix", [word[:n] for word in lower]


class Spelling:
    """P(y | w) from rare words spelt alike, refined by the word's own counts if it has any."""

    def __init__(self, lexicon: Lexicon, index: dict[str, int]) -> None:
        self._lexicon, self._index = lexicon, index
        self._any_case: Lexicon = {}
        for word, counts in lexicon.items():
            merged = self._any_case.setdefault(word.lower(), {})
            for tag, count in counts.items():
                merged[tag] = merged.get(tag, 0) + count
        # Each rare word counts once for each of its tags: new words resemble types, not tokens.
        rare = [(w, y) for w, row in lexicon.items() if sum(row.values()) <= RARE for y in row]
        words, tags = [w for w, _ in rare], [y for _, y in rare]
        self._rare = tabulate(count_tags([""] * len(tags), tags), [""], index)
        self._by_affix = [count_tags(keys, tags) for _, keys in _affixes(words)]

    def stages(self, words: Sequence[str]) -> Iterator[tuple[str, Sequence[str], Floats, Floats]]:
        """Each clue in turn, with each word's key, the counts of that key, and P(y | w) so far."""
        guess = prior = by_prefix = _refine(np.array(1 / self._rare.size), self._rare, 1)
        yield "rare", words, self._rare, guess
        for lexicon, (clue, keys) in zip(self._by_affix, _affixes(words), strict=True):
            distinct, row = numbered(keys)
            counts = tabulate(lexicon, distinct, self._index).take(row, axis=0)
            if clue == "prefix":
                by_prefix = _refine(by_prefix, counts, _AFFIX_STRENGTH)
            else:
                guess = _refine(guess, counts, _AFFIX_STRENGTH)
                yield clue, keys, counts, guess
        guess = guess * (by_prefix / prior) ** _PREFIX_POWER
        guess /= guess.sum(axis=1, keepdims=True)
        yield "prefix", words, counts, guess
        own = tabulate(self._lexicon, words, self._index)
        other_case = tabulate(self._any_case, map(str.lower, words), self._index) - own
        guess = _refine(guess, other_case, _WORD_STRENGTH)
        yield "case", words, other_case, guess
        rare = own.sum(axis=1, keepdims=True) <= RARE  # any other word has only its own counts
        yield "word", words, own, _refine(guess, own, _WORD_STRENGTH * rare)
