"""An HMM's tables, its counts and its paths, set out for reading."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.sequence.factors import Array

if TYPE_CHECKING:
    from nlpnotes.sequence.counts import HMMCounts
    from nlpnotes.sequence.hmm import HMM
    from nlpnotes.sequence.paths import Paths

START, END = "<s>", "</s>"
_WIDEST = 8  # a larger vocabulary runs down the table instead of across


def decimal(value: Number) -> str:
    """In full if six significant digits hold it, and otherwise to four.

    >>> decimal(0.00010584), decimal(1 / 3)
    ('0.00010584', '0.3333')
    """
    full = show.number(value, 6)
    return full if full == show.number(value, 10) else show.number(value)


class Notation:
    """How one model's numbers are written: as decimals, unless it is exact and needs fractions."""

    def __init__(self, model: HMM) -> None:
        self.model = model
        tables = [table for table in model.tables if table is not None and model.exact]
        recurring = any(
            isinstance(p, Fraction) and 10**20 % p.denominator for t in tables for p in t.flat
        )
        self.number: Callable[[Number], str] = show.fraction if recurring else decimal
        self.quantity = "score" if model.additive else "probability"

    def product(self, factors: Sequence[Number]) -> str:
        """Such as 0.42 × 0.8 × 0.3, or 2 - 1 + 3 for additive scores."""
        joined = (" + " if self.model.additive else " × ").join(map(self.number, factors))
        return joined.replace("+ -", "- ")

    def conventions(self) -> str:
        ending = "No end transition" if self.model.tables.end is None else "With an end transition"
        unknown = f"; unseen words are read as {self.model.unknown}" if self.model.unknown else ""
        return f"{ending}{unknown}{'; scores add' if self.model.additive else ''}."


def quoted(words: Sequence[str]) -> str:
    """A sentence in quotation marks, cut short if it is long."""
    return f"“{' '.join(words[:12])}{' …' if len(words) > 12 else ''}”"


def model_tables(model: HMM) -> show.Stack:
    """Transitions and emissions; a trained model shows the counts that each came from."""
    notation, tables, counts = Notation(model), model.tables, model.counts
    rows = [tables.start[None], tables.departures(), tables.emissions]
    workings: list[Any] = [None] * 3
    note = notation.conventions()
    if counts is not None:
        ks = [counts.transition_k, counts.transition_k, counts.emission_k]
        counted = [counts.tables.start[None], counts.tables.departures(), counts.tables.emissions]
        workings = [[_divisions(row, k) for row in c] for c, k in zip(counted, ks, strict=True)]
        added = f"k = {decimal(ks[1])} for transitions and {decimal(ks[2])} for emissions"
        note += f" Add-k with {added}." if any(ks) else " No smoothing."
    if not model.additive and any((table.sum(axis=1) < 0.995).any() for table in rows):
        note += " Some of a state's probabilities sum to less than 1, and are used as they stand."

    def cells(table: Array, working: list[list[str]] | None) -> list[list[show.Cell]]:
        return [
            [
                show.Cell(value, mark="muted")
                if value == model.impossible
                else show.Cell(value, working[i][j] if working else "")
                for j, value in enumerate(row)
            ]
            for i, row in enumerate(table.tolist())
        ]

    start, moves, emitted = map(cells, rows, workings)
    return _tables(model, [*start, *moves], emitted, notation.quantity, note, notation.number)


def count_tables(counts: HMMCounts) -> show.Stack:
    """The counts, with the total that each state's are divided by."""
    tables = counts.tables
    moves, emitted = (
        [[show.Cell(n, mark=None if n else "muted") for n in row] for row in rows]
        for rows in (
            [tables.start.tolist(), *tables.departures().tolist()],
            tables.emissions.tolist(),
        )
    )
    return _tables(counts, moves, emitted, "count", "", show.number)


def _divisions(counts: Array, k: Number) -> list[str]:
    total = int(np.sum(counts))
    if not k:
        return [f"{n}/{total}" for n in counts]
    added, spread = decimal(k), decimal(k * len(counts))
    return [f"({n} + {added})/({total} + {spread})" for n in counts]


def _tables(
    source: HMM | HMMCounts,
    moves: list[list[show.Cell]],
    emitted: list[list[show.Cell]],
    quantity: str,
    note: str,
    number: Callable[[Number], str],
) -> show.Stack:
    states, words = list(source.states), list(source.vocabulary)
    targets = list(states)
    if source.tables.end is not None:
        targets.append(END)
        moves[0].append(show.Cell(None))
    if quantity == "count":
        targets, words = [*targets, "total"], [*words, "total"]
        for row in [*moves, *emitted]:
            row.append(show.Cell(sum(cell.value or 0 for cell in row)))

    def table(
        corner: str, down: list[str], across: list[str], cells: Any, caption: str, note: str = ""
    ) -> show.Table:
        rows = [[name, *row] for name, row in zip(down, cells, strict=True)]
        return show.Table([corner, *across], rows, caption=caption, note=note, formats=number)

    caption = f"Emissions: the {quantity} of each word in each state"
    if len(source.vocabulary) <= max(_WIDEST, len(states)):
        emissions = table("state", states, words, emitted, caption, note)
    else:
        emissions = table("word", words, states, zip(*emitted, strict=True), caption, note)
    caption = f"Transitions: the {quantity} of each move from a row to a column"
    return show.Stack(table("from", [START, *states], targets, moves, caption), emissions)


def paths_table(paths: Paths) -> show.Table:
    """Each path with its factors; the best is starred if it has rivals."""
    notation, top = Notation(paths.model), paths[0].score
    rows = []
    for rank, path in enumerate(paths):
        tied = path.score == top if paths.model.exact else math.isclose(path.score, top)
        mark: show.Mark = None if len(paths) == 1 or not tied else "tie" if rank else "best"
        rows.append([path.states, notation.product(path.factors), show.Cell(path.score, mark=mark)])
    return show.Table(
        ["path", "factors", notation.quantity],
        rows,
        caption=f"{'Paths' if len(paths) > 1 else 'A path'} through {quoted(paths.words)}",
        note=f"For each word, a transition and then an emission. {notation.conventions()}",
        formats=notation.number,
    )
