"""The working of naive Bayes on one document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, log, prod

from nlpnotes import show
from nlpnotes.classify.checks import Label
from nlpnotes.classify.features import Features
from nlpnotes.core.exact import Number

MAX_FACTORS_SHOWN = 30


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
class Evidence(show.Shown):
    """How naive Bayes classified a document: `prior`, `factors`, `joint`, `posterior`, `label`.

    It remembers its inputs: `training` holds (label, tokens) pairs. `dropped` lists the
    document's words that are outside the vocabulary.
    """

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

    def view(self) -> show.Table:
        """A row for each factor or, for a long document, for those that matter most."""
        factors, note = self.factors, ""
        if len(factors) > MAX_FACTORS_SHOWN:
            factors = tuple(sorted(factors, key=_pull, reverse=True)[: MAX_FACTORS_SHOWN // 3])
            note = f" These are the {len(factors)} most telling of {len(self.factors):,} factors."
        if self.dropped:
            more = ", …" if len(self.dropped) > 8 else "."
            reason = "too rare" if self.features.max_features else "unseen"
            note += f" Dropped as {reason}: {', '.join(self.dropped[:8])}{more}"
        total, best = len(self.training), self.label
        prior = _cells([(size, total) for size in self.sizes.values()], self.prior.values())
        rows: list[list[object]] = [["prior", *prior], *map(_row, factors)]
        if self.exact or max(self.log_joint.values()) > log(1e-20):
            rows.append(["product", *map(_with_decimal, self.joint.values())])
        else:
            rows.append(
                ["ln product", *(show.Cell(s, format=".1f") for s in self.log_joint.values())]
            )
        posterior = self.posterior.items()
        rows.append(["posterior", *(_with_decimal(p, y == best) for y, p in posterior)])
        return show.Table(
            ["factor", *self.sizes],
            rows,
            caption=f"Naive Bayes chooses {best}",
            note=f"{self.variant.capitalize()} model, k = {show.fraction(self.k)}, "
            f"{self.vocabulary_size:,} words in the vocabulary.{note}",
        )


def _pull(factor: Factor) -> float:
    """How far a factor sets the classes apart."""
    logs = [log(max(p, 1e-300)) for p in factor.probabilities]
    return round(factor.times * (max(logs) - min(logs)), 9)


def _row(factor: Factor) -> list[object]:
    name = f"P({factor.word} | y)" if factor.present else f"1 − P({factor.word} | y)"
    name += "" if factor.times == 1 else f", {show.number(factor.times)} times"
    return [name, *_cells(factor.shares, factor.probabilities)]


def _cells(shares: Sequence[tuple[Number, Number]], values: Iterable[Number]) -> list[show.Cell]:
    """Probabilities with their working, where it is exact or there is room for it."""
    cells = []
    for p, share in zip(values, shares, strict=True):
        exact = isinstance(p, Fraction)
        roomy = exact or len(shares) <= 3
        working = "/".join(map(show.number, share)) if roomy else ""
        cells.append(show.Cell(p, working, format=None if exact else 2))
    return cells


def _with_decimal(value: Number, best: bool = False) -> show.Cell:
    return show.Cell(value, show.fraction(value), "best" if best else None, format=4)
