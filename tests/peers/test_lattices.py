import conllu
import jieba
import pytest
from janome.tokenizer import Tokenizer

from nlpnotes import corpora, text
from nlpnotes.sequence import CostSegmenter, CountSegmenter


def treebank(path):
    sentences = conllu.parse(path.read_text(encoding="utf-8"))
    return [s.metadata["text"] for s in sentences], [[t["form"] for t in s] for s in sentences]


@pytest.fixture(scope="module")
def counts():
    return corpora.chinese_counts()


@pytest.fixture(scope="module")
def japanese():
    return CostSegmenter(*corpora.japanese_dictionary())


def test_chinese_f1_reaches_jiebas_and_beats_maxmatch(gold, counts):
    strings, words = treebank(gold / "ud-chinese-gsdsimp/zh_gsdsimp-ud-test.conllu")
    ours = text.score_spans(words, map(CountSegmenter(counts).segment, strings)).f1
    assert ours >= 0.794
    assert ours >= text.score_spans(words, [jieba.lcut(s, HMM=False) for s in strings]).f1
    assert ours > text.score_spans(words, [text.max_match(s, counts) for s in strings]).f1


@pytest.mark.parametrize(
    "words", ["重 3.5 kg", "重 1.5 kg", "买 iPhone15 手机", "有 5GB 内存", "小 Sam", "3.5 T恤"]
)
def test_latin_letters_stay_together_among_jiebas_words(counts, words):
    assert CountSegmenter(counts).segment(words.replace(" ", "")) == words.split()


def test_japanese_f1_is_within_a_point_of_janomes(gold, japanese):
    strings, words = treebank(gold / "ud-japanese-gsd/ja_gsd-ud-test.conllu")
    janome = Tokenizer(wakati=True)
    peer = text.score_spans(words, [list(janome.tokenize(s)) for s in strings]).f1
    assert text.score_spans(words, map(japanese.segment, strings)).f1 >= max(peer, 0.923) - 0.01


@pytest.mark.parametrize("string", ["すもももももももものうち", "東京都に住む", "外国人参政権"])
def test_words_and_parts_of_speech_are_janomes(japanese, string):
    ours = [(word, tag.rstrip("0123456789")) for word, tag in japanese.lattice(string).tagged]
    assert ours == [
        (t.surface, t.part_of_speech.split(",")[0]) for t in Tokenizer().tokenize(string)
    ]
