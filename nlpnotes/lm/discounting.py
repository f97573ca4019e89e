"""Take something from every seen count, and pass it on by backing off or by interpolating."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpnotes.core.exact import Number
from nlpnotes.lm.conventions import Conventions, FreedMass, check_choice
from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, Smoothing, Term, check_parameter
from nlpnotes.lm.symbols import Array
from nlpnotes.show import fraction, number


def interpolate(seen: Seen, discount: Array) -> Estimate:
    """Every word, seen or not, gets a share of the freed mass."""
    weight = seen.sum(discount) / seen.total
    prob = (seen.count - discount) / seen.total + weight * seen.lower
    return Estimate(prob, weight)


def back_off(seen: Seen, discount: Array) -> Estimate:
    """Only the unseen words share the freed mass."""
    # If every word has followed h, there is nobody to give to.
    full = seen.followers == seen.support
    discount = np.where(full, 0 * discount, discount)
    # If no count of h is discounted, imagine one more occurrence.
    extra = ~full & (seen.sum(discount) == 0)
    total = seen.total + extra
    freed = (seen.sum(discount) + extra) / total
    unseen = np.where(full, 1, 1 - seen.sum(seen.lower))
    return Estimate((seen.count - discount) / total, weight=freed / unseen)


class Discounting(Smoothing):
    """The methods of the form (C(h, w) − discount) / C(h)."""

    def discount(self, count: int, total: int, prob: Number, share: Number) -> Number:
        taken = count - (prob - self.interpolates * share) * total
        return round(taken, 6) + 0.0 if isinstance(taken, float) else taken

    def working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        if (d := term.discount) is None:
            return term.passed_down
        written = number(d) if (1000 * d) % 1 == 0 else fraction(d)
        kept = f"({term.count} − {written})/{term.total}"
        return f"{kept} + {term.passed_down}" if self.interpolates else kept


@dataclass(frozen=True)
class AbsoluteDiscount(Discounting):
    """Subtract d from every seen count: a seen word keeps (C(h, w) − d) / C(h).

    `freed_mass` says where the rest goes: in "equal" shares to the unseen words; to the unseen
    words in proportion to the lower order ("backoff"); or to all words in that proportion
    ("interpolate"). Left out, it is the conventions' choice, by default "equal".

    >>> from nlpnotes.lm import NgramModel
    >>> model = NgramModel.train([["a", "a", "b"]], 2, AbsoluteDiscount(0.1), exact=True)
    >>> model.prob("b", ["a"]), model.prob("</s>", ["a"])
    (Fraction(9, 20), Fraction(1, 10))
    """

    d: Parameter = 0.75
    freed_mass: FreedMass | None = None

    def __post_init__(self) -> None:
        if self.freed_mass is not None:
            check_choice("freed_mass", self.freed_mass)
        check_parameter("the discount", self.d, 1, self.freed_mass in (None, "interpolate"))

    def __str__(self) -> str:
        how = {"equal": ", equal shares", "backoff": ", backed off", None: ""}
        return f"absolute discounting (d = {self.d}{how.get(self.freed_mass, ', interpolated')})"

    @property
    def flat(self) -> bool:  # type: ignore[override]
        return self.freed_mass == "equal"

    @property
    def interpolates(self) -> bool:  # type: ignore[override]
        return self.freed_mass == "interpolate"

    def under(self, conventions: Conventions, order: int) -> Smoothing:
        return replace(self, freed_mass=self.freed_mass or conventions.freed_mass)

    def estimate(self, seen: Seen) -> Estimate:
        # Equal shares are a back-off to the uniform distribution.
        share = interpolate if self.interpolates else back_off
        return share(seen, seen.by_count([self.d]))

    def working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        if self.flat and not term.count:
            return f"({term.followers} × {self.d}/{size - term.followers})/{term.total}"
        return super().working(terms, size)
