import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import text
from nlpnotes.sequence import CostSegmenter, CountSegmenter

COUNTS = {"研究": 20, "研究生": 5, "生命": 10, "命": 5}
ENTRIES = {"a": [("x", 1), ("y", 3)], "b": [("x", 1)]}
CONNECTIONS = {"<s>": {"x": 0, "y": 0}, "x": {"x": 5, "</s>": 2}, "y": {"x": 1}}


def test_counts_mend_a_greedy_mistake():
    lattice = CountSegmenter(COUNTS).lattice("研究生命")
    assert text.max_match("研究生命", COUNTS) == ["研究生", "命"]
    assert lattice.words == ["研究", "生命"]
    assert lattice.cost == pytest.approx(-math.log(20 / 40 * 10 / 40))


def test_numbers_and_latin_words_stay_whole():
    words = CountSegmenter(COUNTS).segment("研究DNA 3.14%，1,000万. 生命")
    assert words == ["研究", "DNA", " ", "3.14%", "，", "1,000万", ".", " ", "生命"]


def test_a_guess_does_not_swallow_known_latin_words():
    segmenter = CountSegmenter({"the": 9, "theta": 1, "table": 2})
    assert segmenter.segment("thetable") == ["the", "table"]


def test_a_connection_can_overturn_the_cheaper_reading():
    lattice = CostSegmenter(ENTRIES, CONNECTIONS).lattice("ab")
    assert lattice.tagged == [("a", "y"), ("b", "x")]
    assert lattice.cost == 3 + 1 + 1 + 2
    assert lattice.paths().column("words + connections") == [7, 9]
    assert lattice.table().column("word") == ["a (y)", "b (x)", "</s>"]


def test_unknown_rules_apply_always_or_only_where_no_entry_starts():
    def cut(always):
        return CostSegmenter(ENTRIES, CONNECTIONS, [("[a-z]+", always, [("x", 2)])]).segment("bcd")

    assert cut(always=True) == ["bcd"]
    assert cut(always=False) == ["b", "cd"]


@given(st.text("研究生命ab1. \n<🥦", min_size=1, max_size=12))
def test_no_character_is_lost_and_every_view_shows_text_as_text(string):
    connections = {**CONNECTIONS, "x": {"x": 5, "y": 0, "</s>": 2}}
    for segmenter in CountSegmenter(COUNTS), CostSegmenter(ENTRIES, connections):
        lattice = segmenter.lattice(string)
        assert "".join(lattice.words) == string
        assert "<s>" not in lattice.to_html() + lattice.steps().to_html()


def test_the_picture_marks_the_best_path_and_unknown_words():
    picture = CountSegmenter(COUNTS).lattice("研究生命").view()
    assert [e.label for e in picture.edges if e.mark == "best"] == ["研究 0.69", "生命 1.39"]
    assert [e.label[:2] for e in picture.edges if e.dashed] == ["研?", "究?", "生?"]


def test_a_long_string_displays_as_a_table():
    lattice = CountSegmenter(COUNTS).lattice("研究" * 5000)
    assert lattice.view().column("word") == ["研究"] * 5000
    with pytest.raises(ValueError, match="at most 40 characters"):
        lattice.steps()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CountSegmenter({}), "at least one word"),
        (lambda: CountSegmenter({"研究"}), "must be a dict"),
        (lambda: CountSegmenter({"": 1}), "non-empty"),
        (lambda: CountSegmenter({"a": -1}), "above 0"),
        (lambda: CountSegmenter({"a": math.nan}), "finite"),
        (lambda: CountSegmenter(COUNTS).segment(""), "non-empty"),
        (lambda: CountSegmenter(COUNTS).segment(["研究"]), "one non-empty string"),
        (lambda: CountSegmenter(COUNTS).segment("." * 100_001), "100,000 characters"),
        (lambda: CostSegmenter({"a": ("x", 1)}, CONNECTIONS), "expected entries like"),
        (lambda: CostSegmenter({"a": [("z", 1)]}, CONNECTIONS), "no row for 'z'"),
        (lambda: CostSegmenter({"a": [("x", "1")]}, CONNECTIONS), "finite"),
        (lambda: CostSegmenter({"a": [("x", 1)]}, {"<s>": {"x": 1}, "x": {}}), "end a sentence"),
        (lambda: CostSegmenter({"a": [("y", 1)]}, CONNECTIONS).segment("aa"), "character 1 of 2"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_small_numpy_integers_do_not_overflow():
    counts = dict(zip("ab", np.array([100, 100], dtype=np.int8), strict=True))
    assert CountSegmenter(counts).lattice("ab").cost == pytest.approx(math.log(4))
    dear = CostSegmenter({"a": [("x", np.int16(30_000))]}, CONNECTIONS)
    assert dear.lattice("aa").paths().column("words + connections") == [60_000 + 5 + 2]


def test_readings_may_come_from_generators():
    entries = {word: iter(readings) for word, readings in ENTRIES.items()}
    segmenter = CostSegmenter(entries, CONNECTIONS, [("z", True, iter([("x", 1)]))])
    assert segmenter.lattice("az").tagged == [("a", "y"), ("z", "x")]


def test_a_guess_is_at_most_64_characters_long():
    segmenter = CostSegmenter(ENTRIES, CONNECTIONS, [("z+", True, [("x", 1)])])
    assert segmenter.segment("z" * 130) == ["z" * 64, "z" * 64, "zz"]


def test_a_misspelt_tag_in_the_connections_is_refused():
    with pytest.raises(ValueError, match="'X', which has no row"):
        CostSegmenter(ENTRIES, {**CONNECTIONS, "y": {"X": 1}})


def test_the_advice_for_too_long_a_text_can_be_followed():
    segmenter, long = CountSegmenter(COUNTS), "研究生命。" * 20_001
    with pytest.raises(ValueError, match=r"not 100,005: .* text\.split_sentences"):
        segmenter.segment(long)
    assert segmenter.segment(text.split_sentences(long)[-1]) == ["研究", "生命", "。"]
