"""Tokens and types of a string that is split at spaces."""

from typing import Any

from nlpnotes import text


def run(inputs: dict[str, Any]) -> text.WordCounts:
    return text.count_words(inputs["string"].split())


def inputs_of(result: text.WordCounts) -> object:
    return result.words


def values(result: text.WordCounts, inputs: dict[str, Any]) -> dict[str, Any]:
    return {"tokens": result.tokens, "types": result.types}
