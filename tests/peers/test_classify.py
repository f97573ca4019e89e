"""Features, classifiers and metrics against scikit-learn, and against published accuracy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import linear_model, metrics, naive_bayes, neighbors, svm
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from benchmarks.classify import POINTS, WANG_AND_MANNING, binarised, polarity, ten_fold
from nlpnotes import classify, corpora


@pytest.fixture(scope="module")
def reviews(gold):
    return polarity(gold)


@pytest.fixture(scope="module")
def genres():
    """Five classes of Brown passages, as training and test sets."""
    brown, names = corpora.brown(), ["news", "government", "learned", "romance", "hobbies"]
    texts = [text for name in names for text in brown.genres(name)[:15]]
    words = [[word.lower() for sentence in text.untagged for word in sentence] for text in texts]
    return classify.Dataset(words, [text.genre for text in texts]).passages().folds(2)[0]


def matrices(vectoriser, train, test):
    return vectoriser.fit_transform(train.documents), vectoriser.transform(test.documents)


@pytest.mark.parametrize(
    ("settings", "theirs"),
    [
        ({}, {}),
        ({"ngrams": 2}, {"ngram_range": (1, 2)}),
        ({"ngrams": (2, 3), "characters": True}, {"ngram_range": (2, 3), "analyzer": "char_wb"}),
    ],
)
@pytest.mark.filterwarnings("ignore:The parameter 'token_pattern'")
def test_tfidf_is_equal(genres, settings, theirs):
    train, test = genres[0].documents, genres[1].documents[::20]
    ours = classify.Features("tfidf", **settings).fit(train)
    peer = TfidfVectorizer(token_pattern=r"\S+", **theirs).fit(map(" ".join, train))
    assert ours.names == list(peer.get_feature_names_out())
    expected = peer.transform(map(" ".join, test)).toarray()
    np.testing.assert_allclose(ours.transform(test).dense(), expected, atol=1e-12)


@pytest.mark.parametrize("variant", ["multinomial", "binarised", "bernoulli"])
@pytest.mark.parametrize("k", [1, 0.1])
def test_naive_bayes_is_equal(genres, variant, k):
    train, test = genres
    x, unseen = matrices(CountVectorizer(analyzer=iter, binary=variant != "multinomial"), *genres)
    kind = naive_bayes.BernoulliNB if variant == "bernoulli" else naive_bayes.MultinomialNB
    peer = kind(alpha=k).fit(x, train.labels)
    ours = classify.NaiveBayes(variant, k).fit(train.documents, train.labels)
    expected = peer.predict_proba(unseen)
    np.testing.assert_allclose(ours.predict_proba(test.documents), expected, atol=1e-9)
    assert ours.predict(test.documents) == peer.predict(unseen).tolist()


def test_softmax_regression_and_the_svm_reach_the_same_minimum(genres):
    train, test = genres
    x, unseen = matrices(TfidfVectorizer(analyzer=iter), *genres)
    ours = classify.LogisticRegression(strength=0.5, features=classify.Features("tfidf"))
    peer = linear_model.LogisticRegression(C=2, tol=1e-9, max_iter=5000).fit(x, train.labels)
    found = ours.fit(train.documents, train.labels).predict_proba(test.documents)
    np.testing.assert_allclose(found, peer.predict_proba(unseen), atol=1e-4)
    # Scaling the intercept all but removes the penalty that liblinear puts on it.
    peer = svm.LinearSVC(C=2, intercept_scaling=100, dual=False, tol=1e-10).fit(x, train.labels)
    ours = classify.LinearSVM(0.5).fit(train.documents, train.labels)
    expected = peer.decision_function(unseen)
    np.testing.assert_allclose(ours.decision_function(test.documents), expected, atol=1e-3)


@pytest.mark.parametrize("distance", ["cosine", "euclidean"])
@pytest.mark.parametrize("weighting", ["counts", "tfidf"])
def test_neighbours_are_equal_apart_from_ties(genres, distance, weighting):
    train, test = genres
    kind = CountVectorizer if weighting == "counts" else TfidfVectorizer
    x, unseen = matrices(kind(analyzer=iter), *genres)
    peer = neighbors.KNeighborsClassifier(5, metric=distance).fit(x, train.labels)
    distances, _ = peer.kneighbors(unseen, 6)
    clear = distances[:, 5] - distances[:, 4] > 1e-6
    ours = classify.KNearest(5, distance, features=classify.Features(weighting))
    found = np.array(ours.fit(train.documents, train.labels).predict(test.documents))
    assert clear.mean() > 0.5
    assert found[clear].tolist() == peer.predict(unseen)[clear].tolist()


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abce")), min_size=1))
@pytest.mark.filterwarnings("ignore:A single label")
def test_metrics_are_equal(pairs):
    lists = list(zip(*pairs, strict=True))
    ours = classify.ConfusionMatrix.from_labels(*lists)
    assert np.array_equal(ours.counts, metrics.confusion_matrix(*lists))
    assert ours.accuracy() == pytest.approx(metrics.accuracy_score(*lists))
    for average in (None, "macro", "micro", "weighted"):
        peer = metrics.precision_recall_fscore_support(*lists, average=average, zero_division=0)
        for score, expected in zip((ours.precision, ours.recall, ours.f1), peer[:3], strict=True):
            found = score(average) if average else [score(label) for label in ours.labels]
            assert found == pytest.approx(expected)


@pytest.mark.parametrize("name", POINTS)
def test_ten_fold_accuracy_is_close_to_scikit_learn_s(reviews, name):
    ours, theirs, *_ = ten_fold(name, reviews)
    assert abs(ours - theirs) <= POINTS[name] / 100


@pytest.mark.parametrize("ngrams", WANG_AND_MANNING)
def test_binarised_naive_bayes_reaches_the_published_accuracy(reviews, ngrams):
    assert len(reviews) == 10_662
    assert binarised(reviews, ngrams) == pytest.approx(WANG_AND_MANNING[ngrams], abs=0.005)
