"""Raw Good-Turing estimates from one table of counts."""

from nlpnotes import lm
from nlpnotes.core import say
from nlpnotes.corpora.pairs import parse_counts
from nlpnotes.kinds import Answers, Field, Kind


class GoodTuring(Kind):
    fields = {"counts": Field(say("counts"), parse_counts)}
    sources = ("counts",)

    def build(self) -> lm.GoodTuring:
        return lm.GoodTuring(self.need("counts"))

    def compute(self) -> Answers:
        run = self.result
        probs = {f"P({word})": run.adjusted(r) / run.total for word, r in run.counts.items()}
        adjusted = {f"r* for a count of {r}": run.adjusted(r) for r in run.counts_of_counts}
        total = run.unseen_mass + sum(probs.values())
        return {"unseen mass": run.unseen_mass, "total mass": total, **adjusted, **probs}
