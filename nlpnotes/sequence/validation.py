"""From the tables that a reader types to checked arrays."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsFloat, TypeAlias

import numpy as np

from nlpnotes.core.exact import as_number
from nlpnotes.sequence.factors import Array, Parameters

Row: TypeAlias = Mapping[str, SupportsFloat | str]
Rows: TypeAlias = Mapping[str, Row]

MAX_STATES = 2_000
MAX_ROUNDING = 0.05  # however long a row is, rounding excuses no more than this


def read_tables(
    start: Row, transitions: Rows, emissions: Rows, end: Row | None, exact: bool, additive: bool
) -> tuple[tuple[str, ...], tuple[str, ...], Parameters]:
    """The states and words in order of first mention, and the tables as arrays."""
    row_names = [*_names(transitions, "transitions"), *_names(emissions, "emissions")]
    targets = [j for i, row in transitions.items() for j in _names(row, f"transitions[{i!r}]")]
    last = [] if end is None else _names(end, "end")
    states = tuple(dict.fromkeys([*_names(start, "start"), *row_names, *targets, *last]))
    words = tuple(
        dict.fromkeys(w for j, row in emissions.items() for w in _names(row, f"emissions[{j!r}]"))
    )
    check_whole(len(states), "the number of states", 0, MAX_STATES)
    if not start:
        raise ValueError("start is empty: name a state that can come first, as in {'N': 0.6}")
    if not words:
        raise ValueError("emissions is empty: give a state a word, as in {'N': {'they': 0.7}}")

    def vector(row: Row, columns: Sequence[str], name: str) -> Array:
        absent = -math.inf if additive else as_number(0, exact)
        read = {key: _entry(row[key], f"{name}[{key!r}]", exact, additive) for key in row}
        return np.array([read.get(key, absent) for key in columns], object if exact else float)

    tables = Parameters(
        vector(start, states, "start"),
        np.stack([vector(transitions.get(i, {}), states, f"transitions[{i!r}]") for i in states]),
        np.stack([vector(emissions.get(j, {}), words, f"emissions[{j!r}]") for j in states]),
        None if end is None else vector(end, states, "end"),
    )
    if not additive:
        for name, row in distributions(states, tables):
            _check_sum(name, row)
    return states, words, tables


def distributions(states: Sequence[str], tables: Parameters) -> list[tuple[str, Array]]:
    """Each row that should sum to 1, by name. Ending is one of the ways to leave a state."""
    rows = [("start", tables.start)]
    for state, moves, emitted in zip(states, tables.departures(), tables.emissions, strict=True):
        ending = "" if tables.end is None else f" with end[{state!r}]"
        rows += [(f"transitions[{state!r}]{ending}", moves), (f"emissions[{state!r}]", emitted)]
    return rows


def check_words(words: Iterable[str], name: str = "the sentence") -> tuple[str, ...]:
    """The words as a tuple, provided that they are a non-empty list of strings."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise ValueError(f"{name} must be a list of words, not {words!r:.40}: try text.split()")
    checked = tuple(words)
    if not checked:
        raise ValueError(f"{name} is empty: give at least one word")
    for word in checked:
        if not isinstance(word, str):
            raise ValueError(f"{name} holds {word!r:.40}: each word must be a string")
    return checked


def check_sentences(sentences: Iterable[Iterable[str]]) -> list[tuple[str, ...]]:
    """`check_words` for each of one or more sentences."""
    checked = [check_words(words, f"sentence {n}") for n, words in enumerate(sentences, 1)]
    if not checked:
        raise ValueError("there are no sentences: give a list of lists of words")
    return checked


def check_whole(value: object, name: str, least: int, most: float = math.inf) -> None:
    """Refuse anything but a whole number in the range."""
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} is {value!r}: give a whole number {bounds}")


def _names(table: object, name: str) -> list[str]:
    if not isinstance(table, Mapping):
        raise ValueError(f"{name} must be a dict keyed by name, not {table!r:.40}")
    for key in table:
        if not isinstance(key, str):
            raise ValueError(f"{name} has the key {key!r}: states and words must be strings")
    return list(table)


def _entry(value: Any, name: str, exact: bool, additive: bool) -> Any:
    if additive and value == -math.inf:
        return value
    try:
        number = as_number(value, exact)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if not additive and not 0 <= number <= 1:
        fault = "negative" if number < 0 else "more than 1"
        raise ValueError(
            f"{name} is {value}, but a probability cannot be {fault}: correct it, "
            "or pass additive=True if these are scores or logarithms"
        )
    return number


def _check_sum(name: str, row: Array) -> None:
    """Allow each entry half a unit in the row's last printed place, the second at the coarsest."""
    entries = [float(p) for p in row if p]
    excess = math.fsum(entries) - 1
    if excess < 1e-9:
        return
    places = next((n for n in range(2, 9) if all(round(p, n) == p for p in entries)), 9)
    if excess + 1e-12 >= min(len(entries) * 0.5 * 10**-places, MAX_ROUNDING):
        raise ValueError(
            f"{name} sums to {1 + excess:.10g}, which is more than 1 beyond rounding: check the "
            "entries, and that each row, not each column, holds one state's probabilities"
        )
