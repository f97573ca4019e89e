"""A model's probabilities laid out as the textbooks print them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np

from nlpnotes import show
from nlpnotes.core import InputError, Number, join, say
from nlpnotes.core.checks import check_choice
from nlpnotes.lm.scoring import Smoothed, distribution, need_counts, rank
from nlpnotes.lm.smoothing import Given
from nlpnotes.lm.views.factors import Factor, continuation_note, factors
from nlpnotes.lm.views.reports import Ranking

MAX_DRAWN_WORDS = 6
_ROWS_SHOWN = 30


@dataclass(frozen=True)
class Distribution(show.Shown):
    """The vocabulary after one history. An effective count is a probability times C(h)."""

    model: Smoothed
    history: tuple[str, ...]

    @cached_property
    def probs(self) -> dict[str, Number]:
        """P(word | history) for each named word of V."""
        prob = distribution(self.model, self.history)[self.model.counts.symbols.listed]
        return dict(zip(self.model.vocabulary, prob.tolist(), strict=True))

    def view(self) -> show.View:
        if isinstance(self.model.smoothing, Given):
            best = rank(self.model, self.history, "", _ROWS_SHOWN)
            return Ranking(self.model, self.history, "", *best).view()
        words = list(self.probs)
        if len(words) > _ROWS_SHOWN:
            words = sorted(words, key=lambda word: -np.float32(self.probs[word]))[:_ROWS_SHOWN]
        ngrams = [[*self.history, word][-self.model.order :] for word in words]
        listed = [factors(self.model, ngram, len(ngram) - 1)[0] for ngram in ngrams]
        total, size = listed[0].terms[-1].total, self.model.vocabulary_size
        count, mass = sum(f.terms[-1].count for f in listed), sum(f.prob for f in listed)
        lines = [(f.word, f.terms[-1].count, f.prob, f.working) for f in listed]
        rows = [
            (word, c, Fraction(c, total) if total else None, p * total, show.Cell(p, working))
            for word, c, p, working in [*lines, (say("total"), count, mass, "")]
        ]
        names = [say("count"), say("unsmoothed"), say("effective count")]
        if listed[0].terms[-1].continuation:
            names = [say("continuation count"), say("share"), say("effective continuation count")]
        measure = say("probability") if self.model.smoothing.is_probability else say("score")
        caption = say("The words after “{words}”", words=" ".join(self.history))
        cut = len(words) < size and say("Only {n} words of V are listed.", n=len(words))
        return show.Table(
            [say("word"), *names, measure],
            rows,
            caption=caption if self.history else say("Unigrams"),
            note=join([cut, self.model.describe()]),
            formats={2: 4, 3: 4, 4: 4},
        )


@dataclass(frozen=True)
class Grid(show.Shown):
    """A row of factors for each history, and a column for each word."""

    model: Smoothed
    histories: tuple[tuple[str, ...], ...]
    words: tuple[str, ...]
    factors: tuple[tuple[Factor, ...], ...]

    def of(
        self,
        what: Literal["probabilities", "counts", "effective counts"],
        digits: int | None = None,
    ) -> show.Table:
        """One quantity for every cell, if wanted as decimals of so many significant digits."""
        captions = {
            "probabilities": say("Probabilities of each column's word after each row's history"),
            "counts": say("Counts of each column's word after each row's history"),
            "effective counts": say(
                "Effective counts of each column's word after each row's history"
            ),
        }
        check_choice("what", what, captions)
        caption, note = captions[what], self.model.describe()
        if what != "probabilities":
            need_counts(self.model)
            if any(row[0].terms[-1].continuation for row in self.factors):
                note = join([note, continuation_note(self.model)])
        elif not self.model.smoothing.is_probability:
            caption = say("Scores of each column's word after each row's history")
        brief = digits is None and len(self.words) <= 4
        cell = {
            "probabilities": lambda f: show.Cell(f.prob, f.working * brief),
            "counts": lambda f: show.Cell(f.terms[-1].count, format="d"),
            "effective counts": lambda f: f.prob * f.terms[-1].total,
        }[what]
        rows = [(h, *map(cell, row)) for h, row in zip(self.histories, self.factors, strict=True)]
        columns = [say("history"), *self.words]
        return show.Table(columns, rows, caption=caption, note=note, formats=digits)

    def view(self) -> show.View:
        return self.of("probabilities")

    def diagram(self) -> show.Diagram:
        """A small bigram table as a graph: a node for each word, an arrow for each probability."""
        before = [word for row in self.factors for word in row[0].history]
        names = list(dict.fromkeys(before + [f.word for f in self.factors[0]]))
        if self.model.order != 2 or not all(self.histories) or len(names) > MAX_DRAWN_WORDS:
            raise InputError("only bigrams of up to {n} symbols can be drawn", n=MAX_DRAWN_WORDS)
        # Round an ellipse from the left, alternately above and below.
        turns = [(-1) ** i * ((i + 1) // 2) * 2 * np.pi / len(names) for i in range(len(names))]
        nodes = {
            name: show.Node(-210 * np.cos(turn), 85 * np.sin(turn), name, shape="circle", width=58)
            for name, turn in zip(names, turns, strict=True)
        }
        steps = {(f.history[-1], f.word): f.prob for row in self.factors for f in row if f.prob}
        edges = [
            show.Edge(
                nodes[h],
                nodes[w],
                show.fraction(prob, 2),
                bend=(-1 if nodes[h].y > 1 else 1) if h == w else 18 * ((w, h) in steps),
            )
            for (h, w), prob in steps.items()
        ]
        arrows = [
            say("{h} to {w}: {p}", h=h, w=w, p=show.fraction(steps[h, w], 2)) for h, w in steps
        ]
        alt = say("Arrows from {arrows}.", arrows=join(arrows, "; "))
        caption = say("The bigram model as a graph")
        return show.Diagram(nodes.values(), edges, caption=caption, alt=alt)
