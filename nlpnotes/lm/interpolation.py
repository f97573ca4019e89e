"""Mixtures of the orders' relative frequencies: with fixed weights, and with Witten and Bell's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from nlpnotes.core.exact import exact
from nlpnotes.lm.conventions import Conventions
from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, Smoothing, Term
from nlpnotes.show import fraction


@dataclass(frozen=True)
class Interpolation(Smoothing):
    """Mix the orders' relative frequencies: P(w | h) = λ_1 P_1(w) + λ_2 P_2(w | last word) + ...

    `weights` start with the unigram's and are equal unless given; `fit_weights` learns them.
    `uniform` is a further weight, on 1/|V|; without it, a word with no count gets 0. An order
    whose history was never seen drops out, and the remaining weights are rescaled to sum to 1.

    >>> from nlpnotes.lm import NgramModel
    >>> model = NgramModel.train([["a", "a", "b"]], 2, Interpolation([0.2, 0.8]), exact=True)
    >>> model.prob("b", ["a"])  # 0.2 × 1/4 + 0.8 × 1/2
    Fraction(9, 20)
    """

    weights: Sequence[Parameter] = ()
    uniform: Parameter = 0
    takes_excerpts = interpolates = True

    def __post_init__(self) -> None:
        if not isinstance(self.weights, list | tuple | np.ndarray):
            raise ValueError("give a list of weights, one for each order, the unigram's first")
        object.__setattr__(self, "weights", tuple(self.weights))
        shares = self._shares()
        off = self.weights and abs(sum(shares) - Fraction(1)) > 1e-9
        if off or min(shares) < 0 or max(shares) > 1:
            listed = ", ".join(map(str, self.weights))
            raise ValueError(
                f"the weights ({listed}; uniform {self.uniform}) must sum to 1, and none may be "
                "negative: write thirds as '1/3'"
            )

    def __str__(self) -> str:
        uniform = f"; uniform {_written(self.uniform)}" if exact(self.uniform) else ""
        weights = ", ".join(map(_written, self.weights)) or "equal"
        return f"interpolation (λ = {weights}{uniform})"

    def _shares(self) -> list[Fraction]:
        return [exact(weight) for weight in (self.uniform, *self.weights)]

    def under(self, conventions: Conventions, order: int) -> Smoothing:
        if not self.weights:
            return replace(self, weights=[(1 - exact(self.uniform)) / order] * order)
        if len(self.weights) != order:
            raise ValueError(f"order {order} needs {order} weights, not {len(self.weights)}")
        return self

    def smooths_unigrams(self, wanted: bool) -> bool:
        return exact(self.uniform) > 0

    def estimate(self, seen: Seen) -> Estimate:
        *below, own = self._shares()[: seen.n + 1]
        # This order's part of the weight that it and the lower orders hold between them.
        share = seen.number(own / (own + sum(below)) if any(below) else 1)
        prob = share * seen.count / seen.total + (1 - share) * seen.lower
        return Estimate(prob, weight=np.full(len(prob), 1 - share))

    def working(self, terms: Sequence[Term], size: int) -> str:
        parts = [
            f"{_written(weight)} × {term.count}/{term.total}"
            for weight, term in zip(self.weights, terms, strict=False)
        ][::-1]
        parts += [f"{_written(self.uniform)} × 1/{size}"] * (exact(self.uniform) > 0)
        held = sum(self._shares()[: len(terms) + 1])
        if not held:
            return f"{terms[-1].count}/{terms[-1].total}"
        mixture = " + ".join(parts)
        return mixture if len(terms) == len(self.weights) else f"({mixture})/{float(held):.4g}"


def _written(weight: Parameter) -> str:
    return f"{weight:.4g}" if isinstance(weight, float) else str(weight)


@dataclass(frozen=True)
class WittenBell(Smoothing):
    """Trust the lower order as often as h has been followed by a new word.

    With F different followers of h, P(w | h) = (C(h, w) + F × P(w | h')) / (C(h) + F).

    >>> from nlpnotes.lm import NgramModel
    >>> NgramModel.train([["a", "a", "b"]], 2, WittenBell(), exact=True).prob("b", ["a"])
    Fraction(3, 8)
    """

    interpolates = True

    def __str__(self) -> str:
        return "Witten–Bell"

    def estimate(self, seen: Seen) -> Estimate:
        total = seen.total + seen.followers
        weight = seen.followers / total
        return Estimate(seen.count / total + weight * seen.lower, weight)

    def working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        novel = f"{term.followers} × {fraction(term.lower)}"
        return f"({term.count} + {novel})/({term.total} + {term.followers})"
