"""Checks for the exercises of chapter 3."""

from itertools import pairwise

from nlpnotes import textbook
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import by_hand, exercise
from nlpnotes.subword.words import Pair, Symbols

by_hand(
    "bpe-by-hand",
    "bpe",
    "pieces",
    words="tan 2, ant 4, pant 1, tap 5",
    merges="4",
    end="_",
    encode="tapant",
)


@exercise("bpe-encode")
def bpe_encode(answer: object) -> Diagnosis:
    def once_each(word: str, merges: list[Pair]) -> Symbols:
        symbols = tuple(word)
        for pair in merges:
            if pair in (pairs := list(pairwise(symbols))):
                i = pairs.index(pair)
                symbols = (*symbols[:i], "".join(pair), *symbols[i + 2 :])
        return symbols

    def longest_match(word: str, merges: list[Pair]) -> list[str]:
        pieces = [*word, *map("".join, merges)]
        found = textbook.encode_wordpiece(word, {*pieces, *("##" + piece for piece in pieces)})
        return [piece.removeprefix("##") for piece in found]

    def by_replacing(word: str, merges: list[Pair]) -> list[str]:
        spaced = " ".join(word)
        for left, right in merges:
            spaced = spaced.replace(f"{left} {right}", left + right)
        return spaced.split()

    cases = [
        ("old", []),
        ("oldest", [("e", "s"), ("es", "t"), ("o", "l")]),
        ("banana", [("a", "n")]),
        ("aaa", [("a", "a")]),
        ("abc", [("b", "c"), ("a", "b")]),
        ("abc", [("a", "b"), ("b", "c")]),
    ]
    slips = [
        Slip("first-only", "A merge is applied only at its first occurrence.", once_each),
        Slip(
            "longest",
            "The longest piece is taken, whatever the order of the merges.",
            longest_match,
        ),
        Slip("replace", "str.replace matches part of a longer symbol.", by_replacing),
    ]
    return compare(answer, textbook.encode_bpe, cases, slips)
