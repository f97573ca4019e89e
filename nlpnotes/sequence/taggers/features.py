"""Readable features of a word in its sentence, named by templates such as `suffix3[0]`."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby

import numpy as np

from nlpnotes.core import InputError
from nlpnotes.core.arrays import flat, numbered, spread

#: `word[-1]` is the previous word as written; `a & b` is a feature of both values together.
TEMPLATES = (
    *("word[0]", "lower[0]", "shape[0]", "length[0]"),
    *("prefix1[0]", "prefix2[0]", "prefix3[0]", "prefix4[0]"),
    *("suffix1[0]", "suffix2[0]", "suffix3[0]", "suffix4[0]", "suffix5[0]"),
    *("lower[-2]", "lower[-1]", "lower[1]", "lower[2]"),
    *("suffix3[-1]", "suffix3[1]", "suffix2[-1]", "suffix2[1]"),
    *("suffix1[-1]", "prefix1[1]", "shape[0] & suffix2[0]"),
    *("shape[-1] & shape[0]", "shape[0] & shape[1]"),
    *("lower[-1] & lower[0]", "lower[0] & lower[1]"),
)
OUTSIDE = ""  # the value beyond either end of the sentence; no word is empty
_KINDS = {"Lu": "X", "Lt": "X", "Ll": "x", "Lm": "", "Mn": "", "Mc": "", "Nd": "9"}
_PART = re.compile(r"(word|lower|shape|length|prefix|suffix)((?<=fix)[1-9]|(?<!fix))\[([-+]?\d)\]")


@cache
def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Lo":  # a letter without case: its script is the next best clue
        return unicodedata.name(character, "?")[0].lower()
    return _KINDS.get(category, character)


def shape(word: str) -> str:
    """The kinds of character in a word, each run written once.

    A letter without case is written as the initial of its script.

    >>> shape("McCoy"), shape("3.14"), shape("e-mail"), shape("食べる"), shape("コーヒー")
    ('XxXx', '9.9', 'x-x', 'ch', 'k')
    """
    if word.isascii() and word.isalpha() and word[1:].islower():  # most words, and far quicker
        return "x" if word.islower() else "Xx"
    return "".join([kind for kind, _ in groupby("".join(map(_kind, word)))]) or word


def parse(templates: Sequence[str]) -> list[list[tuple[str, str, str]]]:
    """The attribute, its size and the offset of each part of each template."""
    if not templates or len(set(templates)) < len(templates):
        raise InputError("give at least one, and each template once", "templates")
    for template in templates:
        if not all(_PART.fullmatch(part.strip()) for part in template.split("&")):
            raise InputError(
                "cannot read {template!r}; write word, lower, shape, length, prefix1-9 or "
                "suffix1-9, then an offset from [-9] to [9], and join parts with &",
                "templates",
                template=template,
            )
    return list(map(_PART.findall, templates))


def columns(templates: Sequence[str], sentences: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    """For each template, its value at every word of the text.

    >>> list(columns(["suffix2[0]", "lower[-1] & shape[0]"], [["They", "fish"]]))
    [['ey', 'sh'], [' & Xx', 'they & x']]
    """
    types, words = numbered(flat(sentences))
    lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
    sentence, position = spread(lengths)

    @cache
    def by_type(kind: str, size: str) -> np.ndarray:
        attributes: dict[str, Callable[[str], str]] = {
            "word": str,
            "lower": str.lower,
            "shape": shape,
            "length": lambda word: str(len(word)),
            "prefix": lambda word: word.lower()[: int(size)],
            "suffix": lambda word: word.lower()[-int(size) :],
        }
        return np.array([*map(attributes[kind], types), OUTSIDE], dtype=object)

    def column(kind: str, size: str, offset: int) -> list[str]:
        inside = (position + offset >= 0) & (position + offset < lengths[sentence])
        return by_type(kind, size)[np.where(inside, np.roll(words, -offset), -1)].tolist()

    for parts in parse(templates):
        values = [column(kind, size, int(offset)) for kind, size, offset in parts]
        yield values[0] if len(values) == 1 else list(map(" & ".join, zip(*values, strict=True)))
