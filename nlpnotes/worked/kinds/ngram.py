"""N-gram models from sentences, counts or probabilities. `models` may list several variants."""

from collections.abc import Mapping
from typing import Any

from nlpnotes import lm


def _model(inputs: Mapping[str, Any]) -> lm.NgramModel:
    if "probabilities" in inputs:
        return lm.NgramModel.from_probabilities(inputs["probabilities"], exact=True)
    smoothing = getattr(lm, inputs["method"])(*inputs.get("parameters", []))
    if "counts" in inputs:
        table = inputs["counts"], inputs["vocabulary"], inputs.get("totals")
        return lm.NgramModel.from_counts(*table, smoothing, exact=True)
    sentences = [sentence.split() for sentence in inputs["sentences"]]
    preset = getattr(lm, inputs.get("conventions", "MELBOURNE"))
    return lm.NgramModel.train(
        sentences, inputs["order"], smoothing, conventions=preset, exact=True
    )


def _listed(result: Any) -> tuple[lm.NgramModel, ...]:
    return result if isinstance(result, tuple) else (result,)


def run(inputs: Mapping[str, Any]) -> tuple[lm.NgramModel, ...]:
    return tuple(_model({**inputs, **variant}) for variant in inputs.get("models", [{}]))


def inputs_of(result: Any) -> Any:
    return [(m.source, m.order, m.smoothing, m.conventions) for m in _listed(result)]


def _values(model: lm.NgramModel, inputs: Mapping[str, Any]) -> dict[str, Any]:
    if "sentence" in inputs:
        return {f"P({inputs['sentence']})": model.sentence_prob(inputs["sentence"].split())}
    found: dict[str, Any] = {}
    for row in model.table().factors:
        h, total = " ".join(row[0].history), row[0].terms[-1].total
        for factor in row:
            found[factor.label] = factor.prob
            found[f"C({h} {factor.word})"] = factor.terms[-1].count
            found[f"effective count of {h} {factor.word}"] = factor.prob * total
        freed = 1 - sum(factor.prob for factor in row if factor.terms[-1].count)
        mass = sum(factor.prob for factor in row if factor.word != "<s>")
        found |= {
            f"C({h})": total,
            f"sum after {h}": mass,
            f"sum of effective counts after {h}": mass * total,
            f"mass freed after {h}": freed,
            f"count freed after {h}": freed * total,
        }
        if unseen := [factor.prob for factor in row if not factor.terms[-1].count]:
            found[f"mean unseen probability after {h}"] = sum(unseen) / len(unseen)
    return found


def values(result: Any, inputs: Mapping[str, Any]) -> dict[str, Any]:
    prefixes = [f"{variant['name']}: " for variant in inputs.get("models", [])] or [""]
    return {
        prefix + name: value
        for prefix, model in zip(prefixes, _listed(result), strict=True)
        for name, value in _values(model, inputs).items()
    }
