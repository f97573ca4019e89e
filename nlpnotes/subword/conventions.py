"""The choices that change BPE's answer, and how a word is spelt in symbols under them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from nlpnotes.core.checks import check_whole
from nlpnotes.subword.words import check_word, one_word, tokens

TIES = {
    "first": "the pair met first",
    "smallest": "the alphabetically first pair",
    "greatest": "the alphabetically last pair",
}
SUBWORD_NMT: Mapping[str, Any] = MappingProxyType(
    {"end": "</w>", "joined": True, "ties": "greatest", "min_count": 2}
)
GPT2: Mapping[str, Any] = MappingProxyType({"end": None, "joined": False, "byte_level": True})

# Follows an end marker that is part of the text (snake_case), so that it is not taken for an end.
ESCAPE = "␛"

# GPT-2's way to print bytes: visible Latin-1 stands for itself, the rest move up to U+0100.
_HIDDEN = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
_BYTES = [chr(256 + _HIDDEN.index(b) if b in _HIDDEN else b) for b in range(256)]
_VALUES = {symbol: b for b, symbol in enumerate(_BYTES)}


@dataclass(frozen=True)
class Conventions:
    """How BPE marks the end of a word, breaks ties and decides to stop.

    `end` is the marker ("" for none), a symbol of its own unless `joined` to the last letter.
    `ties` is "first" (leftmost in the current segmentation, words in input order), "smallest" or
    "greatest" (pairs compared by code point, left symbol first). `byte_level` starts from UTF-8
    bytes. Training stops early when no pair occurs `min_count` times.

    >>> Conventions(end="_").spell("old"), Conventions(joined=True).spell("old")
    (['o', 'l', 'd', '_'], ['o', 'l', 'd</w>'])
    """

    end: str = "</w>"
    joined: bool = False
    ties: str = "first"
    byte_level: bool = False
    min_count: int = 1

    def __post_init__(self) -> None:
        if self.end is None:
            object.__setattr__(self, "end", "")
        if not isinstance(self.end, str) or re.search(rf"[\s{ESCAPE}]", self.end):
            raise ValueError(f"end must be a marker such as '_', or None, not {self.end!r}")
        if self.joined and not self.end:
            raise ValueError("joined=True needs an end marker to join: give end='</w>'")
        if not isinstance(self.ties, str) or self.ties not in TIES:
            raise ValueError(f"ties must be one of {', '.join(TIES)}, not {self.ties!r}")
        check_whole("min_count", self.min_count, least=1)

    def __str__(self) -> str:
        stop = f"; a pair must occur {self.min_count} times" * (self.min_count > 1)
        return f"{self.spelling}{stop}; a tie goes to {TIES[self.ties]}."

    @property
    def spelling(self) -> str:
        """How words are spelt, in words."""
        place = "joined to the last letter" if self.joined else "as a separate symbol"
        marker = f"End marker {self.end} {place}" if self.end else "No end marker"
        return marker + "; symbols are UTF-8 bytes" * self.byte_level

    def spell(self, word: str) -> list[str]:
        """The symbols of a word before any merge."""
        if self.byte_level and isinstance(word, str):
            word = "".join([_BYTES[b] for b in word.encode("utf-8", "surrogatepass")])
        else:
            one_word(word)
        symbols = list(word)
        if not self.end or not word:
            return symbols
        if self.end in word or ESCAPE in word:
            for i in range(len(word)):
                symbols[i] += ESCAPE * word.endswith((self.end, ESCAPE), 0, i + 1)
        if self.joined:
            symbols[-1] += self.end
        else:
            symbols.append(self.end)
        return symbols

    def read(self, pieces: Iterable[str]) -> str:
        """The text that the pieces spell, with a space between words."""
        words: list[list[str]] = [[]]
        for piece in tokens(pieces):
            words[-1].append(check_word(piece).removesuffix(self.end))
            if self.end and piece.endswith(self.end):
                words.append([])
        return " ".join(self._restore("".join(word)) for word in words if word)

    def _restore(self, word: str) -> str:
        if self.end:
            word = re.sub(f"{ESCAPE}({ESCAPE}?)", r"\1", word)
        if not self.byte_level:
            return word
        try:
            return bytes(_VALUES[symbol] for symbol in word).decode("utf-8", "surrogatepass")
        except (KeyError, UnicodeDecodeError):
            raise ValueError(
                f"{word!r:.40} is not the bytes of whole characters: decode all the pieces at once"
            ) from None

    def alphabet(self, symbols: Iterable[str]) -> tuple[str, ...]:
        """The starting vocabulary: enough to spell any word made of the same characters."""
        letters = list(_BYTES if self.byte_level else symbols)
        if self.byte_level and self.end:
            letters.append(self.end[-1] + ESCAPE)
        if self.joined:
            bare = [letter.removesuffix(self.end) for letter in dict.fromkeys(letters)]
            letters = bare + [letter + self.end for letter in bare]
        elif self.end:
            letters = [*(letter for letter in letters if letter != self.end), self.end]
        return tuple(dict.fromkeys(letters))
