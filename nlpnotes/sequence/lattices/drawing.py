"""Pictures of a lattice: arcs between positions, or boxes when connections have costs too."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from nlpnotes.core.lattice import Arc, Search, no_connection_cost
from nlpnotes.show import Diagram, Edge, Node, number

MAX_DRAWN = 40  # characters
MAX_BOXES = 24  # beyond this, only one reading of each stretch of the string is drawn
MAX_PRICED = 10  # with more boxes, only the best path's connections show their costs
Shape = TypeVar("Shape", Node, Edge)


def price(cost: float) -> str:
    """A whole cost as it is, and any other to two decimal places."""
    return str(int(cost)) if cost == int(cost) else number(cost, ".2f")


def label(arc: Arc) -> str:
    """The word, a question mark if it is unknown, and its tag."""
    word = arc.word + "?" * (not arc.known)
    return f"{word} ({arc.tag})" if word and arc.tag else word or arc.tag


def draw(
    string: str,
    arcs: list[Arc],
    search: Search,
    connect: Callable[[str, str], float],
    ends: Sequence[int] = (),
) -> Diagram:
    """The lattice with its best path. Given `ends`, it has a step for each before the last."""
    if len(string) > MAX_DRAWN:
        raise ValueError(f"at most {MAX_DRAWN} characters can be drawn: use .table()")
    caption = f"The lattice of {string}. "
    if connect is no_connection_cost:
        nodes, edges = _positions(arcs, search, ends)
        caption += "Arcs are words with their costs; circles are positions with their δ."
    else:
        shown = [arc for arc in arcs if arc in search.delta]
        caption += "Boxes are words with their tags and costs; lines are connections."
        if len(shown) > MAX_BOXES:
            dearest_first = sorted(shown, key=search.delta.__getitem__, reverse=True)
            shown = sorted({arc[:2]: arc for arc in [*dearest_first, *search.path]}.values())
            caption += f" {len(shown)} of {len(arcs)} are drawn, one for each stretch of text."
        nodes, edges = _boxes(shown, search, connect, ends)
    best = " / ".join(map(label, search.path))
    alt = f"{len(arcs)} candidate words. The cheapest path is {best}, at {price(search.cost)}."
    return Diagram(nodes, edges, caption=f"{caption} The thick path is the cheapest.", alt=alt)


def _in_time(shape: Shape, end: int, best: bool, ends: Sequence[int]) -> Iterator[Shape]:
    """The shape before, at and after the step that reaches `end`, and in the finished picture."""
    finished = replace(shape, mark="best" if best else None)
    if not ends:
        yield finished
        return
    now, last = sum(earlier < end for earlier in ends), len(ends)
    yield replace(shape, mark="muted", during=range(now))
    yield replace(shape, mark="focus", during=range(now, min(now + 1, last)))
    yield replace(shape, during=range(now + 1, last))
    yield replace(finished, during=range(last, last + 1))


def _positions(
    arcs: list[Arc], search: Search, ends: Sequence[int]
) -> tuple[list[Node], list[Edge]]:
    delta = {0: 0.0}
    for arc in arcs:
        delta[arc.end] = min(delta.get(arc.end, math.inf), search.delta[arc])
    order = {end: i for i, end in enumerate(sorted(delta))}
    posts = {
        end: Node(104 * i, 0, str(end), price(delta[end]), "circle", width=46)
        for end, i in order.items()
    }
    nodes: list[Node] = []
    edges: list[Edge] = []
    for end, post in posts.items():
        now = sum(earlier < end for earlier in ends)
        nodes.append(replace(post, during=range(now, len(ends) + 1) if ends else None))
        nodes += [replace(post, detail=" ", mark="muted", during=range(now))] * bool(now)
    for arc in arcs:
        # Neighbouring arcs take opposite sides, and so do not cross each other's labels.
        bend = 44 * (order[arc.end] - order[arc.start] - 1) * (-1) ** order[arc.start]
        text = f"{label(arc)} {price(arc.cost)}"
        edge = Edge(posts[arc.start], posts[arc.end], text, bend=bend, dashed=not arc.known)
        edges += _in_time(edge, arc.end, arc in search.path, ends)
    return nodes, edges


def _boxes(
    arcs: list[Arc], search: Search, connect: Callable[[str, str], float], ends: Sequence[int]
) -> tuple[list[Node], list[Edge]]:
    first, *_, last = search.delta
    best, few = [first, *search.path, last], len(arcs) <= MAX_PRICED
    gap = 70 if few else 44
    boxes = {
        arc: Node(0, 0, arc.word + "?" * (not arc.known), f"{arc.tag}\n{price(arc.cost)}")
        for arc in arcs
    }
    boxes = {first: Node(0, 0, first.tag), **boxes, last: Node(0, 0, last.tag)}
    x = {-1: 0.0}  # each position stands just far enough right for the boxes that end there
    for arc in sorted(boxes, key=lambda arc: arc.end):
        room = x.get(arc.start, 0) + boxes[arc].size[0] + gap
        x[arc.end] = max(room, *x.values())
    lanes: list[list[Arc]] = []
    for arc in dict.fromkeys([*best, *boxes]):
        free = (all(b.end <= arc.start or arc.end <= b.start for b in lane) for lane in lanes)
        row = next((i for i, is_free in enumerate(free) if is_free), len(lanes))
        lanes += [[]] * (row == len(lanes))
        lanes[row].append(arc)
        left, right = x[arc.start], x[arc.end] - gap
        boxes[arc] = replace(
            boxes[arc], x=(left + right) / 2, y=(90 if few else 70) * row, width=right - left
        )
    nodes: list[Node] = []
    edges: list[Edge] = []
    for arc, box in boxes.items():
        nodes += _in_time(box, arc.end, arc in best, ends)
        for before in boxes:
            if before.end == arc.start and (cost := connect(before.tag, arc.tag)) < math.inf:
                chosen = arc in best and before in best
                ends_at = (x[arc.start] - gap, boxes[before].y), (x[arc.start], box.y)
                text = price(cost) * (few or chosen)
                sloping = boxes[before].y != box.y
                edge = Edge(*ends_at, text, arrow=False, label_at=0.72 if sloping else 0.5)
                edges += _in_time(edge, arc.end, chosen, ends)
    return nodes, edges
