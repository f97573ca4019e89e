"""What MaxMatch tried at each position, drawn."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from nlpnotes import show
from nlpnotes.text.checks import word_set
from nlpnotes.text.maxmatch import max_match

CELL, ROW = 38, 56  # pixels
MOST_TRIES_SHOWN = 12


@dataclass(frozen=True)
class Match:
    """One cut: where the word lies, and whether the lexicon holds it."""

    start: int
    end: int
    known: bool


@dataclass(frozen=True)
class MaxMatchTrace(show.Shown):
    """A run of MaxMatch: its inputs, and its `matches` in the order in which they were made."""

    string: str
    lexicon: frozenset[str]
    direction: str
    matches: tuple[Match, ...]
    longest: int  # characters in the lexicon's longest word

    @property
    def words(self) -> list[str]:
        """The result, in reading order."""
        ordered = sorted(self.matches, key=lambda match: match.start)
        return [self.string[match.start : match.end] for match in ordered]

    def tried(self, match: Match) -> list[str]:
        """The candidates for one cut, longest first. The last of them was taken."""
        sizes = range(match.end - match.start, self.longest + 1)
        if self.direction == "forward":
            window = self.string[match.start : match.start + self.longest]
            return [window[:size] for size in reversed(sizes) if size <= len(window)]
        window = self.string[max(0, match.end - self.longest) : match.end]
        return [window[-size:] for size in reversed(sizes) if size <= len(window)]

    def _misses(self, match: Match) -> str:
        misses = self.tried(match)[:-1]
        return ", ".join(["…"] * (len(misses) > MOST_TRIES_SHOWN) + misses[-MOST_TRIES_SHOWN:])

    def _result(self) -> str:
        return "Result: " + " / ".join(self.words)

    def view(self) -> show.Table:
        rows = [
            (m.start, self._misses(m), self.string[m.start : m.end], "yes" if m.known else "no")
            for m in self.matches
        ]
        return show.Table(
            ["starts at", "tried in vain", "taken", "in the lexicon"],
            rows,
            caption=f"MaxMatch {self.direction} on {self.string}",
            note=self._result(),
        )

    def _narrate(self, match: Match) -> str:
        word, misses = self.string[match.start : match.end], self._misses(match)
        place = (
            f"Starting at position {match.start}."
            if self.direction == "forward"
            else f"Ending at position {match.end - 1}."
        )
        verdict = "is the longest match" if match.known else "matches nothing, and stands alone"
        return f"{place} {f'Not in the lexicon: {misses}. ' if misses else ''}{word} {verdict}."

    def steps(self) -> show.Steps:
        """Step through the cuts, each with the characters in reach and the candidates tried."""
        frames = [*map(self._narrate, self.matches), self._result()]
        nodes = []
        for i, character in enumerate(self.string):
            nodes.append(show.Node(i * CELL, -26, detail=str(i), shape="text"))
            nodes.append(show.Node(i * CELL, 0, character, width=CELL - 6, height=30))
        edges = []
        for step, match in enumerate(self.matches):
            x, width = (match.start + match.end - 1) * CELL / 2, (match.end - match.start) * CELL
            word, now = self.string[match.start : match.end], range(step, step + 1)
            box = show.Node(x, ROW, word, width=width - 6, height=30)
            nodes.append(replace(box, mark="focus", during=now))
            nodes.append(replace(box, during=range(step + 1, len(frames))))
            reach = len(self.tried(match)[0]) * CELL - 6
            way = 1 if self.direction == "forward" else -1
            origin = x - way * (width - 6) / 2
            edges.append(
                show.Edge((origin, 27), (origin + way * reach, 27), mark="focus", during=now)
            )
        picture = show.Diagram(
            nodes,
            edges,
            caption=f"MaxMatch {self.direction}, cut by cut; the arrow spans the longest candidate",
            alt=f"The characters of {self.string} in a row, above the words cut from them.",
        )
        return show.Steps(frames, picture)


def trace_max_match(
    string: str, lexicon: Iterable[str], direction: str = "forward"
) -> MaxMatchTrace:
    """Run `max_match` and keep its working: the result is a table, and has `.steps()`.

    >>> trace = trace_max_match("thecat", {"the", "cat", "theme"})
    >>> trace.words, trace.tried(trace.matches[0])
    (['the', 'cat'], ['theca', 'thec', 'the'])
    """
    known = frozenset(word_set(lexicon))
    words = max_match(string, known, direction)
    if not words:
        raise ValueError("The string is empty, so there is nothing to trace.")
    spans = pairwise(accumulate(map(len, words), initial=0))
    matches = [Match(start, end, string[start:end] in known) for start, end in spans]
    order = matches if direction == "forward" else matches[::-1]
    return MaxMatchTrace(string, known, direction, tuple(order), max(1, *map(len, known)))
