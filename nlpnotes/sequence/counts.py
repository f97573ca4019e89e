"""Estimating an HMM from tagged sentences: count, then divide each row by its total."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from nlpnotes.core import END, START, Number
from nlpnotes.core.arrays import flat, look_up, numbered
from nlpnotes.sequence.factors import Array, Parameters
from nlpnotes.sequence.validation import Tagged, check_emissions, split_tagged, tag_index

UNKNOWN = "<UNK>"


@dataclass(frozen=True, eq=False)
class Counts:
    states: tuple[str, ...]
    vocabulary: tuple[str, ...]
    tables: Parameters
    transition_k: Number
    emission_k: Number


def count(
    tagged: Tagged, end: bool, rare: int | None, exact: bool
) -> tuple[tuple[str, ...], tuple[str, ...], Parameters]:
    """Count each start, transition, emission and end; tags and words keep the order first seen."""
    sentences, taggings = split_tagged(tagged)
    words, row = flat(sentences), tag_index(flat(taggings))
    kept = [word for word, n in Counter(words).items() if n > (rare or 0)]
    column, _ = numbered(kept if rare is None else [*kept, UNKNOWN])
    check_emissions(len(row) * len(column), exact)

    edge = len(row)  # stands for <s> as a row, and for </s> as a column
    chain = look_up(row, [START, *flat([*tags, END] for tags in taggings)], edge)
    moves = np.zeros((edge + 1, edge + 1), dtype=np.int64)
    emissions = np.zeros((edge, len(column)), dtype=np.int64)
    np.add.at(moves, (chain[:-1], chain[1:]), 1)
    np.add.at(emissions, (chain[chain < edge], look_up(column, words, column.get(UNKNOWN, 0))), 1)
    ends = moves[:edge, edge] if end else None
    return tuple(row), tuple(column), Parameters(moves[-1, :-1], moves[:-1, :-1], emissions, ends)


def estimate(counts: Parameters, transition_k: Number = 0, emission_k: Number = 0) -> Parameters:
    """(C + k) / (the row's total + k × its length); an empty row stays 0."""

    def add_k(table: Array, k: Number) -> Array:
        totals = (table + k).sum(axis=-1, keepdims=True)
        return (table + k) / np.where(totals == 0, 1, totals)

    start, moves = add_k(counts.start, transition_k), add_k(counts.departures(), transition_k)
    end = None if counts.end is None else moves[:, -1]
    return Parameters(start, moves[:, : len(start)], add_k(counts.emissions, emission_k), end)
