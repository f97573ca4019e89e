"""A hidden Markov model from pasted matrices."""

import math
import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

from nlpnotes import sequence
from nlpnotes.core import END, START, InputError, Number, role, within
from nlpnotes.core.checks import check_choice, exceeds_one
from nlpnotes.core.numerals import infinity, numerals
from nlpnotes.corpora.grid import Grid, parse_table, pasted_table
from nlpnotes.corpora.pairs import parse_pairs

_Table: TypeAlias = dict[str, dict[str, Number]]

_INITIAL = re.compile(r"(?i)initial|π|pi|文頭|開始|开始|初期")
_FINAL = re.compile(r"(?i)final|文末|終了|結束|结束")
_TO_FIRST = re.compile(r"(?i)(to|next)\b(?! ?[→>])|.*\b(from|prev\w*) ?[→>]|.*\b(to|next) ?↓")


def parse_hmm(
    transitions: str,
    emissions: str,
    *,
    start: str | None = None,
    rows: Literal["from", "to"] | None = None,
    additive: bool = False,
    start_symbol: str | None = None,
    end_symbol: str | None = None,
) -> sequence.HMM:
    """An exact HMM from pasted matrices.

    A row of `transitions` is the state that is left, or with `rows="to"` the one that is entered.
    Start probabilities are its `<s>` row or the list `start`; end probabilities, if there are any,
    its `</s>` column. Spellings such as `*` and `STOP` are known, and any other can be named.
    `emissions` may lie either way round. `additive` takes scores to be added, among which a
    blank, a dash or −∞ is impossible.
    """
    check_choice("rows", rows, (None, "from", "to"))
    impossible, chosen = -math.inf if additive else 0, {START: start_symbol, END: end_symbol}

    def edge(label: str) -> str | None:
        usual = START if _INITIAL.fullmatch(label) else END if _FINAL.fullmatch(label) else None
        usual = usual or role(label.upper(), bare=True)
        named = next((symbol for symbol in chosen if chosen[symbol] == label), None)
        return named or (usual if usual and not chosen[usual] else None)

    def take(table: _Table, symbol: str) -> dict[str, Number] | None:
        """Remove the first row that spells a symbol, and return it if anything in it can happen."""
        row = table.pop(next((label for label in table if edge(label) == symbol), ""), {})
        row = {state: p for state, p in row.items() if not edge(state)}
        return row if set(row.values()) - {impossible} else None

    grid = parse_table(transitions, name="transitions", scores=additive)
    states = [label for label in grid.rows if not edge(label)]
    given = _start(start, states, impossible) if start else None
    with within("transitions"):
        moves = (grid.transposed() if rows == "to" else grid).values
        first, last = take(moves, START), take(moves, END)
        columns = _turned(moves)
        first_column, end = take(columns, START), take(columns, END)
        if not (moves := _turned(columns)):
            raise InputError("there are no states; give each a row and a column")
        if rows is None and (first_column or last or _TO_FIRST.match(grid.corner)):
            raise InputError(
                'the table may lie either way round; give rows="from" if a row is the state that '
                'is left, or else give rows="to"'
            )
        if last and end:
            raise InputError("the end has both a row and a column of numbers; keep one")
        if len(starts := [vector for vector in (first, first_column, given) if vector]) != 1:
            raise InputError(
                "the start probabilities are missing or given twice; give either a row labelled "
                '<s> (or as start_symbol= says), or start="N 0.6, V 0.4"'
            )
        _require_states(columns, moves)
        across, down = (map(exceeds_one, map(dict.values, t.values())) for t in (moves, columns))
        if not additive and any(across) and not any(down):
            raise InputError(
                "a row sums to more than 1 and no column does, so the table seems to lie the "
                'other way round; give rows="{way}", with start= for the start probabilities',
                way="from" if rows == "to" else "to",
            )
    with within("start"):
        _require_states(starts[0].keys() | moves.keys(), moves)
    with within("emissions"):
        emitted = _by_state(parse_table(emissions, scores=additive), moves)
    emitted = {j: {w: p for w, p in row.items() if not role(w)} for j, row in emitted.items()}
    return sequence.HMM(starts[0], moves, emitted, end or last, exact=True, additive=additive)


def _turned(table: _Table) -> _Table:
    return {j: {i: row[j] for i, row in table.items()} for j in next(iter(table.values()), ())}


def _start(text: str, states: list[str], impossible: float) -> dict[str, Number]:
    """Start probabilities by label, such as N or P(N), or bare and in the order of the states."""
    with within("start"):
        text = pasted_table(text).text()
    text = re.sub(r"(?m)(?<=\S[ \t:=])[-–—](?=[,;]| *$)", str(impossible), text)
    cells = re.split(r"[,;]?\s+|;", text.strip().strip("[]()"))
    if len(cells) == len(states) and all(numerals(cell) or infinity(cell) for cell in cells):
        text = "\n".join(f"{state}\t{cell}" for state, cell in zip(states, cells, strict=True))
    text = re.sub(r"(?:\b[Pp]|π)\(([^()|]+?) ?(?:\|[^()]*)?\)", r"\1", text)
    return parse_pairs(text, "start", counts=False)


def _require_states(labels: Iterable[str], states: Iterable[str]) -> None:
    if set(labels) != set(states):
        raise InputError(
            "the labels are {labels:.200}, but the states down the side are {states:.200}; make "
            "them the same, capitals included, or give start_symbol= or end_symbol=",
            labels=", ".join(sorted(labels)),
            states=", ".join(sorted(states)),
        )


def _by_state(grid: Grid, states: Iterable[str]) -> _Table:
    """The emissions with a row for each state. An empty row for a boundary is left out."""
    ways = []
    for table in (grid.values, grid.transposed().values):
        spare = [row for label, row in table.items() if label not in states]
        if set(states) <= set(table) and all(set(row.values()) <= {0, -math.inf} for row in spare):
            ways.append({label: row for label, row in table.items() if label in states})
    if not ways:
        raise InputError(
            "neither the rows nor the columns are the states of the transitions ({states:.200})",
            states=", ".join(states),
        )
    if ways[0] != ways[-1]:
        raise InputError("the words have the states' names; rename one or the other")
    return ways[0]
