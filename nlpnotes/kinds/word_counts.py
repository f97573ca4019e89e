"""Tokens and types of a string that is split at spaces."""

from typing import Any

from nlpnotes import text
from nlpnotes.core import say
from nlpnotes.kinds.base import Field, Kind


class WordCounts(Kind):
    fields = {"string": Field(say("text"), str.split)}

    def build(self) -> text.WordCounts:
        return text.count_words(self.need("string"))

    def inputs(self) -> object:
        return self.result.words

    def compute(self) -> dict[str, Any]:
        return {"tokens": self.result.tokens, "types": self.result.types}


KIND = WordCounts
