"""Summaries: of a model, a test text, a ranking, a sentence's n-grams, Good-Turing and EM."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from nlpnotes import show
from nlpnotes.core.checks import as_tokens, check_whole
from nlpnotes.core.exact import Number
from nlpnotes.core.messages import join, say
from nlpnotes.lm.scoring import Smoothed, first_scored
from nlpnotes.lm.trie import MAX_ORDER


def unscored_note(model: Smoothed) -> str:
    """Which of a sentence's words have no factor, if some have none."""
    n = first_scored(model) - model.conventions.padding(model.order)[0]
    if n > 1:
        return say("The first {n} words are not scored: the table does not cover them.", n=n)
    return say("The first word is not scored: the table does not cover it.") if n else ""


def model_table(model: Smoothed) -> show.Table:
    """How many n-grams each order holds."""
    rows = [(n, np.count_nonzero(layer.count)) for n, layer in enumerate(model.layers, 1)]
    columns, caption = [say("order"), say("different n-grams")], say("The model's n-grams")
    return show.Table(columns, rows, caption=caption, note=model.describe())


@dataclass(frozen=True)
class Evaluation(show.Shown):
    """How well a model predicts a text: its perplexity, with N and the unknown words.

    `tokens` is N. `unknown` counts the words outside the named vocabulary, the commonest first,
    and `known_perplexity` leaves their factors out. `zeros` counts the other factors that are 0.
    `log_probability` and `cross_entropy` are in the conventions' base.
    """

    model: Smoothed
    sentences: int
    tokens: int
    log_probability: float
    perplexity: float
    known_perplexity: float
    unknown: dict[str, int]
    zeros: int
    first_zero: tuple[str, ...]

    @property
    def cross_entropy(self) -> float:
        """Minus the log probability per token."""
        return -self.log_probability / self.tokens

    def view(self) -> show.View:
        conventions = self.model.conventions
        ends = conventions.count_ends and conventions.padding(self.model.order)[1]
        base, commonest = conventions.base_name, list(self.unknown.items())[:5]
        rows: list[tuple[str, object]] = [
            (say("sentences"), self.sentences),
            (say("N (words and ends)") if ends else say("N (words)"), self.tokens),
            ("|V|", self.model.vocabulary_size),
            (say("unknown tokens"), sum(self.unknown.values())),
            (say("cross-entropy (base {base})", base=base), self.cross_entropy),
            (say("perplexity"), self.perplexity),
        ]
        notes = [self.model.describe(), unscored_note(self.model)]
        if self.unknown:
            rows.append((say("perplexity over known words"), self.known_perplexity))
            words = ", ".join(f"{word} ({count:,})" for word, count in commonest)
            notes.append(say("Unknown words, the commonest first: {words}.", words=words))
        if self.zeros:
            rows.append((say("known tokens with probability 0"), self.zeros))
            words = " ".join(self.first_zero)
            notes.append(say("The first n-gram with probability 0 is “{words}”.", words=words))
        columns = [say("measure"), say("value")]
        return show.Table(columns, rows, caption=say("Perplexity"), note=join(notes))


@dataclass(frozen=True)
class Ranking(show.Shown):
    """Candidates for the next word, the most probable first, with their probabilities."""

    model: Smoothed
    history: tuple[str, ...]
    prefix: str
    words: tuple[str, ...]
    probs: tuple[Number, ...]

    def view(self) -> show.View:
        measure = say("probability") if self.model.smoothing.is_probability else say("score")
        return show.Table(
            [say("word"), measure],
            zip(self.words, self.probs, strict=True),
            caption=say("The best words for “{x}…”", x=" ".join([*self.history, self.prefix])),
            note=join([not self.words and say("No word fits."), self.model.describe()]),
        )


def ngrams(tokens: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """Every run of n neighbouring tokens, with no padding.

    >>> ngrams(["the", "dog", "barks"], 2)
    [('the', 'dog'), ('dog', 'barks')]
    """
    tokens, n = as_tokens(tokens, "tokens"), check_whole("n", n, most=MAX_ORDER)
    return [tuple(tokens[t : t + n]) for t in range(len(tokens) - n + 1)]


@dataclass(frozen=True)
class NgramList(show.Shown):
    """A sentence's n-grams of every order up to `order`, as a table."""

    tokens: Sequence[str]
    order: int = 3

    def __post_init__(self) -> None:
        check_whole("order", self.order, most=MAX_ORDER)
        object.__setattr__(self, "tokens", tuple(as_tokens(self.tokens, "tokens")))

    def written(self, n: int) -> str:
        """The n-grams of one order, with strokes between them."""
        return " / ".join(map(" ".join, ngrams(self.tokens, n)))

    def view(self) -> show.View:
        rows = [(n, self.written(n)) for n in range(1, self.order + 1)]
        caption = say("The n-grams of “{words}”", words=" ".join(self.tokens))
        return show.Table(["n", say("n-grams")], rows, caption=caption)


def good_turing_table(
    g: Counter[int],
    total: int,
    unseen: tuple[Fraction, Fraction],
    seen: Mapping[int, tuple[Fraction, Fraction]],
    remark: str,
) -> show.Table:
    """Turing's raw estimate and the repaired probability, for the unseen and for each count."""
    mass = show.Cell(unseen[0], f"{g[1]}/{total}")
    rows: list[tuple[object, ...]] = [(say("unseen"), None, None, mass, unseen[1])]
    for r, (raw, repaired) in seen.items():
        turing = show.Cell(raw, f"{r + 1} × {g[r + 1]}/{g[r]}", None if raw else "wrong")
        rows.append((r, g[r], turing, raw / total, repaired))
    repair = join([say("Repaired with Katz's discounts"), remark], "; ")
    return show.Table(
        [say("count r"), say("types"), "r*", say("raw probability"), say("repaired")],
        rows,
        caption=say("Good–Turing estimates for one type of each count, and for all unseen types"),
        note=join([f"N = {total:,}.", say("{clauses}.", clauses=repair)]),
    )


def weights_table(
    model: Smoothed, weights: Sequence[Sequence[float]], perplexities: Sequence[float]
) -> show.Table:
    """The first steps of EM, and the last."""
    last, first = len(weights) - 1, 0 if weights[0][0] else 1
    shown = sorted({last} | {step for step in (0, 1, 2, 3, 5, 10) if step < last})
    names = [say("uniform"), *(f"λ{n}" for n in range(1, model.order + 1))][first:]
    return show.Table(
        [say("step"), *names, say("perplexity")],
        [(step, *weights[step][first:], perplexities[step]) for step in shown],
        caption=say("Interpolation weights under EM, and the held-out perplexity"),
        note=model.describe(),
        formats=dict.fromkeys(range(1, len(names) + 1), ".3f"),
    )
