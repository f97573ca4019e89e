"""A Unigram model and a word list: probabilities of splits, the loss, and what a removal costs."""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

from nlpnotes.subword import Unigram

Result: TypeAlias = tuple[Unigram, Mapping[str, int]]


def run(inputs: Mapping[str, Any]) -> Result:
    words = inputs["words"]
    model = Unigram.seed(words, inputs["size"]) if "size" in inputs else Unigram(inputs["counts"])
    return model, words


def inputs_of(result: Result) -> object:
    model, words = result
    seed = list(model.words.items()), len(model.counts)
    return seed if model.words else model.counts, dict(words)


def values(result: Result, inputs: Mapping[str, Any]) -> dict[str, Any]:
    model, words = result
    found: dict[str, Any] = {"total": model.total, "loss": model.loss(words)}
    for word in inputs["score"]:
        found[f"P({word})"] = model.probability(word)
        found[f"-ln P({word})"] = -math.log(model.probability(word))
    for pieces in inputs.get("splits", ()):
        found[f"P({' '.join(pieces)})"] = model.probability(pieces)
    for piece in inputs["remove"]:
        found[f"rise without {piece}"] = model.without(piece).loss(words) - found["loss"]
    return found
