"""The one reader of rows: it finds the separator and the header, and splits lines into cells."""

import csv
import html
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, dropwhile
from typing import NamedTuple, TypeAlias, TypeVar

from nlpnotes.core import InputError
from nlpnotes.corpora.source import MAX_BYTES, Line, Source

T = TypeVar("T")
Row: TypeAlias = tuple[int, list[str]]  # line number, cells

#: What the columns of a header may be called.
NAMES = {
    "word": r"(word|token|form|type|term|wort|mot)s?|vocabulary|単語|語|表層形?|單?詞語?|单?词语?",
    "tag": r"(tag|pos|[ux]pos|label|state|pos.?tag)s?|part.of.speech|品詞|タグ|詞性|词性",
    "sentence": r"(sent(ence)?|s|doc|utt(erance)?)[ _-]?(id|idx|index|no\.?|num(ber)?|#)"
    r"|sent(ence)?|utterance|文|文番号|句子?",
    "position": r"((word|token)[ _-]?)?(id|n|no\.?|#|index|position)",
    "count": r"(count|freq|prob|number|occur|start|initial)\D*|n|p|π|#"
    r"|[頻频][度率數数]|回数|次[數数]",
    "text": r"(text|document|doc|sentence|review|message|tweet|comment)s?|content|body|words"
    r"|テキスト|本?文書?|文本|內容|内容|句子",
    "label": r"labels?|class|category|cat|sentiment|target|genre|topic|polarity|tag|y"
    r"|ラベル|クラス|分類|類別|类别|標籤|标签",
}

_DELIMITERS = "\t|;,；，"
_GAPS = {":": re.compile(r"(?::\s+|：\s*)"), "  ": re.compile(r"\s{2,}"), " ": re.compile(r"\s+")}
_HEADER_WITHIN = 20  # lines
_QUOTED = re.compile(r'"(?>(?:[^"]++|"")+)"')
_BAR = re.compile(r"((?>(?:\\.|[^|])*))\|")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};")
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")
_RULE = re.compile(r"\s*+[|+]?(?>(?:\s*:?[-=]+:?\s*(?:\||(?<=[-=]{2})\+))+)(?:\s*:?-+:?)?\s*")
_csv = partial(csv.reader, skipinitialspace=True, strict=True)


class Rows(NamedTuple):
    """One reading of a table: its header, if names show one, and the rows under it."""

    header: Row | None
    body: Iterator[Row]  # an empty line is a row with no filled cell
    separator: str

    @property
    def spaced(self) -> bool:
        """Whether the cells were typed, so that none is blank and one may have been cut in two."""
        return self.separator in _GAPS

    def filled(self) -> list[Row]:
        """The rows that hold something."""
        return [row for row in self.body if any(row[1])]


def named(cells: Iterable[str], role: str) -> list[int]:
    """The places of the cells that could head a column of `NAMES`."""
    return [i for i, cell in enumerate(cells) if re.fullmatch(NAMES[role], cell, re.IGNORECASE)]


def trimmed(cells: list[str]) -> list[str]:
    """The cells up to the last that holds something."""
    return cells[: max((i for i, cell in enumerate(cells, 1) if cell), default=0)]


def read_rows(
    source: Source,
    interpret: Callable[[Rows], T],
    is_header: Callable[[list[str]], object] = lambda cells: False,
    spanning: bool = False,
) -> T:
    """What `interpret` makes of the rows. With `spanning`, a quoted cell may run over lines.

    A header settles the separator, and what stands above it is a title. Without one, each
    separator that splits half of the lines is tried, and the error is that of the likeliest.
    """
    head = source.head()
    markdown = any(_RULE.fullmatch(text) for _, text in head)
    head = list(_table_lines(head)) if markdown else head

    def rows(separator: str, header: Row | None) -> Rows:
        lines = _table_lines(source.lines()) if markdown else source.lines()
        below = dropwhile(lambda line: header and line[0] <= header[0], lines)
        barred = markdown or (separator == "|" and head[-1][1].lstrip().startswith("|"))
        if spanning and separator in _DELIMITERS and not barred:
            body = _records(below, separator)
        else:
            body = ((number, split_line(text, separator)) for number, text in below)
        if header:  # files joined end to end repeat it
            return Rows(header, (row for row in body if row[1] != header[1]), separator)
        sample = filter(any, (split_line(text, separator) for _, text in head))
        margin = min((next(i for i, c in enumerate(cells) if c) for cells in sample), default=0)
        return Rows(None, ((n, c if any(c[:margin]) else c[margin:]) for n, c in body), separator)

    if found := _header(head, is_header):
        return interpret(rows(*found))
    errors, delimited, texts = [], False, [text.lstrip() for _, text in head]
    tabbed = 2 * sum("\t" in text for text in texts) >= len(texts)
    for separator in [*("\t" if tabbed else _DELIMITERS), *_GAPS]:
        if delimited and separator in _GAPS:
            break  # spaces would lose the blank cells, and shift the others
        split = sum(len(split_line(text, separator)) > 1 for text in texts)
        if 2 * split >= len(texts) > 0 and not (separator == "," and _decimal_commas(texts)):
            try:
                return interpret(rows(separator, None))
            except InputError as error:
                errors.append((split, error))
            delimited |= separator in "\t|;" and split == len(texts)
    if errors:
        raise max(errors, key=lambda pair: pair[0])[1]
    raise InputError("there is no table; separate cells by tabs, spaces or commas")


def _decimal_commas(texts: list[str]) -> bool:
    spaced = all(" " in text for text in texts if "," in text)
    return spaced and "," not in texts[0] and not re.search(r"\D,|,\D", "\n".join(texts))


def _header(head: list[Line], is_header: Callable[[list[str]], object]) -> tuple[str, Row] | None:
    """The separator and the header, if one of the first lines names the columns."""
    for i, (number, text) in enumerate(head[:_HEADER_WITHIN]):
        for separator in [*_DELIMITERS, *_GAPS]:
            cells = split_line(text, separator)
            known = separator != " " or all(any(named([c], role) for role in NAMES) for c in cells)
            if len(cells) < 2 or not (known or len(cells) == 2) or not is_header(cells):
                continue
            if separator in _GAPS:
                below = [text for _, text in head[i + 1 :]]
                fits = (g for g in _GAPS if all(len(split_line(x, g)) > 1 for x in below))
                return next(fits, " "), (number, cells)
            above = split_line(head[i - 1][1], separator) if i else []
            if i > 1 and head[i - 1][0] == number - 1 and len(trimmed(above)) == len(cells):
                raise InputError("this header has rows above it; move it to the top", line=number)
            return separator, (number, cells)
    return None


def _table_lines(lines: Iterable[Line]) -> Iterator[Line]:
    """The rows of a Markdown table, without its rule or the paragraphs round it."""
    last = -1
    for number, text in lines:
        if "|" in text.replace("\\|", "") or (text.strip() and number == last + 1):
            last = number
            if not _RULE.fullmatch(text):
                yield number, text


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, without their quotes and surrounding spaces.

    >>> split_line('a, "b, c",', ","), split_line("| a | b |", "|"), split_line("a: b: c", ":")
    (['a', 'b, c', ''], ['a', 'b'], ['a', 'b: c'])
    """
    if separator in _GAPS:
        cells = _GAPS[separator].split(line.strip(), maxsplit=separator == ":")
        return [line.strip()] if separator == ":" and " " in cells[0] else cells
    if separator == "|" and line.lstrip().startswith("|"):
        cells = _BAR.findall(line.strip()[1:] + "|")
        return [_unmarked(cell.strip()) for cell in (cells if cells[-1] else cells[:-1])]
    cells = list(map(str.strip, line.split(separator)))
    if '"' in line:
        cells = [c[1:-1].replace('""', '"') if _QUOTED.fullmatch(c) else c for c in cells]
        if separator != "\t":
            with suppress(csv.Error):  # then a quotation mark is just a character
                cells = list(map(str.strip, next(_csv([line], delimiter=separator))))
    return _unguarded(cells) if "'" in line else cells


def _unguarded(cells: list[str]) -> list[str]:
    """Without the apostrophe that keeps a spreadsheet from running a formula. '' has none."""
    return [c[1:] if c[:1] == "'" and re.match(r"'(?:[-=+@]|'\S+$)", c) else c for c in cells]


def _unmarked(markdown: str) -> str:
    if emphasis := _EMPHASIS.fullmatch(markdown):
        markdown = emphasis[2]
    return _ESCAPE.sub(lambda escape: escape[1] or html.unescape(escape[0]), markdown)


def _records(lines: Iterator[Line], separator: str) -> Iterator[Row]:
    """Rows as CSV quotes them. Tabs and bars are seldom quoted, so there a stray " is kept."""
    taken: list[Line] = []  # the lines of one record

    def texts() -> Iterator[str]:
        for line in chain(lines, [(0, "")]):  # a cell that never closes runs past its own line
            taken.append(line)
            yield line[1] + "\n"

    reader, usual_limit = _csv(texts(), delimiter=separator), csv.field_size_limit(MAX_BYTES)
    try:
        while True:
            taken.clear()
            try:
                cells = [*map(str.strip, next(reader))]
            except csv.Error:
                cells = []
            number, text = taken[0]
            if len(taken) > 1 and separator in "\t|":
                cells = [] if any(separator in cell and "\n" in cell for cell in cells) else cells
            elif len(taken) > 1 and not cells:
                raise InputError(
                    'a cell opens with " and never closes; write a " as ""', line=number
                )
            if cells:
                yield number, _unguarded(cells) if "'" in text else cells
            else:
                yield from ((n, split_line(text, separator)) for n, text in taken)
    except StopIteration:
        return
    finally:
        csv.field_size_limit(usual_limit)
