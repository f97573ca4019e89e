"""How often each word, ending or other key bore each tag."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any, TypeAlias

import numpy as np

from nlpnotes.core.arrays import Floats, flat, look_up
from nlpnotes.core.checks import check_whole

Lexicon: TypeAlias = dict[Any, dict[str, int]]


def count_tags(keys: Iterable[object], tags: Iterable[str]) -> Lexicon:
    """C(key, y), as {key: {tag: count}}."""
    lexicon: Lexicon = {}
    for (key, tag), count in Counter(zip(keys, tags, strict=True)).items():
        lexicon.setdefault(key, {})[tag] = count
    return lexicon


def tag_totals(rows: Iterable[dict[str, int]], tags: Iterable[str]) -> dict[str, int]:
    """C(y) for each of the tags. Counts may come from a file, so they are checked here."""
    totals = dict.fromkeys(tags, 0)
    for counts in rows:
        for tag, count in counts.items() or [("", 0)]:
            totals[tag] += count if type(count) is int and count > 0 else check_whole(tag, count)
    return totals


def tabulate(lexicon: Lexicon, keys: Iterable[str], index: dict[str, int]) -> Floats:
    """The counts as an array, with a row for each key and a column for each tag."""
    found = list(map(lexicon.get, keys, repeat(dict[str, int]())))
    rows = np.arange(len(found)).repeat(np.fromiter(map(len, found), np.intp))
    table = np.zeros((len(found), len(index)))
    table[rows, look_up(index, flat(found), 0)] = np.fromiter(
        chain(*map(dict.values, found)), float
    )
    return table
