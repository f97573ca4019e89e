"""A string through the five steps of preprocessing, each stage written as JSON."""

import json
from typing import Any

from nlpnotes import text


def run(inputs: dict[str, Any]) -> text.Preprocessed:
    return text.preprocess(inputs["string"], stop_words=inputs["stop_words"])


def inputs_of(result: text.Preprocessed) -> object:
    return result.raw, result.stop_words, result.remove_markup, result.lemmatizer


def values(result: text.Preprocessed, inputs: dict[str, Any]) -> dict[str, Any]:
    stages = ("plain", "sentences", "tokens", "normalized", "filtered")
    return {stage: json.dumps(getattr(result, stage), ensure_ascii=False) for stage in stages}
