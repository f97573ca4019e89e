"""Find the conventions, or the slip, under which a reader's probability or perplexity is right."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TypeAlias

from nlpnotes import corpora, lm, show
from nlpnotes.core.exact import Number, exact
from nlpnotes.core.numerals import readings
from nlpnotes.workbench.diagnosis import MIN_DIGITS, Diagnosis, agrees, diagnose, spelling
from nlpnotes.workbench.matrices import one_sentence
from nlpnotes.workbench.rival_models import PRESETS, rivals

MAX_SEARCH_TOKENS = 100_000  # the training text is counted again under each convention

_Values: TypeAlias = Callable[[lm.NgramModel], dict[str, Number]]  # by slip; "" is none

_MAX_CHANGES = 3


def diagnose_probability(
    answer: object, model: lm.NgramModel, word: str, history: str | Sequence[str] = ()
) -> Diagnosis:
    """Judge P(word | history), trying other paddings, vocabularies and usual slips.

    >>> model = lm.NgramModel.train([["a", "b"], ["a", "a"]], 2, lm.AddK(1), exact=True)
    >>> print(diagnose_probability("2/8", model, "a", "a"))
    ✗ 2/8 is what you get when V also counts <s> and <unk>, as NLTK does.
    """
    before = history.split() if isinstance(history, str) else list(history)
    if not isinstance(word, str) or len(word.split()) != 1:
        raise ValueError('give one word and then its history: "am", "I" asks about P(am | I)')

    def values(model: lm.NgramModel) -> dict[str, Number]:
        return {"": model.prob(word, before)}

    factor = model.factor(word, before)
    slips = {cause: value for cause, (value,) in _factor_slips(model, [factor]).items()}
    if factor.history:
        with suppress(ValueError):  # an excerpt may not give the lower order
            slips["you shorten the history by a word"] = model.prob(word, factor.history[1:])
    if len(factor.history) == 1:
        slips["the word and its history change places"] = model.prob(before[-1], [word])
    return _noting_unknown(_search(answer, model, values, slips, factor), model, [*before, word])


def diagnose_sentence(
    answer: object, model: lm.NgramModel, sentence: str | Sequence[str]
) -> Diagnosis:
    """Judge the probability of a sentence, as `diagnose_probability` does one factor."""
    words = one_sentence(sentence) if isinstance(sentence, str) else sentence

    def values(model: lm.NgramModel) -> dict[str, Number]:
        probs = [factor.prob for factor in model.explain(words).factors]
        starts, ends = model.conventions.padding(model.order)
        found = {"": math.prod(probs)}
        if ends:
            found["the factor for the end symbol is left out"] = math.prod(probs[:-ends])
        if starts:
            found["the factor for the first word is left out"] = math.prod(probs[1:])
        return found

    working = model.explain(words)
    slips = {cause: math.prod(p) for cause, p in _factor_slips(model, working.factors).items()}
    slips["the factors are added, not multiplied"] = sum(f.prob for f in working.factors)
    for name, base in (("natural", math.e), ("base-2", 2), ("base-10", 10)):
        log = working.log_probability * math.log(model.conventions.log_base, base)
        slips[f"you give its {name} logarithm"] = log
    return _noting_unknown(_search(answer, model, values, slips, working), model, words)


def diagnose_perplexity(
    answer: object, model: lm.NgramModel, sentences: str | Sequence[Sequence[str]]
) -> Diagnosis:
    """Judge the perplexity of typed sentences, one on each line, or of a list of tokenised ones.

    Besides the model's conventions, it tries other ways to count N and to mix up logarithms.
    """
    test = corpora.parse_sentences(sentences) if isinstance(sentences, str) else sentences

    def values(model: lm.NgramModel) -> dict[str, Number]:
        report = model.evaluate(test)
        starts, ends = (n * report.sentences for n in model.conventions.padding(model.order))
        words = report.tokens - ends * model.conventions.count_ends
        sizes = {
            "N counts the words but not the ends": words,
            "N counts the ends as well as the words": words + ends,
            "N also counts the start symbols": words + ends + starts,
        }
        found: dict[str, Number] = {"": report.perplexity}
        for cause, size in sizes.items():
            with suppress(OverflowError, ZeroDivisionError):
                found[cause] = report.perplexity ** (report.tokens / size)
        found["the factors of unknown words are left out"] = report.known_perplexity
        return found

    report = model.evaluate(test)
    nats = math.log(report.perplexity)
    slips: dict[str, Number] = {
        "the exponent loses its minus sign": 1 / report.perplexity,
        "you stop at the cross-entropy in bits": nats / math.log(2),
        "you stop at the cross-entropy in nats": nats,
        "you take natural logarithms but raise 2 to the result": 2**nats,
    }
    with suppress(OverflowError):
        slips["you take base-2 logarithms but raise e to the result"] = math.exp(nats / math.log(2))
        slips["the Nth root is not taken"] = report.perplexity**report.tokens
    working = model.explain(test[0]) if len(test) == 1 else report
    verdict = _search(answer, model, values, slips, working)
    return _noting_unknown(verdict, model, [word for words in test for word in words])


def _noting_unknown(verdict: Diagnosis, model: lm.NgramModel, words: Sequence[str]) -> Diagnosis:
    """A word that the model lacks is more often mistyped, or left from an example, than meant."""
    known = {*model.vocabulary, "<s>", "</s>"}
    new = [word for word in words if word not in known]
    if verdict.correct or not new or model.conventions.unknown != "closed":
        return verdict
    note = (
        f"“{new[0]}” is not in the training text: if that is a surprise, check the words that you "
        "ask about, with their capitals and punctuation."
    )
    return replace(verdict, message=f"{verdict.message} {note}")


def _factor_slips(model: lm.NgramModel, factors: Sequence[lm.Factor]) -> dict[str, list[Number]]:
    """Each factor under each slip in the formula for add-k."""
    if not isinstance(model.smoothing, lm.AddK):
        return {}
    k, v = exact(model.smoothing.k), model.vocabulary_size
    added: dict[str, int | Fraction] = {
        "k is added above the line but nothing below": 0,
        "the denominator gains k, not k|V|": k,
        "the denominator gains |V|, not k|V|": v,
        "V leaves out the end symbol": k * (v - (model.conventions.end != "none")),
        "a word outside V is smoothed like any other, without joining V": k * v,
    }
    if isinstance(model.source, list):
        added["|V| counts the words' tokens, not their types"] = k * sum(map(len, model.source))
    terms = [factor.terms[-1] for factor in factors]
    slips: dict[str, list[Number]] = {
        cause: [Fraction(term.count + k, term.total + extra or 1) for term in terms]
        for cause, extra in added.items()
    }
    slips["k|V| is added below the line but nothing above"] = [
        Fraction(term.count, term.total + k * v or 1) for term in terms
    ]
    return slips


def _search(
    answer: object,
    model: lm.NgramModel,
    values: _Values,
    slips: dict[str, Number],
    working: show.Shown,
) -> Diagnosis:
    """Explain the answer by as few departures from the model as will do."""
    size = sum(map(len, model.source)) if isinstance(model.source, list) else 0
    if size > MAX_SEARCH_TOKENS:
        raise ValueError(
            f"the training text has {size:,} tokens, and a search through conventions takes at "
            f"most {MAX_SEARCH_TOKENS:,}: use diagnose(answer, right) for a plain verdict"
        )
    said, right = spelling(answer), values(model)[""]
    # Among a hundred combinations, one will share two digits with anything.
    precise = any(n.digits > MIN_DIGITS or not n.unit for n in readings(said))
    by_count: dict[int, dict[str, Number]] = {}
    for depth in range(1 + (_MAX_CHANGES if precise else 1)):
        for causes, other in rivals(model, depth):
            for slip, value in values(other).items():
                named = [*causes, slip] if slip else causes
                by_count.setdefault(len(named), {})[", and ".join(named)] = value
        found = by_count.get(depth, {}) | (slips if depth == 1 else {})
        if depth and any(agrees(said, value) for value in (right, *found.values())):
            return diagnose(answer, right, _without_repeats(found, said), working)
    return diagnose(answer, right, {}, working)


def _without_repeats(found: dict[str, Number], said: str) -> dict[str, Number]:
    """A whole preset is named only if no single choice explains the answer."""
    single = {c: value for c, value in found.items() if c not in PRESETS and agrees(said, value)}
    return single or found
