from fractions import Fraction

import numpy as np
import pytest

from nlpnotes.subword import BPE, Unigram, WordPiece


def test_a_set_of_words_is_read_in_alphabetical_order():
    assert BPE.train({"gh", "cd", "ef", "ab"}, 4, end=None).vocabulary[-4:] == [
        "ab",
        "cd",
        "ef",
        "gh",
    ]


def test_merges_may_be_an_array():
    assert BPE.from_merges(np.array([("e", "s")]), end=None).encode("yes") == ["y", "es"]


def test_splits_show_probabilities_when_counts_are_not_whole():
    model = Unigram({"a": Fraction(1, 4), "b": Fraction(3, 4)})
    assert model.splits("ab").rows[0][1].working == "0.25 × 0.75"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BPE.from_merges([("s", "t</w>")]), "give joined=True"),
        (lambda: BPE.from_merges([("t", "</w>")], joined=True), "give joined=False"),
        (lambda: BPE.train(["old"], 2).trace().pairs(1.5), "whole number"),
        (lambda: BPE.train(["old"], 2).tree("o" * 40), "at most 40 symbols"),
        (lambda: WordPiece(["a\n", "##b\n"]), "white space"),
        (lambda: Unigram({"a": 1}, total="3"), "must be a number"),
        (lambda: Unigram({"a": True}), "must be a number"),
    ],
)
def test_input_that_would_mislead_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("word", "pieces"), [("aaaaa", ["aaaa", "a"]), ("baab", ["b", "aa", "b"])])
def test_the_tree_ends_in_the_words_pieces(word, pieces):
    tree = BPE.from_merges([("a", "a"), ("aa", "aa")], end=None).tree(word)
    assert [node.text for node in tree.nodes if node.mark] == pieces
    assert len(tree.edges) == 2 * (len(word) - len(pieces))
