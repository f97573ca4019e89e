"""Byte-pair encoding: learn merges from word counts, and split words by replaying them."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, Self

from nlpnotes.core import InputError, progress, say
from nlpnotes.core.checks import as_string, as_words, check_whole
from nlpnotes.show import Diagram, Shown, Steps, Table
from nlpnotes.subword.conventions import Conventions, as_merges
from nlpnotes.subword.merge_files import read_merges, write_merges
from nlpnotes.subword.merging import apply_merges, collector_paused, fast_merges
from nlpnotes.subword.views import MergeTrace, merge_tree, record, summary
from nlpnotes.subword.words import Cache, Pair, Symbols, Words, check_word, count_words

MAX_WORDS_SHOWN = 60  # with more words or merges, a model displays only its merges


@dataclass(frozen=True, repr=False)
class BPE(Shown):
    """Byte-pair encoding: an ordered list of merges, and the conventions under which they apply.

    Make one with `train`, `from_merges` or `load`. A trained model also keeps the `words` it
    learned from and the `counts` of its merges; neither takes part in equality.

    >>> bpe = BPE.train({"old": 7, "older": 3, "finest": 9, "lowest": 4}, merges=9, end="_")
    >>> bpe.merges[:3]
    [('e', 's'), ('es', 't'), ('est', '_')]
    >>> bpe.encode("oldest")
    ['old', 'est_']
    >>> bpe.decode(['old', 'est_', 'old_'])
    'oldest old'
    """

    merges: list[Pair]
    conventions: Conventions
    alphabet: tuple[str, ...]
    words: Mapping[str, int] = field(default_factory=dict, compare=False)
    counts: tuple[int, ...] = field(default=(), compare=False)

    @classmethod
    def train(cls, words: Words, merges: int = 1000, **conventions: Any) -> Self:
        """Merge the commonest pair of neighbours, `merges` times or until no pair is left.

        `words` is a table of counts, a list of tokens or a list of sentences. The keywords are
        those of `Conventions`: `end`, `joined`, `ties`, `byte_level` and `min_count`.
        `**SUBWORD_NMT` and `**GPT2` set them as those tools do.
        """
        rules, counts = Conventions(**conventions), count_words(words)
        merges = check_whole("merges", merges, 0)
        with collector_paused():
            spelt = {tuple(rules.spell(word)): count for word, count in counts.items()}
            found = islice(fast_merges(spelt, rules), min(merges, sum(map(len, spelt))))
            learned = dict(progress(found, say("BPE merges"), merges))
        alphabet = rules.alphabet(chain.from_iterable(spelt))
        return cls(list(learned), rules, alphabet, counts, tuple(learned.values()))

    @classmethod
    def from_merges(
        cls, merges: Iterable[Pair], alphabet: Iterable[str] = (), **conventions: Any
    ) -> Self:
        """A model with the given merges; the keywords are those of `train`.

        The alphabet is `alphabet` and every symbol that a merge uses and none makes. Under
        `byte_level`, merges are printed bytes (Ġ c) if they can be, and otherwise plain text.

        >>> BPE.from_merges([("l", "o"), ("lo", "w")], end=None).encode("slow")
        ['s', 'low']
        """
        rules = Conventions(**conventions)
        pairs = list(dict.fromkeys(as_merges(merges, rules)))
        made = {left + right for left, right in pairs}
        used = [symbol for pair in pairs for symbol in pair if symbol not in made]
        for _, right in pairs:
            is_start = rules.end and right not in made and right.endswith(rules.end)
            if is_start and rules.joined == (right == rules.end):
                other = not rules.joined
                raise InputError("no word would hold {x!r}; give joined={y}", x=right, y=other)
        letters = alphabet if isinstance(alphabet, str) else as_words(alphabet, "alphabet")
        return cls(pairs, rules, rules.alphabet([*letters, *used]))

    @classmethod
    def load(cls, path: str | os.PathLike[str], **conventions: Any) -> Self:
        """Read a merge file from `save`, subword-nmt, fastBPE or GPT-2. Keywords overrule it."""
        merges, settings = read_merges(path)
        return cls.from_merges(merges, **{**settings, **conventions})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a merge file that subword-nmt reads, and that `load` turns into an equal model."""
        write_merges(path, self.merges, self.conventions, self.alphabet)

    @property
    def vocabulary(self) -> list[str]:
        """The alphabet, then one symbol for each merge."""
        return list(self._known)

    def encode(self, word: str, unknown: str | None = None) -> list[str]:
        """Spell the word out and apply the merges in the order learned.

        A character outside the alphabet stays as it is, or becomes `unknown` if that is given.
        """
        pieces = self._cache[as_string(word, "word")]
        if unknown is None:
            return list(pieces)
        return [piece if piece in self._known else unknown for piece in pieces]

    def encode_all(self, words: Iterable[str]) -> list[str]:
        """The pieces of a list of tokens, end to end. Each distinct word is split once."""
        return self._cache.encode_all(words)

    def decode(self, pieces: Iterable[str]) -> str:
        """Undo `encode`. Where end markers show several words, spaces go between them."""
        return self.conventions.read(pieces)

    def tree(self, word: str) -> Diagram:
        """A picture of how the merges build the word's pieces from its characters."""
        return merge_tree(word, self.conventions.spell(check_word(word)), self.merges)

    def trace(self) -> MergeTrace:
        """The training run with every pair count and tie, for a hand-sized word list."""
        if not self.words:
            raise InputError("this model was not trained here; use replay(words, model.merges)")
        return replace(replay(self.words, self.merges, **asdict(self.conventions)), given=False)

    def steps(self) -> Steps:
        """Step through the training run, with the pair counts and ties at each merge."""
        return self.trace().steps()

    def view(self) -> Table:
        if self.words and len(self.words) <= MAX_WORDS_SHOWN >= len(self.merges):
            with suppress(InputError):  # a few words can still be too long to trace
                return self.trace().view()
        return summary("BPE", self.vocabulary, self.merges, str(self.conventions))

    def __repr__(self) -> str:
        return f"<BPE: {len(self.merges):,} merges. {self.conventions}>"

    def _split(self, word: str) -> Symbols:
        return apply_merges(self.conventions.spell(word), self._ranks)

    @cached_property
    def _cache(self) -> Cache:
        return Cache(self._split)

    @cached_property
    def _ranks(self) -> dict[Pair, int]:
        return {pair: rank for rank, pair in enumerate(self.merges)}

    @cached_property
    def _known(self) -> dict[str, None]:
        return dict.fromkeys([*self.alphabet, *map("".join, self.merges)])


def replay(words: Words, merges: Iterable[Pair], **conventions: Any) -> MergeTrace:
    """Follow given merges, right or wrong, and record the pair counts. Keywords: `Conventions`.

    >>> step = replay({"old": 7, "low": 4}, [("l", "o")], end="_")[0]
    >>> step.score, step.tied
    (4, [('o', 'l'), ('l', 'd'), ('d', '_')])
    """
    rules, counts = Conventions(**conventions), count_words(words)
    run = record(counts, rules.spell, as_merges(merges, rules))
    return MergeTrace(counts, *run, rules, given=True)
