"""Pasted lists that give each label one number: word counts and start probabilities."""

import re
from fractions import Fraction

from nlpnotes.corpora.source import Source
from nlpnotes.workbench.tables import (
    Row,
    first_reading,
    has_number,
    is_total,
    number_at,
    pasted_table,
    require_new,
    trimmed,
)

_HEADINGS = re.compile(
    r"(?i)(word|token|type|term|tag|state|count|freq|prob|start|initial|number|occur)\D*|n|p|π"
)
_BRACKETS = re.compile(r"\A(\s*)(?:Counter\()?[{\[]((?s:.*))[}\]]\)?\s*\Z")
_NEXT_PAIR = re.compile(r"(?<=[\d)])(?:[,;] +|[,;](?=[^\d\s]))")
_NUMBER = r"(?P<number>[\d.][\d.,/]*(?<=\d))"
_SPELT = r"(?P<label>(?:[^\s\d] )+(?:[^\s\d]|</w>))"
_LABEL = r"""(?P<label>"[^"]+"|'[^']+'|[^\s:=,;|]+)"""
_PAIRS = [
    re.compile(rf"(?:[-*•] |\d+[.)] )?{pair}[,;.]?")
    for pair in (
        rf"\({_LABEL}, ?{_NUMBER}\)",
        rf"{_LABEL} ?\({_NUMBER}\)",
        rf"{_LABEL}(?: ?[:=×] ?| x ?| ){_NUMBER}",
        rf"{_SPELT}(?: ?[:=] ?| ){_NUMBER}",
        rf"{_NUMBER} {_SPELT}",
    )
]
_QUOTED = re.compile(r"""(?:"|“)(.+)(?:"|”)|(?:'|‘)(.+)(?:'|’)""")
_MAX_PAIR = 200  # characters; a longer line is left to the table reader


def parse_counts(text: str) -> dict[str, int]:
    """Pasted word counts: two columns in either order, two rows, or a list on one line.

    A word may be spelt out with spaces. An end marker that every word carries is removed, since
    training adds its own.

    >>> parse_counts("old: 7, older: 3"), parse_counts("7 o l d _")
    ({'old': 7, 'older': 3}, {'old': 7})
    """
    counts = parse_pairs(text, "counts", counts=True)
    words = [word.replace(" ", "") if re.fullmatch(_SPELT, word) else word for word in counts]
    for marker in ("</w>", "_", "·"):
        if all(word.endswith(marker) and word != marker for word in words):
            words = [word.removesuffix(marker) for word in words]
    if len(set(words)) < len(words):
        raise ValueError("counts: a word comes twice, once spelt out with spaces; keep one")
    return dict(zip(words, map(int, counts.values()), strict=True))


def parse_pairs(text: str, name: str, counts: bool) -> dict[str, Fraction]:
    """A number for each label, in the order given."""
    source = pasted_table(text, name)
    if rows := _listed(Source(name, _BRACKETS.sub(r"\1\2", str(source.content)))):
        return _pairs(source, rows, counts)
    return first_reading(source, lambda rows, _: _pairs(source, rows, counts), more=":=")


def _listed(source: Source) -> list[Row]:
    """The pairs of a list as prose or Python writes it, or none if any part is not a pair."""
    rows: list[Row] = []
    for line, content in source.filled_lines():
        if not rows and _is_heading(content.split()):
            continue
        items = _NEXT_PAIR.split(" ".join(content.split()))
        for item in items:
            matches = (pair.fullmatch(item) for pair in _PAIRS if len(item) <= _MAX_PAIR)
            match = next(filter(None, matches), None)
            if not match or (has_number([match["label"]]) and len(items) == 1):
                return []  # numbers alone on a line may be a row of a table
            quoted = _QUOTED.fullmatch(match["label"])
            label = quoted[1] or quoted[2] if quoted else match["label"]
            rows.append((line, [label, match["number"]]))
    return rows


def _is_heading(cells: list[str]) -> bool:
    return len(cells) == 2 and all(map(_HEADINGS.fullmatch, cells))


def _pairs(source: Source, rows: list[Row], counts: bool) -> dict[str, Fraction]:
    rows = [(line, trimmed(cells)) for line, cells in rows]
    if len(rows) == 2 and not has_number(rows[0][1]) and has_number(rows[1][1][-2:-1]):
        rows = _turned(source, *rows)
    for i, (_, cells) in enumerate(rows[:-1]):
        if has_number(cells):
            break
        # Only a header vouches for the lines above it: "old seven" is a slip, not a title.
        if _is_heading(cells):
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
