"""Accuracy on treebanks, and the batched decoder against hmmlearn."""

import numpy as np
import pytest

from nlpnotes import corpora, sequence
from nlpnotes.sequence import batched


@pytest.mark.parametrize(
    ("kind", "overall", "unknown"),
    [(sequence.HMMTagger, 0.933, 0.76), (sequence.CRFTagger, 0.953, 0.76)],
)
def test_accuracy_on_english_ewt(gold, kind, overall, unknown):
    train, test = (
        corpora.read_tagged(gold / f"ud-english-ewt/en_ewt-ud-{part}.conllu")
        for part in ("train", "test")
    )
    result = sequence.evaluate(kind.train(train), test)
    assert result.words == 25_094
    assert result.accuracy >= overall
    assert result.unknown_accuracy >= unknown


def test_on_chinese_the_taggers_beat_tnt(gold):
    from nltk.tag.tnt import TnT

    train, test = (
        corpora.read_tagged(gold / f"ud-chinese-gsdsimp/zh_gsdsimp-ud-{part}.conllu")
        for part in ("dev", "test")
    )
    peer = TnT()
    peer.train(train)
    bar = peer.accuracy(test)
    for kind in sequence.HMMTagger, sequence.CRFTagger:
        assert sequence.evaluate(kind.train(train), test).accuracy > bar


def test_batched_viterbi_equals_hmmlearn():
    from hmmlearn.hmm import CategoricalHMM

    rng = np.random.default_rng(0)
    peer = CategoricalHMM(9)
    peer.startprob_, peer.transmat_ = rng.dirichlet(np.ones(9)), rng.dirichlet(np.ones(9), 9)
    peer.emissionprob_ = rng.dirichlet(np.ones(500), 9)
    lengths = rng.integers(1, 30, 600)
    words = rng.integers(0, 500, lengths.sum())
    score, path = peer.decode(words[:, None], lengths)
    tables = map(np.log, [peer.startprob_, peer.transmat_, peer.emissionprob_.T[words]])
    states, scores = batched.viterbi(*tables, lengths)
    assert scores.sum() == pytest.approx(score, rel=1e-12)
    assert states.tolist() == path.tolist()
