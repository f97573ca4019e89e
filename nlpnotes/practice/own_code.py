"""Seeded cases for a reader's own Viterbi, BPE and smoothing functions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from nlpnotes import lm, subword
from nlpnotes.core.checks import check_whole
from nlpnotes.core.symbols import END, START
from nlpnotes.practice.comparison import Case, Function, compare, equal
from nlpnotes.practice.draw import Draw
from nlpnotes.practice.topics import subwords
from nlpnotes.practice.topics.sentences import plain_corpus
from nlpnotes.sequence import HMM
from nlpnotes.workbench import Diagnosis

Row: TypeAlias = dict[str, float]

MAX_CHECKED_ORDER = 4

_REPETITIVE = (
    "banana ban nana zzz buzz an",
    "tent ten net tenet teen tee",
    "assess asses sees seas ease essay",
    "singing inning nine gig ginning in",
)
_SENTENCE = ["light", "rain", "falls", "on", "fruit", "farms", "today"]


def check_viterbi(function: object, seed: int = 0) -> Diagnosis:
    """Test your `viterbi(words, start, transitions, emissions)`, which returns a list of states.

    `start[j]`, `transitions[i][j]` and `emissions[j][word]` are probabilities in dictionaries,
    none of them zero or missing. There is no end transition. Where paths tie, any best one passes.
    """
    draw = Draw("check viterbi", seed)

    def row(names: Sequence[str]) -> Row:
        return {name: n / 100 for name, n in zip(names, draw.shares(100, len(names)), strict=True)}

    cases: list[Case] = []
    for length in (1, 2, 2, 3, 4, 7):
        for states in ["NV"] * 5 + ["NVA"] * 4 + ["NVAD"]:
            vocabulary = _SENTENCE[: max(length, 2)]
            words = vocabulary[:length]
            moves, emissions = ({j: row(names) for j in states} for names in (states, vocabulary))
            cases.append((words, row(states), moves, emissions))
    slips = {
        "each word's state is fixed before the next word is read, which is greedy": (
            lambda words, *tables: HMM(*tables).greedy(words).path
        ),
        "each column's best cell is taken, instead of following the backpointers": _column_maxima,
        "the backtrace is not reversed": lambda *case: _best_path(*case)[::-1],
        "the start probabilities are left out": lambda words, start, *tables: _best_path(
            words, dict.fromkeys(start, 1 / len(start)), *tables
        ),
        "transitions[j][i] is read for the move from i to j": _transposed,
    }
    return compare(function, _best_path, cases, slips, accept=_is_best_path)


def _best_path(
    words: list[str], start: Row, transitions: dict[str, Row], emissions: dict[str, Row]
) -> list[str]:
    return HMM(start, transitions, emissions).viterbi(words).path


def _is_best_path(path: Any, case: Case) -> bool:
    words, model = case[0], HMM(*case[1:])
    return equal(model.explain(words, path)[0].score, model.viterbi(words).probability)


def _column_maxima(words: list[str], *tables: Any) -> list[str]:
    model = HMM(*tables)
    return [model.viterbi(words[:t]).path[-1] for t in range(1, len(words) + 1)]


def _transposed(words: list[str], start: Row, moves: dict[str, Row], emissions: Any) -> list[str]:
    # Scaling every transition alike keeps each row below 1, and the best path the same.
    swapped = {i: {j: moves[j][i] / len(moves) for j in moves} for i in moves}
    return _best_path(words, start, swapped, emissions)


def check_bpe(function: object, seed: int = 0) -> Diagnosis:
    """Test your `train(counts, merges)`, which returns that many merges as a list of pairs.

    `counts` maps each word to its count. A word starts as its letters and then "_", a symbol of
    its own. Every two neighbours count as a pair, so `z z z` holds `z z` twice, and a merge works
    from left to right. Pairs never run out, and where they tie, any commonest one passes.
    """
    draw = Draw("check bpe", seed)
    # Two faults that random words seldom expose: skipping overlaps, and matching inside a symbol.
    cases = [({"brrr": 2, "an": 3}, 1), ({"tan": 4, "tab": 3, "tap": 2, "ant": 3, "and": 3}, 3)]
    for size, merges in ((1, 2), (2, 2), (2, 5), (3, 6), (4, 8), (6, 12)):
        for family in (*subwords.FAMILIES[:6], *_REPETITIVE):
            counts = {word: draw.whole(1, 9) for word in draw.some(family.split(), size)}
            # A merge joins at only one kind of letter pair, so this many merges always exist.
            kinds = {pair for word in counts for pair in pairwise(word)}
            cases.append((counts, min(merges, len(kinds))))
    slips = {
        "each word is counted once, whatever its count": (
            lambda counts, merges: _merges(dict.fromkeys(counts, 1), merges)
        ),
        "the end marker is left out": (
            lambda counts, merges: subword.BPE.train(counts, merges, end=None).merges
        ),
        "a merge is a replacement in a string, which also matches parts of symbols": _by_replacing,
    }
    return compare(function, _merges, cases, slips, accept=_are_best_merges)


def _merges(counts: dict[str, int], merges: int) -> list[tuple[str, str]]:
    return subword.BPE.train(counts, merges, end=subwords.END).merges


def _are_best_merges(pairs: Any, case: Case) -> bool:
    trace = subword.replay(case[0], pairs, end=subwords.END)
    return len(trace) == case[1] and all(step.pair in step.tied for step in trace)


def _by_replacing(counts: dict[str, int], merges: int) -> list[tuple[str, str]]:
    spelt, learned = [" ".join(word + subwords.END) for word in counts], []
    for _ in range(merges):
        words = {tuple(text.split()): n for text, n in zip(spelt, counts.values(), strict=True)}
        pair = subword.best_pairs(subword.count_pairs(words))[0]
        spelt = [text.replace(" ".join(pair), "".join(pair)) for text in spelt]
        learned.append(pair)
    return learned


def check_smoothing(
    function: object, method: lm.Smoothing, order: int = 2, seed: int = 0
) -> Diagnosis:
    """Test your `prob(sentences, history, word)` against a method such as `lm.AddK(0.5)`.

    `sentences` are lists of words, which you pad with order − 1 `<s>` and one `</s>`. `history` is
    a tuple of order − 1 tokens that occurs in them. `word` is in V, which holds the words and
    `</s>`. Your function knows its own k or d, and returns P(word | history) to nine digits.
    """
    check_whole("order", order)
    if order > MAX_CHECKED_ORDER:
        raise ValueError(f"the cases are short: order may be at most {MAX_CHECKED_ORDER}")
    draw = Draw("check smoothing", seed)
    cases = []
    for size in (1, 2, 3, 4, 6, 9):
        corpus = plain_corpus(draw, max(size, 4))[0][:size]
        model = lm.NgramModel.train(corpus, order, method)
        seen = list(model.ngram_counts())
        for _ in range(5):
            *history, word = draw.one(seen)
            cases += [(corpus, tuple(history), w) for w in (word, draw.one(model.vocabulary))]

    def estimator(smoothing: lm.Smoothing = method, **conventions: Any) -> Function:
        def prob(sentences: list[list[str]], history: tuple[str, ...], word: str) -> object:
            rules = lm.Conventions(**conventions)
            model = lm.NgramModel.train(sentences, order, smoothing, conventions=rules)
            return model.prob(word, history)

        return prob

    slips = {
        f"V also counts {START}": estimator(start_in_vocabulary=True),
        "V also counts <unk>": estimator(unknown="reserved"),
        "nothing is smoothed": estimator(lm.MLE()),
    }
    if isinstance(method, lm.AddK):
        slips[f"V does not count {END}"] = lambda *case: _add_k_without_end(method.k, order, *case)
    if isinstance(method, lm.KneserNey):
        plain = lm.AbsoluteDiscount(method.d, "interpolate")
        slips["lower orders count occurrences, not different preceding words"] = estimator(plain)
    return compare(function, estimator(), cases, slips)


def _add_k_without_end(k: Any, order: int, sentences: Any, history: Any, word: str) -> object:
    model = lm.NgramModel.train(sentences, order, lm.AddK(k))
    term = model.factor(word, history).terms[-1]
    return (term.count + k) / (term.total + k * (model.vocabulary_size - 1))
