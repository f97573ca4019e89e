"""Byte-pair encoding: learn merges from word counts, and split words by replaying them."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, Self

from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.show import Diagram, Shown, Steps, Table
from nlpnotes.subword.conventions import Conventions
from nlpnotes.subword.fast import apply_merges, collector_paused, fast_merges
from nlpnotes.subword.merge_files import read_merges, write_merges
from nlpnotes.subword.textbook import Pair
from nlpnotes.subword.trace import MergeTrace, check_merges, replay
from nlpnotes.subword.views import merge_tree, summary
from nlpnotes.subword.words import Cache, Words, check_word, count_words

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
    def train(
        cls,
        words: Words,
        merges: int = 1000,
        *,
        end: str | None = "</w>",
        joined: bool = False,
        ties: str = "first",
        byte_level: bool = False,
        min_count: int = 1,
    ) -> Self:
        """Merge the commonest pair of neighbours, `merges` times or until no pair is left.

        `words` is a table of counts, a list of tokens or a list of sentences. `Conventions`
        explains the options; `**SUBWORD_NMT` and `**GPT2` set them as those tools do.
        """
        conventions = Conventions(end or "", joined, ties, byte_level, min_count)
        merges, counts = check_whole("merges", merges, 0), count_words(words)
        with collector_paused():
            spelt = {tuple(conventions.spell(word)): count for word, count in counts.items()}
            found = islice(fast_merges(spelt, ties, min_count), min(merges, sum(map(len, spelt))))
            learned = dict(progress(found, "BPE merges", merges))
        alphabet = conventions.alphabet(chain.from_iterable(spelt))
        return cls(list(learned), conventions, alphabet, counts, tuple(learned.values()))

    @classmethod
    def from_merges(
        cls, merges: Iterable[Pair], alphabet: Iterable[str] = (), **conventions: Any
    ) -> Self:
        """A model with the given merges; the keywords are those of `train`.

        The alphabet is `alphabet` and every symbol that a merge uses and none makes.

        >>> BPE.from_merges([("l", "o"), ("lo", "w")], end=None).encode("slow")
        ['s', 'low']
        """
        pairs, rules = list(dict.fromkeys(check_merges(merges))), Conventions(**conventions)
        made = {left + right for left, right in pairs}
        used = [symbol for pair in pairs for symbol in pair if symbol not in made]
        for _, right in pairs:
            is_start = rules.end and right not in made and right.endswith(rules.end)
            if is_start and rules.joined == (right == rules.end):
                raise ValueError(
                    f"no word would ever hold the symbol {right!r}: give joined={not rules.joined}"
                )
        return cls(pairs, rules, rules.alphabet([*alphabet, *used]))

    @classmethod
    def load(cls, path: str | os.PathLike[str], **conventions: Any) -> Self:
        """Read a merge file written by `save` or by subword-nmt. For GPT-2's, add `**GPT2`."""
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
        pieces = self._cache[word if isinstance(word, str) else check_word(word)]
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
            raise ValueError("this model was not trained here: use replay(words, model.merges)")
        return replace(replay(self.words, self.merges, **asdict(self.conventions)), given=False)

    def steps(self) -> Steps:
        """Step through the training run, with the pair counts and ties at each merge."""
        return self.trace().steps()

    def view(self) -> Table:
        if self.words and len(self.words) <= MAX_WORDS_SHOWN >= len(self.merges):
            with suppress(ValueError):  # a few words can still be too long to trace
                return self.trace().view()
        return summary("BPE", self.vocabulary, self.merges, str(self.conventions))

    def __repr__(self) -> str:
        return f"<BPE: {len(self.merges):,} merges. {self.conventions}>"

    def _split(self, word: str) -> list[str]:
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
