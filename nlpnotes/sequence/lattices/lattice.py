"""The record of one search: the candidate words, the best path, and tables of the working."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from nlpnotes.core import lattice as core
from nlpnotes.core.lattice import Arc, Search
from nlpnotes.core.symbols import END, START
from nlpnotes.sequence.lattices.drawing import MAX_DRAWN, draw, label, price
from nlpnotes.show import Cell, Mark, Shown, Steps, Table, View


@dataclass(frozen=True, repr=False)
class Lattice(Shown):
    """A string's candidate words (`arcs`) and the cheapest path through them. It draws itself."""

    string: str
    arcs: list[Arc]
    search: Search
    connect: Callable[[str, str], float]

    @property
    def words(self) -> list[str]:
        """The words of the best path."""
        return [arc.word for arc in self.search.path]

    @property
    def tagged(self) -> list[tuple[str, str]]:
        """The best path as (word, tag) pairs."""
        return [(arc.word, arc.tag) for arc in self.search.path]

    @property
    def cost(self) -> float:
        """The cost of the best path."""
        return self.search.cost

    def count_paths(self) -> int:
        """The number of ways through the lattice, forbidden connections aside."""
        return core.count_paths(self.arcs, len(self.string))

    def paths(self) -> Table:
        """Every allowed path of a small lattice with its cost, cheapest first."""
        rows = []
        for path in core.all_paths(self.arcs, len(self.string)):
            tags = [START, *(arc.tag for arc in path), END]
            words = math.fsum(arc.cost for arc in path)
            joins = math.fsum(self.connect(left, right) for left, right in pairwise(tags))
            terms = [words, joins] if self._has_tags else [arc.cost for arc in path]
            mark: Mark | None = "best" if path == self.search.path else None
            if joins < math.inf:
                total = Cell(words + joins, _sum(terms), mark)
                rows.append((" / ".join(map(label, path)), total))
        rows.sort(key=lambda row: (round(row[1].value, 6), row[1].mark is None))
        heading = "words + connections" if self._has_tags else "cost"
        return Table(
            ["path", heading], rows, caption=f"Every path through {self.string}", formats=price
        )

    def table(self) -> Table:
        """The best path word by word, with the running total δ."""
        return self._working(self.search.path, "The cheapest path", finish=True)

    def steps(self) -> Steps:
        """The search one position at a time, ending with the best path."""
        ends = sorted({arc.end for arc in self.arcs if arc in self.search.delta})
        picture = draw(self.string, self.arcs, self.search, self.connect, ends)
        return Steps([*self._frames(ends), self.table()], picture)

    def view(self) -> View:
        if len(self.string) > MAX_DRAWN:
            return self.table()
        return draw(self.string, self.arcs, self.search, self.connect)

    def __repr__(self) -> str:
        return f"<Lattice: {' / '.join(self.words):.200}>"

    @property
    def _has_tags(self) -> bool:
        return self.connect is not core.no_connection_cost

    def _frames(self, ends: list[int]) -> Iterator[Table]:
        for end in ends:
            arcs = [arc for arc in self.arcs if arc.end == end and arc in self.search.delta]
            yield self._working(arcs, f"Words that end at position {end}", finish=False)

    def _working(self, arcs: list[Arc], caption: str, finish: bool) -> Table:
        delta, rows = self.search.delta, []
        # With tags, a dearer word may yet win through its connection to the next one.
        winner = None if finish or self._has_tags else min(arcs, key=lambda a: round(delta[a], 9))
        for arc in [*arcs, *list(delta)[-1:] * (finish and self._has_tags)]:
            before = self.search.backpointer[arc]
            joins = [self.connect(before.tag, arc.tag)] * self._has_tags
            working = _sum([delta[before], *joins, arc.cost])
            total = Cell(delta[arc], working, "focus" if arc == winner else None)
            rows.append([label(arc), label(before), total])
        heading = f"δ before + {'connection + ' * self._has_tags}word cost"
        note = "? marks an unknown word." * any(not arc.known for arc in arcs)
        note += " Sums are taken before rounding." * any(arc.cost % 1 for arc in arcs)
        return Table(
            ["word", "after", heading], rows, caption=caption, note=note.strip(), formats=price
        )


def _sum(costs: list[float]) -> str:
    return " + ".join(map(price, costs)).replace("+ -", "− ")
