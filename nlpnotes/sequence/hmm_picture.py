"""Two pictures of an HMM: its states as a graph, and its assumptions as a graphical model."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from nlpnotes.sequence.hmm_view import END, START, Notation, quoted
from nlpnotes.sequence.validation import check_words
from nlpnotes.show import Diagram, Edge, Node

if TYPE_CHECKING:
    from nlpnotes.sequence.hmm import HMM

MAX_GRAPH_STATES = 8
_WORDS_LISTED = 6
_SPACING = 140


def _diameter(names: Sequence[str]) -> float:
    return max(48, *(Node(0, 0, name).size[0] + 10 for name in names))


def graph(model: HMM) -> Diagram:
    """States in a row: moves to the right arch above it, and moves to the left below."""
    if len(model.states) > MAX_GRAPH_STATES:
        raise ValueError(
            f"a graph holds at most {MAX_GRAPH_STATES} states, and this model has "
            f"{len(model.states):,}: display the model itself for its tables"
        )
    write, size = Notation(model).number, len(model.states)
    names = [START, *model.states, *([] if model.tables.end is None else [END])]
    diameter = _diameter(model.states)
    spacing = max(_SPACING, diameter + 80)
    nodes = [
        Node(n * spacing, 0, name, shape="circle", width=diameter)
        if 0 < n <= size
        else Node(n * spacing, 0, name)
        for n, name in enumerate(names)
    ]
    rows = [model.tables.start, *model.tables.departures()]
    moves = {
        (i, j): value
        for i, row in enumerate(rows)
        for j, value in enumerate(row, 1)
        if value != model.impossible
    }
    edges = []
    for (i, j), value in moves.items():
        span, looped = abs(i - j), any((n, n) in moves for n in range(i + 1, j))
        bend = 13 * ((j, i) in moves) if span == 1 else 30 * span + (34 if looped else -8)
        at = 0.5 if j >= i or span % 2 else 0.5 - 0.5 / span  # clear of the emission arrows
        edges.append(Edge(nodes[i], nodes[j], write(value), bend=bend * (i != j), label_at=at))

    floor = 52 + max(
        [diameter / 2, *(e.bend for e, (i, j) in zip(edges, moves, strict=True) if j < i)]
    )
    said = [f"{names[i]} to {names[j]} {write(value)}" for (i, j), value in moves.items()]
    for node, (state, row) in zip(nodes[1:], model.emissions.items(), strict=False):
        words = sorted((w for w in row if row[w] != model.impossible), key=lambda w: -row[w])
        lines = [f"{word}: {write(row[word])}" for word in words[:_WORDS_LISTED]]
        lines += [f"and {len(words) - _WORDS_LISTED:,} more"] * (len(words) > _WORDS_LISTED)
        if lines:
            box = Node(node.x, floor + 7.5 * len(lines), detail="\n".join(lines))
            nodes.append(box)
            edges.append(Edge(node, box, dashed=True))
            said.append(f"{state} emits {', '.join(lines)}")
    caption = "The model as a graph: solid arrows are transitions, and dashed arrows emissions"
    return Diagram(nodes, edges, caption=caption, alt="; ".join(said) + ".")


def graphical_model(words: Sequence[str], tags: Sequence[str], end: bool = False) -> Diagram:
    """What an HMM lets depend on what: a tag on the tag before it, and a word on its own tag.

    >>> graphical_model(["they", "fish"], ["N", "V"]).alt
    'A chain of tags, <s> → N → V, with an arrow from each tag down to its word: they, fish.'
    """
    words, tags = check_words(words), check_words(tags, "tags", "tag")
    if len(words) != len(tags):
        raise ValueError(f"{len(tags)} tags for {len(words)} words: give one for each")
    diameter = _diameter(tags)
    spacing = max(diameter + 62, *(Node(0, 0, word).size[0] + 16 for word in words))
    hidden = [
        Node(t * spacing, 0, y, shape="circle", width=diameter) for t, y in enumerate(tags, 1)
    ]
    seen = [Node(t * spacing, diameter + 50, word) for t, word in enumerate(words, 1)]
    chain = [Node(0, 0, START), *hidden, *[Node((len(words) + 1) * spacing, 0, END)] * end]
    symbols = ["π", *"A" * (len(words) - 1), "E"]
    edges = [Edge(*pair, symbol) for pair, symbol in zip(pairwise(chain), symbols, strict=False)]
    edges += [Edge(tag, word, " B", dashed=True) for tag, word in zip(hidden, seen, strict=True)]
    return Diagram(
        [*chain, *seen],
        edges,
        caption=f"The graphical model for {quoted(words)}: hidden tags above, observed words below",
        alt=f"A chain of tags, {' → '.join(node.text for node in chain)}, with an arrow from each "
        f"tag down to its word: {', '.join(words)}.",
    )
