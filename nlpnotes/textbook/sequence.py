"""Hidden Markov models: estimation, Viterbi, forward–backward and Baum–Welch.

The tables are `start[j]`, `transitions[i][j]`, `emissions[j][word]` and, if the model has one,
`end[j]`. Every state has a row of emissions, and an entry that is left out is 0.
"""

# mypy: allow-any-generics
from collections import Counter
from fractions import Fraction
from itertools import pairwise


def estimate_hmm(tagged: list[list[tuple[str, str]]]) -> tuple[dict, dict, dict, dict]:
    """A(i, j) = C(i, j) / C(i) and B(j, w) = C(j, w) / C(j); π and E are A at <s> and </s>."""
    count = Counter(tag for sentence in tagged for _, tag in sentence)
    emitted = Counter((tag, word) for sentence in tagged for word, tag in sentence)
    chains = [["<s>", *(tag for _, tag in sentence), "</s>"] for sentence in tagged]
    moved = Counter(move for chain in chains for move in pairwise(chain))

    start = {j: Fraction(moved["<s>", j], len(tagged)) for j in count}
    transitions = {i: {j: Fraction(moved[i, j], count[i]) for j in count} for i in count}
    emissions = {j: {w: Fraction(emitted[j, w], count[j]) for _, w in emitted} for j in count}
    end = {i: Fraction(moved[i, "</s>"], count[i]) for i in count}
    return start, transitions, emissions, end


def add_k_emissions(counts: dict[str, int], vocabulary: list[str], k: float) -> dict:
    """B(j, w) = (C(j, w) + k) / (C(j) + k|V|), from the counts of one tag's words."""
    total = sum(counts.values()) + k * len(vocabulary)
    return {word: (counts.get(word, 0) + k) / total for word in vocabulary}


def path_probability(
    words: list[str],
    tags: list[str],
    start: dict,
    transitions: dict,
    emissions: dict,
    end: dict | None = None,
) -> float:
    """P(w, y) = π(y_1) B(y_1, w_1) Π A(y_t-1, y_t) B(y_t, w_t), times E(y_L)."""
    probability, row = 1, start
    for word, tag in zip(words, tags, strict=True):
        probability *= row.get(tag, 0) * emissions[tag].get(word, 0)
        row = transitions[tag]
    return probability * end.get(tags[-1], 0) if end else probability


def viterbi(
    words: list[str], start: dict, transitions: dict, emissions: dict, end: dict | None = None
) -> list[str]:
    """The best path, by δ_t(j) = max_i δ_t-1(i) A(i, j) B(j, w_t)."""
    states = list(emissions)
    delta = {j: start.get(j, 0) * emissions[j].get(words[0], 0) for j in states}
    backpointers = []
    for word in words[1:]:
        previous, delta, psi = delta, {}, {}
        for j in states:
            candidates = {i: previous[i] * transitions[i].get(j, 0) for i in states}
            psi[j] = max(states, key=lambda i: candidates[i])
            delta[j] = candidates[psi[j]] * emissions[j].get(word, 0)
        backpointers.append(psi)

    path = [max(states, key=lambda j: delta[j] * (end.get(j, 0) if end else 1))]
    for psi in reversed(backpointers):
        path.append(psi[path[-1]])
    return path[::-1]


def forward_trellis(words: list[str], start: dict, transitions: dict, emissions: dict) -> list:
    """α_t(j) = Σ_i α_t-1(i) A(i, j) B(j, w_t), as a {state: α} for each word."""
    states = list(emissions)
    alpha = [{j: start.get(j, 0) * emissions[j].get(words[0], 0) for j in states}]
    for word in words[1:]:
        arriving = {j: sum(alpha[-1][i] * transitions[i].get(j, 0) for i in states) for j in states}
        alpha.append({j: arriving[j] * emissions[j].get(word, 0) for j in states})
    return alpha


def hmm_likelihood(
    words: list[str], start: dict, transitions: dict, emissions: dict, end: dict | None = None
) -> float:
    """Z = Σ_j α_L(j) E(j)."""
    last = forward_trellis(words, start, transitions, emissions)[-1]
    return sum(last[j] * (end.get(j, 0) if end else 1) for j in last)


def backward_trellis(
    words: list[str], start: dict, transitions: dict, emissions: dict, end: dict | None = None
) -> list:
    """β_t(i) = Σ_j A(i, j) B(j, w_t+1) β_t+1(j), in which `start` plays no part."""
    states = list(emissions)
    beta = [{i: end.get(i, 0) if end else 1 for i in states}]
    for word in reversed(words[1:]):
        ahead = {j: emissions[j].get(word, 0) * beta[-1][j] for j in states}
        beta.append({i: sum(transitions[i].get(j, 0) * ahead[j] for j in states) for i in states})
    return beta[::-1]


def state_posteriors(
    words: list[str], start: dict, transitions: dict, emissions: dict, end: dict | None = None
) -> list:
    """γ_t(j) = α_t(j) β_t(j) / Z."""
    alpha = forward_trellis(words, start, transitions, emissions)
    beta = backward_trellis(words, start, transitions, emissions, end)
    Z = hmm_likelihood(words, start, transitions, emissions, end)
    return [{j: alpha[t][j] * beta[t][j] / Z for j in emissions} for t in range(len(words))]


def baum_welch_update(
    words: list[str], start: dict, transitions: dict, emissions: dict, end: dict | None = None
) -> tuple:
    """New tables: the relative frequencies of the counts that the old ones expect."""
    alpha = forward_trellis(words, start, transitions, emissions)
    beta = backward_trellis(words, start, transitions, emissions, end)
    gamma = state_posteriors(words, start, transitions, emissions, end)
    Z = hmm_likelihood(words, start, transitions, emissions, end)
    states, L = list(emissions), len(words)

    def xi(t: int, i: str, j: str) -> float:
        arrow = transitions[i].get(j, 0) * emissions[j].get(words[t + 1], 0)
        return alpha[t][i] * arrow * beta[t + 1][j] / Z

    A, B, E = {}, {}, {}
    for i in states:
        visits = sum(gamma[t][i] for t in range(L))
        departures = sum(gamma[t][i] for t in range(L if end else L - 1))
        A[i] = {j: sum(xi(t, i, j) for t in range(L - 1)) / departures for j in states}
        B[i] = {w: sum(gamma[t][i] for t in range(L) if words[t] == w) / visits for w in words}
        E[i] = gamma[-1][i] / visits
    return gamma[0], A, B, E if end else None
