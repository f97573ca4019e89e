"""The HMM's entrance: validation, limits, estimation, and faults known from other libraries."""

import math
from fractions import Fraction as F

import pandas as pd
import pytest

from nlpnotes import sequence, worked
from nlpnotes.core.errors import InputError
from nlpnotes.core.numbers import natural_log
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
        ({"start": {}}, "start: .*empty"),
        ({"emissions": {"N": {}}}, "emissions: .*empty"),
        ({"start": {"N": -0.1}}, "start: N: -0.1 is not from 0 to 1"),
        ({"start": {"N": 1.001}}, "not from 0 to 1"),
        ({"start": {"N": math.nan}}, "not a finite number"),
        ({"start": {"N": None}}, "not a finite number"),
        ({"start": [0.6, 0.4]}, "expected a dict"),
        ({"transitions": {"N": 0.5}}, "expected a dict"),
        ({"emissions": {"N": {1: 0.5}}}, "must be a string"),
        ({"start": {"N": 0.6, "V": 0.5}}, "start: .* sums to 1.1"),
        ({"start": {"N": 0.51, "V": 0.5}}, "start: .* sums to 1.01"),
        ({"start": {"N": "2/3", "V": "3/7"}}, "beyond rounding"),
        ({"emissions": {"V": {str(n): 0.01 for n in range(150)}}}, "emissions: .* V sums to 1.5"),
        ({"end": {"N": 0.5}}, "N sums to 1.5.* its end"),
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
        ("they fish", "expected a list"),
        (None, "expected a list"),
        ({"they", "fish"}, "expected a list"),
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
    for t, state, cause in [(0, "N", "at least 1"), (3, "N", "at most 2"), (1, "X", "'N', 'V'")]:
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
        with pytest.raises(NoPathError, match=f"sentences, line 2: .*{cause}"):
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
    with pytest.raises(ValueError, match="one state for each"):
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
    with pytest.raises(NoPathError, match="line 4"):
        model.decode([*text, ["yak"]])


def test_limits_name_the_alternative():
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
        (PETS, {"emission_k": -1}, "from 0"),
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
        (["they", "fish"], {"states": 2}, "expected a list"),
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


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("never", ["-inf", "−∞", "-∞", "-Infinity", "-", " – ", -math.inf])
def test_an_additive_entry_can_be_written_as_impossible(never, exact):
    emissions = {"A": {"w": -1}, "B": {"w": "−2,5"}}
    model = HMM({"A": never, "B": -4}, {}, emissions, exact=exact, additive=True)
    assert model.start["A"] == -math.inf
    assert (model.viterbi(["w"]).total, model.decode([["w"]])) == (-6.5, [["B"]])


def test_entries_and_parameters_are_read_as_people_write_them():
    start = pd.Series({"A": "0,5", "B": "50%", "C": "-"})
    model = HMM(start, {}, {"A": {"w": "1/4"}}, exact=True)
    assert model.start == {"A": F(1, 2), "B": F(1, 2), "C": 0}
    assert model.likelihood(pd.DataFrame({"word": ["w"]})) == F(1, 8)
    assert HMM.train(PETS, transition_k="0,5", exact=True).start["D"] == F(5, 7)


def test_an_exact_model_decodes_what_floats_cannot_tell_apart():
    for a, b in [(F(1, 3), F(1, 3) + F(1, 10**30)), (F(1, 10**401), F(1, 10**400))]:
        model = HMM(HALVES, {}, {"A": {"w": a}, "B": {"w": b}}, exact=True)
        assert model.decode([["w"]]) == [model.viterbi(["w"]).path] == [["B"]]


def test_no_probability_underflows():
    model, words = HMM({"A": 1}, {"A": {"A": 1}}, {"A": {"w": 0.1}}), ["w"] * 400
    trellis = model.viterbi(words)
    found = [model.likelihood(words), trellis.probability, trellis.score(400, "A")]
    found += [trellis.candidates(400, "A")[0].score, model.greedy(words).total]
    found += [model.paths(words)[0].score, model.explain(words, trellis.path)[0].score]
    assert [float(p * 10**400) for p in found] == pytest.approx([1] * 7)


def test_no_posterior_underflows():
    """Each word is nine times likelier in A than in B, no state is left, and C emits nothing."""
    moves, emissions = {"A": {"A": 1}, "B": {"B": 1}, "C": {}}, {"A": {"a": 0.9}, "B": {"a": 0.1}}
    model = HMM(HALVES, moves, emissions)
    for gamma in model.posteriors(["a"] * 400):
        assert (gamma["A"], float(gamma["B"] * 9**400)) == pytest.approx((1, 1))
        assert gamma["C"] == 0
    with pytest.raises(InputError, match=r"use forward_backward\(words\)"):
        model.posteriors(words := ["a"] * 25_000)
    assert model.forward_backward(words).log_score(1, "B") == pytest.approx(-25_000 * math.log(9))


def test_tiny_paths_are_ranked_and_do_not_tie():
    paths = HMM(**FISH).explain(["fish"] * 1000, ["V"] * 1000, ["N"] * 1000)
    assert natural_log(paths[0].score) == pytest.approx(math.log(0.18) + 999 * math.log(0.24))
    assert "(tie)" not in str(paths)


def test_a_model_too_large_for_memory_is_refused():
    pairs = [(f"w{n}", f"T{n % 2000}") for n in range(60_000)]
    emissions = {tag: {} for _, tag in pairs}
    for word, tag in pairs:
        emissions[tag][word] = 0
    for build in (lambda: HMM.train([pairs]), lambda: HMM({"T0": 1}, {}, emissions)):
        with pytest.raises(InputError, match="120,000,000 is over the limit"):
            build()
    model = HMM.train([pairs], rare=1)
    assert model.decode([["a", "b"]]) == [["T0", "T1"]]
    for ask in (model.viterbi, lambda words: model.decode([words])):
        with pytest.raises(InputError, match="words × states²"):
            ask(["a"] * 60_000)


@pytest.mark.parametrize(
    "text", ["<s> the cat", "the cat </s>", "the cat STOP", "* * the", "the <E> a", "<s>the cat"]
)
def test_a_boundary_symbol_is_never_an_unknown_word(text):
    model, words = HMM.train(PETS, rare=1, transition_k=1), text.split()
    for ask in (model.viterbi, model.likelihood, model.paths, lambda w: model.decode([w])):
        with pytest.raises(InputError, match="marks a boundary"):
            ask(words)
    with pytest.raises(InputError, match="marks a boundary"):
        sequence.baum_welch([words], states=2)
    with pytest.raises(InputError, match="marks a boundary"):
        HMM.train([[(word, "*" if word == "*" else "X") for word in words]])


@pytest.mark.parametrize("pair", [(".", "</s>"), ("STOP", "STOP"), ("EOS", "END")])
def test_a_boundary_in_one_tagged_sentence_is_refused(pair):
    with pytest.raises(InputError, match="marks a boundary"):
        HMM.train([*PETS, [("cats", "N"), pair]])


@pytest.mark.parametrize("name", ["<s>", "</s>", "STOP", "*", "<E>", "start", "End"])
def test_a_boundary_is_never_a_state(name):
    for change in [
        {"transitions": {"N": {name: 0.5}}},
        {"start": {}, "transitions": {name: {"N": 1}}},
        {"emissions": FISH["emissions"] | {name: {name: 1}}},
    ]:
        with pytest.raises(InputError, match="a boundary, not a state"):
            HMM(**FISH | change)


def test_a_real_word_or_tag_may_be_spelt_like_a_boundary():
    tagged = [[("Not", "*"), ("now", "RB")], [("now", "RB")], [("*", "LS"), ("STOP", "VB")]]
    trained = HMM.train(tagged)
    assert HMM.train([[("*", "LS"), ("eggs", "N")]]).states == ("LS", "N")
    for model in (trained, HMM(trained.start, trained.transitions, trained.emissions)):
        assert model.viterbi(["Not", "now"]).path == ["*", "RB"]
        assert model.decode([["*", "STOP"]]) == [["LS", "VB"]]


def fish(words=("they", "fish"), **change):
    return HMM(**FISH | change).viterbi(words).total


ONLY_N = {"start": {"N": 1}, "transitions": {"N": {"N": 0.5}}}
LOGS = {"start": {"N": -1}, "transitions": {"N": {"N": -2}}}
SWIM = {"N": {"they": 0.7, "swim": 0.3}}
COLUMNS = {"N": {"N": 0.8, "V": 0.7}, "V": {"N": 0.2, "V": 0.3}}


@pytest.mark.parametrize(
    ("bad", "advice", "mended", "value"),
    [
        (lambda: fish("they fish"), "split the text", lambda: fish(["they", "fish"]), 0.1008),
        (lambda: fish([("they", "N")]), "without their tags", lambda: fish(["they"]), 0.42),
        (lambda: fish(["they", "STOP"]), "leave it out", lambda: fish(["they"]), 0.42),
        (lambda: fish(**LOGS), "additive=True", lambda: fish(**LOGS, additive=True), -2),
        (lambda: fish(transitions=COLUMNS), "each row, not each column", fish, 0.1008),
        (
            lambda: fish(transitions={"N": {"N": 0.5, "STOP": 0.5}}),
            "end=",
            lambda: fish(transitions={"N": {"N": 0.5}}, end={"N": 0.5}),
            0.42 * 0.5 * 0.3 * 0.5,
        ),
        (
            lambda: fish(["they", "swim"]),
            "give it an emission",
            lambda: fish(["they", "swim"], emissions=SWIM),
            0.1008,
        ),
        (
            lambda: fish(unknown="swim"),
            "add it to the emissions",
            lambda: fish(unknown="swim", emissions=SWIM),
            0.1008,
        ),
        (lambda: fish(start={"X": 1}), "a start value", lambda: fish(start={"N": 1}), 0.168),
        (lambda: fish(transitions={}), "add one", lambda: fish(**ONLY_N), 0.105),
        (
            lambda: fish(**ONLY_N, end={}),
            "end value",
            lambda: fish(**ONLY_N, end={"N": 0.2}),
            0.021,
        ),
        (
            lambda: fish(["they"] * 201, exact=True),
            "exact=False",
            lambda: math.log(fish(["they"] * 201, exact=False)),
            math.log(0.42) + 200 * math.log(0.56),
        ),
        (
            lambda: HMM(**FISH | LOGS, additive=True).likelihood(["they"]),
            r"viterbi\(words\).total",
            lambda: fish(["they"], **LOGS, additive=True),
            -0.3,
        ),
        (
            lambda: HMM(**FISH).paths(["they"] * 20),
            "use viterbi",
            lambda: fish(["they"] * 20),
            0.42 * 0.56**19,
        ),
        (
            lambda: HMM(**FISH).forward_backward(["they"]).candidates(1, "N"),
            ".parts",
            lambda: HMM(**FISH).forward_backward(["they"]).parts[0].candidates(1, "N")[0].score,
            0.42,
        ),
    ],
)
def test_advice_works(bad, advice, mended, value):
    with pytest.raises(InputError, match=advice):
        bad()
    assert mended() == pytest.approx(value)
