import pytest

from nlpnotes import subword
from nlpnotes.subword import BPE, Unigram, WordPiece

NOTES = {"old": 7, "older": 3, "finest": 9, "lowest": 4}


def test_each_frame_shows_the_merge_its_ties_and_the_pair_counts():
    frames = BPE.train(NOTES, merges=9, end="_").steps().frames
    assert len(frames) == 10
    fourth = str(frames[4])
    assert "Merge 4: o + l, with count 10. It ties with l + d." in fourth
    assert "ol d e r _" in fourth
    assert "10 ★" in fourth and "10 (tie)" in fourth


def test_a_model_names_its_conventions():
    assert "alphabetically last" in str(BPE.train(NOTES, **subword.SUBWORD_NMT))
    assert "No end marker" in str(BPE.from_merges([("a", "b")], end=None))


def test_a_merge_that_is_not_a_top_pair_is_marked():
    trace = subword.replay(NOTES, [("o", "w")])
    assert "4 ✗" in str(trace)
    assert "not a top pair" in str(trace.steps())
    with pytest.raises(ValueError, match="at most 1"):
        trace.pairs(2)


def test_a_corpus_too_large_to_trace_still_displays():
    assert "3 merges" in str(BPE.train(["ab" * 50_000], merges=3))


def test_markup_in_a_word_stays_text():
    html = BPE.train(["<s>", "<b>"], merges=9).steps().to_html()
    assert "<s>" not in html and "&lt;s&gt;" in html


def test_wordpiece_and_unigram_show_their_working():
    assert "1/2 ★" in str(WordPiece.train({"ab": 2}, merges=1).steps())
    assert "1/4 × 1/4 = 0.0625" in str(Unigram({"a": 1, "b": 1, "ab": 2}).splits("ab"))
