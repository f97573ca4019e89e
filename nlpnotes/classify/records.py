"""What the classifiers record of their working, for `views` to display."""

from dataclasses import dataclass
from fractions import Fraction
from math import fsum, prod

from nlpnotes.classify.checks import Label
from nlpnotes.classify.features import Features
from nlpnotes.core import Number, from_log, product
from nlpnotes.core.arrays import Indices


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
class Working:
    """All that `Evidence` holds, without its display."""

    document: tuple[str, ...]
    training: tuple[tuple[Label, tuple[str, ...]], ...]
    features: Features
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
        """The prior times every factor. It is 0 only if a factor is."""
        if not self.exact:
            return {y: from_log(score) for y, score in self.log_joint.items()}
        rows = [[p ** int(f.times) for p in f.probabilities] for f in self.factors]
        return {y: p * prod(row[i] for row in rows) for i, (y, p) in enumerate(self.prior.items())}

    @property
    def posterior(self) -> dict[Label, Number]:
        """P(class | document): the joint probabilities, scaled to sum to 1."""
        best = max(self.log_joint.values())
        odds = {y: from_log(score - best) for y, score in self.log_joint.items()}
        odds = self.joint if self.exact else odds
        total = sum(odds.values()) if self.exact else fsum(odds.values())
        return {y: product([value, 1 / total]) for y, value in odds.items()}

    @property
    def label(self) -> Label:
        """The most probable class; a tie goes to the earlier one."""
        scores = self.joint if self.exact else {y: round(s, 10) for y, s in self.log_joint.items()}
        return max(scores, key=scores.__getitem__)


@dataclass(slots=True)
class Branch:
    """A node: its training documents by class and, unless it is a leaf, its question.

    A tree is a list of these, root first. `yes` and `no` are places in that list.
    """

    counts: Indices
    word: int | None = None
    gain: float = 0
    yes: int = 0
    no: int = 0
