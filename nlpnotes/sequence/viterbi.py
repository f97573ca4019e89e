"""Finding a path: Viterbi, and the greedy decoder that it improves on."""

import numpy as np

from nlpnotes.sequence.factors import Array, Factors, first_best


def viterbi(f: Factors) -> tuple[Array, Array, list[int]]:
    """δ_t(j) = max_i δ_{t-1}(i) A(i,j) B(j,w_t), its argmax ψ, the best path."""
    length, states = f.emissions.shape
    delta = np.empty_like(f.emissions)
    backpointer = np.zeros((length, states), dtype=np.intp)

    delta[0] = f.times(f.start, f.emissions[0])
    for t in range(1, length):
        candidates = f.times(delta[t - 1][:, None], f.transitions)  # [i, j]
        backpointer[t] = first_best(candidates)
        delta[t] = f.times(candidates.max(axis=0), f.emissions[t])

    path = [first_best(f.times(delta[-1], f.end))]
    for t in range(length - 1, 0, -1):
        path.append(backpointer[t, path[-1]])
    return delta, backpointer, path[::-1]


def greedy(f: Factors) -> tuple[Array, list[int]]:
    """Keep only the best state at each word, and never look back."""
    scores = np.empty_like(f.emissions)
    scores[0] = f.times(f.start, f.emissions[0])
    path = []
    for t in range(1, len(scores)):
        i = first_best(scores[t - 1])
        path.append(i)
        moves = f.times(scores[t - 1, i], f.transitions[i])
        scores[t] = f.times(moves, f.emissions[t])
    return scores, [*path, first_best(f.times(scores[-1], f.end))]
