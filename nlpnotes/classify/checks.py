"""What the public entrances ask of settings, of labels and of the size of a job."""

import re
from collections.abc import Sequence
from dataclasses import fields
from math import inf
from typing import Any, Literal, TypeAlias, get_args, get_origin

import numpy as np

from nlpnotes.core import InputError, say
from nlpnotes.core.checks import as_list, check_choice, check_limit, check_range, check_whole

Document: TypeAlias = Sequence[str]
Label: TypeAlias = Any  # strings, integers or booleans: whatever can be hashed and sorted

MAX_CLASSES = 1000
MAX_CELLS = 50_000_000  # in one array, of which a model holds a few
WHOLE = {"trees": (1, 10_000), "hidden": (1, 1024), "seed": (0, inf)}  # any other is 1 or more
REAL: dict[str, Any] = {"k": (0, 1e6), "strength": (1e-6, 1e6), "rate": (0, 10, "(]")}


def check_settings(settings: Any) -> None:
    """Hold each field of a dataclass to its listed choices, or to its range."""
    for field in fields(settings):
        name, value = field.name, getattr(settings, field.name)
        if get_origin(field.type) is Literal:
            check_choice(name, value, get_args(field.type))
        elif name in REAL:
            check_range(name, value, *REAL[name])
        elif field.type is int or (field.type == int | None and value is not None):
            check_whole(name, value, *WHOLE.get(name, ()))


def side_by_side(**lists: Any) -> list[list[Any]]:
    """New lists, which must be equally long and not empty."""
    first, *_ = copies = [as_list(items, field) for field, items in lists.items()]
    for field, n in zip(lists, map(len, copies), strict=True):
        if not n:
            raise InputError("the list is empty; give at least one item", field)
        if n != len(first):
            raise InputError("give {m:,} items, one for each, not {n:,}", field, m=len(first), n=n)
    return copies


def classes_of(labels: Sequence[Label], field: str = "labels", few: bool = False) -> list[Label]:
    """The distinct labels, sorted. With `few`, there may be no more than MAX_CLASSES."""
    try:
        classes = sorted(distinct := set(labels))
        if any(label is None or label != label for label in classes):
            raise TypeError
    except TypeError:
        raise InputError("give all strings or all numbers, with none missing", field) from None
    for y in classes:
        if isinstance(y, str) and (whole := re.match(r"(-?\d+)\.0*$", y)) and whole[1] in distinct:
            raise InputError("{a!r} is also written {b!r}; keep to one", field, a=whole[1], b=y)
    if few:
        check_limit(len(classes), MAX_CLASSES, say("classes"), say("give labels, and not texts"))
    return classes


def check_predictions(gold: list[Label], predicted: list[Label], field: str) -> None:
    """Probabilities, or labels of another type than the gold ones, would all count as mistakes."""
    odd_gold, odd_predicted = (
        any(isinstance(y, float | np.floating) and y % 1 > 0 for y in labels)
        for labels in (classes_of(gold, "gold"), classes_of(predicted, field))
    )
    if odd_predicted and not odd_gold:
        raise InputError("these look like scores; give classes, as predict() does", field)
    classes_of(gold + predicted, field)


def check_weights(size: int, most: int = MAX_CELLS) -> None:
    """A model holds numbers for every feature: one for each class, or for each hidden unit."""
    remedy = say("keep fewer features, with Features(max_features=...)")
    check_limit(size, most, say("numbers in the model"), remedy)


def check_scores(size: int) -> None:
    """A document gets a number for each class, or for each hidden unit."""
    check_limit(size, MAX_CELLS, say("scores for the documents"), say("give fewer documents"))
