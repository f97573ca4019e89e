"""The HMM's entrance: validation, limits, estimation, and faults known from other libraries."""

import math
from fractions import Fraction as F

import pytest

from nlpnotes import sequence, worked
from nlpnotes.sequence import HMM, NoPathError

FISH = {
    "start": {"N": 0.6, "V": 0.4},
    "transitions": {"N": {"N": 0.8, "V": 0.2}, "V": {"N": 0.7, "V": 0.3}},
    "emissions": {"N": {"they": 0.7, "fish": 0.3}, "V": {"they": 0.4, "fish": 0.6}},
}
PETS = [
    [("the", "D"), ("cat", "N"), ("sleeps", "V")],
    [("the", "D"), ("dog", "N"), ("runs", "V")],
]
HALVES = {"A": 0.5, "B": 0.5}


@pytest.mark.parametrize(
    "name",
    ["they-fish", "janet", "john-fried-chicken", "they-can-fish", "ice-cream", "ice-cream-updates"],
)
def test_published_examples(name):
    assert worked.recompute(name).status == "match"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": {}}, "start is empty"),
        ({"emissions": {"N": {}}}, "emissions is empty"),
        ({"start": {"N": -0.1}}, r"start\['N'\] is -0.1.*negative"),
        ({"start": {"N": 1.001}}, "more than 1"),
        ({"start": {"N": math.nan}}, "not a finite number"),
        ({"start": {"N": None}}, "not a finite number"),
        ({"start": [0.6, 0.4]}, "must be a dict"),
        ({"transitions": {"N": 0.5}}, "must be a dict"),
        ({"emissions": {"N": {1: 0.5}}}, "must be strings"),
        ({"start": {"N": 0.6, "V": 0.5}}, "start sums to 1.1"),
        ({"start": {"N": 0.51, "V": 0.5}}, "start sums to 1.01"),
        ({"start": {"N": "2/3", "V": "3/7"}}, "beyond rounding"),
        ({"emissions": {"V": {str(n): 0.01 for n in range(150)}}}, r"emissions\['V'\] sums to 1.5"),
        ({"end": {"N": 0.5}}, r"with end\['N'\] sums to 1.5"),
        ({"unknown": "<UNK>"}, "no state emits"),
    ],
)
def test_bad_tables_name_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        HMM(**FISH | change)


def test_rounded_and_partial_rows_are_used_as_they_stand():
    die = HMM({"A": 0.5}, {}, {"A": dict.fromkeys("123456", 0.17)}, exact=True)
    assert die.likelihood(["3"]) == F(17, 200)
    assert "less than 1" in str(die) and "less than 1" not in str(HMM(**FISH))


@pytest.mark.parametrize("method", ["viterbi", "greedy", "paths", "likelihood", "posteriors"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "empty"),
        ("they fish", "list of words"),
        (None, "list of words"),
        ({"they", "fish"}, "list of words"),
        ([1], "string"),
    ],
)
def test_bad_sentences(method, words, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(HMM(**FISH), method)(words)


def test_positions_count_from_one():
    trellis = HMM(**FISH, exact=True).viterbi(["they", "fish"])
    assert trellis.score(1, "V") == F(16, 100)
    assert trellis.log_score(2, "V") == pytest.approx(math.log(0.0504))
    for t, state, cause in [(0, "N", "from 1 to 2"), (3, "N", "from 1 to 2"), (1, "X", "N, V")]:
        with pytest.raises(ValueError, match=cause):
            trellis.score(t, state)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("the yak runs", "word 2, 'yak': no state emits it"),
        ("cat runs", "word 1, 'cat': no state that emits it can start"),
        ("the runs", "word 2, 'runs': no transition"),
        ("the cat", "after the last word, 'cat'"),
    ],
)
def test_a_sentence_with_no_path_says_where_it_died(words, cause, exact):
    model, words = HMM.train(PETS, end=True, exact=exact), words.split()
    for method in (model.viterbi, model.paths, model.posteriors):
        with pytest.raises(NoPathError, match=cause):
            method(words)
    for method in (model.decode, lambda sentences: sequence.baum_welch(sentences, model)):
        with pytest.raises(NoPathError, match=f"sentence 2: .*{cause}"):
            method([["the", "cat", "runs"], words])
    assert model.log_likelihood(words) == -math.inf


def test_the_end_transition_is_scored():
    model = HMM(HALVES, {}, {"A": {"w": 0.6}, "B": {"w": 0.4}}, {"A": 0.1, "B": 0.9}, exact=True)
    trellis = model.viterbi(["w"])
    assert (trellis.path, trellis.probability) == (["B"], F(18, 100))
    assert model.decode([["w"]]) == [["B"]]


def test_greedy_can_be_stuck_where_viterbi_is_not():
    model = HMM({"A": 0.9, "B": 0.1}, {"B": {"B": 1}}, {"A": {"w": 1}, "B": {"w": 1}})
    assert model.viterbi(["w", "w"]).path == ["B", "B"]
    with pytest.raises(NoPathError, match=r"stuck after word 1.* A, leads nowhere"):
        model.greedy(["w", "w"])


def test_explain_scores_given_paths_even_impossible_ones():
    model = HMM(**FISH, exact=True)
    assert model.explain(["they", "fish"], ["V", "N"])[0].score == F(336, 10_000)
    assert model.explain(["they", "swim"], ["V", "N"])[0].score == 0
    with pytest.raises(ValueError, match="one for each"):
        model.explain(["they", "fish"], ["V"])


def test_a_hundred_thousand_words_do_not_underflow():
    model, words = HMM(**FISH), ["they"] * 100_000
    trellis = model.viterbi(words)
    assert trellis.path == ["N"] * 100_000
    assert trellis.log_probability == pytest.approx(math.log(0.42) + 99_999 * math.log(0.56))
    coin = HMM(HALVES, {"A": HALVES, "B": HALVES}, {"A": {"they": 0.1}, "B": {"they": 0.3}})
    assert coin.log_likelihood(words) == pytest.approx(100_000 * math.log(0.2))


def test_a_state_left_far_behind_can_still_win():
    """Rescaling each column would round B to zero for good during the first 1,000 words."""
    emissions = {"A": {"a": 0.9, "b": 0.1}, "B": {"a": 0.1, "b": 0.9}}
    model = HMM(HALVES, {"A": {"A": 1}, "B": {"B": 1}}, emissions)
    assert model.posteriors(["a"] * 1000 + ["b"] * 1001)[0]["B"] == pytest.approx(0.9)


@pytest.mark.parametrize("lead", [100, 330, 1000])  # at 330, B is a float with few digits left
def test_baum_welch_counts_a_state_left_far_behind(lead):
    """The long sentence is B's by 9 to 1, and the short one A's by 9 to 1."""
    emissions = {"A": {"a": 0.9, "b": 0.1}, "B": {"a": 0.1, "b": 0.9}}
    model = HMM(HALVES, {"A": {"A": 1}, "B": {"B": 1}}, emissions)
    run = sequence.baum_welch([["a"], ["a"] * lead + ["b"] * (lead + 1)], model, updates=1)
    assert run.log_likelihoods[0] == pytest.approx(lead * math.log(0.09) + 2 * math.log(0.5))
    assert run.model.start == pytest.approx(HALVES)
    share = (0.1 + 0.9 * lead) / (0.1 + 0.9 * (2 * lead + 1))
    assert run.model.emissions["B"]["a"] == pytest.approx(share)


def test_baum_welch_keeps_a_state_left_far_behind_that_alone_can_end():
    emissions = {"A": {"a": 1}, "B": {"a": 0.001, "b": 0.999}}
    model = HMM(HALVES, {"A": {"A": 1}, "B": {"B": 0.5}}, emissions, end={"B": 0.5})
    new = sequence.baum_welch([["a"] * 200], model, updates=1).model
    assert new.start == {"A": 0, "B": 1}
    assert new.transitions["B"]["B"] == pytest.approx(199 / 200)


def test_empty_sentences_are_passed_over_but_keep_their_place():
    model, text = HMM(**FISH), [[], ("they", "fish"), []]
    assert model.decode(iter(text)) == [[], ["N", "N"], []]
    run = sequence.baum_welch(text, model, updates=0)
    assert run.perplexities == pytest.approx([0.2136**-0.5])
    with pytest.raises(NoPathError, match="sentence 4"):
        model.decode([*text, ["yak"]])


def test_limits_name_the_alternative():
    with pytest.raises(ValueError, match="log_probability"):
        HMM(**FISH).explain(["fish"] * 1000, ["V"] * 1000)
    with pytest.raises(ValueError, match="use viterbi"):
        HMM(**FISH).paths(["fish"] * 10_000)
    with pytest.raises(ValueError, match="exact=False"):
        HMM(**FISH, exact=True).viterbi(["fish"] * 201)
    with pytest.raises(ValueError, match="exact=False"):
        HMM.train([[(str(n), str(n % 60)) for n in range(2000)]], exact=True)
    with pytest.raises(ValueError, match="fewer updates"):
        sequence.baum_welch([["a"]], states=300, updates=1000)


def test_additive_scores_have_no_probability():
    model = HMM({"A": -3}, {}, {"A": {"w": 5}}, additive=True)
    assert model.viterbi(["w"]).total == 2
    for ask in (model.likelihood, model.posteriors, lambda words: model.viterbi(words).probability):
        with pytest.raises(ValueError, match="additive"):
            ask(["w"])


def test_estimation_counts_starts_moves_ends_and_emissions():
    tagged = [[("fish", "N"), ("fish", "V"), ("eels", "N")], [("fish", "N")]]
    model = HMM.train(tagged, end=True, exact=True)
    assert model.start == {"N": 1, "V": 0}
    assert model.transitions == {"N": {"N": 0, "V": F(1, 3)}, "V": {"N": 1, "V": 0}}
    assert model.end == {"N": F(2, 3), "V": 0}
    assert model.emissions["N"] == {"fish": F(2, 3), "eels": F(1, 3)}
    assert HMM.train(tagged, exact=True).transitions["N"] == {"N": 0, "V": 1}

    smoothed = HMM.train(tagged, end=True, transition_k=1, emission_k=0.5, rare=0, exact=True)
    assert smoothed.start == {"N": F(3, 4), "V": F(1, 4)}
    assert smoothed.end == {"N": F(3, 6), "V": F(1, 4)}
    assert smoothed.emissions["N"] == {"fish": F(5, 9), "eels": F(3, 9), "<UNK>": F(1, 9)}


@pytest.mark.parametrize("options", [{"rare": 1}, {"rare": 0, "emission_k": 1}])
def test_an_unknown_word_does_not_zero_the_trellis(options):
    assert HMM.train(PETS, **options).viterbi(["the", "yak", "runs"]).path == ["D", "N", "V"]


@pytest.mark.parametrize(
    ("tagged", "options", "cause"),
    [
        ([], {}, "empty"),
        ([["the", "cat"]], {}, "pair"),
        (PETS, {"emission_k": -1}, "negative"),
        (PETS, {"transition_k": math.nan}, "finite"),
        (PETS, {"rare": -1}, "whole number"),
    ],
)
def test_bad_training_input(tagged, options, cause):
    with pytest.raises(ValueError, match=cause):
        HMM.train(tagged, **options)


def test_a_state_never_visited_keeps_its_rows():
    even = {"0": 0.5, "1": 0.5}
    model = HMM({"A": 1, "B": 0}, {"A": {"A": 1}, "B": HALVES}, {"A": even, "B": even})
    new = sequence.baum_welch([["0", "1", "0"]], model, updates=1).model
    assert new.emissions["A"] == pytest.approx({"0": 2 / 3, "1": 1 / 3})
    assert (new.emissions["B"], new.transitions["B"]) == (even, HALVES)


def test_sequences_are_not_run_together():
    model = HMM(HALVES, {"A": HALVES, "B": HALVES}, {"A": {"0": 1}, "B": {"1": 1}})
    new = sequence.baum_welch([["0", "0"], ["1", "1"]], model, updates=1).model
    assert new.start == HALVES
    assert new.transitions == {"A": {"A": 1, "B": 0}, "B": {"A": 0, "B": 1}}


def test_with_no_model_the_start_is_seeded_and_the_states_separate():
    runs = [sequence.baum_welch([["a", "b"] * 10], states=2, updates=60, seed=s) for s in (0, 0, 1)]
    assert runs[0].log_likelihoods == runs[1].log_likelihoods != runs[2].log_likelihoods
    assert runs[0].perplexities[-1] == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("sentences", "options", "cause"),
    [
        ([], {"states": 2}, "empty"),
        (["they", "fish"], {"states": 2}, "list of words"),
        ([["they"]], {}, "either"),
        ([["they"]], {"states": 2, "model": HMM(**FISH)}, "either"),
        ([["they"]], {"states": 10**9}, "at most 2,000"),
        ([["they"]], {"states": ["A", "A"]}, "twice"),
        ([["they"]], {"states": 2, "updates": 10**6}, "at most 1,000"),
    ],
)
def test_bad_baum_welch_input(sentences, options, cause):
    with pytest.raises(ValueError, match=cause):
        sequence.baum_welch(sentences, **options)
