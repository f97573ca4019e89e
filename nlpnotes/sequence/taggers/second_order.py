"""Viterbi over pairs of tags, for many sentences at once."""

from collections.abc import Callable

import numpy as np

from nlpnotes.core.arrays import spread
from nlpnotes.sequence.batched import Floats, Indices, Packing

_BATCH = 512  # sentences decoded together


def viterbi_pairs(
    log_prob: Callable[[Indices, Indices, Indices], Floats],
    boundary: int,
    states: Indices,
    emissions: Floats,
    words: Indices,
    lengths: Indices,
) -> Indices:
    """The states of the best paths: δ_t(i, j) = max_h [δ_{t-1}(h, i) + A(h, i, j)] + B(j, w_t).

    `states` and `emissions` have a row for each word type, listing its candidates and their log
    scores, and `words` picks a row for each word of the text. Only candidates with a finite score
    are tried, which is what makes this fast: most words have one or two.
    """
    types, allowed = len(emissions), np.isfinite(emissions)
    # The candidates of all types, end to end. One more type, the boundary, pads each sentence.
    sizes = np.append(allowed.sum(axis=1), 1)
    first = np.cumsum(sizes) - sizes
    tags, scores = np.append(states[allowed], boundary), np.append(emissions[allowed], 0)
    ends = np.cumsum(lengths)
    text = np.insert(words, np.repeat(np.concatenate([[0], ends]), 2), types)
    offsets = ends - lengths + 2 * np.arange(len(lengths)) + 1
    size, base = sizes[text], first[text]
    choice = np.zeros(len(text), dtype=np.intp)  # which of its candidates each word takes

    for batch in np.split(np.argsort(lengths, kind="stable"), range(_BATCH, len(lengths), _BATCH)):
        # Each sentence runs from the boundary before it to the boundary after it.
        packing = Packing(offsets[batch], lengths[batch] + 2)
        # A sentence's cells start at `origin`; its (i, j) is cell j × (number of i's) + i.
        delta, origin = np.zeros(len(batch)), np.arange(len(batch))
        columns = []
        for _, a, b in packing.steps:
            t = packing.rows[a:b]
            cells = size[t - 1] * size[t]
            sentence, place = spread(cells)
            at = t[sentence]
            j, i = np.divmod(place, size[at - 1])
            rivals = size[at - 2]
            cell, h = spread(rivals)
            arrival = delta[(origin[sentence] + i * rivals)[cell] + h] + log_prob(
                tags[base[at - 2][cell] + h], tags[base[at - 1] + i][cell], tags[base[at] + j][cell]
            )
            starts = np.cumsum(rivals) - rivals
            best, backpointer = _best_of_groups(arrival, starts, cell)
            delta, origin = best + scores[base[at] + j], np.cumsum(cells) - cells
            done = base[t] == first[types]
            if done.any():
                last, _ = spread(cells[done])
                final = delta[done[sentence]]
                starts = np.cumsum(cells[done]) - cells[done]
                choice[t[done] - 1] = _best_of_groups(final, starts, last)[1]
            columns.append((t, origin, backpointer.astype(np.int16)))
        for t, origin, pointers in reversed(columns[1:]):
            choice[t - 2] = pointers[origin + choice[t] * size[t - 1] + choice[t - 1]]
    return tags[base + choice][text != types]


def _best_of_groups(values: Floats, starts: Indices, group: Indices) -> tuple[Floats, Indices]:
    """The maximum of each run of values, and the first place in the run that attains it."""
    best = np.maximum.reduceat(values, starts)
    winners = np.flatnonzero(values == best[group])
    return best, winners[np.searchsorted(winners, starts)] - starts
