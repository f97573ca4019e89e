import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import text

STRINGS = st.text("abc ", max_size=12)
LEXICONS = st.sets(st.text("ab", max_size=4), min_size=1)


@given(STRINGS, LEXICONS)
def test_each_word_is_the_longest_that_fits(string, lexicon):
    rest = string
    for word in text.max_match(string, lexicon):
        assert word == max([rest[0], *(w for w in lexicon if rest.startswith(w))], key=len)
        rest = rest[len(word) :]
    assert rest == ""


@given(STRINGS, LEXICONS)
def test_backward_is_forward_in_a_mirror(string, lexicon):
    mirrored = text.max_match(string[::-1], {word[::-1] for word in lexicon})
    assert text.max_match(string, lexicon, "backward") == [word[::-1] for word in mirrored[::-1]]


def test_a_dictionary_is_not_scanned_for_a_sentence():
    class LookUpOnly(dict):
        def __iter__(self):
            yield "0"  # one word may be looked at, to see that it is a string
            raise AssertionError("scanned")

    lexicon = LookUpOnly.fromkeys(map(str, range(1000)))
    assert text.max_match("12345x", lexicon) == ["123", "45", "x"]


@pytest.mark.parametrize(
    ("direction", "tried", "words"),
    [
        ("forward", [["abc", "ab"], ["cd", "c"], ["d"]], ["ab", "c", "d"]),
        ("backward", [["bcd"], ["a"]], ["a", "bcd"]),
    ],
)
def test_the_trace(direction, tried, words):
    trace = text.trace_max_match("abcd", ["ab", "bcd", "d"], direction)
    assert [trace.tried(match) for match in trace.matches] == tried
    assert trace.words == words
    assert trace.view().column("in the lexicon")[:2] == [True, False]
    frames = [str(frame) for frame in trace.steps().frames]
    assert len(frames) == len(words) + 1
    assert "stands alone" in frames[1]


@pytest.mark.parametrize("container", [tuple, iter, np.array, dict.fromkeys])
def test_any_container_of_words_is_a_lexicon(container):
    assert text.max_match("abc", container(["ab", "c"])) == ["ab", "c"]
    assert text.trace_max_match("abc", container(["ab", "c"])).lexicon == {"ab", "c"}


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_a_long_entry_costs_one_look_up_at_each_position(direction):
    class Counting(set):
        asked = 0

        def __contains__(self, word):
            self.asked += 1
            return super().__contains__(word)

    lexicon = Counting({"b" * 5000, "b" * 2500, "ab"})
    assert text.max_match("a" * 5000, lexicon, direction) == ["a"] * 5000
    assert lexicon.asked <= 4 * 5000
    misses = text.trace_max_match("a" * 5000, lexicon, direction).view().column(1)[0]
    assert misses == ", ".join(["…", *("a" * size for size in range(13, 1, -1))])


def test_a_string_is_drawn_as_text():
    assert "<s>" not in text.trace_max_match("<s>", {"<s>"}).steps().to_html()
