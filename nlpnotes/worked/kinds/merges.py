"""A BPE or WordPiece model: its merges with their scores, and the words it splits."""

from collections.abc import Mapping
from typing import Any

from nlpnotes.subword import BPE, WordPiece
from nlpnotes.subword.wordpiece import UNKNOWN


def run(inputs: Mapping[str, Any]) -> BPE | WordPiece:
    if inputs["method"] == "BPE":
        return BPE.train(inputs["words"], inputs["merges"], **inputs["options"])
    if "vocabulary" in inputs:
        return WordPiece(inputs["vocabulary"])
    return WordPiece.train(inputs["words"], inputs["merges"])


def inputs_of(model: BPE | WordPiece) -> object:
    conventions = model.conventions if isinstance(model, BPE) else None
    # The order of the words settles ties, so it is an input.
    source = list(model.words.items()) if model.words else set(model.vocabulary)
    return source, len(model.merges), conventions


def values(model: BPE | WordPiece, inputs: Mapping[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {"vocabulary": model.vocabulary}
    for word in inputs.get("encode", ()):
        pieces = model.encode(word, UNKNOWN) if isinstance(model, BPE) else model.encode(word)
        found[f"pieces of {word}"] = pieces
    found["pieces of the sentence"] = model.encode_all(inputs.get("sentence", ()))
    for i, step in enumerate(model.trace() if model.words else (), 1):
        found[f"merge {i}"], found[f"score {i}"] = step.pair, step.score
        found[f"new piece {i}"] = model.vocabulary[i - 1 - len(model.merges)]
        found |= {f"score of {a} {b} at {i}": score for (a, b), score in step.scores.items()}
        for name, spelt in ("words after", step.after), ("changed by", step.changed):
            found[f"{name} {i}"] = [f"{' '.join(spelt[w])}({model.words[w]})" for w in spelt]
    return found
