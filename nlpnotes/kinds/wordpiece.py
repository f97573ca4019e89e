"""WordPiece: a vocabulary learned from word counts or given, and words split by it."""

from typing import Any

from nlpnotes import show, subword
from nlpnotes.core import say
from nlpnotes.kinds.base import Field, Kind, items, whole
from nlpnotes.kinds.bpe import WORD_FIELDS, answers_of, pieces_table


class WordPiece(Kind):
    fields = {
        **WORD_FIELDS,
        "merges": whole(say("merges"), "10"),
        "vocabulary": Field(say("vocabulary"), items),
    }

    def build(self) -> subword.WordPiece:
        data = self.need("words", "text", "vocabulary")
        if self.given["vocabulary"]:
            return subword.WordPiece(data)
        return subword.WordPiece.train(data, self.given["merges"])

    def inputs(self) -> object:
        return list(self.result.words.items()) or set(self.result.vocabulary), len(
            self.result.merges
        )

    def compute(self) -> dict[str, Any]:
        model = self.result
        return answers_of(
            model, model.words and model.trace(), self.given["encode"] or [], model.encode
        )

    def working(self, name: str = "") -> show.Shown:
        trace = self.result.trace() if self.result.words else None
        return show.Stack(trace, pieces_table(self.result, self.given["encode"]))


KIND = WordPiece
