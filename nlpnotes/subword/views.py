"""Tables of merges and pair counts, and the tree of merges inside a word."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from nlpnotes.show import Cell, Diagram, Edge, Mark, Node, Table
from nlpnotes.subword.textbook import Pair, Symbols, best_pairs

MAX_PAIRS_SHOWN = 20
MAX_SYMBOLS_DRAWN = 40


def spelling(words: Iterable[Symbols]) -> str:
    """Words as their symbols: "ol d _, ol d e r _"."""
    return ",  ".join(map(" ".join, words))


def summary(name: str, vocabulary: Sequence[str], merges: Sequence[Pair], note: str = "") -> Table:
    """A model's merges in order or, if it has none, its vocabulary."""
    caption = f"{name}: {len(merges):,} merges, {len(vocabulary):,} pieces"
    if not merges:
        return Table(["piece"], [[piece] for piece in vocabulary], caption=caption, note=note)
    rows = [[i, " + ".join(pair)] for i, pair in enumerate(merges, 1)]
    return Table(["step", "merge"], rows, caption=caption, note=note)


def merge_tree(word: str, symbols: Sequence[str], merges: Sequence[Pair]) -> Diagram:
    """The symbols in a row, and below each merged pair the symbol that it makes."""
    if len(symbols) > MAX_SYMBOLS_DRAWN:
        raise ValueError(f"at most {MAX_SYMBOLS_DRAWN} symbols can be drawn: use a shorter word")
    pieces = [Node(80 * i, 0, symbol) for i, symbol in enumerate(symbols)]
    used: list[Node] = []
    edges: list[Edge] = []
    for step, pair in enumerate(merges, 1):
        before, pieces = pieces, []
        for node in before:
            if pieces and (pieces[-1].text, node.text) == pair:
                left = pieces.pop()
                x, y = (left.x + node.x) / 2, max(left.y, node.y) + 76
                pieces.append(Node(x, y, "".join(pair), f"merge {step}"))
                used += left, node
                edges += Edge(left, pieces[-1]), Edge(node, pieces[-1])
            else:
                pieces.append(node)
    return Diagram(
        [*used, *(replace(node, mark="best") for node in pieces)],
        edges,
        caption=f"Encoding {word}. The boxes with heavy borders are its pieces.",
        alt=f"{len(edges) // 2} merges turn {word} into {' '.join(n.text for n in pieces)}.",
    )


def score_table(
    scores: Mapping[Pair, int | Fraction],
    chosen: Pair,
    words: Mapping[str, Symbols],
    heading: str,
    caption: str,
) -> Table:
    """Pairs from the highest score down, with the chosen one and its rivals marked."""
    tied = best_pairs(scores)
    marks: dict[Pair, Mark] = dict.fromkeys(tied, "tie")
    marks[chosen] = "best" if chosen in tied else "wrong"
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    rows = [
        [
            " + ".join(pair),
            Cell(scores.get(pair, 0), mark=marks.get(pair)),
            ", ".join(w for w, s in words.items() if pair in pairwise(s)),
        ]
        for pair in dict.fromkeys([*ranked[:MAX_PAIRS_SHOWN], chosen])
    ]
    note = f"{len(rows)} of {len(scores)} pairs are shown." * (len(rows) < len(scores))
    return Table(["pair", heading, "in the words"], rows, caption=caption, note=note)
