"""WordPiece: merge the pair that is commonest relative to its parts; encode by longest match."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice
from typing import Self

import numpy as np

from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.show import Shown, Steps, Table
from nlpnotes.subword.fast import PairIndex
from nlpnotes.subword.textbook import Pair, Spelt, best_pairs, count_pairs, count_symbols, merge
from nlpnotes.subword.trace import MergeStep, MergeTrace, check_trace_size
from nlpnotes.subword.views import summary
from nlpnotes.subword.words import SPACE, Cache, Words, check_word, count_words, one_word, tokens

UNKNOWN = "[UNK]"
LONGEST_WORD = 100  # as in BERT, a longer word is unknown


def wordpiece_scores(words: Spelt) -> dict[Pair, Fraction]:
    """C(ab) / (C(a) C(b)) for each pair of neighbours a b, in the order first met."""
    alone = count_symbols(words)
    return {
        (a, b): Fraction(count, alone[a] * alone[b]) for (a, b), count in count_pairs(words).items()
    }


@dataclass(frozen=True, repr=False)
class WordPiece(Shown):
    """BERT's subword model: pieces matched longest first, with `##` on those inside a word.

    Training follows the Hugging Face course's account, with ties to the pair met first. Its score
    favours rare symbols, so a corpus needs far more merges than BPE does before common words are
    whole. Encoding is BERT's, and needs only the vocabulary.

    >>> WordPiece(["b", "hug", "##u", "##gs", "##s"]).encode("bugs")
    ['b', '##u', '##gs']
    >>> WordPiece.train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, merges=2).merges
    [('##g', '##s'), ('h', '##u')]
    """

    vocabulary: list[str]
    words: Mapping[str, int] = field(default_factory=dict, compare=False)
    _pairs: tuple[Pair, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        pieces = list(dict.fromkeys(map(check_word, tokens(self.vocabulary))))
        if not pieces:
            raise ValueError("the vocabulary is empty: give pieces such as ['hug', '##s']")
        if spaced := next(filter(SPACE.search, pieces), None):
            raise ValueError(f"the piece {spaced!r:.40} holds white space: strip it off")
        object.__setattr__(self, "vocabulary", pieces)

    @classmethod
    def train(cls, words: Words, merges: int = 1000) -> Self:
        """Make `merges` merges, or fewer if no pair is left. `words` is as for `BPE.train`."""
        merges, counts = check_whole("merges", merges, 0), count_words(words)
        spelt = {_spell(word): count for word, count in counts.items()}
        found = islice(_fast_merges(spelt), min(merges, sum(map(len, spelt))))
        pairs = tuple(progress(found, "WordPiece merges", merges))
        pieces = [*dict.fromkeys(chain.from_iterable(spelt)), *map("".join, pairs)]
        return cls(list(_written(pieces)), counts, pairs)

    @property
    def merges(self) -> list[Pair]:
        """The merges that training made."""
        return list(map(_written_pair, self._pairs))

    def encode(self, word: str) -> list[str]:
        """Take the longest piece from the left, repeatedly. If none fits, the word is `[UNK]`."""
        if len(one_word(word)) > LONGEST_WORD:
            return [UNKNOWN]
        pieces: list[str] = []
        while word:
            prefix = "##" if pieces else ""
            size = next((n for n in range(len(word), 0, -1) if prefix + word[:n] in self._known), 0)
            if not size:
                return [UNKNOWN]
            pieces.append(prefix + word[:size])
            word = word[size:]
        return pieces

    def encode_all(self, words: Iterable[str]) -> list[str]:
        """The pieces of a list of tokens, end to end."""
        return Cache(self.encode).encode_all(words)

    def decode(self, pieces: Iterable[str]) -> str:
        """Join the pieces into words with spaces between. What became `[UNK]` is lost."""
        return " ".join(map(check_word, tokens(pieces))).replace(" ##", "")

    def trace(self) -> MergeTrace:
        """The training run with every pair's score, for a hand-sized word list."""
        if not self.words:
            raise ValueError("this model was not trained here: use WordPiece.train")
        check_trace_size(self.words, len(self._pairs))
        spelt = {word: _spell(word) for word in self.words}
        states, history = [{word: _written(spelt[word]) for word in spelt}], []
        for pair in self._pairs:
            scores = wordpiece_scores({spelt[word]: count for word, count in self.words.items()})
            spelt = {word: merge(symbols, pair) for word, symbols in spelt.items()}
            states.append({word: _written(spelt[word]) for word in spelt})
            named = {_written_pair(other): score for other, score in scores.items()}
            history.append(MergeStep(_written_pair(pair), named, *states[-2:]))
        return MergeTrace(self.words, states[0], tuple(history), None)

    def steps(self) -> Steps:
        """Step through the training run."""
        return self.trace().steps()

    def view(self) -> Table:
        return summary("WordPiece", self.vocabulary, self.merges)

    def __repr__(self) -> str:
        return f"<WordPiece: {len(self.vocabulary):,} pieces>"

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.vocabulary)


def _spell(word: str) -> tuple[str, ...]:
    # Training marks the first piece with a space, not the others with ##. Merging is then plain
    # concatenation, and a word that really holds ## confuses nothing.
    return (" " + one_word(word)[0], *word[1:])


def _written(symbols: Iterable[str]) -> tuple[str, ...]:
    return tuple(symbol[1:] if symbol[0] == " " else "##" + symbol for symbol in symbols)


def _written_pair(pair: Pair) -> Pair:
    left, right = _written(pair)
    return left, right


def _fast_merges(words: Spelt) -> Iterator[Pair]:
    """A merge raises the score of every pair that shares a symbol with it, so no heap will do.

    All the live pairs are scored at once in floating point, and near-ties settled exactly.
    """
    index, alone = PairIndex(words), count_symbols(words)
    rows: dict[Pair, int] = {}
    pairs: list[Pair] = []
    ids = {symbol: i for i, symbol in enumerate(alone)}
    room = 3 * len(index.symbols)  # each join makes at most two pairs and one symbol
    pair_count, symbol_count = np.zeros(room), np.zeros(room)
    left, right = np.zeros((2, room), dtype=np.intp)
    symbol_count[: len(alone)] = list(alone.values())
    touched: Iterable[Pair] = list(index.counts)
    while True:
        for pair in touched:
            if pair not in rows:
                left[len(pairs)], right[len(pairs)] = ids[pair[0]], ids[pair[1]]
                rows[pair] = len(pairs)
                pairs.append(pair)
            pair_count[rows[pair]] = index.counts[pair]
        n = len(pairs)
        scores = pair_count[:n] / np.maximum(symbol_count[left[:n]] * symbol_count[right[:n]], 1)
        if not scores.any():
            return
        near = [pairs[row] for row in np.flatnonzero(scores >= scores.max() * (1 - 1e-12))]
        exact = {p: Fraction(index.counts[p], alone[p[0]] * alone[p[1]]) for p in near}
        a, b = min(best_pairs(exact), key=index.first_place)
        yield a, b
        alone[a + b], made = index.merge((a, b))
        alone[a] -= alone[a + b]
        alone[b] -= alone[a + b]
        ids[a + b] = len(ids)
        for symbol in a, b, a + b:
            symbol_count[ids[symbol]] = alone[symbol]
        lost = [(x, a) if y == a + b else (b, y) for x, y in made] + [(a, b), (b, a)]
        touched = [*made, *(pair for pair in lost if pair in rows)]
