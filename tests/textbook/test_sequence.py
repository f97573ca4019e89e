"""The plain HMM functions against the engine, the checkers and the chapters' hand examples."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import practice, sequence, show, textbook

FISH = (
    {"N": 0.6, "V": 0.4},
    {"N": {"N": 0.8, "V": 0.2}, "V": {"N": 0.7, "V": 0.3}},
    {"N": {"they": 0.7, "fish": 0.3}, "V": {"they": 0.4, "fish": 0.6}},
)
LINES = [
    "they/PRON can/MODAL swim/VERB",
    "they/PRON will/MODAL fish/VERB",
    "we/PRON can/MODAL eat/VERB fish/NOUN",
    "we/PRON eat/VERB fruit/NOUN",
    "factories/NOUN can/VERB fish/NOUN",
]
pairs = st.tuples(st.sampled_from("xyz"), st.sampled_from("ABC"))
corpora = st.lists(st.lists(pairs, min_size=1, max_size=5), min_size=1, max_size=4)


def tables(model):
    return model.start, model.transitions, model.emissions, model.end


@given(corpora)
def test_estimation_equals_the_engine(tagged):
    model = sequence.HMM.train(tagged, end=True, exact=True)
    assert textbook.estimate_hmm(tagged) == tables(model)
    smoothed = sequence.HMM.train(tagged, emission_k=0.5, rare=0, exact=True)
    for tag, row in smoothed.emissions.items():
        counts = {w: sum(s.count((w, tag)) for s in tagged) for w in model.vocabulary}
        assert textbook.add_k_emissions(counts, list(row), F(1, 2)) == row


@given(corpora, st.booleans(), st.integers(0, 1))
def test_the_trellises_equal_the_engine(tagged, end, k):
    model = sequence.HMM.train(tagged, end=end, transition_k=k, emission_k=k, exact=True)
    words, tags = map(list, zip(*tagged[0], strict=True))
    case = words, *tables(model)

    def cells(run):
        return [{j: run.score(t + 1, j) for j in model.states} for t in range(len(words))]

    assert textbook.path_probability(words, tags, *case[1:]) == model.explain(words, tags)[0].score
    assert textbook.viterbi(*case) == model.viterbi(words).path
    assert textbook.forward_trellis(*case[:4]) == cells(model.forward(words))
    assert textbook.backward_trellis(*case) == cells(model.backward(words))
    assert textbook.hmm_likelihood(*case) == model.likelihood(words)
    assert textbook.state_posteriors(*case) == model.posteriors(words)


@given(st.lists(st.sampled_from("xyz"), min_size=2, max_size=6), st.booleans(), st.integers(0, 9))
def test_an_update_equals_the_engine(words, end, seed):
    old, new = sequence.baum_welch([words], states=3, end=end, seed=seed, updates=1).models
    start, transitions, emissions, ends = textbook.baum_welch_update(words, *tables(old))
    assert (start, ends) == (pytest.approx(new.start), pytest.approx(new.end))
    for j in new.states:
        assert transitions[j] == pytest.approx(new.transitions[j])
        assert emissions[j] == pytest.approx(new.emissions[j])


def test_each_passes_its_checker():
    assert practice.check_viterbi(textbook.viterbi).correct
    assert practice.check("viterbi-in-code", textbook.viterbi).correct
    assert practice.check("forward-in-code", textbook.hmm_likelihood).correct
    assert practice.check("hmm-joint-probability", textbook.path_probability).correct


def test_the_five_sentences_by_hand():
    model = textbook.estimate_hmm([[t.split("/") for t in line.split()] for line in LINES])
    words = ["they", "can", "fish"]
    assert textbook.path_probability(words, ["PRON", "MODAL", "VERB"], *model) == F(2, 125)
    vocabulary = [*model[2]["MODAL"], "<UNK>"]
    assert textbook.add_k_emissions({"can": 2, "will": 1}, vocabulary, F(1))["<UNK>"] == F(1, 13)


def test_entries_may_be_left_out():
    emissions = {"N": {"they": 1}, "V": {"fish": 0.5}}
    transitions = {"N": {"V": 0.4}, "V": {}}
    assert textbook.viterbi(["they", "fish"], {"N": 1}, transitions, emissions) == ["N", "V"]


def test_the_listings_run_alone_and_give_they_fish_by_hand():
    names = "forward_trellis hmm_likelihood backward_trellis state_posteriors baum_welch_update"
    pasted, words = {}, ["they", "fish"]
    exec(str(show.source(*(getattr(textbook, name) for name in names.split()))), pasted)
    assert pasted["hmm_likelihood"](words, *FISH) == pytest.approx(0.2136)
    start, transitions, _, _ = pasted["baum_welch_update"](words, *FISH)
    assert start["N"] == pytest.approx(0.42 * 0.36 / 0.2136)
    assert transitions["N"]["N"] == pytest.approx(0.1008 / (0.1008 + 0.0504))


def test_janet_as_published():
    """The entries of Jurafsky and Martin's tables that the two rivals at "back" use."""
    transitions = {
        "NNP": {"MD": 0.0110},
        "MD": {"VB": 0.7968, "RB": 0.1698},
        "VB": {"DT": 0.2231},
        "RB": {"DT": 0.0479},
        "DT": {"NN": 0.4744},
        "NN": {},
    }
    emissions = {
        "NNP": {"Janet": 0.000032},
        "MD": {"will": 0.308431},
        "VB": {"back": 0.000672},
        "RB": {"back": 0.010446},
        "DT": {"the": 0.506099},
        "NN": {"bill": 0.002337},
    }
    words = ["Janet", "will", "back", "the", "bill"]
    path = textbook.viterbi(words, {"NNP": 0.2767}, transitions, emissions)
    assert path == ["NNP", "MD", "VB", "DT", "NN"]
