import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import text
from nlpnotes.text.learned_splitter import BATCH

LEARNED = text.LearnedSplitter.train(
    [["Well, Dr. Li left.", "“Go.”", "She did, at last.", "Mr. Wu stayed.", "Good."]] * 5
)
SPLITTERS = [text.split_at_punctuation, text.split_by_pattern, text.split_sentences, LEARNED.split]


@pytest.mark.parametrize("split", SPLITTERS)
@pytest.mark.parametrize(
    ("string", "sentences"),
    [
        ("“Stop.” She left.", ["“Stop.”", "She left."]),
        ("你好。你是谁？走！", ["你好。", "你是谁？", "走！"]),
        ("他说：“走。”她走了。", ["他说：“走。”", "她走了。"]),
        ("「止まれ。」と言った。本当？！", ["「止まれ。」と言った。", "本当？！"]),
        ("A title\r\n\r\nIt runs\r\non.", ["A title", "It runs\r\non."]),
        ("Rice is a grass.[3] It needs water.", ["Rice is a grass.[3]", "It needs water."]),
        ("It grew.[1][note 2] It died.² So.", ["It grew.[1][note 2]", "It died.²", "So."]),
        ("稻是草。[3]它要水。", ["稻是草。[3]", "它要水。"]),
        ("वह आया। “तुम जाओ।” ठीक॥ १ ॥ हाँ", ["वह आया।", "“तुम जाओ।”", "ठीक॥ १ ॥", "हाँ"]),
        ("من أنت؟! وہ آیا۔ نعم", ["من أنت؟!", "وہ آیا۔", "نعم"]),
        (" \n ", []),
        ("", []),
    ],
)
def test_what_every_splitter_does(split, string, sentences):
    assert split(string) == sentences


@pytest.mark.parametrize("split", SPLITTERS)
@given(string=st.text(st.sampled_from('aA1 .!?…"”)。\n\u2029')) | st.text())
def test_no_character_is_lost(split, string):
    sentences = split(string)
    assert "".join("".join(sentences).split()) == "".join(string.split())
    assert all(sentence and sentence in string for sentence in sentences)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Smith paid 3.14 at example.com.", "She left."],
        ["J. A. Smith joined the U.S. Army."],
        ["He is in the U.S.", "She is not."],
        ["See No. 5.", "He said no.", "Ann agreed."],
        ["“Stop!” she said... and left."],
        ["i went.", "it was good!", "really"],
        ["1. Mix it.", "2. Bake it."],
        ["St. Ann lives on Main St.", "It is 50 ft.", "She walks it."],
        ["So do I.", "Ann does not."],
    ],
)
def test_the_abbreviation_list(sentences):
    assert text.split_sentences("\n".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It was late . . . and cold."],
        ["He left. . . .", "She stayed."],
        ["1. Wash it.", "2. Dry it."],
        ["Do this: 1. Wash it.", "2. Dry it!", "3. Go."],
        ["a. Wash it.", "b. Dry it."],
    ],
)
def test_stops_inside_a_sentence(sentences):
    assert text.split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("string", "asked"), [("1. Wash it. 2. Dry it.", ["it."]), ("Late . . . and cold.", [])]
)
def test_the_learned_splitter_is_not_asked_about_labels_or_ellipses(string, asked):
    assert LEARNED.explain(string).column(0) == asked


@pytest.mark.parametrize(
    "sentences",
    [
        ["How many?", "12.", "That is all."],
        ["See Fig. 1.", "Then see Fig. 2.", "Stop."],
        ["Li et al.[3] found it."],
        ["« Viens ! » dit-il.", "Il part."],
        ["Er ging.", "»Komm!«", "„Nein.“", "Gut."],
    ],
)
def test_numbers_notes_and_quotes_in_running_text(sentences):
    assert text.split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize("split", SPLITTERS[:3])
@pytest.mark.parametrize(
    "sentences", [["« Viens ! »", "Il part."], ["Il dit.", "« Viens.\u00a0»", "Il part."]]
)
def test_a_french_quote_closes_after_a_space(split, sentences):
    assert split(" ".join(sentences)) == sentences
    assert LEARNED.explain(" ".join(sentences)).column(0)[-1].endswith("»")


def test_added_abbreviations():
    assert text.split_sentences("Ask Mme. Curie.") == ["Ask Mme.", "Curie."]
    assert text.split_sentences("Ask Mme. Curie.", ["Mme."]) == ["Ask Mme. Curie."]


def test_the_learned_splitter_follows_its_data():
    splitter = text.LearnedSplitter.train([["one. two;", "three. four;", "five"]] * 5)
    assert splitter.split("six. seven; eight") == ["six. seven;", "eight"]
    assert splitter.explain("six. seven; eight").column("decision") == ["", "cut"]


def test_a_text_longer_than_a_batch():
    assert LEARNED.split("She left. " * (BATCH + 5)) == ["She left."] * (BATCH + 5)


@pytest.mark.parametrize("paragraphs", [[], [["One.", "Two."]], [["One, two."]]])
def test_training_needs_both_kinds_of_mark(paragraphs):
    with pytest.raises(ValueError, match="between and inside"):
        text.LearnedSplitter.train(paragraphs)
