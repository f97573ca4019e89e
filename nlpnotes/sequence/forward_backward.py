"""Summing over paths: Viterbi's recurrence with a sum in place of the maximum."""

import numpy as np

from nlpnotes.sequence.factors import Array, Factors


def forward(f: Factors) -> Array:
    """α_t(j) = Σ_i α_{t-1}(i) A(i,j) B(j,w_t) = P(w_1 … w_t, y_t = j)."""
    alpha = np.empty_like(f.emissions)
    alpha[0] = f.times(f.start, f.emissions[0])
    for t in range(1, len(alpha)):
        candidates = f.times(alpha[t - 1][:, None], f.transitions)  # [i, j]
        alpha[t] = f.times(f.plus.reduce(candidates, axis=0), f.emissions[t])
    return alpha


def backward(f: Factors) -> Array:
    """β_t(i) = Σ_j A(i,j) B(j,w_{t+1}) β_{t+1}(j) = P(the rest | y_t = i)."""
    beta = np.empty_like(f.emissions)
    beta[-1] = f.end
    for t in range(len(beta) - 2, -1, -1):
        ahead = f.times(f.emissions[t + 1], beta[t + 1])
        beta[t] = f.plus.reduce(f.times(f.transitions, ahead), axis=1)
    return beta


def posterior(f: Factors, alpha: Array, beta: Array) -> Array:
    """γ_t(j) = α_t(j) β_t(j) / Z, where every position gives the same Z = Σ_j α_t(j) β_t(j)."""
    through = f.times(alpha, beta)
    total = f.plus.reduce(through, axis=1, keepdims=True)
    return through - total if f.logarithmic else through / total


def expected_counts(f: Factors) -> tuple[Array, Array, float]:
    """γ, Σ_t ξ_t and log Z, from factors that are logarithms. With no path the counts are 0."""
    alpha, beta = forward(f), backward(f)
    log_z = float(np.logaddexp.reduce(alpha[-1] + f.end))
    xi = np.zeros_like(f.transitions)
    if log_z == f.zero:
        return np.zeros_like(alpha), xi, log_z
    for behind, ahead in zip(alpha[:-1], f.emissions[1:] + beta[1:] - log_z, strict=True):
        xi += np.exp(behind[:, None] + f.transitions + ahead)
    return np.exp(posterior(f, alpha, beta)), xi, log_z
