"""What the public entrances accept, and what they say about anything else."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set, Sized
from math import isfinite
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

Document: TypeAlias = Sequence[str]
Label: TypeAlias = Any  # strings, integers or booleans: whatever can be hashed and sorted

MAX_CLASSES = 1000


def as_list(items: Iterable[Any], name: str) -> list[Any]:
    """The items as plain Python values. A string, a set and a mapping are not lists of items."""
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise ValueError(f"{name} must be a list, not a bare {type(items).__name__}")
    return items.tolist() if isinstance(items, np.ndarray) else list(items)


def as_documents(documents: Iterable[Document]) -> list[Document]:
    """Lists of tokens. A string would silently be read as a list of its letters."""
    listed = as_list(documents, "documents (each a list of tokens)")
    for i, document in enumerate(listed):
        if isinstance(document, np.ndarray) and document.ndim == 1:
            listed[i] = document.tolist()
        elif not isinstance(document, list | tuple):
            raise ValueError(
                f"a document must be a list of tokens, not the {type(document).__name__} "
                f"{document!r:.40}: tokenise each text, as in [text.split() for text in texts]"
            )
    return listed


def classes_of(labels: Sequence[Label], name: str = "labels") -> list[Label]:
    """The distinct labels, sorted."""
    try:
        if not any(label is None or label != label for label in set(labels)):
            return sorted(set(labels))
    except TypeError:
        pass
    raise ValueError(f"{name} must be all strings or all numbers, with none missing (None or NaN)")


def not_scores(gold: Sequence[Label], predicted: Sequence[Label]) -> None:
    """Probabilities given in place of predicted classes would all be counted as mistakes."""

    def fractional(labels: Sequence[Label]) -> bool:
        return any(isinstance(y, float | np.floating) and y % 1 > 0 for y in labels)

    if fractional(predicted) and not fractional(gold):
        raise ValueError("the predictions look like scores: give classes, as predict() does")


def few_classes(classes: Sized) -> None:
    """Tables have a column for each class, so there cannot be one for each document."""
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"more than {MAX_CLASSES:,} classes: are these texts, and not labels?")


def same_length(**lists: Sized) -> None:
    """Lists that run side by side must be equally long, and not empty."""
    sizes = " and ".join(f"{len(items)} {name}" for name, items in lists.items())
    if len({len(items) for items in lists.values()}) > 1:
        raise ValueError(f"got {sizes}: the lists must be the same length")
    if not all(map(len, lists.values())):
        raise ValueError(f"got {sizes}: give at least one")


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    """An option must be one of its choices."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def positive(name: str, value: object) -> None:
    """A strength or a rate must be finite and above zero."""
    if not isinstance(value, Real) or not isfinite(value) or value <= 0:
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}")
