"""Merging as it is done on paper, with every pair scored afresh, and the record of each merge."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from nlpnotes import textbook
from nlpnotes.core import say
from nlpnotes.core.checks import check_limit
from nlpnotes.subword.words import Pair, Spelt, Symbols

MAX_TRACE_SIZE = 200_000  # characters in the word list × merges


def best_pairs(scores: Mapping[Pair, int | Fraction]) -> list[Pair]:
    """Every pair that has the top score, in the order first met."""
    top = max(scores.values(), default=0)
    return [pair for pair, score in scores.items() if score == top]


def textbook_merges(words: Spelt, ties: str = "first") -> Iterator[Pair]:
    """BPE's merges in order, for words given as symbols, until every word is a single symbol."""
    while tied := best_pairs(textbook.count_pairs(words)):
        pair = {"first": tied[0], "smallest": min(tied), "greatest": max(tied)}[ties]
        yield pair
        words = {textbook.merge_pair(word, pair): count for word, count in words.items()}


@dataclass(frozen=True)
class MergeStep:
    """One merge: the pair, the scores it was chosen from, and every word before and after.

    `scores` lists the pairs in the order first met. BPE's score is the pair's count.
    """

    pair: Pair
    scores: Mapping[Pair, int | Fraction]
    before: Mapping[str, Symbols]
    after: Mapping[str, Symbols]

    @property
    def score(self) -> int | Fraction:
        """The merged pair's score; 0 if it occurs nowhere."""
        return self.scores.get(self.pair, 0)

    @property
    def tied(self) -> list[Pair]:
        """Every pair with the top score, in the order first met."""
        return best_pairs(self.scores)

    @property
    def changed(self) -> dict[str, Symbols]:
        """The words that the merge rewrote."""
        return {word: now for word, now in self.after.items() if now != self.before[word]}


def record(
    counts: Mapping[str, int],
    spell: Callable[[str], Iterable[str]],
    merges: Sequence[Pair],
    score: Callable[[Spelt], Mapping[Pair, int | Fraction]] = textbook.count_pairs,
    written: Callable[[Symbols], Any] = tuple,
) -> tuple[dict[str, Symbols], tuple[MergeStep, ...]]:
    """The words as first spelt, and a step for each merge, in symbols as they are `written`."""
    what, remedy = say("characters × merges to trace"), say("use fewer words or fewer merges")
    check_limit(sum(map(len, counts)) * max(len(merges), 1), MAX_TRACE_SIZE, what, remedy)
    spelt = {word: tuple(spell(word)) for word in counts}
    states, steps = [{word: written(spelt[word]) for word in counts}], []
    for pair in merges:
        scores = score({spelt[word]: count for word, count in counts.items()})
        spelt = {word: textbook.merge_pair(spelt[word], pair) for word in counts}
        states.append({word: written(spelt[word]) for word in counts})
        named = {written(other): value for other, value in scores.items()}
        steps.append(MergeStep(written(pair), named, *states[-2:]))
    return states[0], tuple(steps)
