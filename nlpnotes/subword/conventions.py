"""The choices that change BPE's answer, and how a word is spelt in symbols under them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from nlpnotes.core import InputError, join, say
from nlpnotes.core.checks import as_list, as_string, as_tokens, check_choice, check_whole
from nlpnotes.subword.words import Pair, check_word

TIES = {
    "first": say("the pair met first"),
    "smallest": say("the alphabetically first pair"),
    "greatest": say("the alphabetically last pair"),
}
SUBWORD_NMT: Mapping[str, Any] = MappingProxyType(
    {"end": "</w>", "joined": True, "ties": "greatest", "min_count": 2}
)
GPT2: Mapping[str, Any] = MappingProxyType({"end": None, "joined": False, "byte_level": True})

# Follows an end marker that is part of the text (snake_case), so that it is not taken for an end.
ESCAPE = "␛"
# GPT-2 prints bytes: visible Latin-1 stands for itself, and the others move up to U+0100.
_HIDDEN = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
BYTES = "".join(chr(256 + _HIDDEN.index(b) if b in _HIDDEN else b) for b in range(256))
VALUES = {ord(symbol): b for b, symbol in enumerate(BYTES)}
# A character that prints no byte, or two bytes that are never neighbours in UTF-8.
_NOT_BYTES = re.compile(f"[^{re.escape(BYTES)}]|[À-ÿ][!-~À-ÿ]|[!-~][¡-¿]")
_WORD = re.compile(r"(?a)'(?:[stmd]|re|ve|ll)| ?(?:[A-Za-z]+|\d+|[^\sA-Za-z\d]+)|\s+(?!\S)|\s+")


@dataclass(frozen=True)
class Conventions:
    """How BPE marks the end of a word, breaks ties and decides to stop.

    `end` is the marker ("" for none), a symbol of its own unless `joined` to the last letter.
    `ties` is "first" (leftmost in the current segmentation, words in input order), "smallest" or
    "greatest" (pairs compared by code point, left symbol first). `byte_level` starts from UTF-8
    bytes, and compares those. Training stops early when no pair occurs `min_count` times.

    >>> Conventions(end="_").spell("old"), Conventions(joined=True).spell("old")
    (['o', 'l', 'd', '_'], ['o', 'l', 'd</w>'])
    """

    end: str = "</w>"
    joined: bool = False
    ties: str = "first"
    byte_level: bool = False
    min_count: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "end", self.end or "")
        if not isinstance(self.end, str) or re.search(rf"[\s{ESCAPE}]", self.end):
            raise InputError("give a marker such as '_', or None, not {x!r}", "end", x=self.end)
        if self.joined and not self.end:
            raise InputError("joined=True needs an end marker; give end='</w>'", "end")
        check_choice("ties", self.ties, TIES)
        check_whole("min_count", self.min_count)

    def __str__(self) -> str:
        stop = self.min_count > 1 and say("a pair must occur {n} times", n=self.min_count)
        tie = say("a tie goes to {winner}", winner=TIES[self.ties])
        return str(say("{clauses}.", clauses=join([self.spelling, stop, tie], "; ")))

    @property
    def spelling(self) -> str:
        """How words are spelt, in words."""
        marker = say("End marker {end} as a separate symbol", end=self.end)
        if self.joined:
            marker = say("End marker {end} joined to the last letter", end=self.end)
        unit = self.byte_level and say("symbols are UTF-8 bytes")
        return join([marker if self.end else say("No end marker"), unit], "; ")

    def spell(self, word: str) -> list[str]:
        """The symbols of a word before any merge."""
        if self.byte_level and isinstance(word, str):
            word = printed(word)
        else:
            check_word(word, spaces=False)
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
        for piece in as_tokens(pieces, "pieces"):
            words[-1].append(piece.removesuffix(self.end))
            if self.end and piece.endswith(self.end):
                words.append([])
        return " ".join(self._restore("".join(word)) for word in words if word)

    def _restore(self, word: str) -> str:
        if self.end:
            word = re.sub(f"{ESCAPE}({ESCAPE}?)", r"\1", word)
        try:
            if self.byte_level:
                return bytes(VALUES[ord(c)] for c in word).decode("utf-8", "surrogatepass")
        except (KeyError, UnicodeDecodeError):
            problem = say("{x!r:.40} is not whole characters; decode all pieces at once", x=word)
            raise InputError(problem, "pieces") from None
        return word

    def alphabet(self, symbols: Iterable[str]) -> tuple[str, ...]:
        """The starting vocabulary: enough to spell any word made of the same characters."""
        letters = list(BYTES if self.byte_level else symbols)
        if self.byte_level and self.end:
            letters.append(self.end[-1] + ESCAPE)
        if self.joined:
            bare = [letter.removesuffix(self.end) for letter in dict.fromkeys(letters)]
            letters = bare + [letter + self.end for letter in bare]
        elif self.end:
            letters = [*(letter for letter in letters if letter != self.end), self.end]
        return tuple(dict.fromkeys(letters))


def gpt2_split(string: str) -> list[str]:
    """Cut text as GPT-2 does before its merges. A space joins what follows, and nothing is lost.

    >>> gpt2_split("I'll pay (now) $5")
    ['I', "'ll", ' pay', ' (', 'now', ')', ' $', '5']
    """
    # `re` has no classes for Unicode's letters and numbers, so it is shown ASCII of the same class.
    alike = {
        ord(c): "\t" if c.isspace() else {"L": "a", "N": "0"}.get(unicodedata.category(c)[0], "!")
        for c in set(as_string(string))
        if not c.isascii()
    }
    return [string[word.start() : word.end()] for word in _WORD.finditer(string.translate(alike))]


def printed(text: str) -> str:
    """The UTF-8 of a text, with a visible character for each byte."""
    return "".join([BYTES[b] for b in text.encode("utf-8", "surrogatepass")])


def as_merges(merges: Iterable[Pair], conventions: Conventions) -> list[Pair]:
    """A new list of pairs of symbols, spelt as the conventions spell them.

    Under `byte_level`, merges in plain text follow the merges that build its characters.
    """
    pairs = []
    for pair in as_list(merges, "merges"):
        match pair:
            case [str(left), str(right)] if left and right:
                pairs.append((left, right))
            case _:
                raise InputError("give pairs such as ('e', 's'), not {x!r:.40}", "merges", x=pair)
    texts = [(a + b).removesuffix(conventions.end).replace(ESCAPE, "") for a, b in pairs]
    if not conventions.byte_level or not any(map(_NOT_BYTES.search, texts)):
        return pairs

    def respelt(symbol: str) -> str:
        text = symbol.removesuffix(conventions.end)
        return printed(text.replace(printed(" "), " ")) + symbol[len(text) :]

    letters = map(respelt, dict.fromkeys("".join(texts)))
    building = [(letter[:i], letter[i]) for letter in letters for i in range(1, len(letter))]
    return [*dict.fromkeys(building), *((respelt(a), respelt(b)) for a, b in pairs)]
