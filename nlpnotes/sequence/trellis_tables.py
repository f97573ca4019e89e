"""A trellis in tables and sentences: its cells, its candidates, and what it found."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from nlpnotes import show
from nlpnotes.sequence.hmm_view import END, START, Notation, quoted

if TYPE_CHECKING:
    from nlpnotes.sequence.trellis import Candidate, Trellis

MAX_WORKING = 50_000  # words × states²
SYMBOLS = {"viterbi": "δ", "greedy": "score", "forward": "α", "backward": "β", "posterior": "γ"}
_SMALLEST_LOG = -700  # below this a probability is no longer a float


def caption(trellis: Trellis, notation: Notation) -> str:
    """The algorithm, the sentence and the result."""
    underflows = not trellis.model.additive and trellis.log_probability < _SMALLEST_LOG
    total = (
        show.number(trellis.log_probability, ",.2f")
        if underflows
        else notation.number(trellis.total)
    )
    name = "Posteriors" if trellis.kind == "posterior" else trellis.kind.capitalize()
    head, log = f"{name} on {quoted(trellis.words)}", "log " * underflows
    if not trellis.decodes:
        return f"{head}: the {log}likelihood is {total}"
    path = " ".join(trellis.path[:12]) + " …" * (len(trellis.path) > 12)
    which = "best path" if trellis.kind == "viterbi" else "path taken"
    return f"{head}: the {which} is {path}, with {log}{notation.quantity} {total}"


def conventions(trellis: Trellis, notation: Notation, with_ties: bool = True) -> str:
    """The conventions behind the result, and any tie that they settled."""
    if not trellis.decodes:
        return notation.conventions()
    ties = trellis.ties if with_ties else []
    settled = "".join(f" Paths through {' and '.join(s)} at word {t} tie." for t, s in ties)
    return f"{notation.conventions()} A tie goes to the earlier state.{settled}"


def path_mark(trellis: Trellis) -> show.Mark:
    """The best path's colour is for Viterbi's path alone."""
    return "best" if trellis.kind == "viterbi" else "focus"


def cells(trellis: Trellis) -> show.Table:
    """A row for each word. Values too small for floating point are given as logarithms."""
    notation, model, values = Notation(trellis.model), trellis.model, trellis.cells
    symbol, form = SYMBOLS[trellis.kind], notation.number
    if trellis.kind == "posterior":
        form = partial(show.number, spec=".4f")
    if not (model.exact or model.additive):
        if trellis.kind != "posterior" and trellis.log_probability < _SMALLEST_LOG:
            symbol, form = f"ln {symbol}", partial(show.number, spec=",.2f")
        else:
            values = np.exp(values)
    mark, chosen = path_mark(trellis), trellis.path or [""] * len(values)
    rows = [
        [
            t,
            word,
            *(
                show.Cell(v, mark=mark if s == on else None)
                for s, v in zip(model.states, row, strict=True)
            ),
        ]
        for t, (word, on, row) in enumerate(
            zip(trellis.words, chosen, values.tolist(), strict=True), 1
        )
    ]
    names = [f"{symbol}({state})" for state in model.states]
    return show.Table(
        ["t", "word", *names],
        rows,
        caption=caption(trellis, notation),
        note=conventions(trellis, notation, with_ties=values.size <= 1_000),
        formats=dict.fromkeys(names, form),
    )


def order(trellis: Trellis) -> list[tuple[int, str]]:
    """The cells that are not zero, in the order in which they are filled."""
    positions = range(1, len(trellis.words) + 1)
    return [
        (t, state)
        for t in (reversed(positions) if trellis.kind == "backward" else positions)
        for j, state in enumerate(trellis.model.states)
        if trellis.cells[t - 1, j] != trellis.factors.zero
    ]


def working(trellis: Trellis) -> show.Table:
    """A row for every candidate of every cell, and of the last step."""
    if trellis.cells.size * len(trellis.model.states) > MAX_WORKING:
        raise ValueError(
            f"too many candidates to list (words × states² may be at most {MAX_WORKING:,}): "
            "use table() for the cells, or candidates(t, state) for one of them"
        )
    notation = Notation(trellis.model)
    rows = [
        [trellis.words[t - 1], state, *row]
        for t, state in order(trellis)
        for row in cell_rows(trellis, notation, t, state)
    ]
    if trellis.kind != "posterior":
        rows += [
            ["(last step)", None, *row] for row in rivals(trellis, notation, trellis.endings())
        ]
    return show.Table(
        ["word", "state", *headings(trellis)],
        rows,
        caption=caption(trellis, notation),
        note="A tick marks the candidate kept. " * trellis.decodes + conventions(trellis, notation),
        formats=notation.number,
    )


def headings(trellis: Trellis) -> list[str]:
    """The columns of `cell_rows` and `rivals`."""
    if trellis.kind == "posterior":
        return ["α", "β", "α × β / likelihood"]
    return ["to" if trellis.kind == "backward" else "from", "factors", "result"]


def cell_rows(trellis: Trellis, notation: Notation, t: int, state: str) -> list[list[object]]:
    """How one cell came by its value."""
    if trellis.kind == "posterior":
        return [[part.score(t, state) for part in (*trellis.parts, trellis)]]
    return rivals(trellis, notation, trellis.candidates(t, state))


def rivals(trellis: Trellis, notation: Notation, found: list[Candidate]) -> list[list[object]]:
    """Candidates with the winner and its ties marked, or else with their sum."""
    edge = END if trellis.kind == "backward" else START
    winner = next(c for c in found if c.best)
    rows: list[list[object]] = []
    for c in found:
        mark: show.Mark = "good" if c is winner else "tie" if c.best else None
        result = show.Cell(c.score, mark=mark if trellis.decodes else None)
        rows.append([edge if c.state is None else c.state, notation.product(c.factors), result])
    if not trellis.decodes and len(found) > 1:
        rows.append(["sum", None, show.Cell(sum(c.score for c in found), mark="focus")])
    return rows
