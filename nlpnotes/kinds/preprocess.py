"""A string through the five steps of preprocessing, each stage written as JSON."""

import json
from typing import Any

from nlpnotes import text
from nlpnotes.core import say
from nlpnotes.kinds.base import Field, Kind, items


class Preprocess(Kind):
    fields = {"string": Field(say("text"), str), "stop_words": Field(say("stop words"), items)}

    def build(self) -> text.Preprocessed:
        stop_words = self.given["stop_words"] or text.CLOSED_CLASS_WORDS
        return text.preprocess(self.need("string"), stop_words=stop_words)

    def inputs(self) -> object:
        run = self.result
        return run.raw, run.stop_words, run.remove_markup, run.lemmatizer

    def compute(self) -> dict[str, Any]:
        stages = ("plain", "sentences", "tokens", "normalized", "filtered")
        return {s: json.dumps(getattr(self.result, s), ensure_ascii=False) for s in stages}


KIND = Preprocess
