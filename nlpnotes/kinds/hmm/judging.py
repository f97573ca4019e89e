"""Read a trellis or a path as a reader writes it, and find its first wrong cell."""

import re
from collections.abc import Sequence

from nlpnotes import show
from nlpnotes.core import START, InputError, Number, join, say, within
from nlpnotes.core.numerals import numerals
from nlpnotes.core.symbols import BRACKETED
from nlpnotes.corpora.grid import Grid, parse_table, pasted_table
from nlpnotes.kinds.diagnosis import Diagnosis, agrees, diagnose, spelling
from nlpnotes.kinds.hmm.slips import from_cells, of_cell
from nlpnotes.sequence import Trellis


def read_path(answer: object, states: Sequence[str]) -> list[str]:
    """The states in "N V", "<s> n → v", "NV" or "they/N fish/V"."""
    text = " ".join(map(str, answer)) if isinstance(answer, list | tuple) else str(answer)
    text = BRACKETED.sub(" ", text)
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


def cell_working(run: Trellis, t: int, state: str) -> show.Table:
    """The candidates of one cell."""
    sign, rows = " + " if run.model.additive else " × ", []
    for c in run.candidates(t, state):
        mark: show.Mark = "best" if c.best and run.decodes else None
        factors = sign.join(map(show.number, c.factors))
        rows.append([c.state or START, show.Cell(c.score, factors, mark)])
    rows.append([say("maximum") if run.decodes else say("sum"), run.score(t, state)])
    heading = say("previous cell, transition, emission") if t > 1 else say("start, emission")
    caption = say("The working for {j} at word {t}, “{w}”", j=state, t=t, w=run.words[t - 1])
    return show.Table([say("from"), heading], rows, caption=caption, formats=4)


def _by_word(table: str, run: Trellis) -> Grid:
    """The pasted cells with a row for each word, in the order of the sentence."""
    table, states = pasted_table(table).text(), run.model.states
    if re.search(r"(?m)^[| ]*t[,|\t ]+.*[δαβγ]\(", table):  # as `Trellis.table` exports it
        table = re.sub(r"(?m)^(?:\| )?(?:t|\d+)(?:[,\t]| (?=\|))", "", table)
        table = re.sub(r"[δαβγ]\((\S+?)\)", r"\1", table)
    # Typed rows may stop short, or have no words above them.
    rows = [line.split() for line in table.splitlines() if line.strip()]
    body = rows[1:] if rows[:1] == [list(run.words)] else rows
    plain = all(row[0] in states and all(map(numerals, row[1:])) for row in body)
    if plain and "\t" not in table and len(widths := set(map(len, body))) == 1:
        table = "\n".join(map("\t".join, [["", *run.words[: min(widths) - 1]], *body]))
    grid = parse_table("\n" + table, repeats=True, scores=run.model.additive)
    for way in (grid.transposed(), grid):
        named = enumerate(zip(way.rows, run.words, strict=False), 1)
        ordered = all(
            re.fullmatch(rf"\D*{t}", x) or w.casefold() in x.casefold() for t, (x, w) in named
        )
        stated = len(set(way.columns) & set(states)) == len(way.columns)
        if ordered and stated and len(way.rows) <= len(run.words):
            return way
    raise InputError(
        "label one side with the states ({states}) and the other with the words in order ({words})",
        states=", ".join(states),
        words=" ".join(run.words),
    )


def judge_table(table: str, run: Trellis) -> Diagnosis:
    """The first wrong cell. One that follows from the reader's own rounded cells is right."""
    with within("answer"):
        if run.kind not in ("viterbi", "forward"):
            raise InputError("a whole trellis is judged only for Viterbi and forward")
        grid, hmm = _by_word(table, run), run.model
    filled = max((t for t, row in enumerate(grid.written, 1) if any(row)), default=0)
    before: dict[str, Number] = {}
    for t, word in enumerate(run.words[:filled], 1):
        written = dict(zip(grid.columns, grid.written[t - 1], strict=True))
        for j in hmm.states:
            said = written.get(j) or spelling(hmm.impossible)
            if agrees(said, from_cells(run, t, j, before)[0].value):
                continue
            if (verdict := diagnose(said, run.score(t, j), of_cell(run, t, j))).correct:
                continue
            place = say("The first wrong cell is {j} at word {t}, “{w}”.", j=j, t=t, w=word)
            why = verdict.message if written.get(j) else say("It is blank, but a path reaches it.")
            return Diagnosis(False, join([place, why]), cell_working(run, t, j), verdict.slips)
        theirs = dict(zip(grid.columns, grid.numbers[t - 1], strict=True))
        before = {i: theirs.get(i, hmm.impossible) for i in hmm.states}
    if filled < len(run.words):
        n, w = filled + 1, run.words[filled]
        return Diagnosis(False, say("Right so far. Go on with word {n}, “{w}”.", n=n, w=w))
    return Diagnosis(True, say("Every cell is right."))
