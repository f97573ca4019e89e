"""Running a smoothing method up the orders, and looking its results up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from nlpnotes.core.exact import as_number
from nlpnotes.lm.additive import MLE
from nlpnotes.lm.conventions import Conventions
from nlpnotes.lm.smoothing import Seen, Smoothing, numbers
from nlpnotes.lm.symbols import START_ID, Array, Symbols, learn_symbols, pad
from nlpnotes.lm.trie import Trie

MAX_EXACT_NGRAMS = 300_000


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
        return counts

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

    Both arrays end in an extra entry, which row -1 (not stored) selects. `count` holds the
    counts that the method used or, for given probabilities, whether the n-gram was listed.
    """

    prob: Array
    weight: Array
    count: Array
    smoothed: bool = True
    remark: str = ""


def smooth(counts: Counts, smoothing: Smoothing, exactly: bool) -> list[Layer]:
    """Estimate every order, from the unigrams up."""
    trie, members = counts.trie, counts.symbols.members
    if counts.totals and not smoothing.takes_excerpts:
        raise ValueError(
            f"{smoothing} needs every follower of a history, but the totals show that the table "
            "is an excerpt: use MLE or AddK, or pass totals={} to take the rows as complete"
        )
    wanted = counts.conventions.smooth_unigrams
    if wanted is None:
        wanted = counts.has_uncounted_word
    uniform = counts.uniform(exactly)
    layers: list[Layer] = []
    for n, level in enumerate(trie.levels, 1):
        if n == 1 or smoothing.flat:
            lower, support = uniform[trie.last_words(n)], counts.symbols.size
        else:
            lower = layers[-1].prob[level.suffix]
            support = int(members[layers[0].prob[:-1] > 0].sum())
        method = smoothing if n > 1 or smoothing.smooths_unigrams(wanted) else MLE()
        by_context = smoothing.continuation and n < len(trie.levels)
        count = counts.continuation(n) if by_context else level.count

        history = trie.histories(n)
        histories = len(trie.levels[n - 2].keys) if n > 1 else 1
        total = np.bincount(history, count.astype(np.float64), histories).astype(np.int64)
        for (order, row), given in counts.totals.items():
            if order == n:
                total[row] = given
        used = total[history] > 0 if counts.totals else count > 0
        rows = slice(None) if used.all() else used
        unseen = as_number(method.unseen_history_weight(), exactly) if total.any() or n > 1 else 1
        weight = np.full(histories + 1, unseen, uniform.dtype)
        prob = np.zeros(len(count) + 1, uniform.dtype)
        remark = ""
        if used.any():
            runs = np.bincount(history[rows])
            totals = numbers(total, exactly)[history[rows]]
            size = counts.symbols.size
            seen = Seen(n, count[rows], totals, lower[rows], runs[runs > 0], size, support, exactly)
            estimate = method.estimate(seen)
            prob[:-1][rows], weight[history[rows]] = estimate.prob, estimate.weight
            remark = estimate.remark
        blank = np.flatnonzero(count == 0)
        prob[blank] = weight[history[blank]] * lower[blank]
        layers.append(Layer(prob, weight, count, method is smoothing, remark))
    return layers


def climb(
    trie: Trie, layers: list[Layer], flat: bool, tokens: Array, position: Array, uniform: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """For each order: every token's history row, n-gram row and probability so far."""
    prob = base = uniform[tokens]
    for n, (history, rows) in enumerate(trie.walk(tokens, position), 1):
        layer = layers[n - 1]
        backed_off = layer.weight[history] * (base if flat else prob)
        estimate = np.where(rows >= 0, layer.prob[rows], backed_off)
        # Near the start of a sentence the history may be too short for this order.
        prob = np.where(position >= n - 1, estimate, prob)
        yield history, rows, prob
