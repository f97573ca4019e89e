"""Naive Bayes trained on a few labelled texts, and its working on one more."""

from collections.abc import Mapping
from typing import Any

from nlpnotes.classify import Evidence, NaiveBayes


def run(inputs: Mapping[str, Any]) -> Evidence:
    model = NaiveBayes(inputs["variant"], k=inputs["k"], exact=True)
    model.fit([text.split() for _, text in inputs["train"]], [y for y, _ in inputs["train"]])
    return model.explain(inputs["test"].split())


def inputs_of(result: Evidence) -> tuple[Any, ...]:
    return sorted(result.training), result.document, result.variant, result.k, result.features


def values(result: Evidence, inputs: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {"class": result.label, "vocabulary size": result.vocabulary_size}
    for i, y in enumerate(result.prior):
        found[f"P({y})"] = result.prior[y]
        found[f"P({y}) P(text | {y})"] = result.joint[y]
        found[f"P({y} | text)"] = result.posterior[y]
        found |= {f"P({f.word} | {y})": f.probabilities[i] for f in result.factors}
    return found
