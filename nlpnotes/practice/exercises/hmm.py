"""Exercises on hidden Markov models, Viterbi and forward-backward."""

from typing import Any

from nlpnotes import textbook
from nlpnotes.core import Number
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import by_hand, exercise
from nlpnotes.practice.own_code import check_viterbi
from nlpnotes.sequence import HMM

_START = {"N": 0.6, "V": 0.4}
_TRANSITIONS = {"N": {"N": 0.3, "V": 0.7}, "V": {"N": 0.8, "V": 0.2}}
_EMISSIONS = {"N": {"time": 0.6, "flies": 0.4}, "V": {"time": 0.3, "flies": 0.7}}
_WORDS = ["flies", "flies", "time"]
_THREE_STATES = (
    {"A": 0.5, "B": 0.3, "C": 0.2},
    {
        "A": {"A": 0.11, "B": 0.6, "C": 0.29},
        "B": {"A": 0.23, "B": 0.07, "C": 0.7},
        "C": {"A": 0.52, "B": 0.35, "C": 0.13},
    },
    {"A": {"x": 0.55, "y": 0.45}, "B": {"x": 0.9, "y": 0.1}, "C": {"x": 0.2, "y": 0.8}},
)
_CASES = [
    *((words, _START, _TRANSITIONS, _EMISSIONS) for words in (["flies"], _WORDS[1:], _WORDS)),
    *((list(words), *_THREE_STATES) for words in ("y", "xx", "xxy", "yyxy", "xyyxxy")),
]

_FLIES = {"start": _START, "transitions": _TRANSITIONS, "emissions": _EMISSIONS}

by_hand(
    "hmm-estimate-by-hand",
    "hmm",
    "joint",
    tagged="dogs/N bark/V\ndogs/N chase/V cats/N\ntrees/N shed/V bark/N",
    end="yes",
    sentence="cats bark",
    tags="N V",
)
by_hand("viterbi-probability-by-hand", "hmm", "probability", **_FLIES, sentence=_WORDS)
by_hand("viterbi-path-by-hand", "hmm", "path", **_FLIES, sentence=_WORDS)
by_hand(
    "posterior-by-hand", "hmm", "γ(1, V)", **_FLIES, sentence=_WORDS[1:], algorithm="posteriors"
)
exercise("viterbi-in-code")(check_viterbi)


@exercise("hmm-joint-probability")
def hmm_joint_probability(answer: object) -> Diagnosis:
    joint = textbook.path_probability

    def backwards(words: Any, tags: Any, start: Any, *tables: Any) -> float:
        return joint(words[::-1], tags[::-1], start, *tables) * start[tags[0]] / start[tags[-1]]

    cases = [(words, (list(s) * 3)[: len(words)], s, a, b) for words, s, a, b in _CASES]
    slips = [
        Slip(
            "no-start",
            "The start probability is left out.",
            lambda w, y, s, a, b: joint(w, y, s, a, b) / s[y[0]],
        ),
        Slip(
            "no-emission",
            "The first word's emission is left out.",
            lambda w, y, s, a, b: joint(w, y, s, a, b) / b[y[0]][w[0]],
        ),
        Slip("transposed", "Transitions are read from the later tag to the earlier.", backwards),
    ]
    return compare(answer, joint, cases, slips)


@exercise("forward-in-code")
def forward_in_code(answer: object) -> Diagnosis:
    def last_deltas(words: list[str], *tables: Any) -> list[Number]:
        return [ending.score for ending in HMM(*tables).viterbi(words).endings()]

    slips = [
        Slip("best-only", "Only the best path is counted.", lambda *case: max(last_deltas(*case))),
        Slip(
            "max",
            "Each cell keeps its best candidate, as in Viterbi, instead of their sum.",
            lambda *case: sum(last_deltas(*case)),
        ),
        Slip(
            "last-max",
            "The last column's largest cell is taken instead of its sum.",
            lambda *case: max(textbook.forward_trellis(*case)[-1].values()),
        ),
    ]
    return compare(answer, textbook.hmm_likelihood, _CASES, slips)
