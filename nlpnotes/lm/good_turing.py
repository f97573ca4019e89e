"""Good-Turing estimates for one table of counts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from nlpnotes import show, textbook
from nlpnotes.core.checks import as_count
from nlpnotes.core.errors import InputError
from nlpnotes.lm.discounting import good_turing_discounts
from nlpnotes.lm.given import flatten
from nlpnotes.lm.views.reports import good_turing_table


@dataclass(frozen=True)
class GoodTuring(show.Shown):
    """Turing's estimates r* = (r + 1) G_(r+1) / G_r, with G_1 / N left for all that is unseen.

    The raw estimates fail wherever G_(r+1) is 0, so `probabilities` is a proper distribution
    made with Katz's discounts instead; `remark` names any fallback.

    >>> catch = GoodTuring({"carp": 10, "perch": 2, "trout": 1, "eel": 1})
    >>> catch.unseen_mass, catch.adjusted(1)
    (Fraction(1, 7), Fraction(1, 1))
    """

    counts: Mapping[str, int]

    def __post_init__(self) -> None:
        table = flatten(self.counts, "counts").items()
        seen = {" ".join(key): c for key, value in table if (c := as_count(value, "counts"))}
        if not seen:
            raise InputError("give at least one count above 0", "counts")
        object.__setattr__(self, "counts", seen)

    @cached_property
    def counts_of_counts(self) -> Counter[int]:
        """G_r: how many types were seen r times."""
        return Counter(self.counts.values())

    @cached_property
    def total(self) -> int:
        """N, the number of tokens."""
        return sum(self.counts.values())

    @property
    def unseen_mass(self) -> Fraction:
        """Turing's estimate of the chance that the next token is of a new type."""
        return Fraction(self.counts_of_counts[1], self.total)

    def adjusted(self, r: int) -> Fraction:
        """r*, the raw estimate of the count that a type seen r times deserves."""
        if not self.counts_of_counts[r]:
            raise InputError("no type has the count {r}, so there is none to adjust", "r", r=r)
        return textbook.good_turing(self.counts_of_counts, r)

    @cached_property
    def _discounts(self) -> tuple[list[Fraction], str]:
        return good_turing_discounts(self.counts_of_counts)

    @property
    def remark(self) -> str:
        """How the discounts behind `probabilities` depart from Good-Turing's, if they do."""
        return self._discounts[1]

    def _repaired(self, r: int) -> Fraction:
        discounts = self._discounts[0]
        return (r - discounts[min(r, len(discounts)) - 1]) / self.total

    @property
    def probabilities(self) -> dict[str | None, Fraction]:
        """A probability above 0 for each seen type, and under None the rest, for the unseen."""
        seen: dict[str | None, Fraction] = {w: self._repaired(r) for w, r in self.counts.items()}
        return seen | {None: Fraction(1) - sum(seen.values())}

    def view(self) -> show.View:
        g = self.counts_of_counts
        estimates = {r: (self.adjusted(r), self._repaired(r)) for r in sorted(g)}
        unseen = self.unseen_mass, self.probabilities[None]
        return good_turing_table(g, self.total, unseen, estimates, self.remark)
