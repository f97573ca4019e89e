"""The n-grams of a sentence."""

from nlpnotes import lm
from nlpnotes.core import say
from nlpnotes.kinds import Answers, Field, Kind, whole


class NgramList(Kind):
    fields = {"sentence": Field(say("sentence"), str.split), "order": whole(say("order"), "3")}
    sources = ("tokens", "order")

    def build(self) -> lm.NgramList:
        return lm.NgramList(self.need("sentence"), self.given["order"])

    def compute(self) -> Answers:
        return {f"{n}-grams": self.result.written(n) for n in range(1, self.result.order + 1)}
