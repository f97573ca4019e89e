"""Find the first wrong cell in a reader's trellis, and the slip that would put it there."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.core.numerals import numerals, readings
from nlpnotes.corpora.grid import Grid, parse_table, pasted_table
from nlpnotes.sequence import NoPathError, Trellis
from nlpnotes.workbench.diagnosis import Diagnosis, agrees, diagnose, is_blank, spelling

_GREEDY = "you choose greedily, following only the best state of the previous word"
_SUM = "you add the candidates, as the forward algorithm does, and Viterbi takes their maximum"
_MAX = "you take the largest candidate, as Viterbi does, and the forward algorithm adds them"


def diagnose_trellis(answer: object, trellis: Trellis) -> Diagnosis:
    """Judge a pasted table of cells, a path or a final score against a Viterbi or forward trellis.

    The table may lie either way round, and may stop after any word. A cell that follows from the
    reader's own rounded cells for the previous word is right.

    >>> from nlpnotes.sequence import HMM
    >>> hmm = HMM({"A": 0.6, "B": 0.4}, {}, {"A": {"x": 0.5}, "B": {"x": 0.5}}, exact=True)
    >>> diagnose_trellis("x\\nA 0.3\\nB 0.4", hmm.viterbi(["x"])).message
    'The first wrong cell is B at word 1, “x”: 0.4 is what you get when the emission is left out.'
    """
    _require_kind(trellis)
    if isinstance(answer, str) and "\n" in answer.strip():
        table = _headed(_unnumbered("\n".join(x for _, x in pasted_table(answer).lines())), trellis)
        grid = parse_table(table, name="your trellis", repeats=True)
        return _diagnose_table(grid, trellis)
    if is_blank(answer) or readings(spelling(answer)) or not trellis.decodes:
        return diagnose(answer, trellis.total, _total_slips(trellis), trellis)
    return _diagnose_path(answer, trellis)


def diagnose_cell(answer: object, trellis: Trellis, t: int, state: str) -> Diagnosis:
    """Judge the value of one cell of a Viterbi or forward trellis; `t` counts from 1."""
    _require_kind(trellis)
    right = trellis.score(t, state)
    before = {i: trellis.score(t - 1, i) for i in trellis.model.states} if t > 1 else {}
    slips = _cell_values(trellis, t, state, before)[1]
    if right > 0 and not trellis.model.additive:
        for name, base in (("natural", math.e), ("base-2", 2), ("base-10", 10)):
            slips[f"you give its {name} logarithm"] = trellis.log_score(t, state) / math.log(base)
    return diagnose(answer, right, slips, _working(trellis, t, state))


def _require_kind(trellis: Trellis) -> None:
    if not isinstance(trellis, Trellis) or trellis.kind not in ("viterbi", "forward"):
        raise ValueError("give the result of hmm.viterbi(words) or of hmm.forward(words)")


def _cell_values(
    trellis: Trellis, t: int, j: str, before: Mapping[str, Number]
) -> tuple[Number, dict[str, Number]]:
    """A cell's value given the previous word's cells, and its value under each slip."""
    hmm = trellis.model
    times: Callable[[Sequence[Number]], Number] = sum if hmm.additive else math.prod
    join: Callable[[list[Number]], Number] = max if trellis.decodes else sum
    columns = hmm._columns(trellis.words)
    emitted = hmm.tables.emissions[hmm.states.index(j)]
    b = emitted[columns[t - 1]]
    if t == 1:
        start = hmm.start[j]
        slips = {"the emission is left out": start, "the start probability is left out": b}
        return times([start, b]), slips
    a = hmm.transitions
    moves = {i: times([before[i], a[i][j]]) for i in before}
    arrival = join(list(moves.values()))
    slips = {
        "the transition is transposed, A(j, i) for A(i, j)": times(
            [join([times([before[i], a[j][i]]) for i in before]), b]
        ),
        "the emission is left out": arrival,
        "the transition is left out": times([join(list(before.values())), b]),
        _GREEDY: times([moves[max(before, key=before.__getitem__)], b]),
        "the emission is that of the previous word": times([arrival, emitted[columns[t - 2]]]),
    }
    if not hmm.additive:
        other = sum(moves.values()) if trellis.decodes else max(moves.values())
        slips[_SUM if trellis.decodes else _MAX] = other * b
    if hmm.end and t == len(columns):
        slips["the end transition goes into the last cell, not after it"] = times(
            [arrival, b, hmm.end[j]]
        )
    return times([arrival, b]), slips


def _working(trellis: Trellis, t: int, state: str) -> show.Table:
    sign = " + " if trellis.model.additive else " × "
    rows = [
        [
            c.state or "<s>",
            show.Cell(
                c.score,
                sign.join(map(show.number, c.factors)),
                "best" if c.best and trellis.decodes else None,
            ),
        ]
        for c in trellis.candidates(t, state)
    ]
    return show.Table(
        ["from", "previous cell, transition, emission" if t > 1 else "start, emission"],
        [*rows, ["maximum" if trellis.decodes else "sum", trellis.score(t, state)]],
        caption=f"The working for {state} at word {t}, “{trellis.words[t - 1]}”",
        formats=4,
    )


def _unnumbered(table: str) -> str:
    """A table as `Trellis.table` exports it, without the column t and the δ( ) round each state."""
    if not re.search(r"(?m)^[| ]*t[,|\t ]+word\b", table):
        return table
    table = re.sub(r"(?m)^(?:\| )?(?:t|\d+)(?:[,\t]| (?=\|))", "", table)
    return re.sub(r"[δα]\((\S+?)\)", r"\1", table)


def _headed(table: str, trellis: Trellis) -> str:
    """Typed rows that stop short, or have no words above them, under the words that they reach."""
    rows = [line.split() for line in table.splitlines() if line.strip()]
    body = rows[1:] if rows[0] == list(trellis.words) else rows
    filled = max(map(len, body)) - 1
    plain = all(row[0] in trellis.model.states and all(map(numerals, row[1:])) for row in body)
    if not plain or "\t" in table or not 0 < filled <= len(trellis.words):
        return table
    if min(map(len, body)) <= filled:  # which of its cells a short row lacks is not clear
        return table
    return "\n".join(map("\t".join, [["", *trellis.words[:filled]], *body]))


def _by_word(grid: Grid, trellis: Trellis) -> Grid:
    """The table with a row for each word, in the order of the sentence."""
    for way in (grid.transposed(), grid):
        named = zip(way.rows, trellis.words, strict=False)
        if (
            len(way.rows) <= len(trellis.words)
            and len(set(way.columns) & set(trellis.model.states)) == len(way.columns)
            and all(
                re.fullmatch(rf"\D*{t}", label) or word.casefold() in label.casefold()
                for t, (label, word) in enumerate(named, 1)
            )
        ):
            return way
    raise ValueError(
        f"your trellis does not fit this exercise: label one side with the states "
        f"({', '.join(trellis.model.states)}) and the other with the words in order "
        f"({' '.join(trellis.words)})"
    )


def _diagnose_table(grid: Grid, trellis: Trellis) -> Diagnosis:
    grid, hmm = _by_word(grid, trellis), trellis.model
    filled = max((t for t, row in enumerate(grid.written, 1) if any(row)), default=0)
    before: dict[str, Number] = {}
    for t in range(1, filled + 1):
        written = dict(zip(grid.columns, grid.written[t - 1], strict=True))
        for state in hmm.states:
            said = written.get(state) or spelling(hmm.impossible)
            verdict = diagnose_cell(said, trellis, t, state)
            if verdict.correct or agrees(said, _cell_values(trellis, t, state, before)[0]):
                continue
            why = verdict.message if written.get(state) else "it is blank, but a path reaches it."
            place = f"The first wrong cell is {state} at word {t}, “{trellis.words[t - 1]}”"
            return Diagnosis(False, f"{place}: {why}", _working(trellis, t, state))
        theirs = dict(zip(grid.columns, grid.numbers[t - 1], strict=True))
        before = {i: theirs[i] if written.get(i) else hmm.impossible for i in hmm.states}
    if filled < len(trellis.words):
        word = trellis.words[filled]
        return Diagnosis(False, f"No cell is wrong so far. Go on with word {filled + 1}, “{word}”.")
    return Diagnosis(True, "Every cell is right.")


def _total_slips(trellis: Trellis) -> dict[str, Number]:
    hmm, words = trellis.model, trellis.words
    slips: dict[str, Number] = {}
    if not hmm.additive:
        other = hmm.forward(words) if trellis.decodes else hmm.viterbi(words)
        slips[_SUM if trellis.decodes else _MAX] = other.total
    last = [trellis.score(len(words), state) for state in hmm.states]
    slips["the end transition is left out"] = max(last) if trellis.decodes else sum(last)
    with suppress(NoPathError):
        slips[_GREEDY] = hmm.greedy(words).total
    return slips


def _path(answer: object, states: Sequence[str]) -> list[str]:
    """The states in "N V", "<s> n → v", "NV" or "they/N fish/V"."""
    text = " ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
    text = re.sub("</?s>", " ", text)
    names = {state.casefold(): state for state in states} | {state: state for state in states}
    ways = [
        text.split(),
        [token.rpartition("/")[2] for token in text.split()],
        re.sub("->|[→,，、|]", " ", text).split(),
        re.sub("->|[-–→,/]", " ", text).split(),
        list(text.strip()),
    ]
    paths = [[names.get(t) or names.get(t.casefold(), t) for t in way] for way in ways]
    return next((path for path in paths if set(path) <= set(states)), paths[2])


def _diagnose_path(answer: object, trellis: Trellis) -> Diagnosis:
    hmm, words = trellis.model, trellis.words
    slips = {}
    with suppress(NoPathError):
        slips[_GREEDY] = hmm.greedy(words).path
    slips["you take each word's best cell, and do not follow the backpointers"] = [
        max(hmm.states, key=lambda state: trellis.score(t, state)) for t in range(1, len(words) + 1)
    ]
    slips["each word gets the state with the largest emission, whatever the transitions"] = [
        hmm.states[hmm.tables.emissions[:, column].argmax()] for column in hmm._columns(words)
    ]
    path = _path(answer, hmm.states)
    if strange := [state for state in path if state not in hmm.states]:
        states = ", ".join(hmm.states)
        return Diagnosis(False, f"“{strange[0][:40]}” is not a state. The states are {states}.")
    verdict = diagnose(path, trellis.path, slips, trellis)
    if not verdict.correct and len(path) == len(words):
        both = hmm.explain(words, trellis.path, path)
        if both.paths[0].score == both.paths[-1].score:
            return Diagnosis(True, f"“{' '.join(path)}” is right: it ties with another path.", both)
        return replace(verdict, working=verdict.working and both)
    return verdict
