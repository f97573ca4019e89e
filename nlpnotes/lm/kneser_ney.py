"""Interpolated discounting whose lower orders count contexts instead of occurrences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from nlpnotes.lm.discounting import Discounting, interpolate
from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, check_parameter

FALLBACK_DISCOUNTS = (0.5, 1, 1.5)


@dataclass(frozen=True)
class KneserNey(Discounting):
    """Interpolated Kneser-Ney: P(w | h) = max(C(h, w) − d, 0) / C(h) + b(h) P(w | h'), with b(h)
    the freed mass.

    Below the top order, an n-gram's count is the number of different words seen before it.

    >>> from nlpnotes.lm import NgramModel
    >>> text = [["a", "x"], ["b", "x"]] + [["c", "y"]] * 3
    >>> model = NgramModel.train(text, 2, KneserNey(), exact=True)
    >>> model.prob("x"), model.prob("y")
    (Fraction(1, 4), Fraction(1, 8))
    """

    d: Parameter = 0.75
    continuation = interpolates = True

    def __post_init__(self) -> None:
        check_parameter("the discount", self.d, 1)

    def __str__(self) -> str:
        return f"Kneser–Ney (d = {self.d})"

    def estimate(self, seen: Seen) -> Estimate:
        return interpolate(seen, seen.by_count([self.d]))


def three_discounts(g: Sequence[int]) -> list[Fraction] | None:
    """The discounts for counts 1, 2 and 3 or more, if the counts of counts g allow them."""
    if not (g[1] and g[2] and g[3]):
        return None
    y = Fraction(g[1], g[1] + 2 * g[2])
    discounts = [r - (r + 1) * y * g[r + 1] / g[r] for r in (1, 2, 3)]
    return discounts if min(discounts) > 0 else None


@dataclass(frozen=True)
class ModifiedKneserNey(Discounting):
    """Kneser-Ney with separate discounts for n-grams seen once, twice, and more often.
    With `conventions=lm.KENLM` this is KenLM's model: at order 5 on the Penn Treebank's usual
    split, with the text left as it is, `<unk>` included, the test perplexity is 141.19.

    Unless they are given, each order estimates its own from its counts of counts G:
    d_r = r − (r + 1) G_1 G_(r+1) / ((G_1 + 2 G_2) G_r). Where one is undefined or not positive
    the order falls back to 0.5, 1 and 1.5, and the model's `remarks` say so.

    >>> from nlpnotes.lm import NgramModel
    >>> NgramModel.train([["a", "b"]], 2, ModifiedKneserNey()).remarks
    ('order 2: too few counts to estimate discounts: fallback d = 0.5, 1, 1.5',)
    """

    discounts: Sequence[Parameter] | None = None
    continuation = interpolates = True

    def __post_init__(self) -> None:
        if self.discounts is None:
            return
        if not isinstance(self.discounts, list | tuple | np.ndarray) or len(self.discounts) != 3:
            raise ValueError("give three discounts, for counts of 1, 2, and 3 or more")
        object.__setattr__(self, "discounts", tuple(self.discounts))
        for count, discount in enumerate(self.discounts, 1):
            check_parameter(f"the discount for a count of {count}", discount, count)

    def __str__(self) -> str:
        given = f" (d = {', '.join(map(str, self.discounts))})" if self.discounts else ""
        return f"modified Kneser–Ney{given}"

    def estimate(self, seen: Seen) -> Estimate:
        if discounts := self.discounts or three_discounts(seen.counts_of_counts):
            return interpolate(seen, seen.by_count(discounts))
        fallback = ", ".join(map(str, FALLBACK_DISCOUNTS))
        remark = f"too few counts to estimate discounts: fallback d = {fallback}"
        return replace(interpolate(seen, seen.by_count(FALLBACK_DISCOUNTS)), remark=remark)
