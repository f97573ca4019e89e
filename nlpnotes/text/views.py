"""The records that this package returns, with their tables and drawings."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from nlpnotes.core import join, say
from nlpnotes.show import Cell, Diagram, Edge, Node, Shown, Steps, Table
from nlpnotes.text.normal_forms import Lemmatizer

MOST_TYPES_SHOWN, MOST_TRIES_SHOWN = 10, 12
CELL, ROW = 38, 56  # pixels, in the drawing of MaxMatch
LINE, MOST_LINES = 44, 8  # of a stage's text, in the drawing of the pipeline


@dataclass(frozen=True)
class SideBySide(Shown):
    """The `results` of the functions called `names`: a row a string, a column a function."""

    strings: tuple[str, ...]
    names: tuple[str, ...]
    results: tuple[tuple[Any, ...], ...]
    caption: str

    def view(self) -> Table:
        rows = ([x, *map(with_bars, y)] for x, y in zip(self.strings, self.results, strict=True))
        return Table([say("input"), *self.names], rows, caption=self.caption)


def with_bars(result: Any) -> Any:
    """A list of pieces with a bar at each cut, or a string with ¶ between its paragraphs."""
    if isinstance(result, str):
        return result.replace("\n\n", " ¶ ")
    return " | ".join(map(str, result)) if isinstance(result, list) else result


class Match(NamedTuple):
    """One cut: where the word lies, whether the lexicon holds it, and the longest size tried."""

    start: int
    end: int
    known: bool
    reach: int


@dataclass(frozen=True)
class MaxMatchTrace(Shown):
    """A run of MaxMatch: its inputs, and its `matches` in the order in which they were made."""

    string: str
    lexicon: frozenset[str]
    direction: str
    matches: tuple[Match, ...]
    longest: int  # characters in the lexicon's longest word

    @property
    def words(self) -> list[str]:
        """The result, in reading order."""
        return [self.string[match.start : match.end] for match in sorted(self.matches)]

    def tried(self, match: Match) -> list[str]:
        """The candidates for one cut, longest first. The last of them was taken."""
        sizes = range(match.reach, match.end - match.start - 1, -1)
        if self.direction == "forward":
            return [self.string[match.start : match.start + size] for size in sizes]
        return [self.string[match.end - size : match.end] for size in sizes]

    def _working(self, match: Match) -> tuple[str, str]:
        """The last of the candidates that failed, and the word that was taken."""
        reach = min(match.reach, match.end - match.start + MOST_TRIES_SHOWN)
        *misses, word = self.tried(match._replace(reach=reach))
        return ", ".join(["…"] * (reach < match.reach) + misses), word

    def view(self) -> Table:
        rows = [(match.start, *self._working(match), match.known) for match in self.matches]
        columns = [say("starts at"), say("tried in vain"), say("taken"), say("in the lexicon")]
        caption = say("MaxMatch forward on {string}", string=self.string)
        if self.direction == "backward":
            caption = say("MaxMatch backward on {string}", string=self.string)
        note = say("Result: {words}", words=" / ".join(self.words))
        return Table(columns, rows, caption=caption, note=note)

    def _narrate(self, match: Match) -> str:
        misses, word = self._working(match)
        place = say("Starting at position {n}.", n=match.start)
        if self.direction == "backward":
            place = say("Ending at position {n}.", n=match.end - 1)
        verdict = say("{word} is the longest match.", word=word)
        if not match.known:
            verdict = say("{word} matches nothing, and stands alone.", word=word)
        return join([place, misses and say("Not in the lexicon: {words}.", words=misses), verdict])

    def steps(self) -> Steps:
        """Step through the cuts, each with the characters in reach and the candidates tried."""
        frames = [*map(self._narrate, self.matches), self.view().note]
        nodes, edges, way = [], [], 1 if self.direction == "forward" else -1
        for i, character in enumerate(self.string):
            nodes.append(Node(i * CELL, -26, detail=str(i), shape="text"))
            nodes.append(Node(i * CELL, 0, character, width=CELL - 6, height=30))
        for step, (start, end, _, reach) in enumerate(self.matches):
            x, width = (start + end - 1) * CELL / 2, (end - start) * CELL - 6
            now, later = range(step, step + 1), range(step + 1, len(frames))
            box = Node(x, ROW, self.string[start:end], width=width, height=30, during=later)
            nodes += replace(box, mark="focus", during=now), box
            tail = x - way * width / 2
            head = tail + way * (reach * CELL - 6)
            edges.append(Edge((tail, 27), (head, 27), mark="focus", during=now))
        caption = say("MaxMatch forward, cut by cut; the arrow spans the longest candidate")
        if self.direction == "backward":
            caption = say("MaxMatch backward, cut by cut; the arrow spans the longest candidate")
        alt = say("The characters of {x} in a row, above the words cut from them.", x=self.string)
        return Steps(frames, Diagram(nodes, edges, caption=caption, alt=alt))


class Attempt(NamedTuple):
    """The rule that one step chose, whether the stem met its condition, and the word after it."""

    step: str
    stem: str
    suffix: str
    replacement: str
    condition: str
    fired: bool
    measure: int
    word: str


@dataclass(frozen=True)
class PorterTrace(Shown):
    """A word, and the `attempts` that led to its `stem`."""

    word: str
    attempts: tuple[Attempt, ...]
    stem: str

    def view(self) -> Table:
        rows = []
        for a in self.attempts:
            rule = f"{a.suffix or '∅'} → {a.replacement or '∅'}"
            condition = Cell(a.condition or say("none"), mark="good" if a.fired else "wrong")
            rows.append((a.step, rule, a.stem, a.measure, condition, a.word))
        return Table(
            [say("step"), say("rule"), say("stem"), "m", say("condition on the stem"), say("word")],
            rows,
            caption=say("Porter's stemmer: {word} → {stem}", word=self.word, stem=self.stem),
            note=say("∅ is no letters. A step with no rule for the word's ending is left out."),
        )


@dataclass(frozen=True)
class WordCounts(Shown):
    """A run of `words`, and the `counts` of its types."""

    words: tuple[str, ...]
    counts: Counter[str]

    @property
    def tokens(self) -> int:
        """N, the number of occurrences."""
        return len(self.words)

    @property
    def types(self) -> int:
        """|V|, the number of different words."""
        return len(self.counts)

    @property
    def singletons(self) -> int:
        """The number of types that occur once."""
        return list(self.counts.values()).count(1)

    def view(self) -> Table:
        rows = [(word, n, n / self.tokens) for word, n in self.counts.most_common(MOST_TYPES_SHOWN)]
        columns = [say("type"), say("tokens"), say("share")]
        caption = say("{tokens:,} tokens of {types:,} types", tokens=self.tokens, types=self.types)
        note = say("The {n} commonest types.", n=len(rows)) if len(rows) < self.types else ""
        return Table(columns, rows, caption=caption, note=note, formats={2: ".1%"})

    def __repr__(self) -> str:
        return f"WordCounts(tokens={self.tokens}, types={self.types})"


@dataclass(frozen=True)
class SpanScore(Shown):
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

    def view(self) -> Table:
        rows = [
            (say("precision"), Cell(self.precision, f"{self.correct}/{self.predicted}")),
            (say("recall"), Cell(self.recall, f"{self.correct}/{self.gold}")),
            ("F1", Cell(self.f1, f"2 × {self.correct}/({self.predicted} + {self.gold})")),
        ]
        caption = say("Pieces with both ends right")
        return Table([say("measure"), say("value")], rows, caption=caption, formats=".1%")


def decisions(marks: Iterable[tuple[str, str, float, bool]]) -> Table:
    rows = [(*context, say("cut") if is_end else "") for *context, is_end in marks]
    columns = [say("before"), say("after"), say("P(end)"), say("decision")]
    caption = say("Each mark, and the probability that it ends a sentence")
    return Table(columns, rows, caption=caption, formats=".2f")


@dataclass(frozen=True)
class Preprocessed(Shown):
    """A `raw` string, the settings used on it, and the stages from `plain` to `filtered`."""

    raw: str
    remove_markup: Callable[[str], str]
    lemmatizer: Lemmatizer
    stop_words: frozenset[str]
    plain: str
    sentences: list[str]
    tokens: list[list[str]]
    normalized: list[list[str]]
    filtered: list[list[str]]

    def view(self) -> Diagram:
        tokenised = self.tokens, self.normalized, self.filtered
        stages = [self.sentences, *(list(map(" | ".join, stage)) for stage in tokenised)]
        bracketed = ([f"[ {sentence} ]" for sentence in stage] for stage in stages)
        texts = list(map(_wrapped, [[self.raw], [self.plain], *bracketed]))
        width = max(Node(0, 0, text).size[0] for text in texts)
        boxes, top = [], 0.0
        for text in texts:
            height = Node(0, 0, text).size[1]
            boxes.append(Node(0, top + height / 2, text, width=width))
            top += height + 36
        labels = [say("Input"), say("1. remove markup"), say("2. split sentences")]
        labels += say("3. tokenise"), say("4. normalise"), say("5. remove stop words")
        lines = (text.replace("\n", " ") if "\n" in text else text for text in texts)
        alt = join((join(pair, ": ") for pair in zip(labels, lines, strict=True)), "\n")
        caption = say("The text after each of the five steps")
        return Diagram(boxes, map(Edge, boxes, boxes[1:], labels[1:]), caption=caption, alt=alt)


def _wrapped(paragraphs: list[str]) -> str:
    """The start of a stage, in lines that fit its box."""
    heads = (paragraph[: 2 * LINE * MOST_LINES] for paragraph in paragraphs[: MOST_LINES + 1])
    lines = [line for head in heads for line in textwrap.wrap(head, LINE)]
    return "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES)) or say("(nothing)")
