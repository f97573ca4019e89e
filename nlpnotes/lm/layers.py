"""Running a smoothing method up the orders, and looking its results up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from nlpnotes.core.exact import as_number
from nlpnotes.lm.additive import MLE
from nlpnotes.lm.conventions import Conventions
from nlpnotes.lm.katz import THRESHOLD
from nlpnotes.lm.smoothing import Seen, Smoothing, numbers
from nlpnotes.lm.symbols import START_ID, Array, Symbols, learn_symbols, pad
from nlpnotes.lm.trie import Trie

MAX_EXACT_NGRAMS = 300_000
_BLOCK = 16_384
_RARE = THRESHOLD + 2  # counts of counts are needed below this


def check_exact_size(ngrams: int) -> None:
    """Refuse to do a corpus-sized job in fractions."""
    if ngrams > MAX_EXACT_NGRAMS:
        raise ValueError(
            f"exact arithmetic is limited to {MAX_EXACT_NGRAMS:,} n-grams (tokens × order), and "
            f"this needs {ngrams:,}: leave out exact=True"
        )


@dataclass(frozen=True, eq=False)
class Counts:
    """What a model knows before smoothing. `totals[n, history row]` is a given C(h)."""

    symbols: Symbols
    trie: Trie
    conventions: Conventions
    totals: Mapping[tuple[int, int], int] = field(default_factory=dict)

    @property
    def has_uncounted_word(self) -> bool:
        """Whether V holds a symbol, `<s>` aside, that never occurred."""
        uncounted = (self.symbols.members > 0) & (self.trie.levels[0].count == 0)
        return bool(uncounted[START_ID + 1 :].any())

    def continuation(self, n: int) -> Array:
        """For each n-gram, how many different symbols were seen just before it."""
        level, above = self.trie.levels[n - 1 : n + 1]
        counts = np.bincount(above.suffix[above.count > 0], minlength=len(level.keys))
        if self.conventions.start == "one":
            # Nothing can precede a lone <s>, so such n-grams keep their plain counts.
            opening = self.trie.opening(n)
            counts[:opening] = level.count[:opening]
        return counts.astype(level.count.dtype)

    def total(self, n: int, history: Array, count: Array) -> Array:
        """C(h) for each of a run of n-grams: the given total, or else the sum of its counts."""
        place = history - history[0]
        total = np.bincount(place, count.astype(np.float64))[place].astype(np.int64)
        if self.totals:
            sums = zip(history.tolist(), total.tolist(), strict=True)
            total[:] = [self.totals.get((n, row), summed) for row, summed in sums]
        return total

    def uniform(self, exactly: bool) -> Array:
        """1/|V| for each symbol of the vocabulary, and 0 for the others."""
        return numbers(np.minimum(self.symbols.members, 1), exactly) / self.symbols.size

    def spell(self, n: int, rows: Array, names: Sequence[str] = ()) -> Iterator[tuple[str, ...]]:
        """The words of the n-grams in these rows, under other `names` if those are given."""
        spelling, columns = np.array(names or self.symbols.names, object), []
        for level in self.trie.levels[:n][::-1]:
            rows, words = np.divmod(level.keys[rows], self.trie.symbols)
            columns.append(spelling[words].tolist())
        return zip(*columns[::-1], strict=True)


def count_text(
    sentences: list[Sequence[str]],
    order: int,
    conventions: Conventions,
    vocabulary: Iterable[str] | None,
) -> Counts:
    """Number the words, pad the sentences and count."""
    symbols, words, lengths = learn_symbols(sentences, conventions, order, vocabulary)
    trie = Trie.count(*pad(words, lengths, *conventions.padding(order)), len(symbols.names), order)
    if not conventions.count_starts:
        # A run of start symbols is a history, never an event.
        for n, level in enumerate(trie.levels, 1):
            level.count[: trie.opening(n, starts=n)] = 0
    return Counts(symbols, trie, conventions)


@dataclass(frozen=True, eq=False)
class Layer:
    """One order of a model: P(w | h) by n-gram row, and b(h) by history row.

    `weight` ends in an extra entry, which row -1 (not stored) selects. `count` holds the
    counts that the method used or, for given probabilities, whether the n-gram was listed.
    """

    prob: Array
    weight: Array
    count: Array
    smoothed: bool = True
    remark: str = ""


def _blocks(trie: Trie, n: int) -> Iterator[slice]:
    """The rows of one order in blocks that fit the processor's cache and split no history."""
    keys = trie.levels[n - 1].keys
    cuts = keys.searchsorted(keys[::_BLOCK] // trie.symbols * trie.symbols).tolist()
    return (slice(a, b) for a, b in pairwise([*cuts, len(keys)]) if a < b)


def _layer(
    counts: Counts, method: Smoothing, count: Array, below: list[Layer], uniform: Array
) -> tuple[Array, Array, str]:
    """The probabilities, weights and remark of the order above the layers `below`."""
    trie, n, exactly = counts.trie, len(below) + 1, uniform.dtype == object
    level, size = trie.levels[n - 1], counts.symbols.size
    flat = method.flat or n == 1
    support = size if flat else int(counts.symbols.members[below[0].prob > 0].sum())
    g = np.bincount(np.minimum(count, _RARE).astype(np.intp), minlength=_RARE).tolist()
    unseen = as_number(method.unseen_history_weight() if n > 1 else 1, exactly)
    weight = np.full(len(trie.levels[n - 2].keys) + 1 if n > 1 else 2, unseen, uniform.dtype)
    prob, remark = np.zeros(len(count), uniform.dtype), ""
    for block in _blocks(trie, n):
        history, whole = trie.histories(n, block), count[block]
        lower = uniform[trie.last_words(n, block)] if flat else below[-1].prob[level.suffix[block]]
        total = counts.total(n, history, whole)
        # In an excerpt, a row of zeros still has a total and so a weight.
        used = total > 0 if counts.totals else whole > 0
        if used.any():
            rows = slice(None) if used.all() else used
            runs = np.bincount(history[rows] - history[0])
            totals = numbers(total[rows], exactly)
            seen = Seen(n, whole[rows], totals, lower[rows], runs[runs > 0], g, size, support)
            estimate = method.estimate(seen)
            prob[block][rows], weight[history[rows]] = estimate.prob, estimate.weight
            remark = estimate.remark
        blank = np.flatnonzero(whole == 0)
        prob[block][blank] = weight[history[blank]] * lower[blank]
    return prob, weight, remark


def smooth(counts: Counts, smoothing: Smoothing, exactly: bool) -> list[Layer]:
    """Estimate every order, from the unigrams up."""
    if counts.totals and not smoothing.takes_excerpts:
        raise ValueError(
            f"{smoothing} needs every follower of a history, but the totals show that the table "
            "is an excerpt: use MLE or AddK, or pass totals={} to take the rows as complete"
        )
    wanted = counts.conventions.smooth_unigrams
    wanted = counts.has_uncounted_word if wanted is None else wanted
    levels, uniform = counts.trie.levels, counts.uniform(exactly)
    layers: list[Layer] = []
    for n, level in enumerate(levels, 1):
        method = smoothing if n > 1 or smoothing.smooths_unigrams(wanted) else MLE()
        by_context = smoothing.continuation and n < len(levels)
        count = counts.continuation(n) if by_context else level.count
        prob, weight, remark = _layer(counts, method, count, layers, uniform)
        layers.append(Layer(prob, weight, count, method is smoothing, remark))
    return layers


def climb(
    trie: Trie, layers: list[Layer], flat: bool, tokens: Array, position: Array, uniform: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """For each order: every token's history row, n-gram row and probability so far."""
    prob = base = uniform.take(tokens)
    for n, (history, rows) in enumerate(trie.walk(tokens, position), 1):
        layer = layers[n - 1]
        estimate = layer.weight[history]
        estimate *= base if flat else prob
        found = np.flatnonzero(rows >= 0)
        estimate[found] = layer.prob.take(rows.take(found))
        # Near the start of a sentence the history may be too short for this order.
        short = np.flatnonzero(position < n - 1)
        estimate[short] = prob[short]
        prob = estimate
        yield history, rows, prob
