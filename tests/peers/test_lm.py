"""Language models against KenLM, NLTK and the published Penn Treebank perplexity."""

import random

import kenlm
import nltk.lm
import pytest
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline

from nlpnotes import lm


@pytest.fixture(scope="module")
def ptb(gold):
    parts = [(gold / "ptb" / f"ptb.{part}.txt").read_text() for part in ("train", "test")]
    return [[line.split() for line in part.splitlines()] for part in parts]


def test_the_published_five_gram_perplexity(ptb):
    train, test = ptb
    model = lm.NgramModel.train(train, 5, lm.ModifiedKneserNey(), conventions=lm.KENLM)
    report = model.evaluate(test)
    assert (round(report.perplexity, 2), report.tokens, report.unknown) == (141.19, 82_430, {})


@pytest.mark.parametrize("conventions", [lm.MELBOURNE, lm.KENLM], ids=["default", "kenlm"])
@pytest.mark.parametrize("order", [1, 2, 4])
@pytest.mark.parametrize(
    "method",
    [
        lm.AddK(0.1),
        lm.AbsoluteDiscount(),
        lm.Katz(),
        lm.KneserNey(),
        lm.ModifiedKneserNey(),
        lm.Interpolation(),
        lm.WittenBell(),
    ],
    ids=str,
)
def test_kenlm_scores_our_files_as_we_do(ptb, tmp_path, method, order, conventions):
    model = lm.NgramModel.train(ptb[0][:300], order, method, conventions=conventions)
    lm.write_arpa(model, tmp_path / "model.arpa")
    peer, known = kenlm.Model(str(tmp_path / "model.arpa")), set(model.vocabulary)
    for words in ptb[1][:40] + ptb[0][:10]:
        if conventions.unknown == "closed":
            words = [word for word in words if word in known]
        ours = model.explain(words).factors
        theirs = [10**log for log, _, _ in peer.full_scores(" ".join(words))]
        assert [factor.prob for factor in ours] == pytest.approx(theirs, rel=1e-5)


@pytest.mark.parametrize("name", ["test", "test_nounk", "toy0", "toy1"])
def test_we_score_kenlm_files_as_it_does(gold, name):
    path = gold / "arpa" / f"{name}.arpa"
    model, peer = lm.read_arpa(path), kenlm.Model(str(path))
    phrases = [line.split("\t")[1] for line in path.read_text().splitlines() if "\t" in line]
    phrases = [p for p in phrases if "s>" not in p] + ["yak"] * ("nounk" not in name)
    generator = random.Random(0)
    for _ in range(300):
        sentence = " ".join(generator.choices(phrases, k=3))
        assert model.sentence_log_prob(sentence.split()) == pytest.approx(
            peer.score(sentence), 1e-5
        )


@pytest.mark.parametrize(
    ("name", "text"), [("toy0", ["a a b a", "b a a b"]), ("toy1", ["a a b b b b b b b", "c"])]
)
def test_we_estimate_the_models_that_lmplz_wrote(gold, name, text):
    theirs = lm.read_arpa(gold / "arpa" / f"{name}.arpa")
    sentences = [line.split() for line in text]
    ours = lm.NgramModel.train(sentences, 3, lm.ModifiedKneserNey(), conventions=lm.KENLM)
    for history in [[], ["<s>"], ["a"], ["<s>", "a"], ["a", "b"], ["b", "b"], ["b", "a"]]:
        assert ours.after(history).probs == pytest.approx(theirs.after(history).probs, rel=1e-5)


@pytest.mark.parametrize(
    ("ours", "peer", "orders"),
    [
        (lm.MLE(), nltk.lm.MLE, [1, 2, 3]),
        (lm.AddK(0.2), lambda n: nltk.lm.Lidstone(0.2, n), [1, 2, 3]),
        (lm.AbsoluteDiscount(0.75), nltk.lm.AbsoluteDiscountingInterpolated, [1, 2, 3]),
        (lm.WittenBell(), nltk.lm.WittenBellInterpolated, [1, 2, 3]),
        (lm.StupidBackoff(), lambda n: nltk.lm.StupidBackoff(0.4, n), [1, 2, 3]),
        (lm.KneserNey(0.1), nltk.lm.KneserNeyInterpolated, [2]),
    ],
)
def test_the_nltk_preset_gives_nltk_scores(ours, peer, orders):
    generator = random.Random(0)
    text = [generator.choices("abcdefg", k=generator.randint(1, 6)) for _ in range(12)]
    for order in orders:
        model, theirs = lm.NgramModel.train(text, order, ours, conventions=lm.NLTK), peer(order)
        theirs.fit(*padded_everygram_pipeline(order, text))
        assert model.vocabulary_size == len(theirs.vocab)
        for words in [*text[:3], list("gfedcba"), ["a", "yak", "b"]]:
            ngrams = lm.ngrams(list(pad_both_ends(words, order)), order)
            expected = [theirs.score(ngram[-1], ngram[:-1]) for ngram in ngrams]
            assert [factor.prob for factor in model.explain(words).factors] == pytest.approx(
                expected
            )
