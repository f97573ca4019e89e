"""MaxMatch on one string and lexicon, in each of the given directions."""

from typing import Any

from nlpnotes import text

Traces = tuple[text.MaxMatchTrace, ...]


def run(inputs: dict[str, Any]) -> Traces:
    string, lexicon = inputs["string"], inputs["lexicon"]
    return tuple(text.trace_max_match(string, lexicon, way) for way in inputs["directions"])


def inputs_of(result: Traces) -> object:
    return [(trace.string, trace.lexicon, trace.direction) for trace in result]


def values(result: Traces, inputs: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for trace in result:
        found[trace.direction] = " / ".join(trace.words)
        for match in trace.matches:
            place = f"{trace.direction}, position {match.start}"
            found[f"{place}: word"] = trace.string[match.start : match.end]
            found[f"{place}: length"] = match.end - match.start
    return found
