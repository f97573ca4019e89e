from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from nlpnotes.subword import WordPiece

HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def tables(letters):
    return st.dictionaries(st.text(letters, min_size=1, max_size=9), st.integers(1, 4), min_size=1)


def test_scores_by_hand():
    third = WordPiece.train(HUGS, merges=3).trace()[2]
    assert third.pair == ("hu", "##gs")
    assert third.score == Fraction(5, 15 * 5)
    assert third.scores["hu", "##g"] == Fraction(10, 15 * 15)


@given(tables("aabc"))
def test_each_merge_is_the_first_top_pair_when_all_are_counted_afresh(table):
    model = WordPiece.train(table, merges=200)
    assert all(step.pair == step.tied[0] for step in model.trace())
    assert model.encode_all(table) == list(table)


def test_the_longest_match_need_not_follow_the_merges():
    assert WordPiece(["a", "ab", "##b", "##bc", "##c"]).encode("abc") == ["ab", "##c"]


def test_one_missing_piece_loses_the_whole_word():
    model = WordPiece(["a", "##a"])
    assert model.encode("aab") == model.encode("a" * 101) == ["[UNK]"]
    assert len(model.encode("a" * 100)) == 100


def test_hashes_in_the_text_train_like_any_letter():
    model = WordPiece.train({"##a": 2, "b##a": 1}, merges=9)
    assert model.encode_all(["##a", "b##a"]) == ["##a", "b##a"]


def test_decoding():
    model = WordPiece.train(HUGS, merges=2)
    assert model.decode(model.encode_all(["bugs", "pun"])) == "bugs pun"
