"""Tagged text with a word on each line, and an empty line after each sentence."""

import re
from collections.abc import Iterator
from sys import intern
from typing import NamedTuple

from nlpnotes.corpora.delimited import SEPARATORS, is_rule, split_line
from nlpnotes.corpora.source import Source

BOUNDARY = re.compile(r"(</?s>)(?:[/_]\1)?")

_WORD = re.compile("(word|token|form)s?", re.IGNORECASE)
_TAG = re.compile("(tag|pos|upos|xpos|label|pos.?tag)s?", re.IGNORECASE)
_HEADER_WITHIN = 4  # lines; those above a header are its title


class Layout(NamedTuple):
    """How the lines split, which cells matter, and how many lines precede the first word."""

    separator: str
    width: int = 2
    word: int = 0
    tag: int = 1
    heading: int = 0


def _cells(line: str, separator: str) -> list[str]:
    if line.startswith('""\t') and line.strip('"\t'):  # a token of two quotation marks
        return line.split(separator)
    return line.split() if separator == " " else split_line(line, separator)


def layout(lines: list[str]) -> Layout | None:
    """The layout that a header gives or, with none, that makes pairs of most of the lines."""
    for heading, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for separator in SEPARATORS + " ":
            names = _cells(line, separator)
            words, tags = (
                [i for i, name in enumerate(names) if role.fullmatch(name)]
                for role in (_WORD, _TAG)
            )
            if len(words) == len(tags) == 1 and (separator != " " or len(names) == 2):
                width = max(i for i, name in enumerate(names, 1) if name)
                return Layout(separator, width, words[0], tags[0], heading)
    pairs = {s: sum(sum(map(bool, _cells(x, s))) == 2 for x in lines) for s in SEPARATORS + " "}
    best = max(pairs, key=pairs.__getitem__)
    return Layout(best) if pairs[best] >= len(lines) / 2 else None


def sentences(source: Source, first_lines: list[str]) -> Iterator[list[tuple[str, str]]]:
    """Sentences of (word, tag), some of them empty."""
    separator, width, word, tag, heading = layout(first_lines) or Layout("\t")
    sentence: list[tuple[str, str]] = []
    for number, line in source.lines():
        if heading or (separator == "|" and is_rule(line)):
            heading -= bool(heading and line.strip())
            continue
        cells = _cells(line, separator)
        if not any(cells) and len(cells) > width and separator != "\t":
            raise source.error(number, f'write the word {separator} in quotes, as "{separator}"')
        if not any(cells) or BOUNDARY.fullmatch(cells[0]):
            yield sentence
            sentence = []
        elif len(cells) >= width and cells[word] and cells[tag] and not any(cells[width:]):
            sentence.append((intern(cells[word]), intern(cells[tag])))
        elif not line.startswith("# "):
            raise source.error(
                number, f"expected {width} columns with a word and its tag, not {line[:40]!r}"
            )
    yield sentence
