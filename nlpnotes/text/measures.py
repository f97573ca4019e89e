"""Counting tokens and types, scoring a segmentation, and comparing functions on strings."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, chain, pairwise
from typing import Any

from nlpnotes.core import InputError
from nlpnotes.core.checks import as_sentences, as_words
from nlpnotes.text.views import SideBySide, SpanScore, WordCounts


def count_words(tokens: Iterable[str]) -> WordCounts:
    """Count tokens and types. Two tokens are of one type only if they are the same string.

    >>> count_words(["the", "cat", "and", "the", "Cat"])
    WordCounts(tokens=5, types=4)
    """
    if isinstance(tokens, Mapping) or not (words := tuple(as_words(tokens, "tokens"))):
        raise InputError("give a list of one or more tokens, with their repeats", "tokens")
    return WordCounts(words, Counter(words))


def score_spans(gold: Iterable[Iterable[str]], predicted: Iterable[Iterable[str]]) -> SpanScore:
    """Score two segmentations of the same texts, each text a list of its pieces.

    A piece is correct if a gold piece starts and ends at the same characters. White space is
    not counted, and all the other characters must agree.

    >>> score_spans([["do", "n't", "go"]], [["don't", "go"]])
    SpanScore(correct=1, predicted=2, gold=3)
    """
    texts = as_sentences(gold, "gold"), as_sentences(predicted, "predicted")
    truth, guess = (["".join(p.split()) for p in chain(*t) if p.strip()] for t in texts)
    if not truth or "".join(truth) != "".join(guess):
        raise InputError("give two segmentations of the same characters, and at least one piece")
    first, second = (set(pairwise(accumulate(map(len, p), initial=0))) for p in (truth, guess))
    return SpanScore(len(first & second), len(guess), len(truth))


def side_by_side(
    strings: Iterable[str], *functions: Callable[[str], Any], caption: str = ""
) -> SideBySide:
    """Apply each function to each string, for a table in which a bar marks each cut.

    >>> print(side_by_side(["To be"], str.lower, str.split))
    input  lower  split
    -----  -----  -------
    To be  to be  To | be
    """
    inputs = tuple(as_words(strings, "strings"))
    if not inputs or not functions or not all(map(callable, functions)):
        raise InputError("give at least one string, and then at least one function to apply")
    names = tuple(getattr(function, "__name__", "function") for function in functions)
    results = tuple(tuple(function(string) for function in functions) for string in inputs)
    return SideBySide(inputs, names, results, caption)
