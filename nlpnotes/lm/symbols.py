"""From sentences to padded arrays of symbol numbers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import compress, count, repeat
from operator import iadd
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nlpnotes.core import END, START, InputError, role
from nlpnotes.core.checks import as_list, as_sentences, as_tokens, as_words, check_whole
from nlpnotes.core.symbols import BARE
from nlpnotes.lm.boundaries import Marks, bare, find_marks, respell, spelt_like
from nlpnotes.lm.conventions import UNKNOWN, Conventions

Array: TypeAlias = NDArray[Any]

# Every word that has no number of its own is OTHER_ID, which is <unk> in an open vocabulary.
START_ID, END_ID, OTHER_ID = 0, 1, 2


class Text(NamedTuple):
    """A copy of some sentences in one piece, which is far quicker to make than a list for each."""

    tokens: list[str]
    lengths: Array

    @classmethod
    def of(cls, sentences: list[list[str]]) -> "Text":
        """The sentences end to end."""
        tokens: list[str] = reduce(iadd, sentences, [])
        return cls(tokens, np.fromiter(map(len, sentences), np.intp, len(sentences)))


def uncopied(sentences: Iterable[Sequence[str]], field: str = "sentences") -> list[list[str]]:
    """Sentences that will not be kept. Their tokens are checked as they are numbered."""
    listed = as_list(sentences, field)
    return listed if set(map(type, listed)) == {list} else as_sentences(listed, field)


def pad(words: Array, lengths: Array, starts: int = 0, ends: int = 0) -> tuple[Array, Array]:
    """All the padded sentences end to end, and each token's position in its own sentence."""
    padded = lengths + starts + ends
    first = (np.cumsum(padded) - padded).astype(np.int32)
    position = np.arange(padded.sum(), dtype=np.int32)
    position -= np.repeat(first, padded)
    tokens, is_word = np.full(len(position), START_ID, np.int32), position >= starts
    last = (first + padded)[:, None] - np.arange(1, ends + 1)
    tokens[last], is_word[last] = END_ID, False
    tokens[is_word] = words
    return tokens, position


@dataclass(frozen=True, eq=False)
class Symbols:
    """The number of each symbol, and how many members of the vocabulary it stands for."""

    index: dict[str, int]
    names: list[str]
    members: Array
    conventions: Conventions

    @classmethod
    def of(cls, words: Iterable[str], conventions: Conventions, order: int) -> "Symbols":
        """Number the words in the order given; the conventions decide what else V holds."""
        start, end = str(conventions.start_symbol), str(conventions.end_symbol)
        is_open = conventions.unknown != "closed"
        index = {START: START_ID, END: END_ID, start: START_ID, end: END_ID}
        index |= {UNKNOWN: OTHER_ID} if is_open else {}
        new = [str(word) for word in dict.fromkeys(words) if word not in index]
        index.update(zip(new, count(OTHER_ID + 1)))
        starts, ends = conventions.padding(order)
        special = [conventions.start_in_vocabulary and starts > 0, ends > 0, is_open]
        members = np.array(special + [True] * len(new), np.int64)
        return cls(index, [start, end, UNKNOWN, *new], members, conventions)

    def resized(self) -> "Symbols":
        """The same symbols, with unnamed ones that make up any given size of V."""
        size, members = self.conventions.vocabulary_size or self.size, self.members.copy()
        members[OTHER_ID] += check_whole("vocabulary_size", size, self.size, 2**53) - self.size
        return replace(self, members=members)

    @cached_property
    def size(self) -> int:
        """|V|."""
        return int(self.members.sum())

    @cached_property
    def listed(self) -> Array:
        """The named members of V: words in the order first met, then the other symbols."""
        special = [OTHER_ID] * (self.index.get(UNKNOWN) == OTHER_ID) + [END_ID, START_ID]
        ids = np.array([*range(OTHER_ID + 1, len(self.names)), *special], np.intp)
        return ids[self.members[ids] > 0]

    def numbers(self, tokens: Sequence[str]) -> Array:
        """The number of each token, start and end symbols included."""
        return np.fromiter(map(self.index.get, tokens, repeat(OTHER_ID)), np.int32, len(tokens))

    def _marks(self, sentences: list[list[str]], strangers: Collection[str]) -> Marks:
        marks = find_marks(sentences, strangers, self.conventions) if strangers else {}
        for token in marks:
            if token in BARE and token not in self.index and self.members[OTHER_ID]:
                raise InputError(
                    "{token} may be a new word or a boundary; write {symbol} for a boundary, or "
                    "else build the model with {option}={symbol!r}",
                    token=token,
                    symbol=BARE[token],
                    option="start_symbol" if BARE[token] == START else "end_symbol",
                )
        return marks

    def read(self, tokens: list[str]) -> list[str]:
        """An n-gram or a history, with its boundaries spelt as the model spells them."""
        strangers = [token for token in tokens if self.index.get(token, OTHER_ID) <= OTHER_ID]
        names = {START: self.names[START_ID], END: self.names[END_ID]}
        return [names.get(t, t) for t in respell(tokens, self._marks([tokens], strangers))]

    def encode(self, sentences: list[list[str]]) -> tuple[Text, Array]:
        """The sentences without their boundaries, and the number of each word."""
        words, _ = text = Text.of(sentences)
        ids = _numbered(words, map(self.index.get, words, repeat(OTHER_ID)))
        strangers = as_tokens([words[i] for i in np.flatnonzero(ids <= OTHER_ID).tolist()])
        if marks := self._marks(sentences, dict.fromkeys(strangers)):
            text = Text.of([bare(sentence, marks) for sentence in sentences])
            ids = self.numbers(text.tokens)
        return text, ids

    def unknown(self, words: list[str], tokens: Array, scored: Array) -> tuple[Array, list[str]]:
        """Where the scored words outside the named vocabulary stand, and how they are spelt."""
        outside = self.members == 0  # a table's history need not be in V
        outside[: OTHER_ID + 1] = False, False, True
        suspects = np.flatnonzero(outside.take(tokens) & scored)
        among_words = np.flatnonzero(tokens > END_ID).searchsorted(suspects).tolist()
        # In an open vocabulary the token <unk> itself is a word like any other.
        new = [self.index.get(words[i]) != OTHER_ID for i in among_words]
        return suspects[np.array(new, bool)], [words[i] for i in compress(among_words, new)]


def _numbered(tokens: list[str], numbers: Iterable[int]) -> Array:
    try:
        return np.fromiter(numbers, np.intp, len(tokens))
    except TypeError:  # a token that is a list, say
        as_tokens(tokens, "sentences")
        raise


def _number_as_met(tokens: list[str]) -> tuple[dict[str, int], Array]:
    met: dict[str, int] = defaultdict(count().__next__)
    ids = _numbered(tokens, map(met.__getitem__, tokens))
    as_words(met, "sentences")
    return met, ids


def learn_symbols(
    sentences: list[list[str]], rules: Conventions, order: int, vocabulary: Iterable[str] | None
) -> tuple[Text, Symbols, Array, Array]:
    """A copy of a training text, its symbols, its words as numbers, and its sentences' lengths."""
    text = given = Text.of(sentences)
    met, ids = _number_as_met(text.tokens)
    if marks := find_marks(sentences, met, rules):
        text = Text.of([bare(sentence, marks) for sentence in sentences])
        met, ids = _number_as_met(text.tokens)
    if not met:
        raise InputError("there are no words; give at least one", "sentences")
    kept = words = list(met)
    if vocabulary is not None:
        kept = [word for word in as_words(vocabulary, "vocabulary") if not role(word)]
    elif rules.unknown == "rare":
        kept = [words[i] for i in np.flatnonzero(np.bincount(ids) >= rules.min_count).tolist()]
    symbols = Symbols.of(kept, spelt_like(marks, rules), order).resized()
    numbers = symbols.numbers(words)
    if rules.unknown == "closed" and OTHER_ID in numbers:
        raise InputError(
            "{word!r} is in the text but not in the vocabulary; add it, or let <unk> stand for it "
            "with Conventions(unknown='reserved')",
            "vocabulary",
            word=words[numbers.argmin()],
        )
    return given, symbols, numbers.take(ids), text.lengths
