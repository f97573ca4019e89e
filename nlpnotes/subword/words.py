"""What every subword trainer starts from: a table of words and their counts."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from nlpnotes.core.checks import check_whole

SPACE = re.compile("[ \r\n]")  # what separates symbols in a merge file
CACHED_WORDS = 200_000

T = TypeVar("T")
Words: TypeAlias = Mapping[str, int] | Iterable[str] | Iterable[Iterable[str]]


def count_words(words: Words) -> dict[str, int]:
    """Word counts in first-seen order, from counts, a list of tokens or a list of sentences.

    >>> count_words([["to", "be"], ["not", "to"]])
    {'to': 2, 'be': 1, 'not': 1}
    """
    if isinstance(words, set | frozenset):  # its order, and so the ties, would vary between runs
        words = sorted(words, key=str)
    if not isinstance(words, Mapping):
        items = words if isinstance(words, list) else list(tokens(words))
        try:
            flat = items and isinstance(items[0], str)
            words = Counter(items if flat else chain.from_iterable(map(tokens, items)))
        except TypeError:
            raise ValueError("words must be strings: give counts, tokens or sentences") from None
    if not words:
        raise ValueError("there are no words to learn from: give counts such as {'old': 7}")
    counts: dict[Any, Any] = dict(words)
    for word, count in counts.items():
        check_word(word)
        if type(count) is not int or count < 1:
            counts[word] = check_whole(f"the count of {word!r}", count, least=1)
    return counts


class Cache(dict[str, tuple[str, ...]]):
    """Each word's pieces, worked out on first sight: most tokens of a text are repeats."""

    def __init__(self, split: Callable[[str], Iterable[str]]) -> None:
        self.split = split

    def __missing__(self, word: str) -> tuple[str, ...]:
        if len(self) >= CACHED_WORDS:
            self.clear()
        pieces = self[word] = tuple(self.split(word))
        return pieces

    def encode_all(self, words: Iterable[str]) -> list[str]:
        """The pieces of all the words, end to end."""
        try:
            return list(chain.from_iterable(map(self.__getitem__, tokens(words))))
        except TypeError:
            raise ValueError("expected one list of tokens: encode each sentence in turn") from None


def tokens(items: Iterable[T]) -> Iterable[T]:
    """Refuse a bare string, which would be read one character at a time."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ValueError(f"expected a list, not {items!r:.40}: split the text first")
    return items


def check_word(word: object) -> str:
    """Refuse anything but a string with something in it."""
    if not isinstance(word, str) or not word:
        raise ValueError(f"a word must be a non-empty string, not {word!r:.40}")
    return word


def one_word(word: str) -> str:
    """Refuse a sentence where a word is meant."""
    if SPACE.search(check_word(word)):
        raise ValueError(f"{word!r:.40} is not one word: split it, or use byte-level BPE")
    return word
