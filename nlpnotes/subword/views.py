"""Tables of merges and pair counts."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from nlpnotes.show import Cell, Mark, Table
from nlpnotes.subword.textbook import Pair, Symbols, best_pairs

MAX_PAIRS_SHOWN = 20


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
