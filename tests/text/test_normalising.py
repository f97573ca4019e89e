import numpy as np
import pytest

from nlpnotes import corpora, text


@pytest.mark.parametrize(
    ("token", "normal"),
    [
        ("Straße", "strasse"),
        ("Cafe\u0301", "caf\u00e9"),
        ("ＵＳＡ", "usa"),
        ("p.m.", "pm"),
        ("example.com", "example.com"),
        ("３．１４", "<NUM>"),
        ("12/31/1999", "<NUM>"),
        ("-", "-"),
        ("3rd", "3rd"),
        ("Unfavourable", "unfavorable"),
        ("organisations", "organizations"),
        ("sympathised", "sympathized"),
        ("kilometres", "kilometers"),
        ("travelling", "traveling"),
        ("analyse", "analyze"),
    ],
)
def test_normalize(token, normal):
    assert text.normalize(token) == normal
    assert text.normalize(normal) == normal


@pytest.mark.parametrize(
    "word",
    """hour contour devour glamour advise promising surprised exercise otherwise sunrise crises
    analyses acre metric cancellation programmer greyhound barbour trellises""".split(),  # noqa: SIM905
)
def test_words_that_only_look_british(word):
    assert text.american_spelling(word) == word


@pytest.fixture(scope="module")
def english():
    return text.Lemmatizer(corpora.lemma_table())


def test_a_lemma_depends_on_the_tag(english):
    assert [english.lemma("meeting", t) for t in ("VERB", "NOUN", None)] == [
        "meet",
        *["meeting"] * 2,
    ]
    assert [english.lemma("'s", t) for t in ("AUX", "PRT", None)] == ["be", "'s", "'s"]
    assert [english.lemma("does", t) for t in ("VERB", "NOUN")] == ["do", "doe"]
    assert english.lemma("studies") == "study"


def test_the_commoner_of_two_lemmas_is_chosen(english):
    assert [english.lemma("leaves", tag) for tag in ("NOUN", "VERB")] == ["leaf", "leave"]
    assert [english.lemma(w, "VERB") for w in ("crew", "routed")] == ["crew", "route"]


def test_a_table_of_ones_own_may_have_capitals_and_auxiliaries():
    german = text.Lemmatizer({"Straßen": {"NOUN": "Straße"}, "ist": {"AUX": "sein"}})
    assert [german.lemma("Straßen", "NOUN"), german.lemma("ist", "AUX")] == ["Straße", "sein"]


def test_capital_vowels_are_vowels():
    assert text.letter_kinds("TOY") == "CVC"


def test_names_and_unknown_words_are_left_alone(english):
    tokens = ["“", "Mice", "saw", "TARS", "Jobs", "tars", "blorfs"]
    tags = [".", "NOUN", "VERB", "NOUN", "NOUN", "NOUN", "NOUN"]
    assert english.lemmatize(tokens, tags) == ["“", "mouse", "see", "TARS", "Jobs", "tar", "blorfs"]
    assert english.lemma("Jobs", "PROPN") == "Jobs"


def test_contractions_need_no_table():
    tokens = text.tokenize("I’m sure we can't and won’t, ca 1900")
    lemmas = "I be sure we can not and will not , ca 1900"
    assert text.Lemmatizer().lemmatize(tokens) == lemmas.split()


@pytest.mark.parametrize(
    ("m", "words"),
    [(0, "tr ee tree y by"), (1, "trouble oats trees ivy"), (2, "troubles private oaten orrery")],
)
def test_the_measures_in_porters_paper(m, words):
    assert {text.porter_measure(word) for word in words.split()} == {m}


@pytest.mark.parametrize(
    "stages",
    [
        "generalizations generalization generalize general gener",
        "oscillators oscillator oscillate oscill oscil",
        "hopping hopp hop",
        "filing fil file",
        "falling fall",
        "agreed agree agre",
        "feed",
        "sky",
    ],
)
def test_porter_stage_by_stage(stages):
    word, *later = stages.split()
    trace = text.trace_porter(word)
    assert [attempt.word for attempt in trace.attempts if attempt.fired] == later
    assert trace.stem == stages.split()[-1]


def test_a_failed_rule_is_shown_with_its_measure():
    table = text.trace_porter("cement").view()
    assert (table.column("stem"), table.column("m"), table.column("word")) == (
        ["c"],
        [0],
        ["cement"],
    )


def test_stop_lists():
    sentences = [["Not", "not", "not", ",", ",", ",", "b", "The", "the", "a"]]
    assert text.frequent_words(sentences, np.int64(2)) == ["the", "b"]
    assert text.frequent_words(sentences, 1, keep=()) == ["not"]
    assert text.remove_stop_words(["We", "’re", "n’t", "OK"]) == ["n’t", "OK"]
    assert text.remove_stop_words(["the", "end"], ["The"]) == ["end"]
    assert not text.CLOSED_CLASS_WORDS & text.NEGATIONS
