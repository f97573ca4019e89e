"""Perplexity, with everything needed to compare it with someone else's."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.lm.conventions import UNKNOWN
from nlpnotes.lm.symbols import END_ID, OTHER_ID, Array, as_tokens

if TYPE_CHECKING:
    from nlpnotes.lm.model import NgramModel


def log_sum(probs: Sequence[Number] | Array) -> float:
    """The natural logarithm of a product, which is minus infinity if a factor is 0."""
    with np.errstate(divide="ignore"):
        return float(np.log(np.asarray(probs, np.float64)).sum())


def perplexity(log_probability: float, tokens: int) -> float:
    """exp(−(natural log probability) / N); undefined (NaN) if there is no token."""
    with np.errstate(over="ignore"):
        return float(np.exp(-log_probability / tokens)) if tokens else math.nan


@dataclass(frozen=True)
class Evaluation(show.Shown):
    """How well a model predicts a text: its perplexity, with N and the unknown words.

    `tokens` is N. `unknown` counts the words outside the named vocabulary, the commonest first,
    and `known_perplexity` leaves their factors out. `zeros` counts the other factors that are 0.
    `log_probability` and `cross_entropy` are in the conventions' base.
    """

    model: NgramModel
    sentences: int
    tokens: int
    log_probability: float
    perplexity: float
    known_perplexity: float
    unknown: dict[str, int]
    zeros: int
    first_zero: tuple[str, ...]

    @property
    def cross_entropy(self) -> float:
        """Minus the log probability per token."""
        return -self.log_probability / self.tokens

    def view(self) -> show.View:
        conventions = self.model.conventions
        ends = conventions.count_ends and conventions.padding(self.model.order)[1]
        rows: list[tuple[str, object]] = [
            ("sentences", self.sentences),
            ("N (words and ends)" if ends else "N (words)", self.tokens),
            ("|V|", self.model.vocabulary_size),
            ("unknown tokens", sum(self.unknown.values())),
            (f"cross-entropy (base {conventions.base_name})", self.cross_entropy),
            ("perplexity", self.perplexity),
        ]
        notes = [self.model.describe()]
        if self.unknown:
            rows.append(("perplexity over known words", self.known_perplexity))
            words = ", ".join(f"{w} ({c:,})" for w, c in list(self.unknown.items())[:5])
            notes.append(f"Unknown words, the commonest first: {words}.")
        if self.zeros:
            rows.append(("known tokens with probability 0", self.zeros))
            notes.append(f"The first n-gram with probability 0 is “{' '.join(self.first_zero)}”.")
        return show.Table(["measure", "value"], rows, caption="Perplexity", note=" ".join(notes))


def evaluate(model: NgramModel, sentences: list[Sequence[str]]) -> Evaluation:
    """See `NgramModel.evaluate`."""
    if not model.smoothing.is_probability:
        raise ValueError(
            "stupid back-off is not a probability, so it has no perplexity: rank with "
            "`next_words` or `sentence_log_prob`, or use another method"
        )
    conventions, symbols = model.conventions, model.counts.symbols
    starts, ends = conventions.padding(model.order)
    tokens, position = model.encode(sentences)
    predicted = position >= starts
    size = int(predicted.sum()) - (0 if conventions.count_ends else ends * len(sentences))
    if not size:
        raise ValueError("the sentences hold no words: give at least one token to score")
    prob = model.token_probs(tokens, position)
    outside = tokens == OTHER_ID
    if not symbols.members[OTHER_ID + 1 :].all():  # a table's history need not be in V
        outside |= (symbols.members[tokens] == 0) & (tokens > END_ID)
    unknown: Counter[str] = Counter()
    if outside.any():
        words, places = list(chain.from_iterable(sentences)), np.flatnonzero(tokens > END_ID)
        if len(words) > len(places):  # the sentences carry start or end symbols
            words = [word for word in words if symbols.index.get(word, OTHER_ID) > END_ID]
        suspects = np.flatnonzero(outside[places])
        spelt = as_tokens(words[i] for i in suspects.tolist())
        unknown.update(spelt)
        # In an open vocabulary the token <unk> itself is a word like any other.
        if conventions.unknown != "closed" and unknown.pop(UNKNOWN, 0):
            outside[places[suspects]] = [word != UNKNOWN for word in spelt]
    known = predicted & ~outside
    of_known, of_unknown = log_sum(prob[known]), log_sum(prob[outside])
    zeros = np.flatnonzero(known & (prob == 0))
    first_zero: tuple[str, ...] = ()
    if len(zeros):
        start = zeros[0] - min(position[zeros[0]], model.order - 1)
        first_zero = tuple(symbols.names[i] for i in tokens[start : zeros[0] + 1])
    return Evaluation(
        model,
        sentences=len(sentences),
        tokens=size,
        log_probability=(of_known + of_unknown) / math.log(conventions.log_base),
        perplexity=perplexity(of_known + of_unknown, size),
        known_perplexity=perplexity(of_known, size - unknown.total()),
        unknown=dict(unknown.most_common()),
        zeros=len(zeros),
        first_zero=first_zero,
    )
