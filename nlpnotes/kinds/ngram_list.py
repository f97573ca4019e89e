"""The n-grams of a sentence."""

from typing import Any

from nlpnotes import lm
from nlpnotes.core import say
from nlpnotes.kinds.base import Field, Kind, whole


class NgramList(Kind):
    fields = {"sentence": Field(say("sentence"), str.split), "order": whole(say("order"), "3")}

    def build(self) -> lm.NgramList:
        return lm.NgramList(self.need("sentence"), self.given["order"])

    def inputs(self) -> object:
        return self.result.tokens, self.result.order

    def compute(self) -> dict[str, Any]:
        return {f"{n}-grams": self.result.written(n) for n in range(1, self.result.order + 1)}


KIND = NgramList
