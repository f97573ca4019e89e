"""Baum–Welch from a given HMM: the fit and the tables after each update."""

from typing import Any

from nlpnotes import sequence
from nlpnotes.core import from_log, say
from nlpnotes.corpora.plain import parse_sentences
from nlpnotes.kinds.base import Field, Kind, whole
from nlpnotes.kinds.hmm import MODEL_FIELDS, model_of, tables_of


class BaumWelch(Kind):
    fields = {
        **MODEL_FIELDS,
        "sentence": Field(say("sentences"), parse_sentences),
        "updates": whole(say("updates"), "1"),
    }

    def build(self) -> sequence.BaumWelch:
        updates = self.given["updates"]
        return sequence.baum_welch(self.need("sentence"), model_of(self), updates=updates)

    def inputs(self) -> object:
        return self.result.sentences, len(self.result.models), tables_of(self.result.models[0])

    def compute(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for n, model in enumerate(self.result.models):
            found[f"likelihood after {n}"] = from_log(self.result.log_likelihoods[n])
            found[f"perplexity after {n}"] = self.result.perplexities[n]
            for symbol, row in [("π", model.start), ("E", model.end or {})]:
                found |= {f"{symbol}({j}) after {n}": p for j, p in row.items()}
            for symbol, rows in [("A", model.transitions), ("B", model.emissions)]:
                found |= {
                    f"{symbol}({i}, {j}) after {n}": rows[i][j] for i in rows for j in rows[i]
                }
        return found


KIND = BaumWelch
