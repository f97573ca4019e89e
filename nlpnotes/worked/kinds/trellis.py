"""One sentence through an HMM, by Viterbi or, with `sum_paths`, by forward-backward."""

from collections.abc import Mapping
from typing import Any

from nlpnotes.sequence import HMM, Trellis


def model_of(inputs: Mapping[str, Any]) -> HMM:
    tables = inputs["start"], inputs["transitions"], inputs["emissions"], inputs.get("end")
    return HMM(*tables, exact=True)


def tables_of(model: HMM) -> tuple[Any, ...]:
    return model.start, model.transitions, model.emissions, model.end, model.additive


def run(inputs: Mapping[str, Any]) -> Trellis:
    model, words = model_of(inputs), inputs["words"]
    return model.forward_backward(words) if inputs.get("sum_paths") else model.viterbi(words)


def inputs_of(result: Trellis) -> tuple[Any, ...]:
    return result.kind, result.words, result.model.states, tables_of(result.model)


def values(result: Trellis, inputs: Mapping[str, Any]) -> dict[str, Any]:
    model, words = result.model, result.words
    cells = [(t, state) for t in range(1, len(words) + 1) for state in model.states]
    if result.parts:
        runs = zip("αβγ", (*result.parts, result), strict=True)
        return {f"{symbol}({t}, {j})": part.score(t, j) for symbol, part in runs for t, j in cells}

    # A source may know its states by number, counting from 1.
    names = {s: str(n) if inputs.get("numbered") else s for n, s in enumerate(model.states, 1)}
    found: dict[str, Any] = {
        "path": [names[state] for state in result.path],
        "last state": names[result.path[-1]],
        "probability": result.probability,
        "greedy path": [names[state] for state in model.greedy(words).path],
    }
    found |= {f"P({' '.join(path.states)})": path.score for path in model.paths(words)}
    for t, j in cells:
        found[f"δ({t}, {j})"] = result.score(t, j)
        found[f"ψ({t}, {j})"] = [names[i] for i in result.backpointers(t, j)]
        for c in result.candidates(t, j):
            if c.state is not None:
                name = f"{c.state} to {j}, over δ({t - 1}, {c.state})"
                found[name] = c.score / result.score(t - 1, c.state)
    return found
