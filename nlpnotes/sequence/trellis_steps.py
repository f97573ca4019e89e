"""What to say at each step through a trellis: its cells, the last step, then the backtrace."""

from collections.abc import Iterator

from nlpnotes.sequence import trellis_tables as tables
from nlpnotes.sequence.trellis_picture import Picture
from nlpnotes.show import Shown, Stack, Steps, Table, Text


def steps(picture: Picture, start: int) -> Steps:
    """The picture, with the working of each step below it."""
    frames = [*_cells(picture), _ending(picture)]
    if picture.trellis.kind == "viterbi":
        frames += _backtrace(picture)
    frames[-1] = Stack(frames[-1], picture.legend())
    return Steps(frames, picture.diagram(), start=start)


def _cells(picture: Picture) -> Iterator[Shown]:
    trellis, notation = picture.trellis, picture.notation
    for t, state in picture.step:
        value = notation.number(trellis.score(t, state))
        said = f"“{trellis.words[t - 1]}” as {state}: {tables.SYMBOLS[trellis.kind]} = {value}"
        if trellis.kind == "viterbi" and t > 1:
            said += f", and ψ = {trellis.backpointer(t, state)}"
        rows = tables.cell_rows(trellis, notation, t, state)
        yield Table(tables.headings(trellis), rows, caption=said, formats=notation.number)


def _ending(picture: Picture) -> Shown:
    trellis, notation = picture.trellis, picture.notation
    if trellis.kind == "posterior":
        return Text(f"Word by word, the likeliest states are {' '.join(trellis.path)}.")
    if trellis.decodes:
        said = f"The best way to finish is in {trellis.path[-1]}"
    else:
        said = f"The sum over all paths is {notation.number(trellis.total)}"
    rows = tables.rivals(trellis, notation, trellis.endings())
    return Table(tables.headings(trellis), rows, caption=said, formats=notation.number)


def _backtrace(picture: Picture) -> Iterator[Shown]:
    words, path = picture.trellis.words, picture.trellis.path
    for t in range(len(path) - 1, 0, -1):
        yield Text(
            f"Backtrace: the backpointer of {path[t]} at “{words[t]}” is {path[t - 1]}, "
            f"so “{words[t - 1]}” is {path[t - 1]}."
        )
    tagged = " ".join(f"{word}/{state}" for word, state in zip(words, path, strict=True))
    yield Text(f"The backtrace has reached the start: {tagged}.", mark="best")
