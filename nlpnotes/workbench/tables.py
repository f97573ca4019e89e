"""Tables of numbers as people paste them, with labels along the top and down the side."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias, TypeVar

from nlpnotes.corpora.delimited import SEPARATORS, is_rule, split_line
from nlpnotes.corpora.source import Source, pasted
from nlpnotes.workbench.numerals import DASHES, bare, cell_value, numerals

MAX_PASTE = 1_000_000  # characters in one table

T = TypeVar("T")
Row: TypeAlias = tuple[int, list[str]]  # line number, cells

_TOTALS = ("total", "totals", "sum", "all", "σ", "∑", "合計", "合计")
_GAPS = {"  ": re.compile(r"\s{2,}"), " ": re.compile(r"\s+")}
# The apostrophe that keeps a spreadsheet from running a label as a formula. The tag '' has none.
_GUARD = re.compile(r"^'(?=[-=+@]|'.)")


@dataclass(frozen=True)
class Grid:
    """A labelled table: its exact `numbers`, the same as `written`, and the top left cell."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    numbers: tuple[tuple[Fraction, ...], ...]
    written: tuple[tuple[str, ...], ...]
    corner: str = ""

    @property
    def values(self) -> dict[str, dict[str, Fraction]]:
        """The numbers by row label and then by column label."""
        rows = (dict(zip(self.columns, row, strict=True)) for row in self.numbers)
        return dict(zip(self.rows, rows, strict=True))

    def transposed(self) -> "Grid":
        """The same table with rows and columns exchanged."""
        numbers, written = zip(*self.numbers, strict=True), zip(*self.written, strict=True)
        return Grid(self.columns, self.rows, tuple(numbers), tuple(written), self.corner)


def parse_table(
    text: str, *, name: str = "table", counts: bool = False, repeats: bool = False
) -> Grid:
    r"""A pasted table with a header row, and a label at the start of every other row.

    Cells are separated by tabs, spaces, commas, semicolons or Markdown's bars. The corner cell may
    be left out, a title may stand above, and a blank or a dash is zero. With `counts`, only whole
    numbers are taken; with `repeats`, a label may recur. `name` is what errors call the table.

    >>> parse_table("  they fish\nN 0,7 3/10\nV - 1").values["N"]
    {'they': Fraction(7, 10), 'fish': Fraction(3, 10)}
    """
    source = pasted_table(text, name)
    return first_reading(source, lambda rows, spaced: _grid(source, rows, spaced, counts, repeats))


def pasted_table(text: str, name: str) -> Source:
    """A source for a string of at most `MAX_PASTE` characters."""
    source = pasted(text, name)
    if len(text) > MAX_PASTE:
        raise source.error(None, f"it is over the limit of {MAX_PASTE:,} characters")
    return source


def first_reading(source: Source, read: Callable[[list[Row], bool], T], more: str = "") -> T:
    """Apply `read` to the rows under each likely separator, until one makes sense of them all.

    If none does, the error is that of the likeliest. `read` is told when spaces separate.
    """
    lines = [(number, line) for number, line in source.filled_lines() if not is_rule(line)]
    if any(is_rule(line) for _, line in source.lines()):  # Markdown: the rest is caption
        lines = [(n, line) for n, line in lines if "|" in line.replace("\\|", "")]
    errors, delimited = [], False
    for separator in [*SEPARATORS, *more, *_GAPS]:
        if delimited and separator in _GAPS:
            break  # spaces would lose the blank cells, and shift the others
        rows = _split(lines, separator)
        fitting = [cells for _, cells in rows if len(cells) > 1]
        if 2 * len(fitting) >= len(rows) > 0:
            try:
                return read(rows, separator in _GAPS)
            except ValueError as error:
                errors.append((len(fitting), error))
                delimited |= separator in "\t|;" and len(fitting) == len(rows)
    if errors:
        raise max(errors, key=lambda pair: pair[0])[1]
    raise source.error(None, "there is no table; separate cells by tabs, spaces or commas")


def _split(lines: list[tuple[int, str]], separator: str) -> list[Row]:
    rows = []
    for number, line in lines:
        gap = _GAPS.get(separator)
        cells = gap.split(line.strip()) if gap else split_line(line, separator)
        if any(cells):
            rows.append((number, [_GUARD.sub("", cell) for cell in cells]))
    margin = min((next(i for i, c in enumerate(cells) if c) for _, cells in rows), default=0)
    return [(number, cells[margin:]) for number, cells in rows]


def trimmed(cells: list[str]) -> list[str]:
    """The cells up to the last that holds something."""
    return cells[: max(i for i, cell in enumerate(cells, 1) if cell)]


def has_number(cells: Iterable[str]) -> bool:
    """Whether any cell is a number."""
    return any(numerals(bare(cell)) for cell in cells)


def number_at(source: Source, line: int, cell: str, counts: bool) -> Fraction:
    """A cell's number, or an error with its line."""
    try:
        return cell_value(cell, counts)
    except ValueError as error:
        raise source.error(line, str(error)) from None


def require_new(source: Source, line: int, label: str, seen: Container[str]) -> None:
    """Refuse a label that is missing or has come before."""
    if not label:
        raise source.error(line, "a label is missing")
    if label in seen:
        raise source.error(line, f"{label[:40]!r} comes twice; keep one")


def _header_index(rows: list[Row], spaced: bool) -> int:
    """Where the header is. A line above it is a title only if it cannot be the header itself."""
    width = len(rows[-1][1])
    for i, ((line, cells), (next_line, below)) in enumerate(pairwise(rows)):
        if spaced and i + 2 < len(rows):
            misfit, cornerless = len(cells) not in (width, width - 1), len(below) == width - 1
            if has_number(below) or set(below[1:]) & DASHES:
                title = misfit and cornerless
            else:
                title = misfit or cornerless or next_line > line + 1
        else:
            title = len(trimmed(cells)) == 1 and len(below) != 2
        if not title:
            return i
    return len(rows) - 1


def _grid(source: Source, rows: list[Row], spaced: bool, counts: bool, repeats: bool) -> Grid:
    (top, header), *body = rows[_header_index(rows, spaced) :]
    header = trimmed(header)
    if not body:
        raise source.error(top, "a table needs a header row and a row of numbers under it")
    usual = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    if header[0] and usual > len(header) and any(any(c[len(header) :]) for _, c in body):
        header = ["", *header]
    corner, *labels = header
    if not labels or any(n.value.denominator > 1 for c in labels for n in numerals(c)):
        raise source.error(top, "the first row must name the columns")
    for labelled in ([(top, label) for label in labels], [(n, cells[0]) for n, cells in body]):
        seen: set[str] = set()
        for line, label in labelled:
            require_new(source, line, label, () if repeats else seen)
            seen.add(label)
    # One 0,5 shows that a comma is the decimal mark, and so settles 1,000.
    commas = not counts and any(re.match(r"-?0,\d", c) for _, cells in body for c in cells[1:])
    numbers, written = [], []
    for line, (label, *cells) in body:
        if len(cells) < len(labels) or any(cells[len(labels) :]):
            raise source.error(
                line,
                f"{label[:40]!r} has {len(cells)} cells after it, but line {top} names "
                f"{len(labels)} columns; start a row with its label, and write 0 or - for a zero",
            )
        cells = [cell.replace(",", ".") if commas else cell for cell in cells[: len(labels)]]
        numbers.append(tuple(number_at(source, line, cell, counts) for cell in cells))
        written.append(tuple(map(bare, cells)))
    side = tuple(cells[0] for _, cells in body)
    grid = Grid(side, tuple(labels), tuple(numbers), tuple(written), corner)
    return _without_total(_without_total(grid).transposed()).transposed()


def is_total(label: str, value: Fraction, others: Sequence[Fraction]) -> bool:
    """Whether a label says "total" and its value is the sum of the others, rounding aside."""
    named = label.casefold() in _TOTALS and len(others) > 1
    return named and abs(value - sum(others)) <= abs(value) / 100


def _without_total(grid: Grid) -> Grid:
    if all(is_total(grid.rows[-1], c[-1], c[:-1]) for c in zip(*grid.numbers, strict=True)):
        return Grid(grid.rows[:-1], grid.columns, grid.numbers[:-1], grid.written[:-1], grid.corner)
    return grid
