from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from nlpnotes.core.errors import InputError
from nlpnotes.subword import BPE, GPT2, Unigram, WordPiece, replay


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
    "words",
    [
        pd.Series({"ab": 1, "cd": 2}),
        pd.Series(["ab", "cd", "cd"]),
        pd.Series([["ab", "cd"], ["cd"]]),
        pd.DataFrame({"word": ["ab", "cd", "cd"]}),
        {"ab": 1.0, "cd": "2"},
    ],
)
def test_words_in_any_container(words):
    assert BPE.train(words, 1).words == {"ab": 1, "cd": 2}


def test_editing_the_counts_leaves_a_model_alone():
    words = {"ab": 2}
    bpe = BPE.train(words, 1)
    words["ab"] = 5
    assert bpe.trace()[0].score == 2


OLD = BPE.train(["old"], 2, end=None)
BYTES = BPE.train(["a"], **GPT2)
ADVICE = {
    "split the text": (
        lambda: BPE.train("a b"),
        lambda: list(BPE.train(["a", "b"]).words),
        ["a", "b"],
    ),
    "no words": (lambda: BPE.train({}), lambda: BPE.train({"ab": 1}, 1).merges, [("a", "b")]),
    "split it at": (lambda: OLD.encode("o d"), lambda: OLD.encode_all(["o", "d"]), ["o", "d"]),
    "give a marker": (
        lambda: BPE.train(["a"], end=" "),
        lambda: BPE.train(["a"], end="_").encode("a"),
        ["a_"],
    ),
    "give end='</w>'": (
        lambda: BPE.train(["a"], end=None, joined=True),
        lambda: BPE.train(["a"], end="</w>", joined=True).encode("a"),
        ["a</w>"],
    ),
    "give joined=True": (
        lambda: BPE.from_merges([("s", "t</w>")]),
        lambda: BPE.from_merges([("s", "t</w>")], joined=True).encode("st"),
        ["st</w>"],
    ),
    "give joined=False": (
        lambda: BPE.from_merges([("t", "</w>")], joined=True),
        lambda: BPE.from_merges([("t", "</w>")], joined=False).encode("t"),
        ["t</w>"],
    ),
    "give pairs": (
        lambda: BPE.from_merges(["es"]),
        lambda: BPE.from_merges([("e", "s")]).encode("es"),
        ["es", "</w>"],
    ),
    "all pieces at once": (lambda: BYTES.decode(["Ã"]), lambda: BYTES.decode(["Ã", "©"]), "é"),
    "use replay": (
        lambda: BPE.from_merges(OLD.merges).trace(),
        lambda: replay(["old"], OLD.merges)[1].score,
        1,
    ),
    "fewer merges": (
        lambda: BPE.train(["ab" * 40_000], 3).trace(),
        lambda: len(BPE.train(["ab" * 40_000], 2).trace()),
        2,
    ),
    "shorter word": (lambda: OLD.tree("o" * 41), lambda: len(OLD.tree("o" * 40).nodes), 40),
    "give pieces": (
        lambda: WordPiece([]),
        lambda: WordPiece(["hug", "##s"]).encode("hugs"),
        ["hug", "##s"],
    ),
    "use WordPiece.train": (
        lambda: WordPiece(["a"]).trace(),
        lambda: len(WordPiece.train(["ab"]).trace()),
        1,
    ),
    "each piece a count": (lambda: Unigram({}), lambda: Unigram({"a": 1}).probability("a"), 1),
    "sum of the counts, 2": (
        lambda: Unigram({"a": 2}, 1),
        lambda: Unigram({"a": 2}, 2).probability("a"),
        1,
    ),
    "add all its characters": (
        lambda: Unigram({"a": 1}).reestimate(["ab"]),
        lambda: Unigram({"a": 1, "b": 3}).reestimate(["ab"]).counts,
        pytest.approx({"a": 1, "b": 1}),
    ),
    "give at least 3": (
        lambda: Unigram.train(["abc"], 2),
        lambda: Unigram.train(["abc"], 3).vocabulary,
        ["a", "b", "c"],
    ),
    "1,000; split it": (
        lambda: Unigram.seed(["a" * 1001], 1),
        lambda: Unigram.seed(["a" * 1000, "a"], 1).counts,
        {"a": 1001},
    ),
}


@pytest.mark.parametrize("advice", ADVICE)
def test_following_an_errors_advice_works(advice):
    bad, mended, value = ADVICE[advice]
    with pytest.raises(InputError, match=advice):
        bad()
    assert mended() == value


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: BPE.train(["a", ["b"]]), "words"),
        (lambda: BPE.train({"": 1}), "words"),
        (lambda: BPE.train({"a": -1}), "words"),
        (lambda: BPE.train({"a": float("nan")}), "words"),
        (lambda: BPE.train(pd.DataFrame({"word": ["a"], "count": [1]})), "words"),
        (lambda: BPE.train(["a"], merges=-1), "merges"),
        (lambda: BPE.train(["a"], ties="random"), "ties"),
        (lambda: OLD.encode(""), "word"),
        (lambda: OLD.encode(["old"]), "word"),
        (lambda: OLD.encode_all("old"), "words"),
        (lambda: OLD.encode_all([["old"]]), "words"),
        (lambda: OLD.trace().pairs(1.5), "number"),
        (lambda: WordPiece("hug"), "vocabulary"),
        (lambda: WordPiece(["a\n", "##b\n"]), "vocabulary"),
        (lambda: WordPiece.train(["a"], merges=1.5), "merges"),
        (lambda: WordPiece(["a"]).encode("a a"), "word"),
        (lambda: Unigram({"a": -1}), "counts"),
        (lambda: Unigram({"a": float("nan")}), "counts"),
        (lambda: Unigram({"a": 1}, total="many"), "total"),
        (lambda: Unigram({"a": 1}).without("b"), "piece"),
        (lambda: Unigram.train("abc"), "words"),
    ],
)
def test_bad_input_names_its_argument(call, field):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.field == field


@pytest.mark.parametrize(("word", "pieces"), [("aaaaa", ["aaaa", "a"]), ("baab", ["b", "aa", "b"])])
def test_the_tree_ends_in_the_words_pieces(word, pieces):
    tree = BPE.from_merges([("a", "a"), ("aa", "aa")], end=None).tree(word)
    assert [node.text for node in tree.nodes if node.mark] == pieces
    assert len(tree.edges) == 2 * (len(word) - len(pieces))
