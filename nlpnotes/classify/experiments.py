"""Cross-validation, tuning, and learning and calibration curves. None changes the given model."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from itertools import product
from statistics import fmean, stdev
from typing import Any

import numpy as np

from nlpnotes import show
from nlpnotes.classify.checks import Label, classes_of
from nlpnotes.classify.classifier import Classifier, Probabilistic
from nlpnotes.classify.dataset import Dataset
from nlpnotes.core import InputError, progress, say
from nlpnotes.core.checks import as_list, check_choice, check_whole

MAX_BINS = 100


def _trained(model: Classifier, data: Dataset, **settings: Any) -> Classifier:
    return replace(model, **settings).fit(data.documents, data.labels)


def _accuracy(model: Classifier, data: Dataset) -> float:
    return model.score(data.documents, data.labels)


def _check(model: Classifier, **datasets: Dataset) -> None:
    if not isinstance(model, Classifier):
        raise InputError("give a model such as NaiveBayes(), with brackets", "model")
    for name, data in datasets.items():
        if not isinstance(data, Dataset):
            raise InputError("give the data as Dataset(documents, labels)", name)


@dataclass(frozen=True)
class CrossValidation(show.Shown):
    """The accuracy on each fold, and each document's prediction from when it was held out.

    `gold`, `predicted` and `groups` run side by side, fold after fold.
    """

    accuracies: list[float]
    gold: list[Label]
    predicted: list[Label]
    groups: list[Label] | None

    @property
    def mean(self) -> float:
        """The mean accuracy of the folds."""
        return fmean(self.accuracies)

    def view(self) -> show.Table:
        rows: list[tuple[object, float]] = [(str(i), a) for i, a in enumerate(self.accuracies, 1)]
        rows += [(say("mean"), self.mean), (say("standard deviation"), stdev(self.accuracies))]
        columns = [say("fold"), say("accuracy")]
        return show.Table(columns, rows, caption=say("Cross-validation"), formats=".1%")


def cross_validate(
    model: Classifier, data: Dataset, folds: int = 10, *, seed: int = 0
) -> CrossValidation:
    """Hold out each fold in turn, and train a fresh model, features and all, on the others."""
    _check(model, data=data)
    check_whole("folds", folds, least=2, most=max(2, len(data)))
    accuracies, gold, predicted, groups = [], list[Label](), list[Label](), list[Label]()
    for train, held_out in progress(data.folds(folds, seed=seed), say("Cross-validating")):
        guesses = _trained(model, train).predict(held_out.documents)
        accuracies.append(fmean(a == b for a, b in zip(guesses, held_out.labels, strict=True)))
        gold += held_out.labels
        predicted += guesses
        groups += held_out.groups or []
    return CrossValidation(accuracies, gold, predicted, groups or None)


@dataclass(frozen=True)
class Tuning(show.Shown):
    """The `best` trained model, its `settings`, and the `table` of everything that was tried."""

    best: Classifier
    settings: dict[str, Any]
    table: show.Table

    def view(self) -> show.Table:
        return self.table


def tune(model: Classifier, train: Dataset, dev: Dataset, **grid: Iterable[Any]) -> Tuning:
    """Train with each combination of settings, and keep the first that is most accurate on dev.

    >>> from nlpnotes.classify import KNearest
    >>> train = Dataset([["a"], ["b"], ["b", "c"]], ["A", "B", "B"])
    >>> tune(KNearest(), train, Dataset([["a"]], ["A"]), neighbours=[3, 1]).settings
    {'neighbours': 1}
    """
    _check(model, train=train, dev=dev)
    for name in grid:
        check_choice("grid", name, [setting.name for setting in fields(model)])
    choices = [as_list(values, name) for name, values in grid.items()]
    if not grid or not all(choices):
        raise InputError("give a list of values for each setting, as in k=[0.1, 1]", "grid")
    trials = [dict(zip(grid, values, strict=True)) for values in product(*choices)]
    rows: list[list[Any]] = []
    best, winner = model, 0
    for settings in progress(trials, say("Tuning")):
        candidate = _trained(model, train, **settings)
        values = [say("none") if value is None else value for value in settings.values()]
        rows.append([*values, _accuracy(candidate, train), _accuracy(candidate, dev)])
        if len(rows) == 1 or rows[-1][-1] > rows[winner][-1]:
            best, winner = candidate, len(rows) - 1
    rows[winner][-1] = show.Cell(rows[winner][-1], mark="best")
    caption = say("Accuracy of {model} by {grid}", model=type(model).__name__, grid=", ".join(grid))
    columns = [*grid, say("train"), say("dev")]
    table = show.Table(columns, rows, caption=caption, formats={-2: ".1%", -1: ".1%"})
    return Tuning(best, trials[winner], table)


def learning_curve(
    models: Mapping[str, Classifier],
    train: Dataset,
    dev: Dataset,
    sizes: Iterable[int],
    *,
    repeats: int = 3,
    seed: int = 0,
) -> show.Table:
    """Each named model's accuracy on dev, averaged over `repeats` training samples of each size."""
    check_whole("repeats", repeats)
    if not isinstance(models, Mapping) or not models:
        raise InputError("name the models, as in dict(bayes=NaiveBayes())", "models")
    for model in models.values():
        _check(model, train=train, dev=dev)
    drawn = [
        [train.sample(size, seed=seed + i) for i in range(1 if size == len(train) else repeats)]
        for size in as_list(sizes, "sizes")
    ]
    rows = [
        [len(samples[0])]
        + [fmean(_accuracy(_trained(m, s), dev) for s in samples) for m in models.values()]
        for samples in progress(drawn, say("Learning curve"))
    ]
    caption = say("Accuracy on dev by the amount of training data")
    formats = dict.fromkeys(range(1, len(models) + 1), ".1%")
    return show.Table([say("training documents"), *models], rows, caption=caption, formats=formats)


def calibration_curve(model: Probabilistic, data: Dataset, bins: int = 10) -> show.Table:
    """A trained model's confidence against its accuracy, in equally wide bands of confidence.

    Confidence is the probability of the predicted class. A band includes its upper end, and
    empty bands are left out. The note gives the gap between the two, averaged over documents.
    """
    _check(model, data=data)
    check_whole("bins", bins, most=MAX_BINS)
    if not isinstance(model, Probabilistic):
        raise InputError("this gives no probabilities; try LogisticRegression()", "model")
    confidence = model.predict_proba(data.documents).max(axis=1)
    classes_of([*data.labels, *(predicted := model.predict(data.documents))])
    right = np.array([a == b for a, b in zip(predicted, data.labels, strict=True)])
    band = np.ceil((confidence * bins).round(9))
    rows, gap = [], 0.0
    for top in np.unique(band):
        inside = band == top
        claimed, achieved = confidence[inside].mean(), right[inside].mean()
        name = say("{a} to {b}", a=f"{(top - 1) / bins:.0%}", b=f"{top / bins:.0%}")
        rows.append([name, inside.sum(), claimed, achieved])
        gap += abs(claimed - achieved) * inside.mean()
    columns = [say("band"), say("documents"), say("confidence"), say("accuracy")]
    caption = say("Calibration of {model}", model=type(model).__name__)
    note = say("Mean gap between confidence and accuracy: {gap}.", gap=show.number(gap, ".1%"))
    return show.Table(columns, rows, caption=caption, note=note, formats={2: ".1%", 3: ".1%"})
