"""Interpolation weights fitted to held-out text by expectation-maximisation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpnotes import show
from nlpnotes.core import InputError, say
from nlpnotes.core.checks import as_sentences
from nlpnotes.lm import scoring
from nlpnotes.lm.model import NgramModel, as_model
from nlpnotes.lm.smoothing import MLE, Interpolation
from nlpnotes.lm.symbols import Array

_MAX_STEPS = 200
_TOLERANCE = 1e-5


def em_step(weights: Array, estimates: Array, usable: Array) -> Array:
    """Better weights. The matrices are orders × held-out tokens."""
    # E: share out each token among the orders, by how well each predicted it.
    credit = weights * (estimates @ (1 / (weights @ estimates)))
    # An order with an unseen history could not compete, and is not blamed.
    excused = weights * ((1 - usable) @ (1 / (weights @ usable)))
    # M: the new weights are the shares of the credit.
    return (credit + excused) / (credit + excused).sum()


@dataclass(frozen=True)
class WeightFit(show.Shown):
    """The weights before each EM step (uniform's first) and the held-out perplexity they gave."""

    model: NgramModel
    weights: tuple[tuple[float, ...], ...]
    perplexities: tuple[float, ...]

    def view(self) -> show.View:
        last, first = len(self.weights) - 1, 0 if self.weights[0][0] else 1
        shown = sorted({last} | {step for step in (0, 1, 2, 3, 5, 10) if step < last})
        names = [say("uniform"), *(f"λ{n}" for n in range(1, self.model.order + 1))][first:]
        return show.Table(
            [say("step"), *names, say("perplexity")],
            [(step, *self.weights[step][first:], self.perplexities[step]) for step in shown],
            caption=say("Interpolation weights under EM, and the held-out perplexity"),
            note=self.model.describe(),
            formats=dict.fromkeys(range(1, len(names) + 1), ".3f"),
        )


def fit_weights(model: NgramModel, held_out: Iterable[Sequence[str]]) -> WeightFit:
    """Fit `Interpolation`'s weights for the model's counts; the result's `model` uses them.

    EM starts from equal weights and stops once none moves by 0.00001, or after 200 steps. Words
    outside a closed vocabulary are left out. 1/|V| joins the mixture if a word of V has no count.

    >>> model = NgramModel.train([["a", "b"], ["b", "a"]], order=2)
    >>> fit = fit_weights(model, [["a", "b"], ["a", "a", "a"]])
    >>> fit.perplexities[-1] < fit.perplexities[0]
    True
    """
    counts = replace(as_model(model).counts, exact=False)
    plain = replace(model, counts=counts).with_smoothing(MLE())
    _, tokens, position = counts.symbols.encode(as_sentences(held_out, "held_out"), model.order)
    scored = (position >= scoring.first_scored(model)) & (counts.uniform[tokens] > 0)
    if not scored.any():
        raise InputError("give at least one word of the vocabulary", "held_out")
    estimates, usable, layers = [counts.uniform[tokens]], [scored], plain.layers
    for n, (history, _, prob) in enumerate(scoring.climb(plain, tokens, position)):
        seen = np.zeros(len(layers[n].weight), bool)
        seen[counts.trie.histories(n + 1)[layers[n].count > 0]] = True
        estimates.append(prob * seen[history])
        usable.append(seen[history])
    by_order, competes = np.array(estimates)[:, scored], np.array(usable, float)[:, scored]

    start = np.array([counts.has_uncounted_word] + [1] * model.order, float)
    trace = [start / start.sum()]
    for _ in range(_MAX_STEPS):
        trace.append(em_step(trace[-1], by_order, competes))
        if np.abs(trace[-1] - trace[-2]).max() < _TOLERANCE:
            break
    logs = [scoring.log_sum((w @ by_order) / (w @ competes)) for w in trace]
    perplexities = [scoring.perplexity(log, int(scored.sum())) for log in logs]
    # Whole millionths, none of them 0, stay short as fractions and rule no word out.
    parts = np.ceil(trace[-1] * 1e6).astype(np.int64).clip(start.astype(np.int64))
    parts[parts.argmax()] += 10**6 - parts.sum()
    uniform_weight, *weights = (parts / 1e6).tolist()
    fitted = model.with_smoothing(Interpolation(weights, uniform_weight))
    return WeightFit(fitted, tuple(tuple(w.tolist()) for w in trace), tuple(perplexities))
