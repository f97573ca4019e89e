"""The confusion matrix, and the scores that are read from it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from nlpnotes import show
from nlpnotes.classify.checks import (
    Label,
    as_list,
    classes_of,
    few_classes,
    not_scores,
    one_of,
    same_length,
)
from nlpnotes.core.exact import Number, exact

AVERAGES = ("macro", "micro", "weighted")


class Outcomes(NamedTuple):
    """One class against the rest: true and false positives, false and true negatives."""

    tp: int
    fp: int
    fn: int
    tn: int


# Each score as a numerator and a denominator. The last is 2PR / (P + R), with P and R written out.
RATIOS: dict[str, Callable[[Outcomes], tuple[int, int]]] = {
    "precision": lambda o: (o.tp, o.tp + o.fp),
    "recall": lambda o: (o.tp, o.tp + o.fn),
    "f1": lambda o: (2 * o.tp, 2 * o.tp + o.fp + o.fn),
}


@dataclass(frozen=True)
class ConfusionMatrix(show.Shown):
    """How often each gold class received each predicted label, and the scores that follow.

    `counts` has a row for each gold class or, with `rows="predicted"`, for each predicted one.
    `precision`, `recall` and `f1` take a class, or "macro" (the mean over classes), "micro"
    (pooled counts) or "weighted" (the mean weighted by gold counts). Macro-F1 is the mean of the
    classes' F1, and 0/0 counts as 0, as in scikit-learn. With `exact`, scores are fractions.

    >>> matrix = ConfusionMatrix([[3, 1], [2, 4]], labels=["A", "B"], exact=True)
    >>> matrix.precision("A"), matrix.recall("A"), matrix.accuracy()
    (Fraction(3, 5), Fraction(3, 4), Fraction(7, 10))
    """

    counts: Sequence[Sequence[int]]
    labels: Sequence[Label]
    rows: Literal["gold", "predicted"] = "gold"
    exact: bool = False

    def __post_init__(self) -> None:
        one_of("rows", self.rows, ("gold", "predicted"))
        labels = _checked_labels(self.labels)
        rows = [as_list(row, "each row of counts") for row in as_list(self.counts, "counts")]
        if len(rows) != len(labels) or any(len(row) != len(labels) for row in rows):
            raise ValueError(f"{len(labels)} labels need {len(labels)} rows of as many counts")
        counts = tuple(tuple(map(_checked_count, row)) for row in rows)
        if not any(map(any, counts)):
            raise ValueError("the confusion matrix is empty: at least one count must be above 0")
        object.__setattr__(self, "counts", counts)
        object.__setattr__(self, "labels", labels)

    @classmethod
    def from_labels(
        cls,
        gold: Iterable[Label],
        predicted: Iterable[Label],
        labels: Iterable[Label] | None = None,
        exact: bool = False,
    ) -> "ConfusionMatrix":
        """Count the pairs. The classes are `labels`, or else all that occur, sorted."""
        gold, predicted = as_list(gold, "gold"), as_list(predicted, "predicted")
        same_length(**{"gold labels": gold, "predictions": predicted})
        not_scores(gold, predicted)
        seen = classes_of(gold + predicted)
        classes = _checked_labels(seen if labels is None else labels)
        if missing := [label for label in seen if label not in classes]:
            raise ValueError(f"{missing[0]!r} occurs in the data: add it to labels")
        pairs = Counter(zip(gold, predicted, strict=True))
        return cls([[pairs[g, p] for p in classes] for g in classes], classes, exact=exact)

    @property
    def total(self) -> int:
        """The number of items that were classified."""
        return sum(map(sum, self.counts))

    def outcomes(self, label: Label) -> Outcomes:
        """TP, FP, FN and TN, with `label` as the positive class."""
        if label not in self.labels:
            raise ValueError(f"{label!r} is not a class: choose from {list(self.labels)}")
        return self._outcomes()[self.labels.index(label)]

    def accuracy(self) -> Number:
        """The share of items on the diagonal."""
        return self._number(Fraction(sum(row[i] for i, row in enumerate(self.counts)), self.total))

    def precision(self, of: Label = None, *, label: Label = None) -> Number:
        """TP / (TP + FP), of a class or an average (macro by default)."""
        return self._score("precision", of, label)

    def recall(self, of: Label = None, *, label: Label = None) -> Number:
        """TP / (TP + FN), of a class or an average (macro by default)."""
        return self._score("recall", of, label)

    def f1(self, of: Label = None, *, label: Label = None) -> Number:
        """2PR / (P + R), of a class or an average. `label=` names a class called, say, "macro"."""
        return self._score("f1", of, label)

    def table(self) -> show.Table:
        """The counts, the way round that they were given, with the right answers marked."""
        across = "predicted" if self.rows == "gold" else "gold"
        rows = [[label, *row] for label, row in zip(self.labels, self.counts, strict=True)]
        for i, row in enumerate(rows, 1):
            row[i] = show.Cell(row[i], mark="good" if row[i] else None)
        caption = f"Confusion matrix: {self.rows} classes in rows, {across} in columns"
        return show.Table([f"{self.rows} ↓ {across} →", *self.labels], rows, caption=caption)

    def report(self) -> show.Table:
        """Precision, recall and F1 with their working, for each class and averaged."""

        def cells(outcomes: Outcomes) -> list[show.Cell]:
            ratios = [ratio(outcomes) for ratio in RATIOS.values()]
            return [show.Cell(Fraction(a, b or 1), f"{a}/{b}") for a, b in ratios]

        each = self._outcomes()
        rows = [[label, *cells(o)] for label, o in zip(self.labels, each, strict=True)]
        rows.append(["macro average", self.precision(), self.recall(), self.f1()])
        rows.append(["micro average", *cells(_pooled(each))])
        note = f"Accuracy: {_pooled(each).tp}/{self.total} = {show.number(self.accuracy(), '.3f')}."
        if any(o.tp + min(o.fp, o.fn) == 0 for o in each):
            note += " For a class that is never predicted, or never occurs, 0/0 counts as 0."
        columns = ["class", "precision", "recall", "F1"]
        return show.Table(columns, rows, caption="Scores by class", note=note, formats=".3f")

    def view(self) -> show.View:
        return show.Stack(self.table(), self.report())

    def _outcomes(self) -> list[Outcomes]:
        across, down = list(map(sum, self.counts)), list(map(sum, zip(*self.counts, strict=True)))
        gold, predicted = (across, down) if self.rows == "gold" else (down, across)
        hits, total = [row[i] for i, row in enumerate(self.counts)], sum(across)
        return [
            Outcomes(tp, p - tp, g - tp, total - g - p + tp)
            for tp, g, p in zip(hits, gold, predicted, strict=True)
        ]

    def _score(self, score: str, of: Label, label: Label) -> Number:
        def ratio(outcomes: Outcomes) -> Fraction:
            top, bottom = RATIOS[score](outcomes)
            return Fraction(top, bottom or 1)

        if of is not None and label is not None:
            raise ValueError(f"give either {of!r} or label={label!r}, not both")
        if label is not None or of not in (None, *AVERAGES):
            return self._number(ratio(self.outcomes(of if label is None else label)))
        each = self._outcomes()
        if of == "micro":
            return self._number(ratio(_pooled(each)))
        weights = [o.tp + o.fn if of == "weighted" else 1 for o in each]
        total = sum(weight * ratio(o) for weight, o in zip(weights, each, strict=True))
        return self._number(Fraction(total, sum(weights)))

    def _number(self, value: Fraction) -> Number:
        return value if self.exact else float(value)


def _pooled(each: list[Outcomes]) -> Outcomes:
    return Outcomes(*map(sum, zip(*each, strict=True)))


def _checked_labels(labels: Iterable[Label]) -> tuple[Label, ...]:
    listed = as_list(labels, "labels")
    few_classes(listed)
    if len(classes_of(listed)) < len(listed):
        raise ValueError(f"a label is repeated in {listed}: name each class once")
    return tuple(listed)


def _checked_count(value: int) -> int:
    count = value if type(value) is int else exact(value)
    if count < 0 or count.denominator != 1:
        raise ValueError(f"a count must be a whole number, at least 0, not {value}")
    return int(count)
