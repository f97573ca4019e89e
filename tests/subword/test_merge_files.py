from pathlib import Path

import pytest

from nlpnotes import corpora, subword
from nlpnotes.subword import BPE

WORDS = ["snake_case", "#version:", "西兰花", "a\x85b", "a\tb", "back\\slash", "q"]


@pytest.mark.parametrize(
    "options",
    [{}, {"end": "_"}, {"end": "·", "joined": True}, {"end": None}, subword.GPT2],
)
@pytest.mark.parametrize("merges", [0, 5, 99])
def test_a_saved_model_loads_back_equal(tmp_path, options, merges):
    bpe = BPE.train(WORDS, merges, ties="smallest", **options)
    bpe.save(tmp_path / "codes")
    assert BPE.load(tmp_path / "codes") == bpe


def test_odd_white_space_survives_the_round_trip(tmp_path):
    (tmp_path / "text").write_text("a\u2028b  c\n\nd", encoding="utf-8")
    sentences = corpora.read_sentences(tmp_path / "text")
    assert len(sentences) == 2
    for corpus in sentences, ["a\u2028b"]:
        bpe = BPE.train(corpus)
        bpe.save(tmp_path / "codes")
        assert BPE.load(tmp_path / "codes") == bpe


@pytest.mark.parametrize(
    ("content", "pieces"),
    [
        (b"l o\nlo w\n", ["low", "</w>"]),
        (b"\xef\xbb\xbf#version: 0.2\r\nl o \r\n\r\nlo  w</w>", ["low</w>"]),
        (b"#version: 0.2 - Trained by `huggingface/tokenizers`\nl o\nlo w</w>\n", ["low</w>"]),
        ("#version: 0.2\nĠ l\no w\n".encode(), ["l", "ow"]),
        (b"l o 17\nlo w</w> 9\n", ["low</w>"]),
        (b"l o\t17\nw </w>\t9\n", ["lo", "w</w>"]),
    ],
)
def test_files_as_others_save_them(tmp_path, content, pieces):
    (tmp_path / "codes").write_bytes(content)
    assert BPE.load(tmp_path / "codes").encode("low") == pieces


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"l o\nlo w e\n", "line 2"),
        ("l o".encode("utf-16"), "not UTF-8"),
        (b"#version: nlpnotes-bpe/3 {} 0.1\n", "only versions"),
        (b'#version: nlpnotes-bpe/1 {"end": 3} 0.1\n', "damaged"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, content, message):
    (tmp_path / "codes").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        BPE.load(tmp_path / "codes")


def test_a_model_that_cannot_be_saved_can_be_as_bytes(tmp_path):
    with pytest.raises(ValueError, match="GPT2"):
        BPE.train(["a\ud800"]).save(tmp_path / "codes")
    BPE.train(["a\ud800"], **subword.GPT2).save(tmp_path / "codes")
    assert len(BPE.load(tmp_path / "codes").encode("a\ud800")) == 1


def test_a_file_cut_short_anywhere_is_refused(tmp_path):
    BPE.train(["lowest", "a\t1"], 6).save(tmp_path / "codes")
    whole = (tmp_path / "codes").read_bytes()
    for size in range(len(whole) - 1):
        (tmp_path / "codes").write_bytes(whole[:size])
        with pytest.raises(ValueError, match="codes"):
            BPE.load(tmp_path / "codes")


NOTES = {"old": 7, "older": 3, "finest": 9, "lowest": 4}


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("separate", BPE.train(NOTES, 9, end="_")),
        ("joined", BPE.train(NOTES, 4, **subword.SUBWORD_NMT)),
        ("bytes", BPE.train({" old": 2, "é": 3}, 3, **subword.GPT2)),
    ],
)
def test_files_of_the_first_format_load_whole(name, model):
    assert BPE.load(Path(__file__).parent / "saved" / f"{name}.txt") == model


@pytest.mark.parametrize("pair", [("a", "</w>"), ("a", "b c"), ("a", "\ud800")])
def test_a_merge_that_would_not_load_back_is_refused(tmp_path, pair):
    with pytest.raises(ValueError, match="cannot hold"):
        BPE.from_merges([pair], end="_").save(tmp_path / "codes")
