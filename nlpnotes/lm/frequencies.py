"""The methods that discount nothing: relative frequencies, added to, mixed or backed off."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from nlpnotes.core.checks import as_list
from nlpnotes.core.errors import InputError
from nlpnotes.core.exact import exact
from nlpnotes.core.messages import say
from nlpnotes.lm.conventions import Conventions
from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, Smoothing, Term, parameter
from nlpnotes.show import fraction


@dataclass(frozen=True)
class MLE(Smoothing):
    """No smoothing: P(w | h) = C(h, w) / C(h). After an unseen history every word gets 0.

    >>> from nlpnotes.lm import NgramModel
    >>> NgramModel.train([["a", "a", "b"]], 2, MLE(), exact=True).prob("b", ["a"])
    Fraction(1, 2)
    """

    flat = takes_excerpts = True
    _unseen_weight = 0

    def __str__(self) -> str:
        return str(say("maximum likelihood"))

    def estimate(self, seen: Seen) -> Estimate:
        return Estimate(seen.count / seen.total, weight=0 * seen.total)

    def _working(self, terms: Sequence[Term], size: int) -> str:
        return f"{terms[-1].count}/{terms[-1].total}"


@dataclass(frozen=True)
class AddK(Smoothing):
    """Add k to every count: P(w | h) = (C(h, w) + k) / (C(h) + k|V|). k = 1 is Laplace's rule.

    >>> from nlpnotes.lm import NgramModel
    >>> NgramModel.train([["a", "a", "b"]], 2, AddK(1), exact=True).prob("b", ["a"])
    Fraction(2, 5)
    """

    k: Parameter = 1
    flat = takes_excerpts = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "k", parameter("k", self.k, 10**9))

    def __str__(self) -> str:
        return str(say("add-k (k = {k})", k=self.k))

    def estimate(self, seen: Seen) -> Estimate:
        k = seen.number(self.k)
        total = seen.total + k * seen.size
        # Each unseen word gets weight × 1/|V|, which is k / total.
        return Estimate((seen.count + k) / total, weight=k * seen.size / total)

    def _working(self, terms: Sequence[Term], size: int) -> str:
        return f"({terms[-1].count} + {self.k})/({terms[-1].total} + {self.k} × {size})"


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
        weights = [parameter("weights", w, 1, "[]") for w in as_list(self.weights, "weights")]
        object.__setattr__(self, "weights", tuple(weights))
        object.__setattr__(self, "uniform", parameter("uniform", self.uniform, 1, "[]"))
        if weights and abs((total := float(sum(self._shares()))) - 1) > 1e-9:
            raise InputError(
                "make them sum to 1, not {x:.10g}; a third is '1/3'", "weights", x=total
            )

    def __str__(self) -> str:
        weights = ", ".join(map(_written, self.weights)) or say("equal")
        if not self.uniform:
            return str(say("interpolation (λ = {weights})", weights=weights))
        uniform = _written(self.uniform)
        return str(say("interpolation (λ = {weights}; uniform {u})", weights=weights, u=uniform))

    def _shares(self) -> list[Fraction]:
        return [exact(weight) for weight in (self.uniform, *self.weights)]

    def _under(self, conventions: Conventions, order: int) -> Smoothing:
        if not self.weights:
            return replace(self, weights=[(1 - exact(self.uniform)) / order] * order)
        if len(self.weights) != order:
            raise InputError("give one for each order, which here makes {n}", "weights", n=order)
        return self

    def _smooths_unigrams(self, wanted: bool) -> bool:
        return bool(self.uniform)

    def estimate(self, seen: Seen) -> Estimate:
        *below, own = self._shares()[: seen.n + 1]
        # This order's part of the weight that it and the lower orders hold between them.
        share = seen.number(own / (own + sum(below)) if any(below) else 1)
        prob = share * seen.count / seen.total + (1 - share) * seen.lower
        return Estimate(prob, weight=np.full(len(prob), 1 - share))

    def _working(self, terms: Sequence[Term], size: int) -> str:
        parts = [
            f"{_written(weight)} × {term.count}/{term.total}"
            for weight, term in zip(self.weights, terms, strict=False)
        ][::-1]
        parts += [f"{_written(self.uniform)} × 1/{size}"] * bool(self.uniform)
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
        return str(say("Witten–Bell"))

    def estimate(self, seen: Seen) -> Estimate:
        total = seen.total + seen.followers
        weight = seen.followers / total
        return Estimate(seen.count / total + weight * seen.lower, weight)

    def _working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        novel = f"{term.followers} × {fraction(term.lower)}"
        return f"({term.count} + {novel})/({term.total} + {term.followers})"


@dataclass(frozen=True)
class StupidBackoff(Smoothing):
    """A score, not a probability: C(h, w) / C(h) if that is above 0, else `weight` × S(w | h').

    The scores after a history can sum to more than 1, so the model gives no perplexity.

    >>> from nlpnotes.lm import NgramModel
    >>> NgramModel.train([["a", "a", "b"]], 2, StupidBackoff(), exact=True).prob("a", ["b"])
    Fraction(1, 5)
    """

    weight: Parameter = 0.4
    takes_excerpts = True
    is_probability = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "weight", parameter("weight", self.weight, 1))
        object.__setattr__(self, "_unseen_weight", self.weight)

    def __str__(self) -> str:
        return str(say("stupid back-off (b = {b}; scores, not probabilities)", b=self.weight))

    def _smooths_unigrams(self, wanted: bool) -> bool:
        return False

    def estimate(self, seen: Seen) -> Estimate:
        weight = np.full(len(seen.count), seen.number(self.weight))
        return Estimate(seen.count / seen.total, weight)

    def _working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        return f"{term.count}/{term.total}" if term.count else term.passed_down
