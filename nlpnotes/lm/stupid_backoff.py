"""Back-off without discounting, which ranks words but is not a probability."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpnotes.lm.smoothing import Estimate, Parameter, Seen, Smoothing, Term, check_parameter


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
        check_parameter("the back-off weight", self.weight, 1)

    def __str__(self) -> str:
        return f"stupid back-off (b = {self.weight}; scores, not probabilities)"

    def smooths_unigrams(self, wanted: bool) -> bool:
        return False

    def unseen_history_weight(self) -> Parameter:
        return self.weight

    def estimate(self, seen: Seen) -> Estimate:
        weight = np.full(len(seen.count), seen.number(self.weight))
        return Estimate(seen.count / seen.total, weight)

    def working(self, terms: Sequence[Term], size: int) -> str:
        term = terms[-1]
        return f"{term.count}/{term.total}" if term.count else term.passed_down
