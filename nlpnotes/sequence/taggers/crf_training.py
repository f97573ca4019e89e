"""The CRF's loss and gradient, and AdaGrad on batches of sentences.

With S tags, `weights` has a row of S for each feature, and `ids[t]` lists the rows of word t.
Row 0 stays zero, and stands for a feature that is absent.
`moves` is (S + 1, S + 1): its last row scores the first tag, and its last column the last.
"""

import numpy as np

from nlpnotes.core import progress, say
from nlpnotes.core.arrays import Floats, Indices, spread
from nlpnotes.sequence import batched

BATCH = 32  # sentences of like length; fewer in a small corpus, which needs the extra steps
_RATE, _FIRST_SQUARES = 0.2, 0.1
_LEARNT = 0.01  # a word whose right tag is this near certainty changes no feature's weights


def word_scores(weights: Floats, ids: Indices) -> Floats:
    """For each word and tag, the sum of the weights of the word's features."""
    scores = np.zeros((len(ids), weights.shape[1]))
    for column in ids.T:
        scores += weights.take(column, axis=0)
    return scores


def loss_and_gradient(
    scores: Floats, moves: Floats, gold: Indices, lengths: Indices
) -> tuple[float, Floats, Floats]:
    """-log P(gold tags | words), and its gradient for `scores` and for `moves`.

    Each gradient is a count that the model expects, less the count observed.
    """
    # This shift leaves P unchanged, and keeps exp from overflowing.
    scores = scores - scores.max(axis=1, keepdims=True)
    a, b = np.exp(moves), np.exp(scores)
    expected = batched.forward_backward(a[-1, :-1], a[:-1, :-1], b, lengths, a[:-1, -1])
    words, boundary = np.arange(len(gold)), len(moves) - 1
    path = np.insert(gold, np.append(0, np.cumsum(lengths)), boundary)
    gold_score = scores[words, gold].sum() + moves[path[:-1], path[1:]].sum()

    for_scores = expected.posteriors
    for_scores[words, gold] -= 1
    for_moves = np.zeros_like(moves)
    for_moves[:-1, :-1] = expected.transitions
    for_moves[-1, :-1], for_moves[:-1, -1] = expected.start, expected.end
    np.subtract.at(for_moves, (path[:-1], path[1:]), 1)
    return expected.log_likelihoods.sum() - gold_score, for_scores, for_moves


def feature_gradient(ids: Indices, for_scores: Floats) -> tuple[Indices, Floats]:
    """The rows of weights that the words touch, and the gradient for those rows."""
    rows, place = np.unique(ids.ravel(), return_inverse=True)
    by_tag = [np.bincount(place, column.repeat(ids.shape[1])) for column in for_scores.T]
    return rows, np.column_stack(by_tag)


def fit(
    ids: Indices, gold: Indices, lengths: Indices, epochs: int, dropout: float, seed: int
) -> tuple[Floats, Floats, list[float]]:
    """The weights, the moves, and each epoch's mean loss per word."""
    size = gold.max() + 1
    weights, moves = np.zeros((ids.max() + 1, size)), np.zeros((size + 1, size + 1))
    squares, move_squares = (np.full(array.shape, _FIRST_SQUARES) for array in (weights, moves))
    width = min(BATCH, 1 + len(lengths) // 20)
    batches = np.split(np.argsort(lengths, kind="stable"), range(width, len(lengths), width))
    offsets, losses = np.cumsum(lengths) - lengths, [0.0] * epochs
    rng = np.random.default_rng(seed)
    schedule = np.argsort(rng.random((epochs, len(batches))), kind="stable")
    for (epoch, _), b in progress(np.ndenumerate(schedule), say("Training the CRF"), schedule.size):
        sentence, position = spread(sizes := lengths[batches[b]])
        words = offsets[batches[b]][sentence] + position
        kept = ids[words] * (rng.random((len(words), ids.shape[1])) >= dropout)
        scores = word_scores(weights, kept)
        loss, for_scores, for_moves = loss_and_gradient(scores, moves, gold[words], sizes)
        losses[epoch] += float(loss) / len(gold)
        hard = for_scores.min(axis=1) < -_LEARNT
        rows, gradient = feature_gradient(kept[hard], for_scores[hard])
        # Step downhill, by less for a weight that has already met large gradients.
        squares[rows] = total = squares.take(rows, axis=0) + gradient**2
        weights[rows] = weights.take(rows, axis=0) - _RATE * gradient / np.sqrt(total)
        move_squares += for_moves**2
        moves -= _RATE * for_moves / np.sqrt(move_squares)
        weights[0] = 0
    return weights, moves, losses
