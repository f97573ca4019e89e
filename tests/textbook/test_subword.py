from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import practice, textbook
from nlpnotes.subword import BPE, WordPiece

NOTES = {"old": 7, "older": 3, "finest": 9, "lowest": 4}
HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
words = st.text("aabc", min_size=1, max_size=9)
tables = st.dictionaries(words, st.integers(1, 3), min_size=1, max_size=8)


def spelt(counts):
    return {(word[0], *("##" + c for c in word[1:])): n for word, n in counts.items()}


def test_bpe_on_the_course_notes_words():
    merges = textbook.learn_bpe(NOTES, 9)
    assert " ".join(map("".join, merges)) == "es est est_ ol old fi fin finest_ old_"
    assert textbook.encode_bpe("oldest_", merges) == ["old", "est_"]


def test_bpe_passes_its_checkers():
    assert practice.check_bpe(textbook.learn_bpe).correct
    assert practice.check("bpe-encode", textbook.encode_bpe).correct


@given(tables, st.integers(0, 60), words)
def test_bpe_equals_its_engine(counts, merges, word):
    bpe = BPE.train(counts, merges, end="_")
    assert textbook.learn_bpe(counts, merges) == bpe.merges
    assert textbook.encode_bpe(word + "_", bpe.merges) == bpe.encode(word)


def test_wordpiece_on_the_hugging_face_words():
    scores = textbook.wordpiece_scores(spelt(HUGS))
    assert (scores["##u", "##g"], scores["##g", "##s"]) == (Fraction(1, 36), Fraction(1, 20))
    vocabulary = {"b", "h", "p", "##g", "##n", "##s", "##u", "##gs", "hu", "hug"}
    assert textbook.encode_wordpiece("bugs", vocabulary) == ["b", "##u", "##gs"]
    assert textbook.encode_wordpiece("bum", vocabulary) == ["[UNK]"]


@given(tables, words)
def test_wordpiece_equals_its_engine(counts, word):
    model = WordPiece.train(counts, 20)
    for step in model.trace():
        scores = textbook.wordpiece_scores({step.before[w]: n for w, n in counts.items()})
        assert (scores, max(scores, key=scores.get)) == (step.scores, step.pair)
    assert textbook.encode_wordpiece(word, set(model.vocabulary)) == model.encode(word)
