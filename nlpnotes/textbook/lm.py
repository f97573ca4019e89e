"""N-gram language models. A history is a tuple of tokens, and its length sets the order."""

import math
from collections import Counter
from fractions import Fraction


def count_ngrams(sentences: list[list[str]], n: int) -> Counter[tuple[str, ...]]:
    """How often each run of n tokens occurs, with n − 1 starts and one end to a sentence."""
    counts: Counter[tuple[str, ...]] = Counter()
    for words in sentences:
        padded = ["<s>"] * (n - 1) + words + ["</s>"]
        for t in range(len(padded) - n + 1):
            counts[tuple(padded[t : t + n])] += 1
    return counts


def count_followers(sentences: list[list[str]], history: tuple[str, ...]) -> Counter[str]:
    """C(h, w) for each word w seen after h. The row's total is C(h), and its length F(h)."""
    counts = count_ngrams(sentences, len(history) + 1)
    return Counter({ngram[-1]: c for ngram, c in counts.items() if ngram[:-1] == history})


def maximum_likelihood(sentences: list[list[str]], history: tuple[str, ...], word: str) -> Fraction:
    """P(w | h) = C(h, w) / C(h), or 0 if h was never seen."""
    row = count_followers(sentences, history)
    return Fraction(row[word], row.total()) if row else Fraction(0)


def perplexity(factors: list[float]) -> float:
    """PP = exp(−(1/N) Σ ln P(w | h)), from the probabilities of the N predicted tokens."""
    if 0 in factors:
        return math.inf
    return math.exp(-sum(math.log(p) for p in factors) / len(factors))


def add_k(sentences: list[list[str]], history: tuple[str, ...], word: str, k: float = 1) -> float:
    """P(w | h) = (C(h, w) + k) / (C(h) + k|V|)."""
    row = count_followers(sentences, history)
    vocabulary = count_followers(sentences, ())
    return (row[word] + k) / (row.total() + k * len(vocabulary))


def discount_row(counts: dict[str, int], d: float) -> dict[str, float]:
    """Each seen word gives up d, and the words whose count is 0 share that equally."""
    total = sum(counts.values())
    unseen = sum(c == 0 for c in counts.values())
    if not unseen:
        return {w: c / total for w, c in counts.items()}
    share = d * (len(counts) - unseen) / unseen
    return {w: (c - d if c else share) / total for w, c in counts.items()}


def absolute_discounting(
    sentences: list[list[str]], history: tuple[str, ...], word: str, d: float = 0.75
) -> float:
    """P(w | h) from the discounted row of h, or 1/|V| if h was never seen."""
    row = count_followers(sentences, history)
    counts = {w: row[w] for w in count_followers(sentences, ())}
    return discount_row(counts, d)[word] if row else 1 / len(counts)


def interpolation(
    sentences: list[list[str]], history: tuple[str, ...], word: str, weights: list[float]
) -> float:
    """P(w | h) = Σ λ_n P_n(w | the last n − 1 tokens of h), with λ_1 the first weight."""
    parts, used = [], []
    for length, weight in enumerate(weights):
        h = history[len(history) - length :]
        if count_followers(sentences, h):  # an order whose history is new drops out
            parts.append(weight * maximum_likelihood(sentences, h, word))
            used.append(weight)
    return sum(parts) / sum(used)


def reestimate_weights(weights: list[float], estimates: list[list[float]]) -> list[float]:
    """One round of EM. `estimates` holds [P_1, P_2, …] for each held-out token."""
    shares = []
    for token in estimates:  # E: share out the token in proportion to λ_n P_n
        parts = [weight * p for weight, p in zip(weights, token, strict=True)]
        shares.append([part / sum(parts) for part in parts])
    # M: an order's new weight is its average share
    return [sum(share[n] for share in shares) / len(shares) for n in range(len(weights))]


def good_turing(g: Counter[int], r: int) -> Fraction:
    """r* = (r + 1) G_(r+1) / G_r, where g[r] types were seen r times."""
    return Fraction((r + 1) * g[r + 1], g[r])


def katz(
    sentences: list[list[str]], history: tuple[str, ...], word: str, d: float = 0.5
) -> float | Fraction:
    """P(w | h) = (C(h, w) − d) / C(h) if w was seen after h, and otherwise b(h) P(w | h')."""
    if not history:
        return maximum_likelihood(sentences, history, word)
    row, shorter = count_followers(sentences, history), history[1:]
    if not row:
        return katz(sentences, shorter, word, d)
    unseen = [w for w in count_followers(sentences, ()) if w not in row]
    if not unseen:  # there is nobody to give to
        return maximum_likelihood(sentences, history, word)
    if word in row:
        return (row[word] - d) / row.total()
    freed = d * len(row) / row.total()
    weight = freed / sum(katz(sentences, shorter, w, d) for w in unseen)
    return weight * katz(sentences, shorter, word, d)


def continuation_counts(sentences: list[list[str]], history: tuple[str, ...]) -> Counter[str]:
    """For each word w, how many different tokens u were seen before h w."""
    longer = count_ngrams(sentences, len(history) + 2)
    return Counter(ngram[-1] for ngram in longer if ngram[1:-1] == history)


def kneser_ney_rows(sentences: list[list[str]], history: tuple[str, ...]) -> list[Counter[str]]:
    """A row for each order from 1 up: real counts at the top, continuation counts below it."""
    lower = [continuation_counts(sentences, history[t:]) for t in range(len(history), 0, -1)]
    return [*lower, count_followers(sentences, history)]


def kneser_ney(
    sentences: list[list[str]], history: tuple[str, ...], word: str, d: float = 0.75
) -> float | Fraction:
    """P(w | h) = max(C(h, w) − d, 0) / C(h) + b(h) P(w | h'), with b(h) = d F(h) / C(h)."""
    unigrams, *rows = kneser_ney_rows(sentences, history)
    p: float | Fraction = Fraction(unigrams[word], unigrams.total())
    for row in rows:
        if row:  # after a history that was never seen, the lower order's p stands
            kept, freed = max(row[word] - d, 0), d * len(row)
            p = (kept + freed * p) / row.total()
    return p


def three_discounts(g: Counter[int]) -> list[Fraction]:
    """d_r = r − r* G_1 / (G_1 + 2 G_2), for r = 1, 2 and 3."""
    return [r - good_turing(g, r) * g[1] / (g[1] + 2 * g[2]) for r in (1, 2, 3)]


def modified_kneser_ney(
    sentences: list[list[str]], history: tuple[str, ...], word: str, discounts: list[float]
) -> float | Fraction:
    """Kneser–Ney with one discount for a count of 1, one for 2, and one for 3 or more."""
    unigrams, *rows = kneser_ney_rows(sentences, history)
    p: float | Fraction = Fraction(unigrams[word], unigrams.total())
    for row in rows:
        if row:
            d = {w: discounts[min(c, 3) - 1] for w, c in row.items()}
            p = (row[word] - d.get(word, 0) + sum(d.values()) * p) / row.total()
    return p


def witten_bell(sentences: list[list[str]], history: tuple[str, ...], word: str) -> Fraction:
    """P(w | h) = (C(h, w) + F(h) P(w | h')) / (C(h) + F(h))."""
    if not history:
        return maximum_likelihood(sentences, history, word)
    row, lower = count_followers(sentences, history), witten_bell(sentences, history[1:], word)
    return (row[word] + len(row) * lower) / (row.total() + len(row)) if row else lower


def stupid_backoff(
    sentences: list[list[str]], history: tuple[str, ...], word: str, weight: float = 0.4
) -> float | Fraction:
    """S(w | h) = C(h, w) / C(h) if that is above 0, and otherwise weight × S(w | h')."""
    score = maximum_likelihood(sentences, history, word)
    if score or not history:
        return score
    return weight * stupid_backoff(sentences, history[1:], word, weight)
