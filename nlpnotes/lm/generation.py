"""What comes next: ranking words, and drawing them."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from nlpnotes import show
from nlpnotes.core.checks import check_whole
from nlpnotes.core.exact import Number
from nlpnotes.lm.conventions import START
from nlpnotes.lm.symbols import END_ID, OTHER_ID, START_ID, Array, bare

if TYPE_CHECKING:
    from nlpnotes.lm.model import NgramModel

MAX_GENERATED = 100_000


def distribution(model: NgramModel, history: Sequence[str]) -> Array:
    """P(symbol | history) for every symbol's number."""
    trie = model.counts.trie
    tokens = model.counts.symbols.numbers([*history, START][-model.order :])
    prob = model.uniform
    for n, (rows, _) in zip(
        range(1, len(tokens) + 1), trie.walk(tokens, np.arange(len(tokens))), strict=False
    ):
        layer, followers = model.layers[n - 1], trie.followers(n, rows[-1])
        prob = layer.weight[rows[-1]] * (model.uniform if model.smoothing.flat else prob)
        prob[trie.last_words(n, followers)] = layer.prob[followers]
    return prob


def _candidates(model: NgramModel) -> Array:
    listed = model.counts.symbols.listed
    return listed[(listed != START_ID) & (listed != OTHER_ID)]


def _comparable(prob: Array) -> Array:
    """Probabilities less their last bits, so that equal ones tie on every machine."""
    return prob if prob.dtype == object else prob.astype(np.float32)


@dataclass(frozen=True)
class Ranking(show.Shown):
    """Candidates for the next word, the most probable first, with their probabilities."""

    model: NgramModel
    history: tuple[str, ...]
    prefix: str
    words: tuple[str, ...]
    probs: tuple[Number, ...]

    def view(self) -> show.View:
        measure = "probability" if self.model.smoothing.is_probability else "score"
        return show.Table(
            ["word", measure],
            zip(self.words, self.probs, strict=True),
            caption=f"The best words for “{' '.join([*self.history, self.prefix])}…”",
            note="No word fits. " * (not self.words) + self.model.describe(),
        )


def rank(model: NgramModel, history: Sequence[str], prefix: str, top: int) -> Ranking:
    """See `NgramModel.next_words`."""
    check_whole("top", top)
    if not isinstance(prefix, str):
        raise ValueError("the prefix must be a string: the first letters of the next word")
    names, ids, prob = model.counts.symbols.names, _candidates(model), distribution(model, history)
    if prefix:
        ids = np.array([i for i in ids.tolist() if names[i].startswith(prefix)], np.intp)
    ids = ids[prob[ids] > 0]
    best = ids[np.argsort(-_comparable(prob[ids]), kind="stable")[:top]]
    words = tuple(names[i] for i in best)
    return Ranking(model, tuple(history), prefix, words, tuple(prob[best].tolist()))


def draw(prob: Array, temperature: float, generator: random.Random) -> int:
    """An index chosen in proportion to prob ** (1 / temperature); at 0, the first maximum."""
    if temperature == 0:
        return int(np.argmax(_comparable(prob)))
    running = np.cumsum((prob / prob.max()).astype(np.float64) ** (1 / temperature))
    return int(running.searchsorted(generator.random() * running[-1], side="right"))


def generate(
    model: NgramModel, prompt: Sequence[str], seed: int, temperature: float, max_words: int
) -> list[str]:
    """See `NgramModel.generate`."""
    check_whole("the seed", seed, least=0)
    check_whole("max_words", max_words)
    if max_words > MAX_GENERATED:
        raise ValueError(f"max_words is limited to {MAX_GENERATED:,}: generate in parts")
    if not isinstance(temperature, Real) or not 0 <= float(temperature) < np.inf:
        raise ValueError(f"the temperature must be 0 (greedy) or more, not {temperature!r}")
    generator, ids = random.Random(int(seed)), _candidates(model)
    starts, _ = model.conventions.padding(model.order)
    tokens = [START] * starts + list(bare(prompt, model.conventions.end_symbol))
    for _ in range(max_words):
        prob = distribution(model, tokens[-model.order :])[ids]
        if not prob.any() or (choice := ids[draw(prob, float(temperature), generator)]) == END_ID:
            break
        tokens.append(model.counts.symbols.names[choice])
    return tokens[starts:]
