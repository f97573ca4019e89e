"""Functions of `nlpnotes.text`, each applied to each of some strings."""

from itertools import permutations
from typing import Any

from nlpnotes import text
from nlpnotes.text.views import with_bars


def run(inputs: dict[str, Any]) -> text.SideBySide:
    functions = [getattr(text, name) for name in inputs["functions"]]
    return text.side_by_side(inputs["strings"], *functions)


def inputs_of(result: text.SideBySide) -> object:
    return result.strings, result.names


def values(result: text.SideBySide, inputs: dict[str, Any]) -> dict[str, Any]:
    found = {}
    for name, column in zip(result.names, zip(*result.results, strict=True), strict=True):
        outputs = dict(zip(result.strings, column, strict=True))
        for string, output in outputs.items():
            found[f"{name}({string})"] = with_bars(output)
            found[f"{name} cuts {string}"] = isinstance(output, list) and len(output) > 1
        for a, b in permutations(outputs, 2):
            found[f"{name} merges {a} and {b}"] = outputs[a] == outputs[b]
    return found
