import conllu
import pytest

from nlpnotes import corpora


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ud-english-ewt/en_ewt-ud-dev.conllu", 25_147),
        ("ud-chinese-gsdsimp/zh_gsdsimp-ud-test.conllu", 12_012),
        ("ud-japanese-gsd/ja_gsd-ud-test.conllu", 13_034),
    ],
)
def test_treebanks_read_as_the_conllu_package_reads_them(gold, name, words):
    ours = corpora.read_tagged(gold / name)
    theirs = conllu.parse((gold / name).read_text(encoding="utf-8"))
    assert ours == [[(t["form"], t["upos"]) for t in s if type(t["id"]) is int] for s in theirs]
    assert sum(map(len, ours)) == words


def test_the_penn_treebank_has_its_published_size(gold):
    assert sum(map(len, corpora.read_sentences(gold / "ptb/ptb.train.txt"))) == 887_521


def test_the_polarity_corpus_keeps_its_lines_whole(gold):
    _, labels = corpora.read_labelled(gold / "rt-polarity", encoding="latin-1")
    assert labels == ["neg"] * 5331 + ["pos"] * 5331


@pytest.mark.parametrize(
    ("within", "between", "after"), [("/", " ", "\n"), ("_", " ", "\n"), ("\t", "\n", "\n\n")]
)
def test_real_tokens_survive_every_tagged_format(gold, within, between, after):
    tagged = corpora.read_tagged(gold / "ud-english-ewt/en_ewt-ud-train.conllu")
    text = after.join(between.join(map(within.join, sentence)) for sentence in tagged)
    assert corpora.parse_tagged(text) == tagged
