"""Turning lists of words into arrays of numbers."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, repeat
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
    index = {key: i for i, key in enumerate(dict.fromkeys(keys))}
    return index, look_up(index, keys, 0)


def look_up(index: Mapping[Key, int], keys: Sequence[Key], missing: int) -> Indices:
    """The number of each key, or `missing`."""
    return np.fromiter(map(index.get, keys, repeat(missing)), np.intp, len(keys))


def flat(sentences: Iterable[Iterable[str]]) -> list[str]:
    """The sentences laid end to end."""
    return list(chain.from_iterable(sentences))
