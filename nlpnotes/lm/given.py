"""Models whose counts or probabilities are given as a table, with no text behind them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from nlpnotes.core.exact import as_number, exact
from nlpnotes.lm.conventions import END, START, Conventions, check_conventions
from nlpnotes.lm.layers import Counts, Layer, check_exact_size
from nlpnotes.lm.smoothing import Smoothing, numbers
from nlpnotes.lm.symbols import (
    END_ID,
    OTHER_ID,
    START_ID,
    Array,
    Symbols,
    as_tokens,
    as_words,
    bare,
    pad,
)
from nlpnotes.lm.trie import Trie, check_order

Ngram: TypeAlias = tuple[str, ...]
NgramTable: TypeAlias = Mapping[Any, Any]

MAX_COUNT = 10**15  # sums of counts must stay whole in floating point
ROUNDING = 0.01  # how far above 1 a row of printed probabilities may sum


@dataclass(frozen=True)
class Given(Smoothing):
    """Stands for the smoothing of a model that was given as probabilities."""

    def __str__(self) -> str:
        return "given probabilities"


def as_ngram(key: str | Iterable[str]) -> Ngram:
    """An n-gram written as a tuple of tokens, or as one string with spaces between them."""
    if isinstance(key, str):
        return (key,) if key.isspace() else tuple(key.split())  # a space can be a character token
    return tuple(as_tokens(key))


def flatten(table: NgramTable) -> dict[Ngram, Any]:
    """{n-gram: value}, from the same or from {history: {word: value}}."""
    if not isinstance(table, Mapping):
        raise ValueError("expected a table such as {'i want': 827} or {'i': {'want': 827}}")
    flat: dict[Ngram, Any] = {}
    for key, value in table.items():
        row = {(w,): v for w, v in value.items()} if isinstance(value, Mapping) else {(): value}
        for word, entry in row.items():
            ngram = as_ngram(key) + as_ngram(word)
            if ngram in flat:
                raise ValueError(f"{' '.join(ngram)!r} is in the table twice: keep one")
            flat[ngram] = entry
    return flat


def whole_counts(table: NgramTable) -> dict[Ngram, int]:
    """The flattened table, each of whose values must be a count."""
    counts = {ngram: exact(value) for ngram, value in flatten(table).items()}
    for ngram, count in counts.items():
        if count < 0 or count.denominator != 1 or count > MAX_COUNT:
            raise ValueError(
                f"the count of {' '.join(ngram)!r} must be a whole number from 0 to 10**15: "
                "a count cannot be negative or fractional"
            )
    return {ngram: int(count) for ngram, count in counts.items()}


def store(ids: Array, lengths: Array, symbols: int, order: int) -> tuple[Trie, Array]:
    """A trie with no counts that holds these n-grams and all their parts, and the row of each."""
    tokens, position = pad(ids, lengths)
    trie = Trie.count(tokens, position, symbols, order)
    last, rows = np.cumsum(lengths) - 1, np.zeros(len(lengths), np.intp)
    for n, (_, found) in enumerate(trie.walk(tokens, position), 1):
        rows[lengths == n] = found[last[lengths == n]]
    return Trie([replace(v, count=np.zeros_like(v.keys)) for v in trie.levels]), rows


def _skeleton(
    ngrams: Sequence[Ngram], vocabulary: Iterable[str] | int | None, conventions: Conventions | None
) -> tuple[Counts, dict[Ngram, int]]:
    """Symbols and an empty trie for a table's n-grams, and the row of each n-gram."""
    if not ngrams or not all(ngrams):
        raise ValueError("the table is empty, or an n-gram in it has no words")
    order = max(map(len, ngrams))
    check_order(order)
    tokens = [token for ngram in ngrams for token in ngram]
    given = as_words(vocabulary) if isinstance(vocabulary, Iterable) else None
    named = dict.fromkeys(tokens if given is None else given)
    if conventions is None:
        mentioned = {*named, *tokens}
        conventions = Conventions(
            start="n-1" if START in mentioned else "none",
            end="one" if END in mentioned else "none",
            start_in_vocabulary=START in (given or ()),
        )
    check_conventions(conventions)
    if not isinstance(vocabulary, Iterable | None):
        conventions = replace(conventions, vocabulary_size=vocabulary)
    for ngram in ngrams:
        bare(ngram, conventions.end_symbol)
    symbols = Symbols.of([*named, *tokens], conventions, order)
    if given is not None:
        symbols.members[END_ID] = END in named or conventions.end_symbol in named
        symbols.members[OTHER_ID + 1 :] = [word in named for word in symbols.names[OTHER_ID + 1 :]]
    symbols = symbols.resized(conventions.vocabulary_size)
    lengths = np.array([len(ngram) for ngram in ngrams], np.intp)
    trie, rows = store(symbols.numbers(tokens), lengths, len(symbols.names), order)
    return Counts(symbols, trie, conventions), dict(zip(ngrams, rows.tolist(), strict=True))


def _is_predicted(ngram: Ngram, counts: Counts) -> bool:
    """Whether the n-gram is an event. One that ends in <s> is only a history."""
    last = counts.symbols.index[ngram[-1]]
    if last == START_ID:
        return counts.conventions.count_starts
    if not counts.symbols.members[last]:
        raise ValueError(f"{ngram[-1]!r} is in the table but not in the vocabulary: add it")
    return True


def counts_of_table(
    table: NgramTable,
    vocabulary: Iterable[str] | int | None,
    totals: NgramTable | None,
    conventions: Conventions | None,
) -> Counts:
    """See `NgramModel.from_counts`."""
    given = whole_counts(table)
    order = max(map(len, given), default=0)
    stated = whole_counts(totals) if totals is not None else given
    # A history's own count is its total, if the table has any n-gram that extends it.
    histories = dict.fromkeys(ngram[:-1] for ngram in given)
    stated = {h: c for h, c in stated.items() if totals is not None or h in histories}
    if any(len(history) >= order for history in stated):
        raise ValueError(f"totals are for histories, which here have at most {order - 1} words")
    counts, rows = _skeleton([*given, *filter(None, stated)], vocabulary, conventions)
    levels = counts.trie.levels
    for ngram, count in given.items():
        if count and _is_predicted(ngram, counts):
            levels[len(ngram) - 1].count[rows[ngram]] = count
    if not 0 < sum(given.values()) <= MAX_COUNT or not any(v.count.any() for v in levels):
        raise ValueError("the counts must sum to more than 0 and at most 10**15")
    for level, above in zip(levels[-2::-1], levels[:0:-1], strict=True):
        if not level.count.any():
            np.add.at(level.count, above.suffix, above.count)
    excess = {}
    for history, total in stated.items():
        n, row = len(history) + 1, rows.get(history, 0)
        followers = levels[n - 1].count[counts.trie.followers(n, row)]
        name = " ".join(history)
        if total < followers.sum():
            raise ValueError(f"the counts after {name!r} sum to more than its total of {total}")
        if total and not len(followers):
            raise ValueError(f"{name!r} has a total but no row: give it one, if only of zeros")
        if total > followers.sum():
            excess[n, row] = total
    return replace(counts, totals=excess)


def stored_layers(
    trie: Trie, lengths: Array, rows: Array, probs: Array, weights: Array, unlisted: Any
) -> list[Layer]:
    """Layers from n-grams' probabilities and weights; other histories get the `unlisted` weight."""
    layers: list[Layer] = []
    weight = np.full(2, 0 * unlisted)
    for n, level in enumerate(trie.levels, 1):
        here = lengths == n
        prob = np.full(len(level.keys), 0 * unlisted)
        if n > 1:
            prob[:] = weight[trie.histories(n)] * layers[-1].prob[level.suffix]
        prob[rows[here]] = probs[here]
        listed = np.zeros(len(level.keys), bool)
        listed[rows[here]] = True
        layers.append(Layer(prob, weight, listed))
        weight = np.full(len(level.keys) + 1, unlisted)
        weight[rows[here]] = weights[here]
    return layers


def layers_of_table(
    table: NgramTable, conventions: Conventions | None, exactly: bool
) -> tuple[Counts, list[Layer]]:
    """See `NgramModel.from_probabilities`."""
    given = {ngram: as_number(value, exactly) for ngram, value in flatten(table).items()}
    sums: dict[Ngram, float] = defaultdict(float)
    for ngram, prob in given.items():
        if not 0 <= prob <= 1:
            raise ValueError(f"the probability of {' '.join(ngram)!r} must be from 0 to 1")
        sums[ngram[:-1]] += float(prob)
        if sums[ngram[:-1]] > 1 + ROUNDING + 1e-9:
            raise ValueError(
                f"the probabilities after {' '.join(ngram[:-1])!r} sum to more than 1: "
                "are rows and columns the right way round?"
            )
    counts, rows = _skeleton(list(given), None, conventions)
    if exactly:
        check_exact_size(sum(map(len, given)))
    lengths, zeros = np.array(list(map(len, given))), numbers(np.zeros(len(given), int), exactly)
    probs, places = np.array(list(given.values())), np.array(list(rows.values()), np.intp)
    return counts, stored_layers(counts.trie, lengths, places, probs, zeros, zeros[0])
