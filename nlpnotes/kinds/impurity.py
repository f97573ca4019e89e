"""What a decision tree gains by one question, from the class counts on its two sides."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from nlpnotes import show, textbook
from nlpnotes.core import InputError, say
from nlpnotes.core.checks import as_count
from nlpnotes.kinds.base import Field, Kind, items
from nlpnotes.kinds.diagnosis import Slip

MAX_DOCUMENTS = 1_000_000


def _counts(text: str) -> list[int]:
    return list(map(as_count, items(text.replace(",", " "))))


def _gini(counts: list[int]) -> Any:
    return textbook.gini_impurity([(str(y), []) for y, n in enumerate(counts) for _ in range(n)])


def _entropy(counts: list[int]) -> float:
    return sum(n / sum(counts) * math.log2(sum(counts) / n) for n in counts if n)


class Impurity(Kind):
    fields = {
        "yes": Field(say("documents with the word, by class"), _counts),
        "no": Field(say("documents without it, by class"), _counts),
    }

    def build(self) -> show.Table:
        yes, no = self.need("yes"), self.need("no")
        if len(yes) != len(no) or not 0 < sum(yes) < sum(yes + no) <= MAX_DOCUMENTS:
            raise InputError("give each side a count for every class, and some documents", "no")
        sides = {
            say("both"): [*map(sum, zip(yes, no, strict=True))],
            say("yes"): yes,
            say("no"): no,
        }
        rows = [[side, counts, _gini(counts), _entropy(counts)] for side, counts in sides.items()]
        columns = [say("side"), say("counts"), say("Gini impurity"), say("entropy")]
        return show.Table(columns, rows, caption=say("Impurity before and after the question"))

    def _gain(self, column: int, weigh: Callable[[Fraction], Any] = Fraction) -> Any:
        both, yes, no = self.result.column(column)
        share = weigh(Fraction(sum(self.given["yes"]), sum(self.result.column(1)[0])))
        return both - share * yes - (1 - share) * no

    def compute(self) -> dict[str, Any]:
        return {"gini gain": self._gain(2), "information gain": self._gain(3)}

    def slips(self, name: str) -> Iterator[Slip]:
        column = 2 + self.answers.index(name)
        both, gain = self.result.column(column)[0], self[name]
        yield Slip("left", "You stop at the impurity that is left.", both - gain)
        yield Slip("before", "You stop at the node's own impurity, before the question.", both)
        even, one = (self._gain(column, lambda _, s=s: s) for s in (Fraction(1, 2), 1))  # type: ignore[misc]
        yield Slip("unweighted", "The two branches are averaged without weighting by size.", even)
        yield Slip("one-branch", "Only the branch that has the word is counted.", one)
        yield Slip("entropy", "Entropy is used, which gives the information gain.", self._gain(3))
        yield Slip("gini", "Gini impurity is used.", self._gain(2))


KIND = Impurity
