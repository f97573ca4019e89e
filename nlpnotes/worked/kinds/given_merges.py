"""BPE merges published without a tie rule: is each one a top pair, and how do they split words?"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from nlpnotes.subword import BPE, Conventions, MergeTrace, replay


def run(inputs: Mapping[str, Any]) -> MergeTrace:
    return replay(inputs["words"], inputs["merges"], end=inputs["end"])


def inputs_of(trace: MergeTrace) -> object:
    return trace.words, [step.pair for step in trace], trace.conventions


def values(trace: MergeTrace, inputs: Mapping[str, Any]) -> dict[str, Any]:
    conventions = asdict(trace.conventions or Conventions())
    model = BPE.from_merges([step.pair for step in trace], **conventions)
    return {
        **{f"merge {i} is a top pair": step.pair in step.tied for i, step in enumerate(trace, 1)},
        **{f"pieces of {word}": model.encode(word) for word in inputs["encode"]},
    }
