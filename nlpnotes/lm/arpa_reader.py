"""Reading ARPA files, the text format of back-off models."""

import math
import os
import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from nlpnotes.lm.conventions import END, KENLM, START, UNKNOWN
from nlpnotes.lm.given import Given, store, stored_layers
from nlpnotes.lm.layers import Counts
from nlpnotes.lm.model import NgramModel
from nlpnotes.lm.symbols import START_ID, Symbols
from nlpnotes.lm.trie import MAX_ORDER

LOG_ZERO = -99  # the format's way of writing probability 0
_FIELDS = re.compile(r"[^ \t\r\n]+").findall  # other white space may be part of a word
_SIZE = re.compile(r"ngram (\d{1,9}) ?= ?(\d{1,18})")


class _Parser:
    """Collects a file's n-grams, and knows the line that it has reached."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.line = 0
        self.records = self._records(lines)
        self.words: dict[str, int] = {}
        self.ids, self.lengths, self.lines = array("i"), array("i"), array("q")
        self.probs, self.weights = array("d"), array("d")

    def _records(self, lines: Iterable[str]) -> Iterator[list[str]]:
        for self.line, text in enumerate(lines, 1):
            if fields := _FIELDS(text):
                yield fields

    def next(self) -> list[str]:
        if fields := next(self.records, None):
            return fields
        raise ValueError("the file stops before \\end\\, so it is truncated")

    def parse(self) -> int:
        """Read the whole file, and return the order that it declares."""
        if ["\\data\\"] not in self.records:
            raise ValueError("there is no \\data\\ line, so this is not an ARPA file")
        sizes: list[int] = []
        while size := _SIZE.fullmatch(" ".join(fields := self.next())):
            sizes.append(int(size[2]))
            if int(size[1]) != len(sizes) or len(sizes) > MAX_ORDER:
                raise ValueError(f"the orders must run 1, 2, ... up to at most {MAX_ORDER}")
        if not sizes or not sizes[0]:
            raise ValueError("the header must declare some unigrams, as in 'ngram 1=37'")
        for n, declared in enumerate(sizes, 1):
            if fields != [f"\\{n}-grams:"]:
                raise ValueError(f"expected \\{n}-grams: here; the file is truncated or damaged")
            before = len(self.lengths)
            while not (fields := self.next())[0].startswith("\\"):
                self.entry(fields, n)
            if (found := len(self.lengths) - before) != declared:
                raise ValueError(
                    f"the header declares {declared} {n}-grams, but {found} are listed"
                )
        if fields != ["\\end\\"]:
            raise ValueError("expected \\end\\ here; the file is truncated or damaged")
        return len(sizes)

    def entry(self, fields: list[str], n: int) -> None:
        try:
            prob, (weight,) = float(fields[0]), map(float, fields[n + 1 :] or ["0"])
        except ValueError:
            prob = weight = math.nan
        if len(fields) <= n or not (prob <= 0 and weight < -LOG_ZERO):
            raise ValueError(
                f"expected a log probability of at most 0, {n} word(s) and perhaps a back-off "
                "weight; the file is truncated or damaged"
            )
        if n == 1:
            self.words.setdefault(fields[1], len(self.words))
        try:
            self.ids.extend([self.words[word] for word in fields[1 : n + 1]])
        except KeyError as word:
            raise ValueError(f"{word} is not a unigram; the file is truncated or damaged") from None
        self.lengths.append(n)
        self.lines.append(self.line)
        self.probs.append(prob)
        self.weights.append(weight)


def read_arpa(path: str | os.PathLike[str]) -> NgramModel:
    """The model in a UTF-8 ARPA file, with one `<s>` and one `</s>` to a sentence.

    The vocabulary is closed unless the file gives `<unk>` a probability. A truncated or
    malformed file is refused with the number of the line at fault.
    """
    with Path(path).open(encoding="utf-8-sig") as file:
        parser = _Parser(file)
        try:
            declared = parser.parse()
        except UnicodeDecodeError:
            raise ValueError(
                f"{path} is not UTF-8 text, or is cut short after line {parser.line}: "
                "decompress it or save it as UTF-8; KenLM's binary files cannot be read"
            ) from None
        except ValueError as error:
            raise ValueError(f"{path}, line {max(parser.line, 1)}: {error}") from None
    probs, weights = (
        np.where(logs > LOG_ZERO, 10.0**logs, 0)
        for logs in map(np.array, (parser.probs, parser.weights))
    )
    words, lengths = parser.words, np.array(parser.lengths, np.intp)
    is_open = UNKNOWN in words and probs[words[UNKNOWN]] > 0
    conventions = replace(
        KENLM,
        start="one" if START in words else "none",
        end="one" if END in words else "none",
        unknown="reserved" if is_open else "closed",
    )
    # A weight on one of the longest n-grams belongs to a higher order that lists nothing.
    order = int(lengths[-1]) + bool((weights[lengths == lengths[-1]] != 1).any())
    order = min(order, declared)
    symbols = Symbols.of((word for word in words if word != UNKNOWN), conventions, order)
    ids = symbols.numbers(list(words))[np.array(parser.ids, np.intp)]
    trie, rows = store(ids, lengths, len(symbols.names), order)
    _, first = np.unique(rows * np.int64(MAX_ORDER + 1) + lengths, return_index=True)
    if len(first) < len(rows):
        line = parser.lines[np.setdiff1d(np.arange(len(rows)), first)[0]]
        raise ValueError(f"{path}, line {line}: this n-gram is listed twice")
    probs[ids[np.cumsum(lengths) - 1] == START_ID] = 0
    layers = stored_layers(trie, lengths, rows, probs, weights, 1.0)
    return NgramModel(Counts(symbols, trie, conventions), Given(), layers, source=path)
