"""From pasted matrices to a hidden Markov model or a confusion matrix."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from nlpnotes import classify, corpora, sequence
from nlpnotes.workbench.numerals import numerals
from nlpnotes.workbench.pairs import parse_pairs
from nlpnotes.workbench.tables import Grid, parse_table, pasted_table

_START = re.compile(r"[<⟨]?(s(?=[>⟩])|bos|start|initial)[>⟩]?|π|pi|\*", re.IGNORECASE)
_END = re.compile(r"[<⟨]?([/\\]s|e(?=[>⟩])|eos|end|stop)[>⟩]?", re.IGNORECASE)
_ROUNDING = Fraction(1, 20)  # by which printed probabilities may sum to more than 1
_SIDES = {
    "gold": r"true|gold|actual|reference|truth",
    "predicted": r"pred(?:icted|ictions?)?|classified|system|output",
}


def trellis(
    transitions: str,
    emissions: str,
    sentence: str,
    *,
    start: str | None = None,
    rows: Literal["from", "to"] | None = None,
    additive: bool = False,
) -> sequence.Trellis:
    r"""The Viterbi trellis of a sentence, in exact arithmetic, from two pasted matrices.

    The options are those of `parse_hmm`.

    >>> moves, words = "N V\n<s> .6 .4\nN .8 .2\nV .7 .3", "they fish\nN .7 .3\nV .4 .6"
    >>> trellis(moves, words, "they fish").path
    ['N', 'N']
    """
    hmm = parse_hmm(transitions, emissions, start=start, rows=rows, additive=additive)
    words = one_sentence(sentence)
    try:
        return hmm.viterbi(words)
    except sequence.NoPathError:
        listed = {word for row in hmm.emissions.values() for word in row}
        if missing := [word for word in words if word not in listed]:
            raise ValueError(
                f"sentence: {missing[0][:40]!r} is not among the words of the emissions "
                f"({_listed(sorted(listed))}); change it, minding capitals and punctuation"
            ) from None
        raise


def one_sentence(sentence: str) -> list[str]:
    """The words of a typed sentence, without start and end symbols."""
    found = corpora.parse_sentences(sentence)
    if len(found) > 1:
        raise ValueError(f"there are {len(found)} sentences: give one, on one line")
    return found[0]


def parse_hmm(
    transitions: str,
    emissions: str,
    *,
    start: str | None = None,
    rows: Literal["from", "to"] | None = None,
    additive: bool = False,
) -> sequence.HMM:
    """An exact HMM from pasted matrices.

    A row of `transitions` is the state that is left, or with `rows="to"` the one that is entered.
    Start probabilities are its `<s>` row or the list `start`; end probabilities, if there are any,
    its `</s>` column. `emissions` may lie either way round. `additive` takes scores to be added.
    """
    if rows not in (None, "from", "to"):
        raise ValueError(f'rows must be "from" or "to", not {rows!r}')
    grid = parse_table(transitions, name="transitions")
    if rows is None and re.match(r"(?i)to\b", grid.corner):
        raise ValueError(
            f'transitions: the corner says {grid.corner[:40]!r}; give rows="to" if a row is the '
            'state that is entered, or else rows="from"'
        )
    moves = (grid.transposed() if rows == "to" else grid).values
    first, last = _take_row(moves, _START), _take_row(moves, _END)
    if not moves:
        raise ValueError("transitions: there are no states; give each a row and a column")
    first_column, end = _take_column(moves, _START), _take_column(moves, _END)
    if rows is None and (first_column or last):
        raise ValueError(
            "transitions: the start is a column, or the end a row, so the table may lie either way "
            'round; give rows="from" if a row is the state that is left, or else rows="to"'
        )
    if last and end:
        raise ValueError("transitions: the end has both a row and a column of numbers; keep one")
    given = _start(start, list(moves)) if start else None
    starts = [vector for vector in (first, first_column, given) if vector]
    if len(starts) != 1:
        raise ValueError(
            f"transitions: the start probabilities are {'given twice' if starts else 'missing'}; "
            'give either a row labelled <s>, or start="N 0.6, V 0.4"'
        )
    # <s> straight to </s> is the empty sentence, which no trellis meets.
    vector = {state: p for state, p in starts[0].items() if state in moves or not _edge(state)}
    _require_states("transitions: the columns", next(iter(moves.values())), moves)
    if not vector.keys() <= moves.keys():
        _require_states("start: the labels", vector, moves)
    emitted = _by_state(parse_table(emissions, name="emissions"), list(moves))
    across = [sum(row.values()) for row in moves.values()]
    down = [sum(row[j] for row in moves.values()) for j in moves]
    if not additive and max(across) > 1 + _ROUNDING >= max(down):
        raise ValueError(
            "transitions: a row sums to more than 1 and no column does, so the table seems to lie "
            f'the other way round; give rows="{"from" if rows == "to" else "to"}", with start= '
            "for the start probabilities"
        )
    return sequence.HMM(vector, moves, emitted, end or last, exact=True, additive=additive)


def _start(text: str, states: list[str]) -> dict[str, Fraction]:
    """Start probabilities by label, such as N or P(N), or bare and in the order of the states."""
    content = str(pasted_table(text, "start").content)
    cells = re.split(r"[,;]?\s+|;", content.strip().strip("[]()"))
    if len(cells) == len(states) and all(map(numerals, cells)):
        content = "\n".join(f"{state}\t{cell}" for state, cell in zip(states, cells, strict=True))
    content = re.sub(r"(?:\b[Pp]|π)\(([^()|]+?) ?(?:\|[^()]*)?\)", r"\1", content)
    return parse_pairs(content, "start", counts=False)


def _edge(label: str) -> bool:
    return bool(_START.fullmatch(label) or _END.fullmatch(label))


def _take_row(
    table: dict[str, dict[str, Fraction]], name: re.Pattern[str]
) -> dict[str, Fraction] | None:
    """Remove the first row of that name, and return it unless it is all zero."""
    row = table.pop(next(filter(name.fullmatch, table), ""), {})
    return row if any(row.values()) else None


def _take_column(
    table: dict[str, dict[str, Fraction]], name: re.Pattern[str]
) -> dict[str, Fraction] | None:
    label = next(filter(name.fullmatch, next(iter(table.values()))), "")
    column = {state: row.pop(label, Fraction(0)) for state, row in table.items()}
    return column if any(column.values()) else None


def _listed(labels: Iterable[str]) -> str:
    return ", ".join(labels)[:200]


def _require_states(what: str, labels: Iterable[str], states: Iterable[str]) -> None:
    if set(labels) != set(states):
        raise ValueError(
            f"{what} are {_listed(labels)}, but the states down the side are {_listed(states)}; "
            "make them the same, capitals included"
        )


def _by_state(grid: Grid, states: list[str]) -> dict[str, dict[str, Fraction]]:
    ways = []
    for way in (grid, grid.transposed()):
        rows = way.values.items()
        table = {label: row for label, row in rows if any(row.values()) or not _edge(label)}
        if set(table) == set(states):
            ways.append(table)
    if not ways:
        raise ValueError(
            f"emissions: neither the rows ({_listed(grid.rows)}) nor the columns "
            f"({_listed(grid.columns)}) are the states of the transitions ({_listed(states)})"
        )
    if ways[0] != ways[-1]:
        raise ValueError("emissions: the words have the states' names; rename one or the other")
    return ways[0]


def parse_confusion(
    text: str, *, rows: Literal["gold", "predicted"] | None = None
) -> classify.ConfusionMatrix:
    r"""An exact confusion matrix from a pasted table, or from a bare square of counts.

    Labels such as "True A" and "Predicted A" say which way round it lies. Otherwise `rows` does,
    and by default a row is a gold class.

    >>> parse_confusion("79 13\n8 10").recall("A")
    Fraction(79, 92)
    """
    body, above = _without_spans(str(pasted_table(text, "confusion matrix").content))
    grid = parse_table("\n" + _labelled(body), name="confusion matrix", counts=True)
    side, side_role = _classes(grid.rows)
    top, top_role = _classes(grid.columns)
    roles = {side_role, _corner_role(grid.corner), rows}
    roles |= {"gold" if role == "predicted" else "predicted" for role in (top_role, above) if role}
    rest = set(body.split()) - {word for label in (*side, *top) for word in label.split()}
    if roles == {None} and any(map(_corner_role, rest)):
        raise ValueError(
            "confusion matrix: the text names a side, but the labels do not; "
            'give rows="gold" or rows="predicted"'
        )
    if {"gold", "predicted"} <= roles:
        raise ValueError("confusion matrix: the labels, or rows=, disagree on which side is gold")
    if sorted(side) != sorted(top):
        raise ValueError(
            f"confusion matrix: the rows are {_listed(side)} but the columns are {_listed(top)}; "
            "give both the same classes"
        )
    order = [top.index(label) for label in side]
    counts = [[int(row[j]) for j in order] for row in grid.numbers]
    rows = rows or ("predicted" if "predicted" in roles else "gold")
    return classify.ConfusionMatrix(counts, side, rows, exact=True)


def _without_spans(text: str) -> tuple[str, str | None]:
    """Take off a "Predicted" that spans the columns, and an "Actual" that spans the rows."""
    word = rf"(?:{'|'.join(_SIDES.values())})(?: class| label)?"
    above = re.match(rf"(?i)[\s,;]*({word})[ \t,;]*(?=\r?\n)", text)
    if not above:
        return text, None
    body = "\n" * above[0].count("\n") + text[above.end() :]
    beside = re.findall(rf"(?im)^ *({word})[ \t,;]", body)
    if len(beside) == 1 and _corner_role(beside[0]) != _corner_role(above[1]):
        body = body.replace(beside[0], "", 1)
    return body, _corner_role(above[1])


def _labelled(text: str) -> str:
    """A bare square of counts, perhaps as numpy prints it, with its classes named A, B, …"""
    if re.fullmatch(r"[\d\s,;\[\]]+", text):
        lines = filter(None, (re.findall(r"\d+", line) for line in re.split(r"[\n\]]", text)))
        square = list(lines)
        if 1 < len(square) <= 26 and all(len(row) == len(square) for row in square):
            names = [chr(ord("A") + i) for i in range(len(square))]
            body = ([name, *row] for name, row in zip(names, square, strict=True))
            return "\n".join(map("\t".join, [["", *names], *body]))
    return text


def _classes(labels: Iterable[str]) -> tuple[list[str], str | None]:
    """The labels without a shared "True" or "Classified as", and the side which that names."""
    for role, words in _SIDES.items():
        found = [re.fullmatch(rf"(?i)(?:{words})(?: as)?[\s:_=]+(.+)", label) for label in labels]
        if all(found):
            return [match[1] for match in found if match], role
    return list(labels), None


def _corner_role(corner: str) -> str | None:
    r"""The rows' side according to a corner such as "gold \ predicted", which names them first."""
    return next((role for role, w in _SIDES.items() if re.match(rf"(?i)({w})\b", corner)), None)
