"""From sentences to padded arrays of symbol numbers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nlpnotes.lm.conventions import END, START, UNKNOWN, Conventions

Array: TypeAlias = NDArray[Any]
Sentences: TypeAlias = Iterable[Sequence[str]]

# Every word that has no number of its own is OTHER_ID, which is <unk> in an open vocabulary.
START_ID, END_ID, OTHER_ID = 0, 1, 2
_NOT_STRINGS = "every token must be a string: for tagged text, pass the words alone"


def as_tokens(words: Iterable[str]) -> list[str]:
    """The tokens as a list. A string, a set and a table of counts would all be misread."""
    if isinstance(words, str | bytes | Set | Mapping) or not isinstance(words, Iterable):
        raise ValueError(
            f"expected a list of tokens, not {words!r:.40}: "
            "use text.split() for words or list(text) for characters"
        )
    tokens = list(words)
    if not all(isinstance(token, str) for token in tokens):
        raise ValueError(_NOT_STRINGS)
    return tokens


def as_words(words: Iterable[str]) -> list[str]:
    """A vocabulary as a list. It may be a table's keys, or a set, which is sorted."""
    listed = as_tokens(list(words) if isinstance(words, Set | Mapping) else words)
    return sorted(listed) if isinstance(words, set | frozenset) else listed


def as_sentences(sentences: Sentences) -> list[Sequence[str]]:
    """The sentences as a list of token lists, of which there must be at least one."""
    if isinstance(sentences, Mapping):
        raise ValueError("expected a list of sentences: for a table of counts, use `from_counts`")
    if isinstance(sentences, str) or not isinstance(sentences, Iterable):
        raise ValueError("expected a list of sentences, each a list of tokens: [text.split()]")
    listed = list(sentences)
    if not listed:
        raise ValueError("there are no sentences: give at least one list of tokens")
    return listed if set(map(type, listed)) <= {list, tuple} else [as_tokens(s) for s in listed]


def bare(sentence: Sequence[str], end_symbol: str) -> Sequence[str]:
    """The sentence without the start and end symbols that it may already carry.

    >>> bare(["<s>", "<s>", "yes", "</s>"], "</s>")
    ['yes']
    """
    first, last = 0, len(sentence)
    while first < last and sentence[first] == START:
        first += 1
    while first < last and sentence[last - 1] in (END, end_symbol):
        last -= 1
    words = sentence[first:last]
    for symbol in (START, END, end_symbol):
        if symbol in words:
            raise ValueError(
                f"{symbol} stands inside the sentence {' '.join(map(str, sentence))!r:.80}: it "
                "marks a boundary, so split the sentence there, or rename the token"
            )
    return words


def reserved(conventions: Conventions) -> dict[str, int]:
    """The numbers of the symbols that are not words."""
    index = {START: START_ID, END: END_ID, conventions.end_symbol: END_ID}
    return index if conventions.unknown == "closed" else index | {UNKNOWN: OTHER_ID}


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


def number_words(
    sentences: list[Sequence[str]], index: dict[str, int], end_symbol: str, grow: bool = False
) -> tuple[Array, Array]:
    """The number of every word and the length of every bare sentence."""
    lengths = np.fromiter(map(len, sentences), np.intp, len(sentences))
    words = chain.from_iterable(sentences)
    numbers = map(index.__getitem__, words) if grow else map(index.get, words, repeat(OTHER_ID))
    try:
        ids = np.fromiter(numbers, np.int32, lengths.sum())
    except TypeError:
        raise ValueError(_NOT_STRINGS) from None
    if (ids <= END_ID).any():
        return number_words([bare(s, end_symbol) for s in sentences], index, end_symbol, grow)
    return ids, lengths


@dataclass(frozen=True, eq=False)
class Symbols:
    """The number of each symbol, and how many members of the vocabulary it stands for."""

    index: dict[str, int]
    names: list[str]
    members: Array

    @classmethod
    def of(cls, words: Iterable[str], conventions: Conventions, order: int) -> "Symbols":
        """Number the words in the order given; the conventions decide what else V holds."""
        index = reserved(conventions)
        new = [str(word) for word in dict.fromkeys(words) if word not in index]
        index.update(zip(new, count(OTHER_ID + 1)))
        starts, ends = conventions.padding(order)
        is_open = conventions.unknown != "closed"
        special = [conventions.start_in_vocabulary and starts > 0, ends > 0, is_open]
        members = np.array(special + [True] * len(new), np.int64)
        return cls(index, [START, conventions.end_symbol, UNKNOWN, *new], members)

    def resized(self, size: int | None) -> "Symbols":
        """The same symbols in a vocabulary of a given size, if one is given."""
        if size is None:
            return self
        if not self.size <= size < 2**53:
            raise ValueError(
                f"the size of the vocabulary cannot be {size}: the data hold {self.size} symbols "
                "that can be predicted, so give at least that (and less than 2**53)"
            )
        members = self.members.copy()
        members[OTHER_ID] += size - self.size
        return Symbols(self.index, self.names, members)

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
        """The numbers of a few tokens, start and end symbols included."""
        return np.array([self.index.get(token, OTHER_ID) for token in tokens], np.int32)


def learn_symbols(
    sentences: list[Sequence[str]],
    conventions: Conventions,
    order: int,
    vocabulary: Iterable[str] | None,
) -> tuple[Symbols, Array, Array]:
    """The symbols of a training text, its words as numbers, and its sentences' lengths."""
    met = defaultdict(count(OTHER_ID + 1).__next__, reserved(conventions))
    ids, lengths = number_words(sentences, met, conventions.end_symbol, grow=True)
    if not len(ids):
        raise ValueError("the sentences hold no words: give at least one token to train on")
    words = as_tokens(word for word, number in met.items() if number > OTHER_ID)
    if vocabulary is not None:
        kept = as_words(vocabulary)
    elif conventions.unknown == "rare":
        frequency = np.bincount(ids)[OTHER_ID + 1 :].tolist()
        kept = [w for w, c in zip(words, frequency, strict=True) if c >= conventions.min_count]
    else:
        kept = words
    symbols = Symbols.of(kept, conventions, order).resized(conventions.vocabulary_size)
    if kept is words:
        return symbols, ids, lengths
    if conventions.unknown == "closed" and (lost := [w for w in words if w not in symbols.index]):
        raise ValueError(
            f"{lost[0]!r} is in the text but not in the vocabulary: add it, or let "
            f"{UNKNOWN} stand for it with Conventions(unknown='reserved')"
        )
    renumbered = np.concatenate([np.arange(OTHER_ID + 1), symbols.numbers(words)])
    return symbols, renumbered[ids], lengths
