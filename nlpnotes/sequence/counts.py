"""Estimating an HMM from tagged sentences: count, then divide each row by its total."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from nlpnotes import show
from nlpnotes.core.checks import check_whole
from nlpnotes.core.exact import Number, as_number
from nlpnotes.sequence.factors import Array, Parameters
from nlpnotes.sequence.hmm_view import count_tables
from nlpnotes.sequence.validation import Tagged, split_tagged, tag_index

UNKNOWN = "<UNK>"
MAX_EXACT_EMISSIONS = 100_000  # tags × word types


def add_k(counts: Array, k: Number) -> Array:
    """(C + k) / (the row's total + k × its length); an empty row stays 0."""
    weights = counts + k
    totals = weights.sum(axis=-1, keepdims=True)
    return weights / np.where(totals == 0, 1, totals)


@dataclass(frozen=True, eq=False)
class HMMCounts(show.Shown):
    """The counts behind a trained HMM, and the k added to each; `HMM.train` keeps them."""

    states: tuple[str, ...]
    vocabulary: tuple[str, ...]
    tables: Parameters
    transition_k: Number
    emission_k: Number

    def probabilities(self) -> Parameters:
        """Relative frequencies. The end, if counted, is one more column of the transitions."""
        return Parameters.from_departures(
            add_k(self.tables.start, self.transition_k),
            add_k(self.tables.departures(), self.transition_k),
            add_k(self.tables.emissions, self.emission_k),
        )

    def view(self) -> show.Stack:
        return count_tables(self)


def count(
    tagged: Tagged,
    end: bool,
    transition_k: Number,
    emission_k: Number,
    rare: int | None,
    exact: bool,
) -> HMMCounts:
    """Count each start, transition, emission and end; tags and words keep the order first seen."""
    sentences, taggings = split_tagged(tagged)
    ks = as_number(transition_k, exact), as_number(emission_k, exact)
    if min(ks) < 0:
        raise ValueError("transition_k and emission_k cannot be negative: use 0 for no smoothing")
    if rare is not None:
        check_whole("rare", rare, 0)
    frequency = Counter(word for sentence in sentences for word in sentence)
    kept = [word for word, n in frequency.items() if rare is None or n > rare]
    column = {word: n for n, word in enumerate(kept)}
    if rare is not None:
        column.setdefault(UNKNOWN, len(column))
    row = tag_index(tag for tagging in taggings for tag in tagging)
    if exact and len(row) * len(column) > MAX_EXACT_EMISSIONS:
        raise ValueError(
            f"{len(row):,} tags and {len(column):,} words are too many for exact arithmetic (tags "
            f"× words may be at most {MAX_EXACT_EMISSIONS:,}): train with exact=False"
        )

    edge = len(row)  # stands for <s> as a row, and for </s> as a column
    moves = np.zeros((edge + 1, edge + 1), dtype=np.int64)
    emissions = np.zeros((edge, len(column)), dtype=np.int64)
    for sentence, tagging in zip(sentences, taggings, strict=True):
        tags = [row[tag] for tag in tagging]
        words = [column[word if word in column else UNKNOWN] for word in sentence]
        np.add.at(moves, ([edge, *tags], [*tags, edge]), 1)
        np.add.at(emissions, (tags, words), 1)
    ends = moves[:edge, edge] if end else None
    tables = Parameters(moves[edge, :edge], moves[:edge, :edge], emissions, ends)
    return HMMCounts(tuple(row), tuple(column), tables, *ks)
