"""Pasted lists that give each label one number: word counts and start probabilities."""

import re
from functools import partial

from nlpnotes.core import InputError, Number, within
from nlpnotes.corpora.grid import cell_value, has_number, is_total, pasted_table, require_new
from nlpnotes.corpora.lists import LABEL, TITLE
from nlpnotes.corpora.rows import Row, Rows, named, read_rows, trimmed
from nlpnotes.corpora.source import Source, unquoted

_BRACKETS = re.compile(r"\A(\s*)(?:Counter\()?[{\[](?!\d+\] )((?s:.*))[}\]]\)?\s*\Z")
_NEXT_PAIR = re.compile(r"(?<=[\d)%])(?:[,;] +|[,;](?=[^\d\s]))")
_NUMBER = r"(?P<number>-?(?:[\d.][\d.,/e-]*(?<=\d)%?|inf|∞))"
_SPELT = r"(?P<label>(?:[^\s\d] )+(?:[^\s\d]|</w>))"
_WORD = r"""(?P<label>"[^"]+"|'[^']+'|[^\s:=,;|]+)"""
_PAIRS = [
    re.compile(rf"{pair}[,;.]?")
    for pair in (
        rf"\({_WORD}, ?{_NUMBER}\)",
        rf"{_WORD} ?\({_NUMBER}\)",
        rf"{_WORD}(?: ?[:=×→] ?| x ?| [-–—] | ){_NUMBER}",
        rf"{_SPELT}(?: ?[:=] ?| ){_NUMBER}",
        rf"{_NUMBER} {_SPELT}",
    )
]
_MAX_PAIR = 200  # characters; a longer line is left to the row reader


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
        raise InputError("a word comes twice, once spelt out with spaces; keep one", "counts")
    return dict(zip(words, map(int, counts.values()), strict=True))


def parse_pairs(text: str, name: str, counts: bool) -> dict[str, Number]:
    """A number for each label, in the order given."""
    with within(name):
        source = pasted_table(text)
        if rows := _listed(source):
            return _pairs(rows, counts)
        return read_rows(source, partial(_tabled, counts), _is_heading)


def _pair(item: str) -> re.Match[str] | None:
    """A label and its number, perhaps after a list's label, which is tried for a word last."""
    label = LABEL.match(item)
    bulleted = label and (label["bullet"] or label["close"].strip())
    ways = [item[label.end() :], item] if label and bulleted else [item]
    matches = (pair.fullmatch(way) for way in ways for pair in _PAIRS if len(way) <= _MAX_PAIR)
    return next(filter(None, matches), None)


def _listed(source: Source) -> list[Row]:
    """The pairs of a list as prose or Python writes it, or none if any part is not a pair."""
    text = _BRACKETS.sub(r"\1\2", source.text())
    rows: list[Row] = []
    for (line, _), content in zip(source.lines(), text.split("\n"), strict=False):
        content = " ".join(content.split())
        heading = not rows and (_is_heading(content.split()) or TITLE.fullmatch(content))
        if re.match(r"$|\\(begin|end)", content) or (heading and not content[-1].isdigit()):
            continue
        items = _NEXT_PAIR.split(content)
        for match in map(_pair, items):
            if not match or (has_number([match["label"]]) and len(items) == 1):
                return []  # numbers alone on a line may be a row of a table
            rows.append((line, [unquoted(match["label"]), match["number"]]))
    return rows


def _is_heading(cells: list[str]) -> bool:
    cells = list(filter(None, cells))
    labels = {*named(cells, "word"), *named(cells, "tag")}
    return len(cells) == 2 and len(labels) == 1 and bool(set(named(cells, "count")) - labels)


def _tabled(counts: bool, table: Rows) -> dict[str, Number]:
    rows = [(line, trimmed(cells)) for line, cells in table.filled()]
    if len(rows) == 2 and not has_number(rows[0][1]) and has_number(rows[1][1][-2:-1]):
        (_, labels), (line, numbers) = rows  # labels in one row, and numbers in the next
        labels = list(filter(None, labels))
        if not has_number(numbers[:1]):  # the row has a name of its own, perhaps with one above it
            numbers = numbers[1:]
            labels = labels[1:] if len(labels) > len(numbers) else labels
        if (n := len(numbers)) != len(labels):
            raise InputError("{n} numbers stand under {m} labels", line=line, n=n, m=len(labels))
        rows = [(line, list(pair)) for pair in zip(labels, numbers, strict=True)]
    return _pairs(rows, counts)


def _pairs(rows: list[Row], counts: bool) -> dict[str, Number]:
    for line, cells in rows or [(1, [])]:
        if len(cells) != 2:
            found = " ".join(cells)
            raise InputError("expected a label and a number, not {x!r:.40}", line=line, x=found)
    numeric = [sum(has_number([cells[i]]) for _, cells in rows) for i in (0, 1)]
    values: dict[str, Number] = {}
    for line, cells in rows:
        label, cell = reversed(cells) if numeric[0] > numeric[1] else cells
        require_new(line, label, values)
        values[label] = cell_value(cell, line, counts)
    if re.fullmatch("Table|Exercise|Question|Example", x := next(iter(values))):
        raise InputError(
            "{x!r} looks like a title; remove it, or move it down", None, rows[0][0], x=x
        )
    *others, last = values.values()
    if is_total(label, last, others):
        raise InputError("{x!r} looks like a total; remove it, or move it up", line=line, x=label)
    return values
