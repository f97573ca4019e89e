"""Precision, recall and F1 of a segmentation, over exact character spans."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, zip_longest

from nlpnotes.show import Cell, Shown, Table


@dataclass(frozen=True)
class WordScore(Shown):
    """How many words were right, of those predicted and of those in the gold standard."""

    correct: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        """The share of predicted words that are right."""
        return self.correct / self.predicted

    @property
    def recall(self) -> float:
        """The share of gold words that were found."""
        return self.correct / self.gold

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.correct / (self.predicted + self.gold)

    def view(self) -> Table:
        rows = [
            ["precision", Cell(self.precision, f"{self.correct}/{self.predicted}")],
            ["recall", Cell(self.recall, f"{self.correct}/{self.gold}")],
            ["F1", Cell(self.f1, f"2 × {self.correct}/({self.predicted} + {self.gold})")],
        ]
        return Table(["measure", "value"], rows, caption="Words cut exactly right", formats=".3f")


def score_words(gold: Iterable[Sequence[str]], predicted: Iterable[Sequence[str]]) -> WordScore:
    """Score lists of sentences. A word is right if both its ends are; white space is ignored.

    >>> score_words([["买", "新", "西兰花"]], [["买", "新西兰", "花"]]).correct
    1
    """
    correct = found = wanted = 0
    for number, pair in enumerate(zip_longest(gold, predicted), 1):
        if any(words is None or isinstance(words, str) for words in pair):
            raise ValueError("gold and predicted must be equally long lists of lists of words")
        right, ours = (
            [bare for word in words if (bare := "".join(word.split()))] for words in pair
        )
        if "".join(right) != "".join(ours):
            raise ValueError(f"sentence {number}: the two lists of words spell different texts")
        correct += len(_spans(right) & _spans(ours))
        found, wanted = found + len(ours), wanted + len(right)
    if not wanted:
        raise ValueError("there are no words to score")
    return WordScore(correct, found, wanted)


def _spans(words: list[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, words), initial=0)))
