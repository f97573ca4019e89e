"""Baum–Welch from a given HMM: the fit and the tables after each update."""

import math
from collections.abc import Mapping
from typing import Any

from nlpnotes.sequence import BaumWelch, baum_welch
from nlpnotes.worked.kinds.trellis import model_of, tables_of


def run(inputs: Mapping[str, Any]) -> BaumWelch:
    return baum_welch(inputs["sentences"], model_of(inputs), updates=inputs["updates"])


def inputs_of(result: BaumWelch) -> tuple[Any, ...]:
    return result.sentences, len(result.models), tables_of(result.models[0])


def values(result: BaumWelch, inputs: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for n, model in enumerate(result.models):
        found[f"likelihood after {n}"] = math.exp(result.log_likelihoods[n])
        found[f"perplexity after {n}"] = result.perplexities[n]
        for symbol, row in [("π", model.start), ("E", model.end or {})]:
            found |= {f"{symbol}({j}) after {n}": p for j, p in row.items()}
        for symbol, table in [("A", model.transitions), ("B", model.emissions)]:
            found |= {f"{symbol}({i}, {j}) after {n}": table[i][j] for i in table for j in table[i]}
    return found
