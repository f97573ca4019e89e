"""Baum–Welch: estimating an HMM from words alone, by counting what the model expects."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nlpnotes import show
from nlpnotes.core.checks import check_whole
from nlpnotes.core.progress import progress
from nlpnotes.sequence import batched
from nlpnotes.sequence.counts import add_k
from nlpnotes.sequence.factors import Array, NoPathError, Parameters
from nlpnotes.sequence.hmm import HMM
from nlpnotes.sequence.validation import MAX_STATES, check_sentences, check_words

MAX_UPDATES = 1_000
MAX_NUMBERS = 50_000_000  # posteriors (words × states), and entries in all the models kept


@dataclass(frozen=True, eq=False)
class BaumWelch(show.Shown):
    """A run of Baum–Welch. Entry n of `models` and `log_likelihoods` is after n updates."""

    sentences: list[tuple[str, ...]]
    models: list[HMM]
    log_likelihoods: list[float]

    @property
    def model(self) -> HMM:
        """The model after the last update."""
        return self.models[-1]

    @property
    def perplexities(self) -> list[float]:
        """exp(−log likelihood / N), where N counts words, and ends if the model has them."""
        events = sum(len(words) + (self.model.tables.end is not None) for words in self.sentences)
        return [math.exp(-value / events) for value in self.log_likelihoods]

    def view(self) -> show.Table:
        counted = "words" if self.model.tables.end is None else "words and ends"
        rows = zip(range(len(self.models)), self.log_likelihoods, self.perplexities, strict=True)
        return show.Table(
            ["updates", "log likelihood", "perplexity"],
            list(rows),
            caption="The fit to the training words after each Baum–Welch update",
            note=f"Natural logarithms. Perplexity counts {counted}.",
            formats={"log likelihood": ",.3f", "perplexity": ",.4f"},
        )


def baum_welch(
    sentences: Iterable[Sequence[str]],
    model: HMM | None = None,
    *,
    states: int | Sequence[str] | None = None,
    updates: int = 10,
    end: bool = False,
    seed: int = 0,
) -> BaumWelch:
    """Fit an HMM to untagged sentences by expectation-maximisation, in floating point.

    Start from `model`, or from random tables for `states` (names, or how many) with an `end`
    transition or without. Each sentence starts afresh, and a state never visited keeps its rows.

    >>> coin = HMM({"A": 1}, {"A": {"A": 1}}, {"A": {"heads": 0.5, "tails": 0.5}})
    >>> baum_welch([["heads", "tails"], ["heads", "heads"]], coin, updates=1).model.emissions
    {'A': {'heads': 0.75, 'tails': 0.25}}
    """
    text, tokens = check_sentences(sentences)
    checked = [tuple(words) for words in text if words]
    check_whole("updates", updates, 0, MAX_UPDATES)
    check_whole("seed", seed, 0)
    if model is None and states is not None:
        model = _random_model(checked, states, end, seed)
    elif not isinstance(model, HMM) or states is not None or end:
        raise ValueError("give either an HMM to start from, or states= (and end=), but not both")
    model.require_probabilities("baum_welch")
    lengths = [len(words) for words in checked]
    _check_size(checked, len(model.states), len(model.vocabulary), updates)
    words = model.columns(tokens)
    tables = model.tables.converted(lambda table: table.astype(float))
    if (words < 0).any():
        model.decode(text)  # raises, naming the sentence and the word

    models, log_likelihoods = [model], []
    for n in progress(range(updates + 1), "Baum–Welch"):
        tables, scores = update(tables, words, lengths)
        if not np.isfinite(scores).all():
            model.decode(text)  # likewise
            raise NoPathError("a sentence is too unlikely for floating point: smooth the model")
        log_likelihoods.append(math.fsum(scores))
        if n < updates:
            models.append(HMM.from_tables(model.states, model.vocabulary, tables, model.unknown))
    return BaumWelch(checked, models, log_likelihoods)


def update(
    old: Parameters,
    words: Array,
    lengths: list[int],
) -> tuple[Parameters, Array]:
    """The next model, and each sentence's log likelihood under the old one."""
    start, moves, emits, end = old

    # Expectation: γ at every word, and γ and ξ summed into counts.
    found = batched.forward_backward(start, moves, emits.T[words], lengths, end)
    types = emits.shape[1]
    emitted = [np.bincount(words, gamma, types) for gamma in found.posteriors.T]
    ended = None if end is None else found.end
    counts = Parameters(found.start, found.transitions, np.array(emitted), ended)

    # Maximisation: relative frequencies, as if the counts had been observed.
    def divided(new: Array, kept: Array) -> Array:
        return np.where(new.any(axis=-1, keepdims=True), add_k(new, 0), kept)

    new = Parameters.from_departures(
        divided(counts.start, start),
        divided(counts.departures(), old.departures()),
        divided(counts.emissions, emits),
    )
    return new, found.log_likelihoods


def _check_size(sentences: list[tuple[str, ...]], states: int, types: int, updates: int) -> None:
    words = sum(map(len, sentences))
    if states * max(words, (states + types) * (updates + 1)) > MAX_NUMBERS:
        raise ValueError(
            f"{words:,} words, {states:,} states and {updates:,} updates would hold more than "
            f"{MAX_NUMBERS:,} numbers: use fewer sentences or states, or make fewer updates at a "
            "time and carry on from the result's .model"
        )


def _random_model(
    sentences: list[tuple[str, ...]], states: int | Sequence[str], end: bool, seed: int
) -> HMM:
    """Random rows, because states that start alike get the same updates and stay alike."""
    if not isinstance(states, Iterable):
        check_whole("states", states, 1, MAX_STATES)
        states = [str(n + 1) for n in range(states)]
    names = check_words(states, "states", "name")
    if len(set(names)) < len(names):
        raise ValueError("states names a state twice: give each its own name")
    vocabulary = tuple(dict.fromkeys(word for words in sentences for word in words))
    _check_size(sentences, len(names), len(vocabulary), 0)
    draw = random.Random(int(seed)).random  # the same stream on every platform and version

    def rows(height: int, width: int) -> Array:
        return add_k(np.array([[draw() for _ in range(width)] for _ in range(height)]), 0.1)

    size = len(names)
    drawn = rows(1, size)[0], rows(size, size + bool(end)), rows(size, len(vocabulary))
    return HMM.from_tables(names, vocabulary, Parameters.from_departures(*drawn))
