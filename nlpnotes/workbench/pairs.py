"""Pasted lists that give each label one number: word counts and start probabilities."""

import re
from fractions import Fraction

from nlpnotes.corpora.source import Source, pasted
from nlpnotes.workbench.tables import (
    Row,
    first_reading,
    has_number,
    is_total,
    number_at,
    require_new,
    trimmed,
)

_HEADINGS = re.compile(
    r"(?i)(word|token|type|term|tag|state|count|freq|prob|start|initial|number|occur)\w*.*|n|p|π"
)
_NEXT_PAIR = re.compile(r"(?<=\d)[,;]\s+(?=\S+\s*[:= ]\s*[\d.])")


def parse_counts(text: str) -> dict[str, int]:
    """Pasted word counts: two columns in either order, two rows, or a list on one line.

    >>> parse_counts("old: 7, older: 3")
    {'old': 7, 'older': 3}
    """
    return {word: int(n) for word, n in parse_pairs(text, "counts", counts=True).items()}


def parse_pairs(text: str, name: str, counts: bool) -> dict[str, Fraction]:
    """A number for each label, in the order given."""
    source = pasted(text, name)
    content = str(source.content).strip()
    if content[:1] + content[-1:] == "{}":  # a Python dict
        content = re.sub(r"""(["'])([^"'\n]+)\1\s*:""", r"\2:", content[1:-1])
        source = Source(name, re.sub(r"(?m),[ \t]*$", "", _NEXT_PAIR.sub("\n", content)))
    elif "\n" not in content:
        source = Source(name, _NEXT_PAIR.sub("\n", content))
    return first_reading(source, lambda rows, _: _pairs(source, rows, counts), more=":=")


def _pairs(source: Source, rows: list[Row], counts: bool) -> dict[str, Fraction]:
    rows = [(line, trimmed(cells)) for line, cells in rows]
    if len(rows) == 2 and not has_number(rows[0][1]) and has_number(rows[1][1][-2:-1]):
        rows = _turned(source, *rows)
    for i, (_, cells) in enumerate(rows[:-1]):
        if has_number(cells):
            break
        # Only a header vouches for the lines above it: "old seven" is a slip, not a title.
        if len(cells) == 2 and all(map(_HEADINGS.fullmatch, cells)):
            rows = rows[i + 1 :]
            break
    for line, cells in rows:
        if len(cells) != 2:
            found = " ".join(cells)[:40]
            raise source.error(line, f"expected a label and a number, but found {found!r}")
    numeric = [sum(has_number([cells[i]]) for _, cells in rows) for i in (0, 1)]
    values: dict[str, Fraction] = {}
    for line, cells in rows:
        label, cell = reversed(cells) if numeric[0] > numeric[1] else cells
        require_new(source, line, label, values)
        values[label] = number_at(source, line, cell, counts)
    *others, last = values.values()
    if is_total(label, last, others):
        raise source.error(line, f"{label!r} looks like a total: remove it, or move it up if not")
    return values


def _turned(source: Source, top: Row, bottom: Row) -> list[Row]:
    """Labels in one row and numbers in the next, as a row for each label."""
    line, numbers = bottom
    labels = [label for label in top[1] if label]
    if not has_number(numbers[:1]):  # the row has a name of its own, perhaps with one above it
        numbers = numbers[1:]
        labels = labels[1:] if len(labels) > len(numbers) else labels
    if len(labels) != len(numbers):
        raise source.error(line, f"{len(numbers)} numbers stand under {len(labels)} labels")
    return [(line, list(pair)) for pair in zip(labels, numbers, strict=True)]
