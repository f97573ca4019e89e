"""Turning lists of words into arrays of numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, count, repeat
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Key = TypeVar("Key", bound=Hashable)


def spread(sizes: Indices) -> tuple[Indices, Indices]:
    """For groups of these sizes laid end to end: each member's group, and its place in it.

    >>> [part.tolist() for part in spread(np.array([2, 0, 3]))]
    [[0, 0, 2, 2, 2], [0, 1, 0, 1, 2]]
    """
    group = np.repeat(np.arange(len(sizes)), sizes)
    return group, np.arange(len(group)) - (np.cumsum(sizes) - sizes)[group]


def numbered(keys: Sequence[Key]) -> tuple[dict[Key, int], Indices]:
    """The distinct keys, numbered in order of first appearance, and the number of each key."""
    index: dict[Key, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(index.__getitem__, keys), np.intp, len(keys))
    return dict(index), numbers


def look_up(index: Mapping[Key, int], keys: Sequence[Key], missing: int) -> Indices:
    """The number of each key, or `missing`."""
    return np.fromiter(map(index.get, keys, repeat(missing)), np.intp, len(keys))


def flat(sentences: Iterable[Iterable[Key]]) -> list[Key]:
    """The sentences laid end to end."""
    return list(chain.from_iterable(sentences))
