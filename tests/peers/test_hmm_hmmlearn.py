"""The HMM against hmmlearn, on sequences far too long to enumerate."""

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

from nlpnotes import sequence


@pytest.mark.parametrize("seed", range(3))
def test_likelihood_posteriors_viterbi_and_five_updates(seed):
    rng, lengths = np.random.default_rng(seed), [300, 1, 40, 7]
    symbols = rng.integers(6, size=sum(lengths))
    sentences = [list(map(str, part)) for part in np.split(symbols, np.cumsum(lengths)[:-1])]
    run = sequence.baum_welch(sentences, states=4, updates=5, seed=seed)
    ours = run.models[0]
    data = np.array([[ours.vocabulary.index(str(symbol))] for symbol in symbols])

    peer = CategoricalHMM(4, init_params="", n_iter=5, tol=-np.inf)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = (t.copy() for t in ours.tables[:3])
    first = data[: lengths[0]]
    assert ours.log_likelihood(sentences[0]) == pytest.approx(peer.score(first))
    assert ours.viterbi(sentences[0]).log_probability == pytest.approx(peer.decode(first)[0])
    gamma = [list(row.values()) for row in ours.posteriors(sentences[0])]
    np.testing.assert_allclose(gamma, peer.predict_proba(first))

    peer.fit(data, lengths)
    theirs = peer.startprob_, peer.transmat_, peer.emissionprob_
    for table, expected in zip(run.model.tables[:3], theirs, strict=True):
        np.testing.assert_allclose(table, expected)
