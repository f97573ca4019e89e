"""The n-grams of a sentence."""

from collections.abc import Mapping
from typing import Any

from nlpnotes import lm


def run(inputs: Mapping[str, Any]) -> lm.NgramList:
    return lm.NgramList(inputs["sentence"].split(), inputs["order"])


def inputs_of(result: lm.NgramList) -> Any:
    return result.tokens, result.order


def values(result: lm.NgramList, inputs: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{n}-grams": result.written(n) for n in range(1, result.order + 1)}
