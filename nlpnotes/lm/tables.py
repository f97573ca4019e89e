"""A model's probabilities laid out as the textbooks print them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.lm.explanation import Factor
from nlpnotes.lm.generation import distribution
from nlpnotes.lm.given import Given, as_ngram
from nlpnotes.lm.symbols import as_words

if TYPE_CHECKING:
    from nlpnotes.lm.model import NgramModel

MAX_CELLS = 10_000
MAX_DRAWN_WORDS = 6
_ROWS_SHOWN = 30


@dataclass(frozen=True)
class Distribution(show.Shown):
    """The vocabulary after one history. An effective count is a probability times C(h)."""

    model: NgramModel
    history: tuple[str, ...]

    @cached_property
    def probs(self) -> dict[str, Number]:
        """P(word | history) for each named word of V."""
        prob = distribution(self.model, self.history)[self.model.counts.symbols.listed]
        return dict(zip(self.model.vocabulary, prob.tolist(), strict=True))

    def view(self) -> show.View:
        if isinstance(self.model.smoothing, Given):
            return self.model.next_words(self.history, top=_ROWS_SHOWN).view()
        words = list(self.probs)
        if len(words) > _ROWS_SHOWN:
            words = sorted(words, key=lambda word: -np.float32(self.probs[word]))[:_ROWS_SHOWN]
        factors = [self.model.factor(word, self.history) for word in words]
        total = factors[0].terms[-1].total
        count, mass = sum(f.terms[-1].count for f in factors), sum(f.prob for f in factors)
        lines = [(f.word, f.terms[-1].count, f.prob, f.working) for f in factors]
        rows = [
            (word, c, Fraction(c, total) if total else None, p * total, show.Cell(p, working))
            for word, c, p, working in [*lines, ("total", count, mass, "")]
        ]
        size = self.model.vocabulary_size
        cut = f"Only {len(words)} words of V are listed. " * (len(words) < size)
        measure = "probability" if self.model.smoothing.is_probability else "score"
        return show.Table(
            ["word", "count", "unsmoothed", "effective count", measure],
            rows,
            caption=f"The words after “{' '.join(self.history)}”" if self.history else "Unigrams",
            note=cut + self.model.describe(),
            formats={"unsmoothed": 4, "effective count": 4, measure: 4},
        )


@dataclass(frozen=True)
class Grid(show.Shown):
    """A row of factors for each history, and a column for each word."""

    model: NgramModel
    histories: tuple[tuple[str, ...], ...]
    words: tuple[str, ...]
    factors: tuple[tuple[Factor, ...], ...]

    def of(
        self,
        what: Literal["probabilities", "counts", "effective counts"],
        digits: int | None = None,
    ) -> show.Table:
        """One quantity for every cell, if wanted as decimals of so many significant digits."""
        brief = digits is None and len(self.words) <= 4
        cell = {
            "probabilities": lambda f: show.Cell(f.prob, f.working * brief),
            "counts": lambda f: show.Cell(f.terms[-1].count, format="d"),
            "effective counts": lambda f: f.prob * f.terms[-1].total,
        }.get(what)
        if cell is None:
            raise ValueError("choose 'probabilities', 'counts' or 'effective counts'")
        if what != "probabilities":
            self.model.need_counts()
        rows = [(h, *map(cell, row)) for h, row in zip(self.histories, self.factors, strict=True)]
        name = "scores" if what[0] == "p" and not self.model.smoothing.is_probability else what
        caption = f"{name.capitalize()} of each column's word after each row's history"
        note = self.model.describe()
        return show.Table(
            ["history", *self.words], rows, caption=caption, note=note, formats=digits
        )

    def view(self) -> show.View:
        return self.of("probabilities")

    def diagram(self) -> show.Diagram:
        """A small bigram table as a graph: a node for each word, an arrow for each probability."""
        names = list(dict.fromkeys([h[-1] for h in self.histories if h] + [*self.words]))
        if self.model.order != 2 or not all(self.histories) or len(names) > MAX_DRAWN_WORDS:
            raise ValueError(f"only a bigram table of up to {MAX_DRAWN_WORDS} symbols can be drawn")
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
        alt = "; ".join(f"{h} to {w}: {show.fraction(p, 2)}" for (h, w), p in steps.items())
        caption = "The bigram model as a graph"
        return show.Diagram(nodes.values(), edges, caption=caption, alt=f"Arrows from {alt}.")


def grid(
    model: NgramModel, histories: Iterable[Sequence[str]] | None, words: Sequence[str] | None
) -> Grid:
    """See `NgramModel.table`."""
    n, columns = model.order, model.vocabulary if words is None else tuple(as_words(words))
    if histories is None:
        seen = np.unique(model.counts.trie.histories(n)[model.layers[-1].count > 0])
        histories = model.counts.spell(n - 1, seen[: MAX_CELLS + 1]) if n > 1 else [()]
    elif isinstance(histories, str):
        raise ValueError("give a list of histories, such as ['<s>', 'yes'] or ['<s> yes']")
    rows = tuple(map(as_ngram, histories))
    if not 0 < len(rows) * len(columns) <= MAX_CELLS:
        raise ValueError(f"a table has 1 to {MAX_CELLS:,} cells: choose its histories and words")
    factors = tuple(tuple(model.factor(word, history) for word in columns) for history in rows)
    return Grid(model, rows, columns, factors)
