"""Katz's back-off, and the Good-Turing discounts that it uses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isclose

from nlpnotes.lm.discounting import Discounting, back_off
from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, Term, check_parameter

FALLBACK_DISCOUNT = Fraction(1, 2)
THRESHOLD = 5  # higher counts are trusted as they are


def good_turing_discounts(g: Sequence[int]) -> tuple[list[Fraction], str]:
    """What Katz subtracts from counts 1, 2, ..., and a remark if he had to retreat.

    g[r] types were seen r times, up to one more than the threshold. Counts above the threshold
    lose nothing, and the others are rescaled so that g[1] is freed in all. The threshold is
    lowered until every discount lies between 0 and its count.

    >>> good_turing_discounts([0, 12, 4, 1])
    ([Fraction(4, 9), Fraction(5, 3), Fraction(0, 1)], '')
    """
    for top in range(len(g) - 2, 1, -1):
        counts = range(1, top + 1)
        if all(g[1 : top + 1]) and (freed := g[1] - (top + 1) * g[top + 1]) > 0:
            turing = [r - Fraction((r + 1) * g[r + 1], g[r]) for r in counts]
            discounts = [d * g[1] / freed for d in turing]
            if all(0 < d < r for r, d in enumerate(discounts, 1)):
                lowered = f"only counts up to {top} are discounted" * (top < len(g) - 2)
                return [*discounts, Fraction(0)], lowered
    return [FALLBACK_DISCOUNT], f"too few counts for Good–Turing: fallback d = {FALLBACK_DISCOUNT}"


@dataclass(frozen=True)
class Katz(Discounting):
    """Discount the seen n-grams, and give an unseen one b(h) × P(w | shorter history).

    b(h) is the freed mass divided by what the lower order gives to the unseen words. The
    discount is the constant `d` if one is given, and otherwise Good-Turing's for counts up to
    5. A history that would free nothing has 1 added to C(h).

    >>> from nlpnotes.lm import NgramModel
    >>> model = NgramModel.train([["p", "q"], ["r", "s"]], 2, Katz(0.5), exact=True)
    >>> model.prob("q", ["r"])
    Fraction(1, 10)
    """

    d: Parameter | None = None

    def __post_init__(self) -> None:
        if self.d is not None:
            check_parameter("the discount", self.d, 1, inclusive=False)

    def __str__(self) -> str:
        return f"Katz back-off ({'Good–Turing' if self.d is None else f'd = {self.d}'})"

    def estimate(self, seen: Seen) -> Estimate:
        if self.d is not None:
            return back_off(seen, seen.by_count([self.d]))
        discounts, remark = good_turing_discounts(seen.counts_of_counts[: THRESHOLD + 2])
        return replace(back_off(seen, seen.by_count(discounts)), remark=remark)

    def working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        if self.d is None and term.count and isclose(term.prob, term.count / (term.total + 1)):
            return f"{term.count}/({term.total} + 1)"
        return super().working(terms, size)
