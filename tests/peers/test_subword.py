import io
import math
import random
from collections import Counter
from pathlib import Path

import conllu
import pytest
from subword_nmt.apply_bpe import BPE as PeerBPE
from subword_nmt.learn_bpe import learn_bpe
from tokenizers import Tokenizer, models

from nlpnotes import corpora, subword
from nlpnotes.subword import BPE, Unigram, WordPiece


@pytest.fixture(scope="module")
def brown():
    return Counter(word for sentence in corpora.brown().untagged for word in sentence)


@pytest.fixture(scope="module")
def ewt(gold):
    words = {}
    for path in sorted((gold / "ud-english-ewt").glob("*.conllu")):
        with path.open(encoding="utf-8") as file:
            sentences = conllu.parse_incr(file, fields=["id", "form"])
            words |= {token["form"]: None for sentence in sentences for token in sentence}
    assert len(words) > 20_000
    return list(words)


def download(model, name):
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError

    try:
        return hf_hub_download(model, name)
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        pytest.skip(f"the model hub is out of reach for {model}: {type(error).__name__}")


def test_8000_merges_on_brown_are_subword_nmts(brown, tmp_path):
    with (tmp_path / "codes").open("w", encoding="utf-8") as codes:
        learn_bpe([f"{word} {count}" for word, count in brown.items()], codes, 8000, is_dict=True)
    ours = BPE.train(brown, 8000, **subword.SUBWORD_NMT)
    assert len(ours.merges) == 8000
    assert ours.merges == BPE.load(tmp_path / "codes").merges


@pytest.mark.parametrize("options", [subword.SUBWORD_NMT, {}, {"end": "·"}, {"end": None}])
def test_subword_nmt_reads_our_files_and_splits_alike(brown, ewt, tmp_path, options):
    ours = BPE.train(brown, 2000, **options)
    ours.save(tmp_path / "codes")
    peer = PeerBPE(io.StringIO((tmp_path / "codes").read_text(encoding="utf-8")))
    for word in ewt:
        pieces = [ours.decode([piece]) for piece in ours.encode(word)]
        assert "@@ ".join(filter(None, pieces)) == peer.segment(word)


def test_gpt2s_merges_give_its_pieces(ewt):
    model = "openai-community/gpt2"
    ours = BPE.load(download(model, "merges.txt"), **subword.GPT2)
    tokenizer = Tokenizer.from_file(download(model, "tokenizer.json"))
    tokenizer.pre_tokenizer = None  # the words are already cut
    peer = tokenizer.compile()
    assert set(ours.vocabulary) == set(peer.get_vocab()) - {"<|endoftext|>"}
    for word in [*ewt, *(" " + word for word in ewt), "西兰花 🥦\n"]:
        assert ours.encode(word) == peer.tokenize(word)


def test_gpt2s_split_and_merges_give_its_pieces_for_running_text(gold):
    model = "openai-community/gpt2"
    ours = BPE.load(download(model, "merges.txt"), **subword.GPT2)
    peer = Tokenizer.from_file(download(model, "tokenizer.json")).compile()
    lines = [
        line
        for path in sorted(gold.glob("ud-*/*-dev.conllu"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.startswith("# text")
    ]
    assert len(lines) > 2000
    draw, odd = random.Random(0), [*" \n\t\x1c\x85\xa0\u3000'sSa1²Ⅷ_é\u0301西ि🥦.", "'ll"]
    for line in [*lines, *("".join(draw.choices(odd, k=12)) for _ in range(3000))]:
        assert ours.encode_all(subword.gpt2_split(line)) == peer.tokenize(line)


def test_berts_vocabulary_gives_its_pieces(ewt):
    model = "google-bert/bert-base-uncased"
    ours = WordPiece(Path(download(model, "vocab.txt")).read_text(encoding="utf-8").split())
    peer = Tokenizer(Tokenizer.from_file(download(model, "tokenizer.json")).model).compile()
    # This vocabulary has no capitals, so the words as they stand test [UNK].
    for word in [*ewt, *map(str.lower, ewt)]:
        assert ours.encode(word) == peer.tokenize(word)


def test_unigram_splits_are_as_likely_as_those_of_tokenizers(brown):
    words = dict(brown.most_common(5000))
    ours = Unigram.train(words, 500)
    logs = {piece: math.log(count / ours.total) for piece, count in ours.counts.items()}
    peer = Tokenizer(models.Unigram(list(logs.items()))).compile()
    for word in words:
        assert -ours.loss([word]) == pytest.approx(sum(map(logs.get, peer.tokenize(word))))
