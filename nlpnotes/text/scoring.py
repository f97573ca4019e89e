"""Scoring a segmentation, of text into sentences or of sentences into tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from nlpnotes import show
from nlpnotes.text.checks import lists


@dataclass(frozen=True)
class SpanScore(show.Shown):
    """How many pieces are `correct`, of those `predicted` and of those in the `gold` standard."""

    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        """The share of the predicted pieces that are right."""
        return self.correct / self.predicted

    @property
    def recall(self) -> float:
        """The share of the gold pieces that were found."""
        return self.correct / self.gold

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.correct / (self.predicted + self.gold)

    def view(self) -> show.Table:
        rows = [
            ("precision", show.Cell(self.precision, f"{self.correct}/{self.predicted}")),
            ("recall", show.Cell(self.recall, f"{self.correct}/{self.gold}")),
            ("F1", show.Cell(self.f1, f"2 × {self.correct}/({self.predicted} + {self.gold})")),
        ]
        caption = "Pieces with both ends right"
        return show.Table(["measure", "value"], rows, caption=caption, formats={"value": ".1%"})


def _solid(texts: Iterable[Iterable[str]]) -> list[str]:
    """All the pieces of all the texts, without their white space."""
    pieces = ("".join(piece.split()) for text in lists(texts, "pieces") for piece in text)
    return [piece for piece in pieces if piece]


def score_spans(gold: Iterable[Iterable[str]], predicted: Iterable[Iterable[str]]) -> SpanScore:
    """Score two segmentations of the same texts, each text a list of its pieces.

    A piece is correct if a gold piece starts and ends at the same characters. White space is
    not counted, and all the other characters must agree.

    >>> score_spans([["do", "n't", "go"]], [["don't", "go"]])
    SpanScore(correct=1, predicted=2, gold=3)
    """
    truth, guess = _solid(gold), _solid(predicted)
    if not truth or "".join(truth) != "".join(guess):
        raise ValueError("Give two segmentations of the same characters, and at least one piece.")
    first, second = (set(pairwise(accumulate(map(len, p), initial=0))) for p in (truth, guess))
    return SpanScore(len(first & second), len(guess), len(truth))
