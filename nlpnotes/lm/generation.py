"""What comes next: ranking words, and drawing them."""

import random
from collections.abc import Sequence

import numpy as np

from nlpnotes.core.exact import Number
from nlpnotes.core.symbols import START
from nlpnotes.lm.scoring import Smoothed, distribution
from nlpnotes.lm.symbols import END_ID, OTHER_ID, START_ID, Array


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
    tokens = [START] * starts + model.counts.symbols.encode([prompt])[0]
    for _ in range(max_words):
        prob = distribution(model, tokens[-model.order :])[ids]
        if not prob.any() or (choice := ids[_draw(prob, temperature, generator)]) == END_ID:
            break
        tokens.append(model.counts.symbols.names[choice])
    return tokens[starts:]
