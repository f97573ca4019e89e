"""The choices that change BPE's answer, and how a word is spelt in symbols under them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from nlpnotes.core import InputError, join, say
from nlpnotes.core.checks import as_list, as_tokens, check_choice, check_whole
from nlpnotes.subword.byte_level import BYTES, VALUES, byte_merges, printed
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


def as_merges(merges: Iterable[Pair], conventions: Conventions) -> list[Pair]:
    """A new list of pairs of symbols, spelt as the conventions spell them."""
    pairs = []
    for pair in as_list(merges, "merges"):
        match pair:
            case [str(left), str(right)] if left and right:
                pairs.append((left, right))
            case _:
                raise InputError("give pairs such as ('e', 's'), not {x!r:.40}", "merges", x=pair)
    return byte_merges(pairs, conventions.end) if conventions.byte_level else pairs
