"""Asking a smoothed model: for probabilities, for their working, and for what comes next."""

import math
import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from nlpnotes.core import InputError, Number, as_number, join, natural_log, say
from nlpnotes.lm.conventions import Conventions
from nlpnotes.lm.layers import Counts, Layer
from nlpnotes.lm.smoothing import Branch, Given, Smoothing, Term
from nlpnotes.lm.symbols import END_ID, OTHER_ID, START_ID, Array, Text, pad


@dataclass(frozen=True, eq=False, repr=False)
class Smoothed:
    """What an `NgramModel` holds: its counts, its method, and a layer for each order."""

    counts: Counts
    smoothing: Smoothing
    layers: list[Layer]
    origin: object = None

    @cached_property
    def source(self) -> object:
        """A copy of the text or table that the model was built from, or its file's path."""
        if not isinstance(self.origin, Text):
            return self.origin
        tokens = iter(self.origin.tokens)
        return [list(islice(tokens, length)) for length in self.origin.lengths]

    @property
    def order(self) -> int:
        """The length n of the longest n-grams."""
        return len(self.counts.trie.levels)

    @property
    def exact(self) -> bool:
        """Whether the probabilities are Fractions."""
        return self.counts.exact

    @property
    def conventions(self) -> Conventions:
        """The conventions behind every number."""
        return self.counts.symbols.conventions

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """The symbols that the model can predict."""
        return tuple(self.counts.symbols.names[i] for i in self.counts.symbols.listed.tolist())

    @property
    def vocabulary_size(self) -> int:
        """|V|, which exceeds the named symbols if a size was given."""
        return self.counts.symbols.size

    @property
    def remarks(self) -> tuple[str, ...]:
        """Any fallback that the smoothing needed."""
        remarks = enumerate((layer.remark for layer in self.layers), 1)
        return tuple(say("order {n}: {remark}", n=n, remark=text) for n, text in remarks if text)

    def describe(self) -> str:
        """The order, method and conventions in words."""
        method = say("Order {n}, {method}", n=self.order, method=self.smoothing)
        parts = [method, f"|V| = {self.vocabulary_size:,}", self.conventions.describe(self.order)]
        return say("{clauses}.", clauses=join([*parts, *self.remarks], "; "))


def need_counts(model: Smoothed) -> None:
    """Refuse a model that was given as probabilities."""
    if isinstance(model.smoothing, Given):
        raise InputError("this model was given as probabilities and has no counts; train one")


def need_probabilities(model: Smoothed) -> None:
    """Refuse to take the perplexity of scores."""
    if not model.smoothing.is_probability:
        raise InputError("a score is not a probability and has no perplexity; try lm.Katz()")


def log_sum(probs: Sequence[Number] | Array) -> float:
    """The natural logarithm of a product, which is minus infinity if a factor is 0."""
    if (array := np.asarray(probs)).dtype == object:
        return math.fsum(map(natural_log, array))
    with np.errstate(divide="ignore"):
        return float(np.log(array).sum())


def perplexity(log_probability: float, tokens: int) -> float:
    """exp(−(natural log probability) / N); undefined (NaN) if there is no token."""
    with np.errstate(over="ignore"):
        return float(np.exp(-log_probability / tokens)) if tokens else math.nan


def first_scored(model: Smoothed) -> int:
    """The position, in a padded sentence, of the first token that has a factor."""
    return max(model.conventions.padding(model.order)[0], model.counts.shortest - 1)


def encode(model: Smoothed, sentences: list[list[str]]) -> tuple[list[str], Array, Array]:
    """The bare words; the padded sentences as numbers; and each token's position in its own."""
    text, ids = model.counts.symbols.encode(sentences)
    return text.tokens, *pad(ids, text.lengths, *model.conventions.padding(model.order))


def climb(model: Smoothed, tokens: Array, position: Array) -> Iterator[tuple[Array, Array, Array]]:
    """For each order: every token's history row, n-gram row and probability so far."""
    prob = base = model.counts.uniform.take(tokens)
    for n, (history, rows) in enumerate(model.counts.trie.walk(tokens, position), 1):
        layer = model.layers[n - 1]
        estimate = layer.weight[history]
        estimate *= base if model.smoothing.flat else prob
        found = np.flatnonzero(rows >= 0)
        estimate[found] = layer.prob.take(rows.take(found))
        # Near the start of a sentence the history may be too short for this order.
        short = np.flatnonzero(position < n - 1)
        estimate[short] = prob[short]
        prob = estimate
        yield history, rows, prob


def token_probs(model: Smoothed, tokens: Array, position: Array) -> Array:
    """Every token's probability, given those before it in its sentence."""
    return deque(climb(model, tokens, position), maxlen=1)[0][2]


def distribution(model: Smoothed, history: Sequence[str]) -> Array:
    """P(symbol | history) for every symbol's number."""
    trie, uniform = model.counts.trie, model.counts.uniform
    tokens = model.counts.symbols.numbers([*history, ""][-model.order :])
    model.counts.need_order(len(tokens))
    prob, walk = uniform, trie.walk(tokens, np.arange(len(tokens)))
    for n, (rows, _) in zip(range(1, len(tokens) + 1), walk, strict=False):
        layer, followers = model.layers[n - 1], trie.followers(n, rows[-1])
        prob = layer.weight[rows[-1]] * (uniform if model.smoothing.flat else prob)
        prob[trie.last_words(n, followers)] = layer.prob[followers]
    return prob


def terms(model: Smoothed, tokens: Sequence[str], first: int) -> Iterator[tuple[Term, ...]]:
    """For each of `tokens[first:]`, what every order contributes, the lowest first."""
    counts, counted = model.counts, not isinstance(model.smoothing, Given)
    ids = counts.symbols.numbers(tokens)
    orders = list(climb(model, ids, np.arange(len(ids))))

    def term(t: int, n: int) -> Term:
        layer = model.layers[n - 1]
        history, row, prob = (array.item(t) for array in orders[n - 1])
        followers = layer.count[counts.trie.followers(n, history) if counted else slice(0)]
        count = int(layer.count[row]) if row >= 0 else 0
        branch = Branch.DISCOUNTED if layer.branch is None else layer.branch.item(history)
        discount = None
        if count and layer.discounts:
            taken = 0 if branch == Branch.WHOLE else layer.discounts[:count][-1]
            discount = as_number(taken, model.exact)
        flat = n == 1 or model.smoothing.flat
        opening = model.conventions.start == "one" and ids[t - n + 1] == START_ID
        return Term(
            history=tuple(tokens[t - n + 1 : t]),
            count=count * counted,
            total=counts.totals.get((n, history), int(followers.sum())),
            followers=int(np.count_nonzero(followers)),
            discount=discount,
            weight=layer.weight.item(history),
            lower=counts.uniform.item(ids[t]) if flat else orders[n - 2][2].item(t),
            prob=prob,
            found=count > 0,
            smoothed=layer.smoothed,
            continuation=layer.continuation and not opening,
            extra=int(branch == Branch.EXTRA),
        )

    for t in range(first, len(tokens)):
        yield tuple(term(t, n) for n in range(counts.lowest, min(model.order, t + 1) + 1))


def _candidates(model: Smoothed) -> Array:
    listed = model.counts.symbols.listed
    return listed[(listed != START_ID) & (listed != OTHER_ID)]


def _comparable(prob: Array) -> Array:
    """Probabilities less their last bits, so that equal ones tie on every machine."""
    if prob.dtype == object:
        return prob
    digits, exponent = np.frexp(prob)
    return np.ldexp(digits.astype(np.float32).astype(np.float64), exponent)


def rank(
    model: Smoothed, history: Sequence[str], prefix: str, top: int
) -> tuple[tuple[str, ...], tuple[Number, ...]]:
    """The most probable next words that begin with `prefix`, and their probabilities."""
    names, ids, prob = model.counts.symbols.names, _candidates(model), distribution(model, history)
    if prefix:
        ids = np.array([i for i in ids.tolist() if names[i].startswith(prefix)], np.intp)
    ids = ids[prob[ids] > 0]
    best = ids[np.argsort(-_comparable(prob[ids]), kind="stable")[:top]]
    return tuple(names[i] for i in best), tuple(prob[best].tolist())


def _draw(prob: Array, temperature: float, generator: random.Random) -> int:
    """An index chosen in proportion to prob ** (1 / temperature); at 0, the first maximum."""
    if temperature == 0:
        return int(np.argmax(_comparable(prob)))
    running = np.cumsum((prob / prob.max()).astype(np.float64) ** (1 / temperature))
    return int(running.searchsorted(generator.random() * running[-1], side="right"))


def generate(
    model: Smoothed, prompt: list[str], seed: int, temperature: float, max_words: int
) -> list[str]:
    """See `NgramModel.generate`."""
    generator, ids = random.Random(seed), _candidates(model)
    starts, _ = model.conventions.padding(model.order)
    names = model.counts.symbols.names
    tokens = [names[START_ID]] * starts + model.counts.symbols.encode([prompt])[0].tokens
    for _ in range(max_words):
        prob = distribution(model, tokens[-model.order :])[ids]
        if not prob.any() or (choice := ids[_draw(prob, temperature, generator)]) == END_ID:
            break
        tokens.append(names[choice])
    return tokens[starts:]
