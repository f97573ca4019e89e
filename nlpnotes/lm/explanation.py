"""A sentence's probability, factor by factor and order by order."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from nlpnotes import show
from nlpnotes.core.exact import Number
from nlpnotes.lm.conventions import START
from nlpnotes.lm.evaluation import log_sum, perplexity
from nlpnotes.lm.given import Given
from nlpnotes.lm.interpolation import Interpolation
from nlpnotes.lm.smoothing import Term
from nlpnotes.lm.symbols import bare

if TYPE_CHECKING:
    from nlpnotes.lm.model import NgramModel


def label(model: NgramModel, word: str, history: Sequence[str]) -> str:
    """P(word | history) written out, with S for a score that is no probability."""
    letter = "P" if model.smoothing.is_probability else "S"
    return f"{letter}({word} | {' '.join(history)})" if history else f"{letter}({word})"


@dataclass(frozen=True)
class Factor(show.Shown):
    """One conditional probability. `terms` are the orders behind it, the unigram's first."""

    model: NgramModel
    word: str
    known: bool
    terms: tuple[Term, ...]

    @property
    def history(self) -> tuple[str, ...]:
        """The tokens conditioned on."""
        return self.terms[-1].history

    @property
    def prob(self) -> Number:
        """P(word | history)."""
        return self.terms[-1].prob

    @property
    def label(self) -> str:
        """P(word | history), written out."""
        return label(self.model, self.word, self.history)

    @property
    def order(self) -> int:
        """The order that the estimate came from: the longest n-gram found, or 0 if none was."""
        if self.model.smoothing.flat:
            return self.terms[-1].order
        return max((term.order for term in self.terms if term.found), default=0)

    @property
    def working(self) -> str:
        """The arithmetic that gives the probability."""
        return self._working(len(self.terms))

    def _working(self, n: int) -> str:
        term, method = self.terms[n - 1], self.model.smoothing
        if not self.known or (isinstance(method, Given) and not term.prob):
            return ""
        if not term.smoothed:
            return f"{term.count}/{term.total}"
        if term.total or isinstance(method, Given) or (method.flat and method.takes_excerpts):
            return method.working(self.terms[:n], self.model.vocabulary_size)
        return term.passed_down

    def why_zero(self) -> str:
        """What makes this factor 0."""
        if not self.known:
            return f"“{self.word}” is not in the vocabulary"
        if isinstance(self.model.smoothing, Given):
            return "the model lists no probability for it"
        if self.history and not self.terms[-1].total:
            return f"the history “{' '.join(self.history)}” was never seen"
        return f"“{' '.join([*self.history, self.word])}” was never seen"

    def rows(self) -> list[dict[str, object]]:
        """A row for the factor, and one for each lower order that enters it."""
        method = self.model.smoothing
        rows: list[dict[str, object]] = []
        counted = not isinstance(method, Given)
        for term in reversed(self.terms):
            top = term is self.terms[-1]
            mark: show.Mark = "muted" if not top else None if term.prob else "wrong"
            leans = term.smoothed and not method.flat and (method.interpolates or not term.found)
            # A mixture's working already shows all its orders.
            mixed = isinstance(method, Interpolation) and term.total
            leans = leans and self.known and bool(term.weight) and not mixed
            rows.append(
                {
                    "factor": ("" if top else "↳ ") + label(self.model, self.word, term.history),
                    "from order": self.order if top and not method.flat else None,
                    "C(h, w)": term.count if counted else None,
                    "C(h)": term.total if counted else None,
                    "discount": term.discount,
                    "b(h)": term.weight if leans else None,
                    "value": show.Cell(term.prob, self._working(term.order), mark),
                }
            )
            if not leans:
                break
        return rows

    def view(self) -> show.View:
        return _table(self.model, [self], f"The working of {self.label}")


def _table(model: NgramModel, factors: Sequence[Factor], caption: str) -> show.Table:
    rows = [row for factor in factors for row in factor.rows()]
    columns = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    note = model.describe()
    if model.smoothing.continuation and model.order > 1:
        note += f" Below order {model.order} the counts are continuation counts."
    cells = [[row[name] for name in columns] for row in rows]
    return show.Table(columns, cells, caption=caption, note=note)


def factors(model: NgramModel, tokens: Sequence[str], first: int) -> tuple[Factor, ...]:
    """The factors of `tokens[first:]`, each given the tokens before it."""
    counts, method = model.counts, model.smoothing
    ids = counts.symbols.numbers(tokens)
    orders = list(model.look_up(ids, np.arange(len(ids))))
    counted = not isinstance(method, Given)

    def term(t: int, n: int) -> Term:
        layer = model.layers[n - 1]
        history, row, prob = (array.item(t) for array in orders[n - 1])
        followers = layer.count[counts.trie.followers(n, history) if counted else slice(0)]
        count = int(layer.count[row]) if row >= 0 else 0
        total = counts.totals.get((n, history), int(followers.sum()))
        lower = model.uniform.item(ids[t]) if n == 1 or method.flat else orders[n - 2][2].item(t)
        weight = layer.weight.item(history)
        discounted = count and layer.smoothed
        return Term(
            history=tuple(tokens[t - n + 1 : t]),
            count=count * counted,
            total=total,
            followers=int(np.count_nonzero(followers)),
            discount=method.discount(count, total, prob, weight * lower) if discounted else None,
            weight=weight,
            lower=lower,
            prob=prob,
            found=count > 0,
            smoothed=layer.smoothed,
        )

    return tuple(
        Factor(
            model,
            tokens[t],
            bool(counts.symbols.members[ids[t]]),
            tuple(term(t, n) for n in range(1, min(model.order, t + 1) + 1)),
        )
        for t in range(first, len(tokens))
    )


@dataclass(frozen=True)
class Explanation(show.Shown):
    """A sentence's factors, their product, and its perplexity."""

    model: NgramModel
    words: tuple[str, ...]
    factors: tuple[Factor, ...]

    @property
    def probability(self) -> Number:
        """The product of the factors."""
        return math.prod(factor.prob for factor in self.factors)

    @property
    def log_probability(self) -> float:
        """Its logarithm, in the conventions' base."""
        return log_sum([f.prob for f in self.factors]) / math.log(self.model.conventions.log_base)

    @property
    def perplexity(self) -> float:
        """The perplexity of this sentence alone."""
        return self.model.evaluate([self.words]).perplexity

    def diagram(self) -> show.Diagram:
        """The window that slides along the sentence: a row for each factor."""
        tokens = [*self.factors[0].history, *(factor.word for factor in self.factors)]
        step = max(show.Node(0, 0, token).size[0] for token in tokens) + 4
        nodes = []
        for row, factor in enumerate(self.factors):
            t = row + len(self.factors[0].history)
            for i, token in enumerate(tokens):
                node = show.Node(i * step, 38 * row, token, width=step - 4)
                if i == t:
                    node = replace(node, mark="focus")
                elif not t - len(factor.history) <= i < t:
                    node = replace(node, shape="text", mark="muted")
                nodes.append(node)
            text = f"{factor.label} = {show.fraction(factor.prob)}"
            x = (len(tokens) - 0.5) * step + 16
            nodes.append(show.Node(x, 38 * row, text, shape="text", anchor="start"))
        caption = "Each row boxes a history and, in bold, the token predicted from it"
        alt = f"A window slides along “{' '.join(tokens)}”, one token at a time."
        return show.Diagram(nodes, caption=caption, alt=alt)

    def view(self) -> show.View:
        table = _table(self.model, self.factors, f"The factors of “{' '.join(self.words)}”")
        if zero := next((factor for factor in self.factors if not factor.prob), None):
            reason = f"The product is 0 because {zero.label} = 0: {zero.why_zero()}."
            return show.Stack(table, show.Text(reason, "wrong"))
        forms = dict.fromkeys([show.fraction(self.probability), show.number(self.probability)])
        sign = " = " if show.number(self.probability) == str(float(self.probability)) else " ≈ "
        product = f"Product: {sign.join(forms)}" + " (underflow)" * (not self.probability)
        log = f"log (base {self.model.conventions.base_name}): {show.number(self.log_probability)}"
        size = len(self.factors if self.model.conventions.count_ends else self.words)
        if not self.model.smoothing.is_probability:
            return show.Stack(table, f"{product}; {log}. This is a score, not a probability.")
        value = perplexity(log_sum([factor.prob for factor in self.factors]), size)
        return show.Stack(table, f"{product}; {log}; perplexity {show.number(value)} (N = {size}).")


def explain(model: NgramModel, words: Sequence[str]) -> Explanation:
    """See `NgramModel.explain`."""
    end = model.conventions.end_symbol
    starts, ends = model.conventions.padding(model.order)
    words = tuple(bare(words, end))
    if not words and not ends:
        raise ValueError("the sentence is empty: give at least one token")
    padded = [START] * starts + [*words] + [end] * ends
    return Explanation(model, words, factors(model, padded, starts))
