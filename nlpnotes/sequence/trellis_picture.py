"""The trellis drawn: a column for each word, a row for each state, and its story step by step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from nlpnotes.sequence import trellis_tables as tables
from nlpnotes.sequence.hmm_view import END, START, Notation
from nlpnotes.show import Diagram, Edge, Node

if TYPE_CHECKING:
    from nlpnotes.sequence.trellis import Candidate, Trellis

MAX_DRAWN_WORDS = 12
MAX_DRAWN_STATES = 12
_PAGE = 660  # pixels that the columns spread out to fill
_CROWDED = 60  # with more candidates than this, one that lost is drawn only at its own step

Shape = TypeVar("Shape", Node, Edge)

_LEGENDS = {
    "viterbi": "A cell holds δ. The solid arrow into it is the candidate it kept, dashed lines "
    "are those that lost, and ★ marks the best path.",
    "greedy": "A cell holds the score of the path so far, and ● marks the state kept.",
    "forward": "A cell holds α, the sum over the arrows into it.",
    "backward": "A cell holds β, the sum over the arrows into it from the right.",
    "posterior": "A cell holds γ, each column sums to 1, and ● marks its likeliest state.",
}


def fits(trellis: Trellis) -> bool:
    return len(trellis.words) <= MAX_DRAWN_WORDS and len(trellis.model.states) <= MAX_DRAWN_STATES


class Picture:
    """The steps are: each live cell, the last step if there is one, then the backtrace."""

    def __init__(self, trellis: Trellis) -> None:
        if not fits(trellis):
            raise ValueError(
                f"a trellis is drawn for at most {MAX_DRAWN_WORDS} words and {MAX_DRAWN_STATES} "
                "states: use table(), or a shorter sentence"
            )
        self.trellis, self.notation = trellis, Notation(trellis.model)
        self.length, self.states = len(trellis.words), trellis.model.states
        self.step = {cell: n for n, cell in enumerate(tables.order(trellis))}
        self.ending = len(self.step)
        self.stop = self.ending + 1 + self.length * (trellis.kind == "viterbi")
        source = trellis.parts[0] if trellis.parts else trellis
        self.found = {cell: source.candidates(*cell) for cell in self.step}
        # A small trellis has room for each cell's working and each arrow's transition.
        self.roomy = self.length <= 3 and len(self.states) <= 3 and not trellis.parts
        labels = [self._label(t, s) for t in range(1, self.length + 1) for s in self.states]
        labels += [(word, "") for word in trellis.words]
        # Bold capitals are wider than a node allows for, and a working's spaces narrower.
        self.width = max(
            max(
                64,
                Node(0, 0, f"{text} ★ ").size[0] + 6,
                Node(0, 0, "", detail).size[0] + 4 - detail.count(" "),
            )
            for text, detail in labels
        )
        self.height, self.pitch = (52, 112) if self.roomy else (40, 54)
        self.gap = max(76 if self.roomy else 40, min(120, _PAGE // self.length - self.width))

    def diagram(self) -> Diagram:
        trellis, write = self.trellis, self.notation.number
        columns = [
            f"{word}: "
            + ", ".join(
                f"{s} {write(trellis.score(t, s))}" for s in self.states if (t, s) in self.step
            )
            for t, word in enumerate(trellis.words, 1)
        ]
        alt = f"A trellis of words and states. {'. '.join(columns)}."
        caption = tables.caption(trellis, self.notation)
        return Diagram(self._nodes(), self._edges(), caption=caption, alt=alt)

    def legend(self) -> str:
        dead = " A name with no box is impossible there." * (
            len(self.step) < self.trellis.cells.size
        )
        conventions = tables.conventions(self.trellis, self.notation)
        return f"{_LEGENDS[self.trellis.kind]}{dead} {conventions}"

    def _label(self, t: int, state: str) -> tuple[str, str]:
        if (t, state) not in self.step:
            return state, ""
        value, found = self.notation.number(self.trellis.score(t, state)), self.found[t, state]
        if not self.roomy:
            return state, value
        if self.trellis.decodes or len(found) == 1:
            working = self.notation.product(next(c for c in found if c.best).factors)
        else:
            working = " + ".join(self.notation.number(c.score) for c in found)
        return f"{state}: {value}", "" if working == value else working

    def _box(self, t: int, state: str | None) -> Node:
        """A cell's empty box; with no state, the start (t = 0) or the end of the sentence."""
        x = t * (self.width + self.gap)
        if state is None:
            inwards = (self.width / 2 - 24 + self.gap / 5) * (-1 if t else 1)
            middle = (len(self.states) - 1) * self.pitch / 2
            return Node(x + inwards, middle, END if t else START, width=44, height=30)
        y = self.states.index(state) * self.pitch
        return Node(x, y, state, width=self.width, height=self.height)

    def _chosen_from(self, t: int, state: str | None) -> int:
        """The step at which a cell joins the path; `stop` if it never does."""
        path = self.trellis.path
        if not path or (state is not None and path[t - 1] != state):
            return self.stop
        if self.trellis.kind == "viterbi":
            return self.ending + max(0, self.length - t)
        return 1 + max(n for (u, _), n in self.step.items() if u <= max(1, t))

    def _nodes(self) -> Iterator[Node]:
        trellis, mark = self.trellis, tables.path_mark(self.trellis)
        yield self._box(0, None)
        if trellis.model.tables.end is not None:
            yield self._box(self.length + 1, None)
        for t, word in enumerate(trellis.words, 1):
            x = self._box(t, self.states[0]).x
            yield Node(x, -self.height / 2 - 24, word, f"t = {t}", shape="text")
            for state in self.states:
                empty = replace(self._box(t, state), mark="muted")
                if (t, state) not in self.step:
                    yield replace(empty, shape="text")
                    continue
                text, detail = self._label(t, state)
                filled = replace(empty, text=text, detail=detail, mark=None)
                chosen = replace(filled, text=f"{text} {'★' if mark == 'best' else '●'}", mark=mark)
                n, joins = self.step[t, state], self._chosen_from(t, state)
                looks = [empty, replace(filled, mark="focus"), filled, chosen]
                yield from _phases(looks, [0, n, n + 1, joins, self.stop])

    def _edges(self) -> Iterator[Edge]:
        trellis, back = self.trellis, self.trellis.kind == "backward"
        has_end = trellis.model.tables.end is not None
        for (t, state), found in self.found.items():
            if has_end or not (back and t == self.length):
                yield from self._arrows(t, state, found, self.step[t, state])
        if back or has_end:
            yield from self._arrows(
                0 if back else self.length + 1, None, trellis.endings(), self.ending
            )

    def _arrows(self, t: int, state: str | None, found: list[Candidate], n: int) -> Iterator[Edge]:
        """The candidates of one cell, which is filled at step n."""
        trellis, way = self.trellis, -1 if self.trellis.kind == "backward" else 1
        box, winner = self._box(t, state), next(c for c in found if c.best)
        crowded = sum(map(len, self.found.values())) > _CROWDED
        for c in found:
            other = self._box(t - way, c.state)
            # Arrows fan out along the sides of the boxes, so that their heads stay apart.
            lean = max(-12, min(12, 9 * (box.y - other.y) / self.pitch))
            tail = (other.x + way * (other.size[0] / 2 + 1), other.y + lean * (c.state is not None))
            head = (box.x - way * (box.size[0] / 2 + 2), box.y - lean * (state is not None))
            move = c.factors[0 if c.state is None or way < 0 else 1]
            label = self.notation.number(move) if self.roomy else ""
            crosses = state is not None and c.state is not None and lean != 0
            place = (0.76 if lean > 0 else 0.24) if crosses else 0.5
            edge = Edge(tail, head, label, label_at=place)
            if trellis.parts:
                if c.state is None or (t - 1, c.state) in self.step:
                    yield replace(edge, mark="muted", arrow=False)
            elif not trellis.decodes:
                looks = [replace(edge, mark="focus" if state else None), edge]
                yield from _phases(looks, [n, n + 1, self.stop])
            elif c is winner:
                chosen = replace(edge, mark=tables.path_mark(trellis))
                joins = max(self._chosen_from(t - way, c.state), self._chosen_from(t, state))
                looks = [replace(edge, mark="focus"), edge, chosen]
                yield from _phases(looks, [n, min(n + 1, joins), joins, self.stop])
            elif c.best:
                tied = replace(edge, mark="tie", dashed=True, label=f"{label} tie".strip())
                yield from _phases([tied], [n, self.stop])
            else:
                lost = replace(edge, dashed=True, arrow=False)
                looks = [lost, replace(lost, mark="muted")]
                yield from _phases(looks, [n, n + 1, n + 1 if crowded else self.stop])


def _phases(looks: list[Shape], starts: list[int]) -> Iterator[Shape]:
    """Each look from its own starting step until the next one's."""
    for look, start, stop in zip(looks, starts, starts[1:], strict=False):
        if start < stop:
            yield replace(look, during=range(start, stop))
