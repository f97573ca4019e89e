"""An n-gram model from a corpus, from counts or from probabilities, and sentences to score."""

import math
import re
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from nlpnotes import lm, show
from nlpnotes.core import InputError, exact, join, product, role, say, within
from nlpnotes.core.numerals import numerals
from nlpnotes.corpora.grid import cell_value, parse_table, pasted_table, require_new
from nlpnotes.corpora.lists import drop_titles, unlisted
from nlpnotes.corpora.plain import parse_sentences
from nlpnotes.kinds.base import Field, Kind, flag, items, menu, whole
from nlpnotes.kinds.diagnosis import Diagnosis, Slip, diagnose
from nlpnotes.kinds.ngram import problems, slips

COURSES = {
    "melbourne": lm.MELBOURNE,
    "slp": lm.Conventions(start_in_vocabulary=True, count_starts=True),
    "collins": lm.Conventions(start_symbol="*", end_symbol="STOP", log_base=2),
    "nltk": lm.NLTK,
    "kenlm": lm.KENLM,
}
METHODS: dict[str, tuple[Any, str]] = {  # with the field that holds each one's parameter
    "mle": (lm.MLE, ""),
    "add-k": (lm.AddK, "k"),
    "absolute-discounting": (lm.AbsoluteDiscount, "d"),
    "katz": (lm.Katz, "d"),
    "kneser-ney": (lm.KneserNey, "d"),
    "modified-kneser-ney": (lm.ModifiedKneserNey, ""),
    "interpolation": (lm.Interpolation, "weights"),
    "witten-bell": (lm.WittenBell, ""),
    "stupid-backoff": (lm.StupidBackoff, "weight"),
}
CONVENTIONS = {
    "start": menu(say("start symbols"), "n-1", "one", "none", optional=True),
    "end": menu(say("end symbols"), "n-1", "one", "none", optional=True),
    "start_symbol": Field(say("spelling of the start")),
    "end_symbol": Field(say("spelling of the end")),
    "start_in_vocabulary": flag(say("V holds the start symbol"), ""),
    "count_starts": flag(say("start symbols are counted"), ""),
    "unknown": menu(say("new words"), "closed", "rare", "reserved", optional=True),
    "min_count": whole(say("least count of a known word")),
    "freed_mass": menu(say("freed mass"), "equal", "interpolate", "backoff", optional=True),
    "smooth_unigrams": flag(say("unigrams are smoothed"), ""),
    "count_ends": flag(say("N counts the ends"), ""),
    "log_base": Field(say("base"), {"e": math.e, "2": 2, "10": 10}.get, "", ("e", "2", "10")),
}
_CALL = re.compile(r"[A-Za-z]+ ?\((.+?)(?:\|(.*))?\)")  # P(w | h), or C(h, w)
_ENTRY = re.compile(r"(.*?\S)(?: ?[=:\t] ?| )([^\s=:]+?)\.?")


def _tokens(text: str) -> tuple[str, ...]:
    """The n-gram in P(w | h), in C(h, w) or in a bare h w."""
    call = _CALL.fullmatch(text)
    inside = (
        [re.sub(r"(?<=[^\s\d]),(?= ?\S)|(?<=\d), ", " ", x) for x in call.groups("")]
        if call
        else [text]
    )
    return tuple(" ".join(inside[::-1]).split())


def _table(text: str, counts: bool) -> dict[Any, Any]:
    """A number for each n-gram: from a list of them, or a table with a row for each history."""
    above, source = unlisted(pasted_table(text))
    parts = re.compile(r"(?<=[\d%])(?:[,;] *| +(?=\w+\())(?=[^\d\s])").split
    entries = [
        (n, _ENTRY.fullmatch(x.strip())) for n, line in source.filled_lines() for x in parts(line)
    ]
    if not all(e and numerals(e[2]) and not numerals(e[1].split()[-1]) for _, e in entries):
        return parse_table(text, counts=counts).values
    drop_titles(above)
    table: dict[Any, Any] = {}
    for line, entry in ((line, entry) for line, entry in entries if entry):
        require_new(line, ngram := " ".join(_tokens(entry[1])), table)
        table[ngram] = cell_value(entry[2], line, counts)
    return table


def _vocabulary(text: str) -> int | list[str]:
    return int(exact(text.replace(",", ""))) if re.fullmatch(r"[\d,\s]+", text) else items(text)


class Ngram(Kind):
    fields = {
        "corpus": Field(say("corpus"), str),
        "counts": Field(say("counts"), partial(_table, counts=True)),
        "probabilities": Field(say("probabilities"), partial(_table, counts=False)),
        "totals": Field(say("counts of the histories"), partial(_table, counts=True)),
        "vocabulary": Field(say("V, or its size"), _vocabulary),
        "order": whole(say("order")),
        "smoothing": menu(say("smoothing"), *METHODS),
        "k": Field("k", exact),
        "d": Field("d", exact),
        "weights": Field(say("weights, the unigram's first"), lambda t: [*map(exact, items(t))]),
        "weight": Field(say("back-off weight"), exact),
        "course": menu(say("course"), *COURSES, optional=True),
        **CONVENTIONS,
        "sentence": Field(say("sentences to score"), str),
    }
    topics = problems.TOPICS

    def __init__(self, result: Any = None, /, **fields: Any) -> None:
        super().__init__(result, **fields)
        self._read_sentences("sentence", self.result.conventions)

    def _read_sentences(self, field: str, rules: lm.Conventions) -> Any:
        """Sentences are read once the conventions are known, since those spell the boundaries."""
        if isinstance(text := self.given[field], str):
            start, end = (
                self.given[name] or (spelt if not role(spelt := getattr(rules, name)) else None)
                for name in ("start_symbol", "end_symbol")
            )
            with within(field):
                self.given[field] = parse_sentences(text, start_symbol=start, end_symbol=end)
        return self.given[field]

    def _method(self) -> lm.Smoothing:
        method, parameter = METHODS[self.given["smoothing"]]
        for name in ("k", "d", "weights", "weight"):
            if self.given[name] is not None and name != parameter:
                wanted = ", ".join(m for m, (_, field) in METHODS.items() if field == name)
                raise InputError(
                    "set smoothing to one of {wanted}, or clear this", name, wanted=wanted
                )
        value = self.given.get(parameter)
        with within(parameter):
            return method() if value is None else method(value)

    def build(self) -> lm.NgramModel:
        g, data = self.given, self.need("corpus", "counts", "probabilities")
        chosen = {name: g[name] for name in CONVENTIONS if g[name] is not None}
        rules = replace(COURSES[g["course"] or "melbourne"], **chosen)
        if g["corpus"] is not None:
            size = g["vocabulary"] if isinstance(g["vocabulary"], int) else None
            return lm.NgramModel.train(
                self._read_sentences("corpus", rules),
                2 if g["order"] is None else g["order"],
                self._method(),
                conventions=replace(rules, vocabulary_size=size),
                exact=True,
                vocabulary=None if size else g["vocabulary"],
            )
        if g["counts"] is not None:
            make = partial(
                lm.NgramModel.from_counts, data, g["vocabulary"], g["totals"], self._method()
            )
        elif not isinstance(self._method(), lm.MLE):
            raise InputError("given probabilities cannot be smoothed; choose mle", "smoothing")
        else:
            make = partial(lm.NgramModel.from_probabilities, data)
        model = make(conventions=rules if chosen or g["course"] else None, exact=True)
        if g["order"] not in (None, model.order):
            raise InputError("the table is of order {n}; clear this", "order", n=model.order)
        return model

    def inputs(self) -> object:
        return self.result.source, self.result.order, self.result.smoothing, self.result.conventions

    @cached_property
    def _explained(self) -> list[lm.Explanation]:
        return [self.result.explain(words) for words in self.given["sentence"] or ()]

    def compute(self) -> dict[str, Any]:
        found: dict[str, Any] = {f.label: f.prob for e in self._explained for f in e.factors}
        if self._explained:
            found["probability"] = product(e.probability for e in self._explained)
            found["log probability"] = math.fsum(e.log_probability for e in self._explained)
            found["perplexity"] = lambda: self.result.evaluate(self.given["sentence"]).perplexity
        return found | {"|V|": self.result.vocabulary_size}

    def _factor(self, name: str) -> lm.Factor | None:
        call = _CALL.fullmatch(name)
        if not call or name[0] not in "PS" or len(call[1].split()) != 1:
            return None
        return self.result.factor(call[1].strip(), _tokens(name)[:-1])

    def other(self, name: str) -> Any:
        """Any P(w | h), C(h w) or P(sentence), and what a row of the table adds up to."""
        model, tokens = self.result, _tokens(name)
        if factor := self._factor(name):
            return factor.prob
        if _CALL.fullmatch(name) and name[0] == "P":
            return model.sentence_prob(tokens)
        if _CALL.fullmatch(name) and name[0] == "C":
            as_history = model.factor(model.vocabulary[0], tokens).terms[-1].total
            return as_history if len(tokens) < model.order else model.count(tokens)
        if name.startswith("effective count of "):
            factor = model.factor(tokens[-1], tokens[3:-1])
            return factor.prob * factor.terms[-1].total
        what, _, history = name.partition(" after ")
        row = [model.factor(word, history.split()) for word in model.vocabulary if history]
        total, unseen = row and row[0].terms[-1].total, [f for f in row if not f.terms[-1].count]
        mass = sum(f.prob for f in row if f.word != model.conventions.start_symbol)
        freed = 1 - sum(f.prob for f in row if f.terms[-1].count)
        sums = {
            "sum": mass,
            "sum of effective counts": mass * (total or 0),
            "mass freed": freed,
            "count freed": freed * (total or 0),
            "mean unseen probability": sum(f.prob for f in unseen) / (len(unseen) or 1),
        }
        return sums.get(what) if row else None

    def _question(self, name: str) -> slips.Question | None:
        if factor := self._factor(name):
            return slips.of_factor(factor.word, factor.history)
        ask = {"probability": slips.of_sentences, "perplexity": slips.of_perplexity}.get(name)
        return ask and ask(self.given["sentence"])

    def slips(self, name: str) -> list[Slip]:
        question = self._question(name)
        return slips.with_changes(self.result, question, 1) if question else []

    def check(self, name: str, answer: object) -> Diagnosis:
        right, name = self[name], self._name(name)
        if not (question := self._question(name)):
            return super().check(name, answer)
        found = slips.search(answer, self.result, question, right)
        verdict = diagnose(answer, right, found, self.working(name))
        known = self.result.vocabulary
        new = [word for word in question.words if word not in known and not role(word, bare=True)]
        if verdict.correct or not new or self.result.conventions.unknown != "closed":
            return verdict
        # A word that the model lacks is more often mistyped, or left from an example, than meant.
        note = say("“{word}” is not in the training text: mind capitals and marks.", word=new[0])
        return replace(verdict, message=join([verdict.message, note]))

    def working(self, name: str = "") -> show.Shown:
        if factor := self._factor(name):
            return problems.factor_working(self.result, factor)
        if not self._explained:
            return self.result.table() if self.result.vocabulary_size <= 40 else self.result
        several = len(self._explained) > 1 and self.result.smoothing.is_probability
        overall = self.result.evaluate(self.given["sentence"]) if several else None
        return show.Stack(*self._explained[:10], overall)

    def statement(self, name: str) -> show.View:
        return problems.statement(self, name) or super().statement(name)


KIND = Ngram
