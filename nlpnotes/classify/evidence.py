"""The working of naive Bayes on one document."""

from dataclasses import dataclass
from fractions import Fraction
from math import exp, prod

from nlpnotes.classify.checks import Label
from nlpnotes.core.exact import Number


@dataclass(frozen=True)
class Factor:
    """One word's part in the product. `shares` holds a (numerator, denominator) for each class.

    A word that is not `present` is a Bernoulli model's factor for lacking it.
    """

    word: str
    present: bool
    times: float
    shares: tuple[tuple[Number, Number], ...]

    @property
    def probabilities(self) -> tuple[Number, ...]:
        """The factor under each class, before it is raised to the power `times`."""
        return tuple(top / (bottom or 1) for top, bottom in self.shares)


@dataclass(frozen=True)
class Evidence:
    """How naive Bayes classified a document: `prior`, `factors`, `joint`, `posterior`, `label`.

    It remembers its inputs: `training` holds (label, tokens) pairs. `dropped` lists the
    document's words that training never saw.
    """

    document: tuple[str, ...]
    training: tuple[tuple[Label, tuple[str, ...]], ...]
    variant: str
    k: Number
    exact: bool
    vocabulary_size: int
    sizes: dict[Label, int]
    factors: tuple[Factor, ...]
    dropped: tuple[str, ...]
    log_joint: dict[Label, float]

    @property
    def prior(self) -> dict[Label, Number]:
        """P(class): its share of the training documents."""
        shares = {y: Fraction(size, len(self.training)) for y, size in self.sizes.items()}
        return {y: share if self.exact else float(share) for y, share in shares.items()}

    @property
    def joint(self) -> dict[Label, Number]:
        """The prior times every factor. In floats it may underflow, where `log_joint` does not."""
        if not self.exact:
            return {y: exp(score) for y, score in self.log_joint.items()}
        return {
            y: prior * prod(f.probabilities[i] ** int(f.times) for f in self.factors)
            for i, (y, prior) in enumerate(self.prior.items())
        }

    @property
    def posterior(self) -> dict[Label, Number]:
        """P(class | document): the joint probabilities, scaled to sum to 1."""
        best = max(self.log_joint.values())
        odds = self.joint if self.exact else {y: exp(s - best) for y, s in self.log_joint.items()}
        total = sum(odds.values())
        return {y: value / total for y, value in odds.items()}

    @property
    def label(self) -> Label:
        """The most probable class; a tie goes to the earlier one."""
        scores = self.joint if self.exact else {y: round(s, 10) for y, s in self.log_joint.items()}
        return max(scores, key=scores.__getitem__)
