import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import practice, text, textbook
from nlpnotes.text.porter import REPAIR, STEPS

ENDINGS = sorted({suffix for rules in STEPS.values() for suffix in rules})
WORDS = st.builds(
    lambda stem, endings: stem + "".join(endings),
    st.text("aeybltsw", max_size=6),
    st.lists(st.sampled_from(ENDINGS), max_size=3),
)


def test_max_match_on_the_broccoli():
    assert textbook.max_match("去买新西兰花", {"去买新", "西兰花", "西兰花新"}) == [
        "去买新",
        "西兰花",
    ]


@given(st.text("abc ", max_size=12), st.sets(st.text("ab", min_size=1, max_size=4), min_size=1))
def test_max_match_equals_its_engine(string, lexicon):
    assert textbook.max_match(string, lexicon) == text.max_match(string, lexicon)


@given(WORDS)
def test_the_measure_equals_its_engine(word):
    assert textbook.letter_kinds(word) == text.letter_kinds(word.upper())
    assert textbook.porter_measure(word) == text.porter_measure(word.upper())


def test_the_measure_passes_its_checker():
    assert practice.check("porter-measure", textbook.porter_measure).correct


def stem_by_steps(word):
    before = word
    for rules in STEPS.values():
        lost_ed_or_ing = before in (word + "ed", word + "ing")
        if rules is not REPAIR or lost_ed_or_ing:
            plain = {suffix: (new, test) for suffix, (new, _, test) in rules.items()}
            before, word = word, textbook.porter_step(word, plain)
    return word


@given(WORDS)
def test_the_steps_in_turn_equal_the_stemmer(word):
    assert stem_by_steps(word) == text.porter_stem(word)


@pytest.mark.parametrize(("word", "stem"), [("generously", "gener"), ("feed", "feed")])
def test_the_steps_on_published_words(word, stem):
    assert stem_by_steps(word) == stem
