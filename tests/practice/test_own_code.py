"""Functions as a reader might write them, right and wrong."""

import itertools
import math
from collections import Counter

import pytest

from nlpnotes import lm, practice, show
from nlpnotes.practice import own_code


def viterbi(words, start, transitions, emissions, fault=None):
    best = {j: (1 if fault == "start" else start[j], []) for j in start}
    maxima = []
    for t, word in enumerate(words):
        if fault == "greedily" and t:
            best = {maxima[-1]: best[maxima[-1]]}

        def move(i, j):
            return transitions[j][i] if fault == "transposed" else transitions[i][j]

        if t:
            best = {j: max((p * move(i, j), path) for i, (p, path) in best.items()) for j in start}
        best = {j: (p * emissions[j][word], [*path, j]) for j, (p, path) in best.items()}
        maxima.append(max(best, key=best.get))
    path = max(best.values())[1]
    return {"backpointers": maxima, "reversed": path[::-1]}.get(fault, path)


def bpe(counts, merges, choose=lambda tied: tied[0], fault=None):
    words = {" ".join(w + "_" * (fault != "end marker")): n for w, n in counts.items()}
    learned = []
    for _ in range(merges):
        pairs = Counter()
        for word, n in words.items():
            for pair in itertools.pairwise(word.split()):
                pairs[pair] += 1 if fault == "counted once" else n
        a, b = choose([pair for pair in pairs if pairs[pair] == max(pairs.values())])
        learned.append((a, b))
        if fault == "replaces in a string":
            words = {w.replace(f"{a} {b}", a + b): n for w, n in words.items()}
        else:
            spaced = {f" {w} ".replace(" ", "  "): n for w, n in words.items()}
            merged = {w.replace(f" {a}  {b} ", f" {a}{b} "): n for w, n in spaced.items()}
            words = {" ".join(w.split()): n for w, n in merged.items()}
    return learned


def grams(sentences, n):
    padded = [["<s>"] * (n - 1) + words + ["</s>"] for words in sentences]
    return [tuple(words[i : i + n]) for words in padded for i in range(len(words) - n + 1)]


def add_half(sentences, history, word, extra=0):
    seen = grams(sentences, len(history) + 1)
    after = [gram[-1] for gram in seen if gram[:-1] == history]
    return (after.count(word) + 0.5) / (len(after) + 0.5 * (len({g[-1] for g in seen}) + extra))


def kneser_ney(sentences, history, word, distinct=set):
    pairs = grams(sentences, 2)
    after = [w for h, w in pairs if (h,) == history]
    lower = [w for _, w in distinct(pairs)]
    passed = 0.75 * len(set(after)) * lower.count(word) / len(lower)
    return (max(after.count(word) - 0.75, 0) + passed) / len(after)


@pytest.mark.parametrize("seed", range(3))
def test_right_functions_pass_however_they_break_ties(seed):
    assert practice.check_viterbi(viterbi, seed).correct
    for choose in (min, max, lambda tied: tied[0], lambda tied: tied[-1]):
        assert practice.check_bpe(lambda *case, c=choose: bpe(*case, choose=c), seed).correct
    assert practice.check_smoothing(kneser_ney, lm.KneserNey(0.75), seed=seed).correct
    assert practice.check_smoothing(add_half, lm.AddK(0.5), order=seed + 1, seed=seed).correct


def test_any_best_path_is_accepted_and_no_other():
    even, emissions = {"N": 0.5, "V": 0.5}, {"N": {"a": 0.5, "b": 0.1}, "V": {"a": 0.5, "b": 0.4}}
    case = (["a", "b"], even, {"N": even, "V": even}, emissions)
    paths = [list(path) for path in itertools.product("NV", repeat=2)]
    assert [p for p in paths if own_code._is_best_path(p, case)] == [["N", "V"], ["V", "V"]]


@pytest.mark.parametrize("fault", ["greedily", "backpointers", "reversed", "start", "transposed"])
def test_a_viterbi_slip_is_named_on_a_short_sentence(fault):
    verdict = practice.check_viterbi(lambda *case: viterbi(*case, fault=fault))
    assert not verdict.correct and fault in verdict.message and "; or when" not in verdict.message
    assert show.parts(verdict, show.Table)[0].column("value")[0].count(",") <= 1


@pytest.mark.parametrize("fault", ["counted once", "end marker", "replaces in a string"])
def test_a_bpe_slip_is_named(fault):
    verdict = practice.check_bpe(lambda *case: bpe(*case, fault=fault))
    assert not verdict.correct and fault in verdict.message


@pytest.mark.parametrize(
    ("function", "method", "cause"),
    [
        (lambda *case: add_half(*case, extra=1), lm.AddK(0.5), "V also counts <s>"),
        (lambda *case: add_half(*case, extra=-1), lm.AddK(0.5), "V leaves out the end"),
        (lambda *case: kneser_ney(*case, distinct=list), lm.KneserNey(), "by their occurrences"),
    ],
)
def test_a_smoothing_slip_is_named(function, method, cause):
    verdict = practice.check_smoothing(function, method)
    assert not verdict.correct and cause in verdict.message


@pytest.mark.parametrize("result", [[], "NV", 0.5, math.nan, [("a", "b")], (["N"], 0.1)])
def test_a_result_of_the_wrong_kind_fails_without_a_traceback(result):
    assert str(practice.check_viterbi(lambda *case: result)).startswith("✗")
    assert str(practice.check_bpe(lambda *case: result)).startswith("✗")
    assert str(practice.check_smoothing(lambda *case: result, lm.MLE())).startswith("✗")


def test_too_few_merges_fail():
    assert not practice.check_bpe(lambda counts, merges: bpe(counts, min(merges, 4))).correct


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="not a smoothing method"):
        practice.check_smoothing(add_half, "add-k")
    with pytest.raises(ValueError, match="at most 4"):
        practice.check_smoothing(add_half, lm.AddK(0.5), order=5)
