"""A fresh problem for each topic and seed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from nlpnotes import show
from nlpnotes.core.exact import exact
from nlpnotes.core.numerals import readings
from nlpnotes.practice.comparison import NOT_ATTEMPTED
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import (
    Question,
    classification,
    discounts,
    estimation,
    ngrams,
    subwords,
    tagging,
)
from nlpnotes.workbench import Diagnosis, diagnose
from nlpnotes.workbench.diagnosis import Value, is_blank, spelling

_SETTERS: dict[str, tuple[str, Callable[[Draw], Question | None]]] = {
    "bpe": ("Byte-pair encoding", subwords.bpe),
    "ngram": ("N-gram probabilities", ngrams.ngram),
    "add-k": ("Add-k smoothing", ngrams.add_k),
    "discounting": ("Absolute discounting", discounts.discounting),
    "kneser-ney": ("Kneser–Ney smoothing", discounts.kneser_ney),
    "perplexity": ("Perplexity", ngrams.perplexity),
    "naive-bayes": ("Naive Bayes", classification.naive_bayes),
    "metrics": ("Precision, recall and F1", classification.metrics),
    "hmm-estimation": ("Estimating an HMM", estimation.hmm_estimation),
    "viterbi": ("Viterbi decoding", tagging.viterbi),
    "viterbi-beats-greedy": ("Viterbi against greedy decoding", tagging.viterbi_beats_greedy),
    "forward": ("The forward algorithm", tagging.forward),
}

TOPICS = tuple(_SETTERS)


@dataclass(frozen=True)
class Problem(show.Shown):
    """A problem to do by hand. It displays its statement; `check` judges an answer.

    `solution` holds the working, and ends with the `answer`.
    """

    topic: str
    seed: int
    title: str
    question: Question = field(repr=False, compare=False)

    @property
    def answer(self) -> Value:
        """A number or, for BPE, a list of pieces."""
        return self.question.answer

    @property
    def solution(self) -> show.View:
        """The working and the answer."""
        return show.Stack(self.question.working, show.Text(f"Answer: {_said(self.answer)}", "good"))

    def check(self, answer: object) -> Diagnosis:
        """Judge an answer, typed as text or given as a value. The working stays hidden."""
        if is_blank(answer):
            return NOT_ATTEMPTED
        said, judge, slips = spelling(answer), self.question.judge, self.question.slips
        verdict = diagnose(answer, self.answer, slips)
        if verdict.correct or judge is None or not readings(said):
            return verdict
        if any(cause in verdict.message for cause in slips):
            return verdict
        return replace(judge(said), working=None)

    def view(self) -> show.View:
        return self.question.statement


def problem(topic: str, seed: int = 0) -> Problem:
    """The problem on one of `TOPICS` that a seed gives, the same on every machine.

    >>> posed = problem("viterbi", 7)
    >>> posed.title, posed.check(posed.answer).correct, posed.check("1/2").correct
    ('Viterbi decoding', True, False)
    """
    if topic not in TOPICS:
        raise ValueError(f"there is no topic {topic!r}; the topics are {', '.join(TOPICS)}")
    title, setter = _SETTERS[topic]
    draw, question = Draw(topic, seed), None
    while question is None:
        question = setter(draw)
    return Problem(topic, seed, title, question)


def _said(answer: Value) -> str:
    if isinstance(answer, list):
        return " ".join(answer)
    value = exact(str(answer))
    short, full = show.number(value, ".3g"), show.number(value, 12)
    if exact(short) == value:
        return full
    return f"{full if exact(full) == value else value} ≈ {short}"
