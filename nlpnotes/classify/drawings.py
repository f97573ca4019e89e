"""Pictures of how a classifier decides: a margin, a tree and a small network."""

from itertools import count, product

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Label
from nlpnotes.classify.growing import Branch
from nlpnotes.core.sparse import Floats
from nlpnotes.show import Edge, Node

MAX_UNITS_DRAWN = 12
SIDE = 300  # of the square in which a margin is drawn, in pixels


def draw_margin(
    points: Floats,
    sides: list[int],
    theta: Floats,
    bias: float,
    names: list[str],
    classes: list[Label],
) -> show.Diagram:
    """Points in the plane, with the lines on which θ·x + bias is −1, 0 and +1."""
    top = float(points.max() + 1)

    def at(x: float, y: float) -> tuple[float, float]:
        return round(SIDE * x / top, 1), round(-SIDE * y / top, 1)

    edges = [Edge((0, 0), at(top, 0)), Edge((0, 0), at(0, top))]
    nodes = [Node(SIDE / 2, 44, names[0], shape="text")]
    nodes.append(Node(-34, -SIDE / 2, names[1], shape="text", anchor="end"))
    for tick in range(0, int(top), int(top // 8) + 1):
        nodes.append(Node(at(tick, 0)[0], 24, detail=str(tick), shape="text"))
        nodes.append(Node(-24, at(0, tick)[1], detail=str(tick), shape="text"))
    for level in (-1, 0, 1):
        if ends := _crossings(theta, bias - level, top):
            line = at(*ends[0]), at(*ends[-1])
            edges.append(
                Edge(*line, mark=None if level else "best", dashed=bool(level), arrow=False)
            )
            x, y = min(line, key=lambda end: (end[1], -end[0]))
            nodes.append(Node(x + 12, y - 10, detail=f"{level:+}" if level else "0", shape="text"))
    support = 0
    for (x, y), side in dict.fromkeys(zip(map(tuple, points), sides, strict=True)):
        held = (2 * side - 1) * (theta @ (x, y) + bias) < 1 + 1e-3
        support += held
        look: dict[str, Label] = {"shape": "circle", "mark": "focus"} if held else {"shape": "text"}
        nodes.append(Node(*at(x, y), "■▲"[side], width=24, height=24, **look))
    key = f"■ is {classes[0]} and ▲ is {classes[1]}"
    return show.Diagram(
        nodes,
        edges,
        caption=f"The boundary (solid) and its margin (dashed). {key}; support vectors are ringed",
        alt=f"Documents placed by their values for {names[0]} and {names[1]}, on either side of a "
        f"straight boundary. {support} of the points are support vectors.",
    )


def _crossings(theta: Floats, bias: float, top: float) -> list[tuple[float, float]]:
    """Where the line θ·x + bias = 0 meets the sides of the square from 0 to `top`."""
    (a, b), found = theta.tolist(), []
    for edge in (0, top):
        if abs(b) > 1e-9:
            found.append((edge, -(a * edge + bias) / b))
        if abs(a) > 1e-9:
            found.append((-(b * edge + bias) / a, edge))
    return sorted(p for p in found if min(p) > -1e-6 and max(p) < top + 1e-6)


def draw_tree(
    tree: list[Branch], depth: int, names: list[str], classes: list[Label]
) -> show.Diagram:
    """A tree from left to right, cut off after `depth` questions."""
    nodes, edges, lines = [], [], count()

    def place(branch: Branch, level: int) -> tuple[Node, str]:
        size = f"{branch.counts.sum():,}"
        if branch.word is None or level == depth:
            label, cut = classes[branch.counts.argmax()], "" if branch.word is None else " …"
            detail = f"{branch.counts.max():,} of {size}{cut}"
            nodes.append(Node(150 * level, 50 * next(lines), str(label), detail))
            return nodes[-1], str(label)
        (yes, if_yes), (no, if_no) = (place(tree[i], level + 1) for i in (branch.yes, branch.no))
        question = names[branch.word]
        node = Node(150 * level, (yes.y + no.y) / 2, f"“{question}”?", size, mark="focus")
        nodes.append(node)
        edges.extend([Edge(node, yes, "yes"), Edge(node, no, "no", dashed=True)])
        return node, f"(if “{question}” then {if_yes} else {if_no})"

    _, rules = place(tree[0], 0)
    caption = "A decision tree, with the number of training documents at each node"
    caption += "; … marks more questions" if len(nodes) < len(tree) else ""
    return show.Diagram(nodes, edges, caption=caption, alt=f"The tree reads: {rules}.")


def draw_network(
    layers: list[Floats], weights: list[Floats], names: list[str], classes: list[Label]
) -> show.Diagram:
    """Three layers of units with their values. A negative weight is a dashed edge."""
    if max(map(len, layers)) > MAX_UNITS_DRAWN:
        raise ValueError(f"a layer of more than {MAX_UNITS_DRAWN} units is not drawn: use explain")
    titles = [names, [f"unit {i + 1}" for i in range(len(layers[1]))], list(map(str, classes))]
    columns: list[list[Node]] = [[], [], []]
    for level, values in enumerate(layers):
        for i, value in enumerate(values):
            mark: show.Mark = None if value >= 0.005 else "muted"
            mark = "best" if level == 2 and i == np.argmax(values) else mark
            x, y = 190 * level, 58 * (i - len(values) / 2)
            columns[level].append(
                Node(x, y, titles[level][i], show.number(value, ".2f"), mark=mark)
            )
    edges = [
        Edge(a, b, mark="muted" if a.mark == "muted" else None, dashed=bool(weight[i, j] < 0))
        for level, weight in enumerate(weights)
        for (i, a), (j, b) in product(enumerate(columns[level]), enumerate(columns[level + 1]))
    ]
    readings = [", ".join(f"{node.text} {node.detail}" for node in column) for column in columns]
    return show.Diagram(
        [node for column in columns for node in column],
        edges,
        caption="Features, hidden units and class probabilities; negative weights are dashed",
        alt="Features: {}. Hidden layer: {}. Probabilities: {}.".format(*readings),
    )
