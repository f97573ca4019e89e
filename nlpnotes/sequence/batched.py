"""Viterbi and forward-backward on arrays, for many sentences at once.

With S states and N words in all, `start` and `end` have shape (S,), `transitions[i, j]` leads
from i to j, and `emissions` is (N, S): a row for each word, the sentences laid end to end.
`lengths` says where they divide. Callers validate: there is a sentence, and none is empty.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nlpnotes.core.arrays import Floats, Indices, spread
from nlpnotes.sequence.factors import Factors, expected_counts, first_best

_CACHED_CELLS = 1 << 16  # a column of a batch's trellis should stay in the processor's cache
_FEW_CANDIDATES = 1 << 17  # below this, one large numpy call beats a call for each state
_BUFFER = 128  # numpy copies rows shorter than its buffer before it adds them, which is slow
_FAINT = 1e-100  # an underflow, divided by two numbers of this size, is still too small to matter
_TINY = 1e-300  # stands in for a divisor of zero, whose dividend is zero too


class Packing:
    """Sentences rearranged by position: all first words, then all second words, and so on.

    Longer sentences come first, so those still running at a position are always a prefix of
    those at the one before, and nothing is padded.

    >>> packing = Packing(np.array([0, 1]), np.array([1, 3]))
    >>> packing.rows.tolist(), packing.steps, packing.last.tolist()
    ([1, 0, 2, 3], [(0, 2, 3), (2, 3, 4)], [1, 3])
    """

    def __init__(self, offsets: Indices, lengths: Indices) -> None:
        order = np.argsort(-lengths, kind="stable")
        running = np.cumsum(np.bincount(lengths)[:0:-1])[::-1]
        edges = np.concatenate([[0], np.cumsum(running)])
        position, place = spread(running)
        #: For each packed word, its sentence and its row in the text.
        self.sentences: Indices = order[place]
        self.rows: Indices = offsets[self.sentences] + position
        #: Where each sentence's last word is packed.
        self.last: Indices = edges[lengths - 1] + np.argsort(order)
        #: For each position after the first: where the one before begins, and its own bounds.
        bounds = edges.tolist()
        self.steps = list(zip(bounds, bounds[1:], bounds[2:], strict=False))


def viterbi(
    start: Floats,
    transitions: Floats,
    emissions: Floats,
    lengths: Sequence[int] | Indices,
    end: Floats | None = None,
    words: Indices | None = None,
) -> tuple[Indices, Floats]:
    """Each word's state on its sentence's best path, and each sentence's best score.

    Scores add: δ_t(j) = max_i [δ_{t-1}(i) + A(i, j)] + B(j, w_t). A tie goes to the earlier
    state. A sentence with no possible path scores -inf, and its states mean nothing. If `words`
    is given, `emissions` has a row for each word type, and `words` picks one for each word.
    """
    sizes = np.asarray(lengths, dtype=np.intp)
    offsets = np.cumsum(sizes) - sizes
    states, scores = np.empty(sizes.sum(), dtype=np.intp), np.empty(len(sizes))
    by_length = np.argsort(sizes, kind="stable")
    width = max(1, _CACHED_CELLS // len(start))
    for batch in np.split(by_length, range(width, len(sizes), width)):
        packing = Packing(offsets[batch], sizes[batch])
        rows = packing.rows if words is None else words[packing.rows]
        delta = np.empty((len(start), len(rows)))
        for a in range(0, len(rows), width):  # in pieces, so that no second large array is made
            delta[:, a : a + width] = emissions.take(rows[a : a + width], axis=0).T
        delta[:, : len(batch)] += start[:, None]
        with np.errstate():  # which also restores the buffer's size
            np.setbufsize(_BUFFER)
            for before, a, b in packing.steps:
                delta[:, a:b] += _best_arrival(delta[:, before : before + b - a], transitions)
        final = delta[:, packing.last] + (0 if end is None else end[:, None])
        path = np.empty(len(packing.rows), dtype=np.intp)
        path[packing.last] = first_best(final)
        # No backpointers were kept: only those on the best path are needed, so find them now.
        for before, a, b in reversed(packing.steps):
            previous = slice(before, before + b - a)
            path[previous] = first_best(delta[:, previous] + transitions.take(path[a:b], axis=1))
        states[packing.rows], scores[batch] = path, final.max(axis=0)
    return states, scores


def _best_arrival(delta: Floats, transitions: Floats) -> Floats:
    """max_i [δ(i) + A(i, j)] for each state j (rows) and sentence (columns)."""
    count, sentences = delta.shape
    if count * count * sentences <= _FEW_CANDIDATES or sentences == 1:
        if sentences < count:  # numpy is fastest with the longer axis last
            return np.maximum.reduce(delta[:, :, None] + transitions[:, None, :]).T
        return np.maximum.reduce(delta[:, None, :] + transitions[:, :, None])
    best = delta[0] + transitions[0][:, None]
    for i in range(1, count):
        np.maximum(best, delta[i] + transitions[i][:, None], out=best)
    return best


class Expectations(NamedTuple):
    """What forward-backward finds. The three expected counts are summed over the sentences."""

    posteriors: Floats  # γ, shaped like the emissions
    start: Floats
    transitions: Floats  # Σ ξ
    end: Floats
    log_likelihoods: Floats  # log Z, one for each sentence


@np.errstate(divide="ignore")  # the logarithm of 0 is meant
def forward_backward(
    start: Floats,
    transitions: Floats,
    emissions: Floats,
    lengths: Sequence[int] | Indices,
    end: Floats | None = None,
) -> Expectations:
    """Posteriors and expected counts, from weights that multiply (not logarithms).

    α is rescaled to sum to 1 at every word, and the scales multiply to the likelihood. Going
    back, ξ_t(i, j) = α_t(i) A(i, j) γ_{t+1}(j) / Σ_k α_t(k) A(k, j) and γ_t(i) = Σ_j ξ_t(i, j),
    which needs no β that could overflow. A sentence with no possible path has a log likelihood
    of -inf and adds nothing to any count.

    Rescaling rounds to zero a state that falls far behind, although it may win later. A sentence
    in which that could have happened is done again in logarithms, which is slower.
    """
    sizes = np.asarray(lengths, dtype=np.intp)
    offsets = np.cumsum(sizes) - sizes
    packing, ones = Packing(offsets, sizes), np.ones(len(start))
    end = ones if end is None else end
    alpha = emissions[packing.rows].astype(np.float64, copy=False)
    arriving, scale = np.empty_like(alpha), np.empty(len(alpha))
    arriving[: len(sizes)] = start
    for before, a, b in [(0, 0, len(sizes)), *packing.steps]:
        if a:
            np.matmul(alpha[before : before + b - a], transitions, out=arriving[a:b])
        column = alpha[a:b]
        column *= arriving[a:b]
        total = np.matmul(column, ones, out=scale[a:b])
        column /= (total + (total == 0))[:, None]

    final = alpha[packing.last] * end
    ending = final.sum(axis=1)
    unsafe = ending < _FAINT
    unsafe[packing.sentences[scale < _FAINT]] = True
    if arriving[len(sizes) :].min(initial=1) < _FAINT:
        unsafe[_fading(packing, arriving, transitions, emissions)] = True
    final /= np.where(unsafe, np.inf, ending)[:, None]  # so those sentences count for nothing here
    gamma, pairs = np.empty_like(alpha), np.zeros(transitions.shape)
    gamma[packing.last] = final
    np.maximum(arriving, _TINY, out=arriving)
    for before, a, b in reversed(packing.steps):
        previous = slice(before, before + b - a)
        ratio = gamma[a:b] / arriving[a:b]
        np.multiply(alpha[previous], ratio @ transitions.T, out=gamma[previous])
        pairs += alpha[previous].T @ ratio

    log_likelihoods = np.bincount(packing.sentences, np.log(scale)) + np.log(ending)
    posteriors = np.empty_like(gamma)
    posteriors[packing.rows] = gamma
    pairs *= transitions
    for n in np.flatnonzero(unsafe):
        words = slice(offsets[n], offsets[n] + sizes[n])
        moves, emits = np.log(transitions), np.log(emissions[words])
        logs = Factors(np.log(start), moves, emits, np.log(end))
        posteriors[words], xi, log_likelihoods[n] = expected_counts(logs)
        pairs += xi
    first, last = posteriors[offsets].sum(axis=0), posteriors[offsets + sizes - 1].sum(axis=0)
    return Expectations(posteriors, first, pairs, last, log_likelihoods)


def _fading(packing: Packing, arriving: Floats, transitions: Floats, emissions: Floats) -> Indices:
    """The sentences in which a state that is possible is reached with next to no weight."""
    emits = emissions[packing.rows] > 0
    leads_to = (emits & (arriving > 0)).astype(np.float32) @ (transitions > 0).astype(np.float32)
    reached = np.zeros_like(emits)
    for before, a, b in packing.steps:
        reached[a:b] = leads_to[before : before + b - a]
    return packing.sentences[(reached & emits & (arriving < _FAINT)).any(axis=1)]
