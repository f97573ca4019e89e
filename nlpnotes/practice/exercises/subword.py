"""Checks for the exercises of chapter 3."""

from itertools import pairwise

from nlpnotes import subword, textbook
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.subword.words import Pair, Symbols
from nlpnotes.workbench import Diagnosis, diagnose

WORDS = {"tan": 2, "ant": 4, "pant": 1, "tap": 5}
TEST_WORD = "tapant"


@exercise("bpe-by-hand")
def bpe_by_hand(answer: object) -> Diagnosis:
    def pieces(
        words: dict[str, int] = WORDS, merges: int = 4, end: str = "_", ties: str = "first"
    ) -> list[str]:
        return subword.BPE.train(words, merges, end=end, ties=ties).encode(TEST_WORD)

    slips = {
        "each word is counted once, whatever its count": pieces(dict.fromkeys(WORDS, 1)),
        "ties go to the alphabetically first pair": pieces(ties="smallest"),
        "the end marker is left out": pieces(end=""),
        "the end marker is dropped from the last piece": [p.rstrip("_") for p in pieces()],
        "you stop one merge early": pieces(merges=3),
        "you make one merge too many": pieces(merges=5),
    }
    return diagnose(answer, pieces(), slips)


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
    slips = {
        "a merge is applied only at its first occurrence": once_each,
        "the longest piece is taken, whatever the order of the merges": longest_match,
        "str.replace matches part of a longer symbol": by_replacing,
    }
    return compare(answer, textbook.encode_bpe, cases, slips)
