"""The scores of a confusion matrix."""

from collections.abc import Mapping
from typing import Any

from nlpnotes.classify import ConfusionMatrix


def run(inputs: Mapping[str, Any]) -> ConfusionMatrix:
    return ConfusionMatrix(inputs["counts"], inputs["labels"], inputs["rows"], exact=True)


def inputs_of(result: ConfusionMatrix) -> tuple[Any, ...]:
    return result.counts, result.labels, result.rows


def values(result: ConfusionMatrix, inputs: Mapping[str, Any]) -> dict[str, Any]:
    matrix = ConfusionMatrix(result.counts, result.labels, result.rows, exact=True)
    found: dict[str, Any] = {"total": matrix.total, "accuracy": matrix.accuracy()}
    scores = {"precision": matrix.precision, "recall": matrix.recall, "F1": matrix.f1}
    for name, score in scores.items():
        found |= {f"{name} of {label}": score(label=label) for label in matrix.labels}
        found |= {f"{average} {name}": score(average) for average in ("macro", "micro")}
    for label in matrix.labels:
        outcomes = matrix.outcomes(label)._asdict()
        found |= {f"{name.upper()} of {label}": count for name, count in outcomes.items()}
    return found
