"""Taggers and word lattices: the baseline, suffixes, deleted interpolation, the CRF, best paths."""

from collections import Counter, defaultdict
from itertools import pairwise, product
from math import exp, inf
from typing import Any


def commonest_tags(tagged: list[list[tuple[str, str]]]) -> dict[str, str]:
    """argmax over y of C(w, y), for each word w. A tie goes to the tag that was met first."""
    pairs = [pair for sentence in tagged for pair in sentence]
    tags = list(dict.fromkeys(tag for _, tag in pairs))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word, tag in pairs:
        counts[word][tag] += 1
    return {word: max(tags, key=lambda y: counts[word][y]) for word in counts}


def refine_by_suffix(
    guess: dict[str, float], suffix: str, rare: list[tuple[str, str]], k: float = 8
) -> dict[str, float]:
    """P(y | u) = (C(u, y) + k P(y | u')) / (C(u) + k), where `guess` is P(y | u')."""
    counts = Counter(tag for word, tag in rare if word.endswith(suffix))
    return {y: (counts[y] + k * guess[y]) / (counts.total() + k) for y in guess}


def deleted_interpolation(tags: str | list[str], order: int = 2) -> list[float]:
    """λ for each order: the share of n-grams that it predicts best once they are left out."""
    ngrams = [tuple(tags[t - order : t]) for t in range(order, len(tags) + 1)]
    orders = range(1, order + 1)
    counts = Counter(ngram[-n:] for ngram in ngrams for n in orders)
    histories = Counter(ngram[-n:-1] for ngram in ngrams for n in orders)
    votes = [0] * order
    for ngram in ngrams:
        p = [(counts[ngram[-n:]] - 1) / max(histories[ngram[-n:-1]] - 1, 1) for n in orders]
        votes[p.index(max(p))] += 1  # a tie goes to the lower order
    return [vote / len(ngrams) for vote in votes]


def crf_counts(x: list[list[str]], tags: tuple[str, ...]) -> Counter[tuple[str, str]]:
    """How often a tagging uses each weight: θ(i, j) of two tags, or θ(f, y) of a feature."""
    moves = Counter(pairwise(["<s>", *tags, "</s>"]))
    return moves + Counter((f, y) for t, y in enumerate(tags) for f in x[t])


def crf_probabilities(
    x: list[list[str]], tagset: list[str], theta: dict[tuple[str, str], float]
) -> dict[tuple[str, ...], float]:
    """P(tags | words) = exp score(tags) / Z, for every tagging."""
    score = {}
    for tags in product(tagset, repeat=len(x)):
        score[tags] = sum(theta.get(key, 0) * n for key, n in crf_counts(x, tags).items())
    z = sum(map(exp, score.values()))
    return {tags: exp(score[tags]) / z for tags in score}


def crf_gradient(
    x: list[list[str]],
    tagset: list[str],
    theta: dict[tuple[str, str], float],
    right: tuple[str, ...],
) -> dict[tuple[str, str], float]:
    """∂(-log P(right | words)) / ∂θ = expected count - observed count, for each weight."""
    expected: dict[tuple[str, str], float] = defaultdict(float)
    for tags, p in crf_probabilities(x, tagset, theta).items():
        for key, n in crf_counts(x, tags).items():
            expected[key] += p * n
    observed = crf_counts(x, right)
    return {key: expected[key] - observed[key] for key in expected}


def count_cuts(string: str, lexicon: set[str]) -> int:
    """ways(v) = Σ ways(u), over the words that run from u to v."""
    ways = [1]
    for v in range(1, len(string) + 1):
        ways.append(sum(ways[u] for u in range(v) if string[u:v] in lexicon))
    return ways[-1]


def cheapest_path(
    string: str,
    entries: dict[str, list[tuple[str, float]]],
    connections: dict[str, dict[str, float]],
) -> tuple[float, list[tuple[str, str]]]:
    """δ(a) = cost(a) + min [δ(a') + connect(a', a)], over the arcs a' that end where a starts."""
    ending: dict[int, list[Any]] = defaultdict(list, {0: [(0, "<s>", [])]})

    def best_way(u: int, tag: str) -> tuple[float, list[tuple[str, str]]]:
        ways = [(delta + connections[y].get(tag, inf), path) for delta, y, path in ending[u]]
        return min(ways, default=(inf, []))

    for v in range(1, len(string) + 1):
        for u in range(v):
            for tag, cost in entries.get(string[u:v], []):
                delta, path = best_way(u, tag)
                ending[v].append((delta + cost, tag, [*path, (string[u:v], tag)]))
    return best_way(len(string), "</s>")
