"""Two ways to price the words of a lattice: by their counts, and by costs with connections."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from nlpnotes.core.lattice import Arc, best_path, no_connection_cost
from nlpnotes.core.symbols import END, START
from nlpnotes.sequence.lattices.lattice import Lattice

MAX_CHARACTERS = 100_000  # in one lattice; cut a longer text into sentences
UNKNOWN_COUNT = 0.5  # as a share of the rarest word's count
UNKNOWN_COST = 10_000
LONGEST_GUESS = 64  # characters that a rule may match; unbounded, a long run takes quadratic time
# A number or a run of Latin letters, full-width ones too, taken only from its beginning.
_LATIN = "0-9A-Za-z０-９Ａ-Ｚａ-ｚÀ-ÖØ-öø-ɏ"
_MULTIPLIERS = "万亿"  # ten thousand and a hundred million, which are written after digits
_RUN = re.compile(rf"(?<![{_LATIN}])(?<!\d[.,])[{_LATIN}]+(?:(?<=\d)[.,]\d+)*[%％{_MULTIPLIERS}]?")

Readings: TypeAlias = Sequence[tuple[str, float]]


class Segmenter:
    """What both segmenters do. A subclass says which words can start at a position."""

    _connect: Callable[[str, str], float] = staticmethod(no_connection_cost)

    def __init__(self, words: Collection[str]) -> None:
        if not isinstance(words, Mapping) or not words:
            raise ValueError("the dictionary must be a dict with at least one word in it")
        self._longest: dict[str, int] = {}  # by first character, to save hopeless look-ups
        for word in words:
            if not isinstance(word, str) or not word:
                raise ValueError(f"a word must be a non-empty string, not {word!r:.40}")
            if len(word) > self._longest.get(word[0], 0):
                self._longest[word[0]] = len(word)

    def lattice(self, string: str) -> Lattice:
        """Every candidate word in the string, and the cheapest path through them."""
        if not isinstance(string, str) or not string:
            raise ValueError(f"expected one non-empty string to cut, not {string!r:.40}")
        if len(string) > MAX_CHARACTERS:
            raise ValueError(
                f"a lattice holds at most {MAX_CHARACTERS:,} characters, not {len(string):,}: "
                "cut the text with text.split_sentences and segment each sentence"
            )
        arcs: list[Arc] = []
        reached = {0}
        for start in range(len(string)):
            if start in reached:
                found = dict.fromkeys(self._arcs_from(string, start))
                reached.update(arc.end for arc in found)
                arcs += found
        return Lattice(string, arcs, best_path(arcs, len(string), self._connect), self._connect)

    def segment(self, string: str) -> list[str]:
        """The words of the cheapest path. They join up to the string, white space included."""
        return self.lattice(string).words

    def _prefixes(self, string: str, start: int) -> Iterator[str]:
        stop = min(len(string), start + self._longest.get(string[start], 0))
        return (string[start:end] for end in range(start + 1, stop + 1))

    def _arcs_from(self, string: str, start: int) -> list[Arc]:
        raise NotImplementedError


class CountSegmenter(Segmenter):
    """Cut text by a unigram model: a word costs -ln(C(w)/N), and a path the sum of its words.

    A character that is not a word counts as half of the rarest word. A number or a run of Latin
    letters is offered whole, at that price for each character, unless `runs` is false.

    >>> CountSegmenter({"新西兰": 4, "花": 5, "新": 30, "西兰花": 2}).segment("新西兰花3.5")
    ['新', '西兰花', '3.5']
    """

    def __init__(self, counts: Mapping[str, float], runs: bool = True) -> None:
        super().__init__(counts)
        _check_finite(counts.values(), "word counts")
        self.counts, self.runs = dict(counts), runs
        if (rarest := min(self.counts.values())) <= 0:
            raise ValueError("word counts must be above 0: leave out a word that never occurs")
        self.total, self._unknown = math.fsum(self.counts.values()), UNKNOWN_COUNT * float(rarest)

    def cost(self, word: str) -> float:
        """-ln P(word)."""
        if word in self.counts:
            return math.log(self.total / float(self.counts[word]))
        # By length, or one guess would beat any string of real words in Latin letters.
        return len(word.rstrip(_MULTIPLIERS) or word) * math.log(self.total / self._unknown)

    def _arcs_from(self, string: str, start: int) -> list[Arc]:
        words = [word for word in self._prefixes(string, start) if word in self.counts]
        run = self.runs and _RUN.match(string, start)
        words.append(run[0] if run else string[start])
        return [Arc(start, start + len(w), w, self.cost(w), known=w in self.counts) for w in words]


class CostSegmenter(Segmenter):
    """Cut and tag text as MeCab does: a path costs its words plus the connections between them.

    `entries` maps a word to its (tag, cost) readings. `connections[left][right]` is the cost of
    one tag after another, with "<s>" and "</s>" for the ends; a pair left out is forbidden.
    `unknown` lists rules (pattern, always, readings): what the regular expression matches, up to
    64 characters, is offered as a word where no entry starts, or everywhere if `always`. Failing
    all these, one character stands alone, with no tag, at a cost of 10,000.

    >>> entries = {"ここ": [("noun", 3)], "で": [("particle", 1), ("verb", 0)]}
    >>> connections = {"<s>": {"noun": 0}, "noun": {"particle": 0, "verb": 4},
    ...                "particle": {"</s>": 1}, "verb": {"</s>": 0}}
    >>> CostSegmenter(entries, connections).lattice("ここで").tagged
    [('ここ', 'noun'), ('で', 'particle')]
    """

    def __init__(
        self,
        entries: Mapping[str, Readings],
        connections: Mapping[str, Mapping[str, float]],
        unknown: Iterable[tuple[str, bool, Readings]] = (),
    ) -> None:
        super().__init__(entries)
        try:
            self.entries = {word: tuple(readings) for word, readings in entries.items()}
            self.connections = {left: dict(row) for left, row in connections.items()}
            self._rules = [(re.compile(p), always, tuple(tags)) for p, always, tags in unknown]
            groups = [*self.entries.values(), *(readings for _, _, readings in self._rules)]
            tags = {tag: None for readings in groups for tag, _ in readings}
        except (TypeError, ValueError, AttributeError, re.error):
            raise ValueError(
                "expected entries like {'ここ': [('noun', 3)]}, connections like "
                "{'noun': {'verb': 4}} and unknown like ('[ァ-ー]+', True, [('noun', 9)])"
            ) from None
        _check_finite((cost for readings in groups for _, cost in readings), "word costs")
        for tag in [START, *tags]:
            if tag not in self.connections:
                raise ValueError(f"connections has no row for {tag!r}: say what may follow it")
            _check_finite(self.connections[tag].values(), f"the connection costs after {tag!r}")
        if strays := set().union(*self.connections.values()) - {END, *self.connections}:
            raise ValueError(
                f"connections lead to {min(strays, key=str)!r}, which has no row: "
                "check its spelling, or say what may follow it"
            )
        if not any(END in row for row in self.connections.values()):
            raise ValueError(f"no tag can end a sentence: give a connection to {END!r}")

    def _connect(self, left: str, right: str) -> float:
        return self.connections[left].get(right, math.inf) if left and right else 0

    def _arcs_from(self, string: str, start: int) -> list[Arc]:
        arcs = [
            Arc(start, start + len(word), word, cost, tag)
            for word in self._prefixes(string, start)
            for tag, cost in self.entries.get(word, ())
        ]
        in_dictionary, stop = bool(arcs), start + LONGEST_GUESS
        for pattern, always, readings in self._rules:
            run = (always or not in_dictionary) and pattern.match(string, start, stop)
            if run and run[0]:
                arcs += [Arc(start, run.end(), run[0], cost, tag, False) for tag, cost in readings]
        return arcs or [Arc(start, start + 1, string[start], UNKNOWN_COST, known=False)]


def _check_finite(numbers: Iterable[float], what: str) -> None:
    try:
        if math.isfinite(math.fsum(numbers)):
            return
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{what} must all be finite numbers")
