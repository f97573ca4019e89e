"""What a tagger gets wrong, and the tables and pictures that explain its choices."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from nlpnotes.core import START, join, say
from nlpnotes.core.arrays import Floats
from nlpnotes.core.checks import check_whole
from nlpnotes.show import Cell, Diagram, Edge, Node, Shown, Table, number

#: A word, how many words its tag rests on, and their counts, the best first.
Choice: TypeAlias = tuple[str, int, dict[str, int]]
Stage: TypeAlias = tuple[str, Sequence[str], Floats, Floats]  # clue, keys, counts and guess
Feature: TypeAlias = tuple[str, str]  # a template and its value

_WINDOW = 4  # words shown on each side of a mistake
_SHOWN = 4  # tags shown for each word


class Mistake(NamedTuple):
    """A wrong tag, at a position (from 0) in a sentence."""

    words: list[str]
    position: int
    gold: str
    predicted: str
    known: bool

    @property
    def word(self) -> str:
        return self.words[self.position]

    @property
    def context(self) -> str:
        """The word in brackets among its neighbours."""
        t = self.position
        before, after = self.words[max(0, t - _WINDOW) : t], self.words[t + 1 : t + 1 + _WINDOW]
        opening, closing = ["…"] * (t > _WINDOW), ["…"] * (t + 1 + _WINDOW < len(self.words))
        return " ".join([*opening, *before, f"[{self.word}]", *after, *closing])


def _accuracy(total: int, wrong: int) -> float | None:
    return 1 - wrong / total if total else None


@dataclass(frozen=True)
class Evaluation(Shown):
    """A tagger's results on tagged text. A word is known if training held it, spelt exactly so."""

    words: int
    unknown_words: int
    sentences: int
    wrong_sentences: int
    mistakes: tuple[Mistake, ...] = field(repr=False)

    @property
    def accuracy(self) -> float:
        """The share of words tagged rightly."""
        return 1 - len(self.mistakes) / self.words

    @property
    def known_accuracy(self) -> float | None:
        """Accuracy on known words, or None if there were none."""
        return _accuracy(self.words - self.unknown_words, sum(m.known for m in self.mistakes))

    @property
    def unknown_accuracy(self) -> float | None:
        """Accuracy on unknown words, or None if there were none."""
        return _accuracy(self.unknown_words, sum(not m.known for m in self.mistakes))

    @property
    def sentence_accuracy(self) -> float:
        """The share of sentences without a mistake."""
        return 1 - self.wrong_sentences / self.sentences

    def view(self) -> Table:
        known = sum(mistake.known for mistake in self.mistakes)
        rows = [
            (say("all words"), self.words, len(self.mistakes)),
            (say("known words"), self.words - self.unknown_words, known),
            (say("unknown words"), self.unknown_words, len(self.mistakes) - known),
            (say("whole sentences"), self.sentences, self.wrong_sentences),
        ]
        return Table(
            [say("scored on"), say("number"), say("wrong"), say("accuracy")],
            [[name, total, wrong, _accuracy(total, wrong)] for name, total, wrong in rows],
            caption=say("Tagging accuracy"),
            formats={-1: ".1%"},
        )

    def confusions(self, top: int = 5) -> Table:
        """The commonest pairs of a right and a wrong tag, and the words most often involved."""
        check_whole("top", top, 1)
        words: dict[tuple[str, str], Counter[str]] = {}
        for mistake in self.mistakes:
            words.setdefault((mistake.gold, mistake.predicted), Counter())[mistake.word] += 1
        rows = []
        for pair, counts in sorted(words.items(), key=lambda item: -item[1].total())[:top]:
            commonest = ", ".join(f"{word} ({n:,})" for word, n in counts.most_common(3))
            rows.append([*pair, counts.total(), counts.total() / len(self.mistakes), commonest])
        columns = [say("right tag"), say("given tag"), say("times"), say("of all errors")]
        caption = say("The commonest confusions")
        return Table([*columns, say("commonest words")], rows, caption=caption, formats={3: ".1%"})

    def examples(
        self, top: int = 5, *, gold: str | None = None, predicted: str | None = None
    ) -> Table:
        """Mistakes in context, spread evenly through the text; if asked, only with these tags."""
        check_whole("top", top, 1)
        found = [m for m in self.mistakes if gold in (None, m.gold)]
        found = [m for m in found if predicted in (None, m.predicted)]
        shown = found[:: max(1, len(found) // top)][:top]
        return Table(
            [say("in context"), say("right tag"), say("given tag"), say("known word")],
            [[m.context, m.gold, m.predicted, m.known] for m in shown],
            caption=say("{n:,} of {all:,} mistakes", n=len(shown), all=len(found)),
        )


def choices_table(tagger: str, choices: list[Choice]) -> Table:
    """The counts behind each of a baseline's tags."""
    sources, rows = [say("all words"), say("the word"), say("the pair")], []
    for word, consulted, counts in choices:
        listed = [f"{tag} {count:,}" for tag, count in counts.items()]
        listed[_SHOWN:] = ["…"] * (len(counts) > _SHOWN)
        (top, *others), total = counts.values(), sum(counts.values())
        tag = Cell(next(iter(counts)), mark="tie" if top in others else None)
        share = Cell(top / total, f"{top}/{total}")
        rows.append([word, sources[consulted], ", ".join(listed), tag, share])
    columns = [say("word"), say("counts of"), say("counts"), say("tag"), say("probability")]
    caption = say("{tagger}: the counts behind each tag", tagger=tagger)
    return Table(columns, rows, caption=caption, formats=".3f")


def choices_picture(tagger: str, choices: list[Choice]) -> Diagram:
    """Each word above its likeliest tags."""
    gap = max(110, 40 + 10 * max(len(text) for w, _, counts in choices for text in [w, *counts]))
    previous = Node(-gap / 2, 0, START, shape="text")
    nodes, edges = [previous] if choices[0][1] == 2 else [], []
    for t, (word, consulted, counts) in enumerate(choices):
        above, total = Node(gap * t, 0, word, shape="text"), sum(counts.values())
        tags = [
            Node(gap * t, 80 + 52 * n, tag, number(counts[tag] / total, ".3f"), width=gap - 30)
            for n, tag in enumerate(list(counts)[:_SHOWN])
        ]
        tags[0] = replace(tags[0], text=f"{tags[0].text} ★", mark="best")
        edges += [Edge(parent, tags[0]) for parent in [previous, above][2 - consulted :]]
        nodes += [above, *tags]
        previous = above
    said = " ".join(f"{word}/{next(iter(counts))}" for word, _, counts in choices)
    alt = say("Each word stands above its possible tags. The choices are {tagged}.", tagged=said)
    caption = say("{tagger}: the likeliest tags of each word", tagger=tagger)
    return Diagram(nodes, edges, caption=caption, alt=alt)


def clues_table(word: str, tags: Sequence[str], stages: list[Stage], top: int) -> Table:
    """P(tag | word) after each clue in its spelling."""
    shown, rows = np.argsort(-stages[-1][-1][0].round(9), kind="stable")[:top], []
    for clue, (key,), counts, guess in stages:
        names = {
            "rare": say("any rare word"),
            "shape": say("shape {shape}", shape=key),
            "prefix": say("its prefixes"),
            "case": say("the word in another case"),
            "word": say("the word itself"),
        }
        shares = [Cell(p, format=".3f") for p in guess[0, shown]]
        rows.append([names.get(clue, key), int(counts.sum()), *shares])
    caption = say("P(tag | {word}) as the clues are added", word=word)
    return Table([say("clue"), say("seen"), *(tags[y] for y in shown)], rows, caption=caption)


def _name(feature: Feature) -> str:
    parts = [part or say("(none)") for part in feature[1].split(" & ")]
    return join([feature[0], join(parts, " & ")], " = ")


def strongest_table(found: list[tuple[str, Feature, float]]) -> Table:
    """A CRF's largest weights, each with its tag and feature."""
    rows = [[tag, _name(feature), weight] for tag, feature, weight in found]
    caption = say("The features with the largest weights")
    return Table([say("tag"), say("feature"), say("weight")], rows, caption=caption, formats=".2f")


def weights_table(
    place: tuple[str, str, str], tags: list[str], features: list[Feature], weights: Floats, top: int
) -> Table:
    """A word between two tags. `weights` has a row for each feature, then one for each of those."""
    before, word, after = place
    ranked = np.argsort(-np.ptp(weights[:-2], axis=1).round(9), kind="stable")
    rows = [[_name(features[f]), *weights[f]] for f in ranked[:top]]
    if n := len(rest := ranked[top:]):
        name = say("{n} other features", n=n) if n > 1 else say("1 other feature")
        rows.append([name, *weights[rest].sum(axis=0).round(9)])
    rows.append([say("after {tag}", tag=before), *weights[-2]])
    rows.append([say("before {tag}", tag=after), *weights[-1]])
    totals = weights.sum(axis=0).round(9)
    last = [Cell(x, mark="best" if x == max(totals) else None) for x in totals]
    rows.append([say("total"), *last])
    caption = say("The weights that decide the tag of “{word}”", word=word)
    return Table([say("feature"), *tags], rows, caption=caption, formats=".2f")
