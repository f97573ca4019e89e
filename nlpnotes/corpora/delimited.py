"""Cells of comma-, semicolon-, tab- and bar-separated text, Markdown tables included."""

import csv
import html
import re
from collections.abc import Iterator

from nlpnotes.corpora.source import MAX_BYTES, Source

SEPARATORS = "\t|;,"

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_BAR = re.compile(r"((?:\\.|[^|])*+)\|")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};")
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")
_RULE = re.compile(r"\s*+\|?(?:\s*:?-+:?\s*\|)++(?:\s*:?-+:?)?\s*")


def is_rule(line: str) -> bool:
    """Whether this is the row of dashes under the header of a Markdown table."""
    return bool(_RULE.fullmatch(line))


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, without their quotes and surrounding spaces.

    >>> split_line('a, "b, c",', ","), split_line("| a | b |", "|")
    (['a', 'b, c', ''], ['a', 'b'])
    """
    if separator == "|" and line.lstrip().startswith("|"):
        cells = _BAR.findall(line.strip()[1:] + "|")
        cells = cells if cells[-1] else cells[:-1]
        return [_plain(cell.strip()) for cell in cells]
    if separator != "\t" and '"' in line:
        try:
            reader = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            return [cell.strip() for cell in next(reader)]
        except csv.Error:
            pass  # a quotation mark that is just a character
    return [_unquote(cell.strip()) for cell in line.split(separator)]


def _plain(markdown: str) -> str:
    if emphasis := _EMPHASIS.fullmatch(markdown):
        markdown = emphasis[2]
    return _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), markdown)


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if _QUOTED.fullmatch(cell) else cell


def records(source: Source, separator: str) -> list[tuple[int, list[str]]]:
    """Each row that holds anything, with its first line. A quoted cell may span lines."""
    rows = _by_line(source, separator) if separator in "\t|" else []
    # Tab-separated corpora seldom quote, and there a stray " must not swallow the next rows.
    if len({len(cells) for _, cells in rows}) != 1:
        markdown = separator == "|" and any(is_rule(line) for _, line in source.lines())
        try:
            rows = rows if markdown else _by_quotes(source, separator)
        except ValueError:
            if not rows:
                raise
        if markdown:
            rows = _without_note(rows)
    return [(number, cells) for number, cells in rows if any(cells)]


def _without_note(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """The rows of a Markdown table, without the prose that follows it after an empty line."""
    end = max((i for i, (_, cells) in enumerate(rows, 1) if len(cells) > 1), default=0)
    return rows[:end] if 0 < end < len(rows) and rows[end][0] > rows[end - 1][0] + 1 else rows


def _by_line(source: Source, separator: str) -> list[tuple[int, list[str]]]:
    lines = source.filled_lines()
    return [(number, split_line(line, separator)) for number, line in lines if not is_rule(line)]


def _by_quotes(source: Source, separator: str) -> list[tuple[int, list[str]]]:
    lines: Iterator[str] = (line + "\n" for _, line in source.lines())
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, start = [], 1
    usual_limit = csv.field_size_limit(MAX_BYTES)
    try:
        for cells in reader:
            rows.append((start, [cell.strip() for cell in cells]))
            start = reader.line_num + 1
    except csv.Error:
        raise source.error(
            start, 'a cell opens with " and does not end with one; write a " inside a cell as ""'
        ) from None
    finally:
        csv.field_size_limit(usual_limit)
    return rows
