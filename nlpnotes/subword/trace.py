"""The record of a hand-sized training run: every pair's score at every merge."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

import numpy as np

from nlpnotes.core.checks import check_whole
from nlpnotes.show import Cell, Shown, Stack, Steps, Table, Text
from nlpnotes.subword.conventions import TIES, Conventions
from nlpnotes.subword.textbook import Pair, Symbols, best_pairs, count_pairs, merge
from nlpnotes.subword.views import score_table, spelling
from nlpnotes.subword.words import Words, count_words, tokens

MAX_TRACE_SIZE = 200_000  # characters in the word list × merges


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


@dataclass(frozen=True)
class MergeTrace(Shown):
    """A training run merge by merge. It is indexed like a list of `MergeStep`."""

    words: Mapping[str, int]
    start: Mapping[str, Symbols]
    history: tuple[MergeStep, ...]
    conventions: Conventions | None  # None for WordPiece, which has no options
    given: bool = False  # the merges were supplied, not chosen by the tie rule

    def __len__(self) -> int:
        return len(self.history)

    def __getitem__(self, i: int) -> MergeStep:
        return self.history[i]

    def __iter__(self) -> Iterator[MergeStep]:
        return iter(self.history)

    def pairs(self, number: int = 1) -> Table:
        """The scores from which merge `number` (from 1) was chosen."""
        if not 1 <= check_whole("the merge's number", number, 0) <= len(self):
            raise ValueError(f"there is no merge {number}: this run has {len(self)}")
        step, caption = self[number - 1], f"Pairs before merge {number}"
        return score_table(step.scores, step.pair, step.before, self._heading, caption)

    def steps(self) -> Steps:
        """One frame a merge: the choice and its ties, every score, and the words afterwards."""
        start = Stack("Every word starts as single symbols.", self._words(self.start, {}))
        frames = (
            Stack(self._choice(i, step), self.pairs(i), self._words(step.after, step.changed))
            for i, step in enumerate(self, 1)
        )
        return Steps(chain([start], frames), caption=f"{self._name}, merge by merge")

    def view(self) -> Table:
        rows = [
            [
                i,
                " + ".join(step.pair),
                Cell(step.score, mark=None if step.pair in step.tied else "wrong"),
                _listed([pair for pair in step.tied if pair != step.pair]),
                spelling(step.changed.values()),
            ]
            for i, step in enumerate(self, 1)
        ]
        columns = ["step", "merge", self._heading, "other top pairs", "changed words"]
        note = str(self.conventions or f"A tie goes to {TIES['first']}.")
        if self.given and self.conventions:
            note = f"{self.conventions.spelling}; the merges are given."
        return Table(columns, rows, caption=f"{self._name}'s merges", note=note)

    @property
    def _name(self) -> str:
        return "BPE" if self.conventions else "WordPiece"

    @property
    def _heading(self) -> str:
        return "count" if self.conventions else "score"

    def _words(self, spelt: Mapping[str, Symbols], changed: Mapping[str, Symbols]) -> Table:
        rows = [
            [word, count, Cell(spelt[word], mark="focus" if word in changed else None)]
            for word, count in self.words.items()
        ]
        return Table(
            ["word", "count", "symbols"],
            rows,
            caption="The words after the merge" if changed else "The words",
        )

    def _choice(self, number: int, step: MergeStep) -> Text:
        said = f"Merge {number}: {' + '.join(step.pair)}, with {self._heading} {step.score}."
        if step.pair not in step.tied:
            return Text(f"{said} It is not a top pair.", "wrong")
        if rivals := [pair for pair in step.tied if pair != step.pair]:
            said += f" It ties with {_listed(rivals)}."
        return Text(said, "tie" if rivals else "focus")


def _listed(pairs: list[Pair]) -> str:
    more = f" and {len(pairs) - 4} more" * (len(pairs) > 4)
    return ", ".join(map(" + ".join, pairs[:4])) + more


def replay(
    words: Words,
    merges: Iterable[Pair],
    *,
    end: str | None = "</w>",
    joined: bool = False,
    ties: str = "first",
    byte_level: bool = False,
    min_count: int = 1,
) -> MergeTrace:
    """Follow a given list of merges, right or wrong, and record the pair counts at each.

    >>> step = replay({"old": 7, "low": 4}, [("l", "o")], end="_")[0]
    >>> step.score, step.tied
    (4, [('o', 'l'), ('l', 'd'), ('d', '_')])
    """
    conventions = Conventions(end or "", joined, ties, byte_level, min_count)
    counts, pairs = count_words(words), check_merges(merges)
    check_trace_size(counts, len(pairs))
    start = before = {word: tuple(conventions.spell(word)) for word in counts}
    history = []
    for pair in pairs:
        scores = count_pairs({before[word]: count for word, count in counts.items()})
        after = {word: merge(symbols, pair) for word, symbols in before.items()}
        history.append(MergeStep(pair, dict(scores), before, after))
        before = after
    return MergeTrace(counts, start, tuple(history), conventions, given=True)


def check_merges(merges: Iterable[Pair]) -> list[Pair]:
    """Refuse anything but pairs of non-empty strings."""
    pairs = []
    for pair in tokens(merges):
        match pair.tolist() if isinstance(pair, np.ndarray) else pair:
            case [str(left), str(right)] if left and right:
                pairs.append((left, right))
            case _:
                raise ValueError(f"a merge is a pair such as ('e', 's'), not {pair!r:.40}")
    return pairs


def check_trace_size(words: Mapping[str, int], merges: int) -> None:
    """Refuse to record a run that nobody could read."""
    if sum(map(len, words)) * max(merges, 1) > MAX_TRACE_SIZE:
        raise ValueError(
            f"too large to trace: characters × merges may be at most {MAX_TRACE_SIZE:,}; "
            "use fewer words or fewer merges"
        )
