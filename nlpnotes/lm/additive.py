"""Relative frequencies, plain and with a constant added to every count."""

from collections.abc import Sequence
from dataclasses import dataclass

from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, Smoothing, Term, check_parameter


@dataclass(frozen=True)
class MLE(Smoothing):
    """No smoothing: P(w | h) = C(h, w) / C(h). After an unseen history every word gets 0.

    >>> from nlpnotes.lm import NgramModel
    >>> NgramModel.train([["a", "a", "b"]], 2, MLE(), exact=True).prob("b", ["a"])
    Fraction(1, 2)
    """

    flat = takes_excerpts = True

    def __str__(self) -> str:
        return "maximum likelihood"

    def estimate(self, seen: Seen) -> Estimate:
        return Estimate(seen.count / seen.total, weight=0 * seen.total)

    def unseen_history_weight(self) -> Parameter:
        return 0

    def working(self, terms: Sequence[Term], size: int) -> str:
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
        check_parameter("k (for no smoothing, use MLE)", self.k, top=10**9)

    def __str__(self) -> str:
        return f"add-k (k = {self.k})"

    def estimate(self, seen: Seen) -> Estimate:
        k = seen.number(self.k)
        total = seen.total + k * seen.size
        # Each unseen word gets weight × 1/|V|, which is k / total.
        return Estimate((seen.count + k) / total, weight=k * seen.size / total)

    def working(self, terms: Sequence[Term], size: int) -> str:
        return f"({terms[-1].count} + {self.k})/({terms[-1].total} + {self.k} × {size})"
