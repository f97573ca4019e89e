"""GPT-2's ways: how text is cut into words, and how bytes are printed."""

import re
import unicodedata

from nlpnotes.core.checks import as_string
from nlpnotes.subword.words import Pair

# Visible Latin-1 stands for itself, and the other bytes move up to U+0100.
_HIDDEN = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
BYTES = "".join(chr(256 + _HIDDEN.index(b) if b in _HIDDEN else b) for b in range(256))
VALUES = {ord(symbol): b for b, symbol in enumerate(BYTES)}
# A character that prints no byte, or two bytes that are never neighbours in UTF-8.
_NOT_BYTES = re.compile(f"[^{re.escape(BYTES)}]|[À-ÿ][!-~À-ÿ]|[!-~][¡-¿]")
_WORD = re.compile(r"(?a)'(?:[stmd]|re|ve|ll)| ?(?:[A-Za-z]+|\d+|[^\sA-Za-z\d]+)|\s+(?!\S)|\s+")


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


def byte_merges(merges: list[Pair], end: str) -> list[Pair]:
    """Merges in printed bytes. Those in plain text follow the merges that build its characters."""
    texts = [(left + right).removesuffix(end).replace("␛", "") for left, right in merges]
    if not any(map(_NOT_BYTES.search, texts)):
        return merges

    def respelt(symbol: str) -> str:
        text = symbol.removesuffix(end)
        return printed(text.replace(printed(" "), " ")) + symbol[len(text) :]

    letters = map(respelt, dict.fromkeys("".join(texts)))
    building = [(letter[:i], letter[i]) for letter in letters for i in range(1, len(letter))]
    return [*dict.fromkeys(building), *((respelt(a), respelt(b)) for a, b in merges)]
