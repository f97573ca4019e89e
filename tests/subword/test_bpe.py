import gc
import os
import subprocess
import sys
from functools import reduce
from itertools import islice

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nlpnotes import subword
from nlpnotes.subword import BPE
from nlpnotes.subword.conventions import BYTES, VALUES

NOTES = {"old": 7, "older": 3, "finest": 9, "lowest": 4}
MARKERS = [
    {"end": "_"},
    {"end": "_", "joined": True},
    {"end": "__"},
    {"end": None},
    {"end": "_", "byte_level": True},
]
# Few letters make many ties and overlaps; "_" and "␛" collide with the marker and its escape.
words = st.text("aab_é␛", min_size=1, max_size=9)
tables = st.dictionaries(words, st.integers(1, 3), min_size=1, max_size=8)


def test_the_course_notes_merges():
    bpe = BPE.train(NOTES, merges=9, end="_")
    assert ["".join(pair) for pair in bpe.merges] == [
        *("es", "est", "est_", "ol", "old", "fi", "fin", "finest_", "old_")
    ]
    assert bpe.counts == (13, 13, 13, 10, 10, 9, 9, 9, 7)
    assert len(bpe.vocabulary) == 12 + 9


@pytest.mark.parametrize(
    ("ties", "pair"), [("first", ("m", "n")), ("smallest", ("a", "b")), ("greatest", ("y", "z"))]
)
def test_tie_rules(ties, pair):
    assert BPE.train(["mn", "yz", "ab"], merges=1, end=None, ties=ties).merges == [pair]


def test_first_means_leftmost_now_not_oldest():
    # After "a b", the new pair "ab c" stands to the left of the older pair "c d".
    assert BPE.train(["abcd", "ab"], merges=2, end=None).merges[1] == ("ab", "c")


@pytest.mark.parametrize("ties", subword.TIES)
@given(tables, st.sampled_from(MARKERS))
def test_the_fast_trainer_equals_the_textbook_one(ties, table, marker):
    bpe = BPE.train(table, merges=30, ties=ties, **marker)
    spelt = {tuple(bpe.conventions.spell(word)): count for word, count in table.items()}
    if marker.get("byte_level"):  # as Latin-1, in which bytes are in their own order
        spelt = {tuple(s.translate(VALUES) for s in word): n for word, n in spelt.items()}
    merges = list(islice(subword.textbook_merges(spelt, ties), 30))
    if marker.get("byte_level"):
        merges = [(a.translate(BYTES), b.translate(BYTES)) for a, b in merges]
    assert bpe.merges == merges
    assert list(bpe.counts) == [step.score for step in bpe.trace()]


@given(st.lists(st.tuples(*[st.sampled_from(["a", "b", "aa", "ab", "ba"])] * 2), unique=True))
def test_encoding_applies_any_merges_in_their_order(merges):
    word = "aaabababbaaaab"
    expected = reduce(subword.merge, merges, tuple(word))
    assert BPE.from_merges(merges, end=None).encode(word) == list(expected)


@given(tables, st.sampled_from(MARKERS[:3]), st.lists(words, max_size=5))
def test_decoding_finds_the_word_boundaries(table, marker, sentence):
    bpe = BPE.train(table, merges=10, **marker)
    assert bpe.decode(bpe.encode_all(sentence)) == " ".join(sentence)


@given(st.text(st.characters()), st.sampled_from([None, "</w>", "_"]))
@example("a \ud800\x00\n_</w>␛🥦", "</w>")
def test_byte_level_returns_any_string_from_known_pieces(string, end):
    bpe = BPE.train(["naïve", "a b", "西兰花"], merges=8, end=end, byte_level=True)
    pieces = bpe.encode(string)
    assert bpe.decode(pieces) == string
    assert set(pieces) <= set(bpe.vocabulary)


def test_the_end_marker_in_the_text_is_not_an_end():
    bpe = BPE.train({"snake_case": 2, "snake": 1}, merges=20, end="_")
    assert bpe.decode(bpe.encode("snake_case")) == "snake_case"
    assert bpe.trace()[0].scores["e", "_"] == 3  # the three ends, not the two underscores


def test_intermediate_pieces_are_in_the_vocabulary():
    bpe = BPE.train(["cat", "at", "s"], merges=2)
    assert bpe.merges == [("a", "t"), ("at", "</w>")]
    assert bpe.encode("cats") == ["c", "at", "s", "</w>"]
    assert set(bpe.encode("cats")) <= set(bpe.vocabulary)
    joined = BPE.train(["cat", "at", "s"], merges=2, joined=True)
    assert set(joined.encode("stac")) <= set(joined.vocabulary)


@pytest.mark.parametrize("seed", ["0", "1", "2"])
def test_ties_do_not_follow_hash_order(seed):
    code = "from nlpnotes.subword import BPE; print(*BPE.train(['ab', 'cd'], 1).merges[0])"
    env = {**os.environ, "PYTHONHASHSEED": seed}
    assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True) == "a b\n"


def test_unknown_characters_stay_or_are_replaced():
    bpe = BPE.train(NOTES, merges=9, end="_")
    assert bpe.encode("bold") == ["b", "old_"]
    assert bpe.encode("bold", unknown="?") == ["?", "old_"]


def test_training_stops_at_min_count_or_when_no_pair_is_left():
    assert len(BPE.train(NOTES, merges=99, end="_", min_count=10).merges) == 5
    assert BPE.train(["ab"], merges=10**30, end=None).merges == [("a", "b")]


def test_one_very_long_word():
    word = "." * 2**16
    assert BPE.train([word], merges=16, end=None).encode(word + ".") == [word, "."]


def test_a_trace_records_ties_and_changed_words():
    step = BPE.train(NOTES, merges=9, end="_").trace()[0]
    assert step.tied == [("e", "s"), ("s", "t"), ("t", "_")]
    assert list(step.changed) == ["finest", "lowest"]
    assert subword.replay(NOTES, [("x", "y")])[0].score == 0


@pytest.mark.parametrize(
    ("words", "ties", "pair"),
    [
        ([" a", "ba"], "greatest", ("b", "a")),
        (["ba", " a"], "smallest", ("Ġ", "a")),
        (["a\n", "a!"], "greatest", ("a", "!")),
    ],
)
def test_byte_level_ties_compare_bytes(words, ties, pair):
    assert BPE.train(words, 1, **subword.GPT2, ties=ties).merges == [pair]


@pytest.mark.parametrize(
    ("merges", "word", "texts"),
    [
        ([(" ", "c")], " cat", [" c", "a", "t"]),
        ([("Ġ", "c")], " cat", [" c", "a", "t"]),
        ([(" ", "c"), ("Ġc", "a")], " cat", [" ca", "t"]),
        ([("\n", "\n")], "a\n\n", ["a", "\n\n"]),
        ([("西", "兰")], "西兰a", ["西兰", "a"]),
        ([("é", "t"), ("ét", "é")], "été", ["été"]),
    ],
)
def test_byte_level_merges_may_be_plain_text(merges, word, texts):
    bpe = BPE.from_merges(merges, **subword.GPT2)
    assert [bpe.decode([piece]) for piece in bpe.encode(word)] == texts
    assert list(subword.replay([word], merges, **subword.GPT2)[-1].after[word]) == bpe.encode(word)


@given(tables, st.sampled_from([None, "_", "·", "▁", "</w>"]), st.booleans())
def test_learned_byte_merges_are_never_taken_for_plain_text(table, end, joined):
    options = {"end": end, "joined": joined and bool(end), "byte_level": True}
    bpe = BPE.train({**table, "a·西▁": 2}, 99, **options)
    assert BPE.from_merges(bpe.merges, **options) == bpe


@pytest.mark.parametrize(
    "words",
    [
        ["pay", " (", "now", ")", " $", "5"],
        ["I", "'ll", " ", " go", "\n", "\n", "DON", "'", "T", "  "],
        ["x", "²1", "_", "é西", "\u00a0", "🥦!"],
    ],
)
def test_gpt2s_split(words):
    assert subword.gpt2_split("".join(words)) == words


@given(st.text())
def test_gpt2s_split_loses_no_character(string):
    assert "".join(subword.gpt2_split(string)) == string


def test_training_leaves_the_garbage_collector_on_even_when_it_fails():
    with pytest.raises(ValueError, match="not one word"):
        BPE.train(["two words"])
    assert gc.isenabled()
