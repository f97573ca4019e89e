"""Raw Good-Turing estimates from one table of counts."""

from collections.abc import Mapping
from typing import Any

from nlpnotes import lm


def run(inputs: Mapping[str, Any]) -> lm.GoodTuring:
    return lm.GoodTuring(inputs["counts"])


def inputs_of(result: lm.GoodTuring) -> Any:
    return result.counts


def values(result: lm.GoodTuring, inputs: Mapping[str, Any]) -> dict[str, Any]:
    probs = {f"P({word})": result.adjusted(r) / result.total for word, r in result.counts.items()}
    adjusted = {f"r* for a count of {r}": result.adjusted(r) for r in result.counts_of_counts}
    total = result.unseen_mass + sum(probs.values())
    return {"unseen mass": result.unseen_mass, "total mass": total, **adjusted, **probs}
