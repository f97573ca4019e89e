"""Several functions on the same strings, in one table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from nlpnotes import show
from nlpnotes.text import checks


@dataclass(frozen=True)
class SideBySide(show.Shown):
    """The `results` of the functions called `names`: a row a string, a column a function."""

    strings: tuple[str, ...]
    names: tuple[str, ...]
    results: tuple[tuple[Any, ...], ...]
    caption: str

    def view(self) -> show.Table:
        rows = [
            [string, *map(with_bars, row)]
            for string, row in zip(self.strings, self.results, strict=True)
        ]
        return show.Table(["input", *self.names], rows, caption=self.caption)


def with_bars(result: Any) -> Any:
    """A list of pieces with a bar at each cut, or a string with ¶ between its paragraphs."""
    if isinstance(result, str):
        return result.replace("\n\n", " ¶ ")
    return " | ".join(map(str, result)) if isinstance(result, list) else result


def side_by_side(
    strings: Iterable[str], *functions: Callable[[str], Any], caption: str = ""
) -> SideBySide:
    """Apply each function to each string, for a table in which a bar marks each cut.

    >>> print(side_by_side(["To be"], str.lower, str.split))
    input  lower  split
    -----  -----  -------
    To be  to be  To | be
    """
    inputs = tuple(checks.strings(strings, "strings"))
    if not inputs or not functions or not all(map(callable, functions)):
        raise ValueError("Give at least one string, and then at least one function to apply.")
    names = tuple(getattr(function, "__name__", "function") for function in functions)
    results = tuple(tuple(function(string) for function in functions) for string in inputs)
    return SideBySide(inputs, names, results, caption)
