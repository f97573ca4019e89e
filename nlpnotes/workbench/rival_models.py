"""The n-gram models that another course or library would build from the same text."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from typing import Any, TypeAlias

from nlpnotes import lm

_Changes: TypeAlias = dict[str, dict[str, Any]]  # a cause, and the options that it sets

PRESETS = {"NLTK's conventions are used": lm.NLTK, "KenLM's conventions are used": lm.KENLM}

_SYMBOLS = ("<s>", "</s>", "<eos>", "<unk>")


def _axes(model: lm.NgramModel) -> list[_Changes]:
    """The choices on which courses differ, with the options other than the model's."""
    axes: list[_Changes] = [
        {
            "a sentence has n − 1 start symbols": {"start": "n-1"},
            "a sentence has only one start symbol": {"start": "one"},
            "a sentence has no start symbol": {"start": "none"},
        },
        {
            "a sentence has one end symbol": {"end": "one"},
            "a sentence has n − 1 end symbols": {"end": "n-1"},
            "a sentence has no end symbol": {"end": "none"},
        },
        {
            cause: {"start_in_vocabulary": start, "unknown": unknown, "count_starts": False}
            for cause, start, unknown in [
                ("V counts neither <s> nor <unk>", False, "closed"),
                ("V also counts <s>", True, "closed"),
                ("V also counts <unk>", False, "reserved"),
                ("V also counts <s> and <unk>, as NLTK does", True, "reserved"),
            ]
        },
    ]
    now = model.conventions

    def differs(options: dict[str, Any]) -> bool:
        other = replace(now, **options)
        same_padding = other.padding(model.order) == now.padding(model.order)
        return not same_padding or replace(other, start=now.start, end=now.end) != now

    return [{cause: options for cause, options in a.items() if differs(options)} for a in axes]


def _methods(model: lm.NgramModel) -> dict[str, lm.Smoothing]:
    methods: dict[str, lm.Smoothing] = {"nothing is smoothed": lm.MLE()}
    if isinstance(model.smoothing, lm.AddK):
        methods["k is 1"] = lm.AddK(1)
    if isinstance(model.smoothing, lm.AbsoluteDiscount | lm.KneserNey):
        d = model.smoothing.d
        methods |= {
            "the freed mass is shared equally by the unseen words": lm.AbsoluteDiscount(d, "equal"),
            "the freed mass goes to the unseen words by their lower-order counts": (
                lm.AbsoluteDiscount(d, "backoff")
            ),
            "all words share the freed mass by their plain lower-order counts": (
                lm.AbsoluteDiscount(d, "interpolate")
            ),
            "the lower order uses continuation counts, as in Kneser–Ney": lm.KneserNey(d),
        }
    return methods


def rivals(model: lm.NgramModel, depth: int) -> Iterator[tuple[list[str], lm.NgramModel]]:
    """The models that differ from this one in exactly `depth` choices."""
    if depth == 0:
        yield [], model
        return
    if depth == 1:
        for cause, method in _methods(model).items():
            with suppress(ValueError):  # a table of probabilities, or an excerpt of counts
                yield [cause], model.with_smoothing(method)
    if not isinstance(model.source, list):  # not trained on text, so it cannot be padded again
        return
    choices = [([cause], preset) for cause, preset in PRESETS.items() if depth == 1]
    for axes in combinations(_axes(model), depth):
        for picked in product(*(axis.items() for axis in axes)):
            options = {name: value for _, change in picked for name, value in change.items()}
            choices.append(([cause for cause, _ in picked], replace(model.conventions, **options)))
    words = [word for word in model.vocabulary if word not in _SYMBOLS]
    for causes, conventions in choices:
        conventions = replace(conventions, end_symbol=model.conventions.end_symbol)
        with suppress(ValueError):  # conventions that this text or method does not allow
            yield (
                causes,
                lm.NgramModel.train(
                    model.source,
                    model.order,
                    model.smoothing,
                    conventions=conventions,
                    vocabulary=words,
                ),
            )
