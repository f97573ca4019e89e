"""Exercises on hidden Markov models, Viterbi and forward-backward."""

import math
from collections.abc import Callable
from typing import Any

from nlpnotes import textbook
from nlpnotes.core.exact import Number
from nlpnotes.core.messages import say
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.sequence import HMM, Trellis
from nlpnotes.workbench import Diagnosis, diagnose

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

_GREEDY = say("each word's tag is settled before the next word is read, which is greedy decoding")


def _column_winners(trellis: Trellis) -> list[str]:
    return [trellis.model.states[j] for j in trellis.cells.argmax(axis=1)]


def _flies() -> HMM:
    return HMM(_START, _TRANSITIONS, _EMISSIONS, exact=True)


@exercise("hmm-estimate-by-hand")
def hmm_estimate_by_hand(answer: object) -> Diagnosis:
    tagged = [
        [("dogs", "N"), ("bark", "V")],
        [("dogs", "N"), ("chase", "V"), ("cats", "N")],
        [("trees", "N"), ("shed", "V"), ("bark", "N")],
    ]
    words, tags = ["cats", "bark"], ["N", "V"]
    path, endless = (
        HMM.train(tagged, end=end, exact=True).explain(words, tags)[0] for end in (True, False)
    )
    pairs, end = [pair for sentence in tagged for pair in sentence], path.factors[-1]
    tag_given_word = math.prod(
        pairs.count((word, tag)) / sum(w == word for w, _ in pairs)
        for word, tag in zip(words, tags, strict=True)
    )
    slips: dict[str, Number] = {
        "the factor for the end of the sentence is left out": path.score / end,
        "the ends are neither counted nor scored": endless.score,
        "a transition's denominator leaves out the tags that end a sentence": endless.score * end,
        "emissions are divided by the word's count instead of the tag's": tag_given_word
        * math.prod(path.factors[::2]),
    }
    return diagnose(answer, path.score, slips)


@exercise("hmm-joint-probability")
def hmm_joint_probability(answer: object) -> Diagnosis:
    joint = textbook.path_probability

    def backwards(words: Any, tags: Any, start: Any, *tables: Any) -> float:
        return joint(words[::-1], tags[::-1], start, *tables) * start[tags[0]] / start[tags[-1]]

    cases = [(words, (list(s) * 3)[: len(words)], s, a, b) for words, s, a, b in _CASES]
    slips: dict[str, Callable[..., Number]] = {
        say("the start probability is left out"): lambda w, y, s, a, b: (
            joint(w, y, s, a, b) / s[y[0]]
        ),
        say("the first word's emission is left out"): lambda w, y, s, a, b: (
            joint(w, y, s, a, b) / b[y[0]][w[0]]
        ),
        say("transitions are read from the later tag to the earlier"): backwards,
    }
    return compare(answer, joint, cases, slips)


@exercise("viterbi-probability-by-hand")
def viterbi_probability_by_hand(answer: object) -> Diagnosis:
    model = _flies()
    trellis = model.viterbi(_WORDS)
    slips = {
        "candidates and final cells are added instead of compared": model.likelihood(_WORDS),
        _GREEDY: model.greedy(_WORDS).probability,
        "the last word's emission is left out": trellis.probability
        / model.emissions[trellis.path[-1]][_WORDS[-1]],
        "the largest cell of each column is taken as the path": model.explain(
            _WORDS, _column_winners(trellis)
        )[0].score,
    }
    return diagnose(answer, trellis.probability, slips)


@exercise("viterbi-path-by-hand")
def viterbi_path_by_hand(answer: object) -> Diagnosis:
    trellis = _flies().viterbi(_WORDS)
    slips = {
        _GREEDY: trellis.model.greedy(_WORDS).path,
        "you take each column's largest cell and ignore the backpointers": _column_winners(trellis),
    }
    return diagnose(answer, trellis.path, slips)


@exercise("viterbi-in-code")
def viterbi_in_code(answer: object) -> Diagnosis:
    slips: dict[str, Callable[..., list[str]]] = {
        _GREEDY: lambda words, *tables: HMM(*tables).greedy(words).path,
        say("each column's largest cell is taken and the backpointers are ignored"): (
            lambda words, *tables: _column_winners(HMM(*tables).viterbi(words))
        ),
        say("the backtrace is not reversed"): lambda *case: textbook.viterbi(*case)[::-1],
    }
    return compare(answer, textbook.viterbi, _CASES, slips)


@exercise("posterior-by-hand")
def posterior_by_hand(answer: object) -> Diagnosis:
    model, words = _flies(), _WORDS[1:]
    trellis = model.forward_backward(words)
    alpha, beta = (part.score(1, "V") for part in trellis.parts)
    twice = {j: trellis.score(1, j) * model.emissions[j][words[0]] for j in model.states}
    slips = {
        "the state is N instead of V": trellis.score(1, "N"),
        "α × β is not divided by the likelihood": alpha * beta,
        "β is left out, so that the second word has no say": model.posteriors(words[:1])[0]["V"],
        "β includes its own word's emission, which α already holds": twice["V"]
        / sum(twice.values()),
        "only the best path through the cell is counted": model.viterbi(words).probability
        / trellis.probability,
    }
    return diagnose(answer, trellis.score(1, "V"), slips)


@exercise("forward-in-code")
def forward_in_code(answer: object) -> Diagnosis:
    def last_deltas(words: list[str], *tables: Any) -> list[Number]:
        return [ending.score for ending in HMM(*tables).viterbi(words).endings()]

    slips: dict[str, Callable[..., Number]] = {
        say("only the best path is counted"): lambda *case: max(last_deltas(*case)),
        say("each cell keeps its best candidate, as in Viterbi, instead of their sum"): (
            lambda *case: sum(last_deltas(*case))
        ),
        say("the last column's largest cell is taken instead of its sum"): lambda *case: max(
            textbook.forward_trellis(*case)[-1].values()
        ),
    }
    return compare(answer, textbook.hmm_likelihood, _CASES, slips)
