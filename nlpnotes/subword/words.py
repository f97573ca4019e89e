"""The words that every subword model learns from and splits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any, TypeAlias

from nlpnotes.core import InputError, checks

SPACE = re.compile("[ \r\n]")  # what separates symbols in a merge file
CACHED_WORDS = 200_000

Pair: TypeAlias = tuple[str, str]
Symbols: TypeAlias = tuple[str, ...]
Spelt: TypeAlias = dict[Symbols, int]  # each word's current symbols, and the word's count
Words: TypeAlias = Mapping[str, int] | Iterable[str] | Iterable[Iterable[str]]


def count_words(words: Any) -> dict[str, int]:
    """Word counts in first-seen order, from counts, a list of tokens or a list of sentences."""
    if isinstance(words, Mapping) or (hasattr(words, "iat") and words.values.dtype.kind in "iuf"):
        table = checks.as_mapping(words, "words").items()
        counts = {w: checks.check_whole("words", checks.as_count(n, "words")) for w, n in table}
    else:
        items = checks.as_words(words) if isinstance(words, Set) else checks.as_list(words, "words")
        is_flat = items and isinstance(items[0], str)
        counts = Counter(chain(*checks.as_sentences([items] if is_flat else items, "words")))
    if not counts:
        raise InputError("there are no words to learn from; give counts, tokens or sentences")
    return {check_word(word, "words"): count for word, count in counts.items()}


def check_word(word: object, field: str = "word", spaces: bool = True) -> str:
    """Refuse anything but a string with something in it, and if need be a sentence."""
    if not isinstance(word, str) or not word:
        raise InputError("expected a non-empty string, not {x!r:.40}", field, x=word)
    if not spaces and SPACE.search(word):
        raise InputError("{x!r:.40} is not one word; split it at its white space", field, x=word)
    return word


class Cache(dict[str, Sequence[str]]):
    """Each word's pieces, worked out on first sight: most tokens of a text are repeats."""

    def __init__(self, split: Callable[[str], Sequence[str]]) -> None:
        self.split = split

    def __missing__(self, word: str) -> Sequence[str]:
        pieces = self.split(word)
        return self.setdefault(word, pieces) if len(self) < CACHED_WORDS else pieces

    def encode_all(self, words: Iterable[str]) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, checks.as_words(words))))
