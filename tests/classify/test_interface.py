"""What all the classifiers promise."""

import tracemalloc
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from nlpnotes import classify

DOCUMENTS = [text.split() for text in ["goal match", "vote party", "cell gene the"] * 6]
LABELS = ["sport", "politics", "science"] * 6
MODELS = {
    "multinomial": classify.NaiveBayes(),
    "exact": classify.NaiveBayes(exact=True),
    "bernoulli": classify.NaiveBayes("bernoulli"),
    "l2": classify.LogisticRegression(),
    "l1": classify.LogisticRegression("l1"),
    "svm": classify.LinearSVM(),
    "cosine": classify.KNearest(3),
    "euclidean": classify.KNearest(3, "euclidean"),
    "tree": classify.DecisionTree(),
    "forest": classify.RandomForest(9),
    "network": classify.NeuralNetwork(8, epochs=60),
}
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=MODELS)
def model(request):
    return replace(MODELS[request.param])


def numbers(model, documents):
    return (getattr(model, "predict_proba", None) or model.decision_function)(documents)


def test_it_learns_separable_classes(model):
    assert model.fit(DOCUMENTS, LABELS) is model
    assert model.classes_ == ["politics", "science", "sport"]
    assert model.predict(DOCUMENTS) == LABELS
    assert model.score(DOCUMENTS[:2], ["sport", "sport"]) == 0.5
    assert model.predict([]) == []


def test_an_empty_document_and_unseen_words_get_the_same_finite_result(model):
    model.fit([*DOCUMENTS, []], [*LABELS, "sport"])
    empty, unseen = numbers(model, [[], ["zebra"]])
    assert np.isfinite(empty).all()
    assert empty.tolist() == unseen.tolist()
    if hasattr(model, "predict_proba"):
        assert empty.sum() == pytest.approx(1)


def test_one_class_is_always_predicted(model):
    model.fit([["a"], ["b"]], ["only", "only"])
    assert model.predict([["a"], [], ["c"]]) == ["only"] * 3
    assert np.isfinite(numbers(model, [["a"]])).all()


def test_identical_documents_get_the_majority_label(model):
    assert model.fit([["a"]] * 9, ["x"] * 2 + ["y"] * 7).predict([["a"]]) == ["y"]


@pytest.mark.parametrize("document", [["goal", "goal", "the"], [], ["<s>"]])
def test_every_decision_can_be_shown(model, document):
    page = model.fit(DOCUMENTS, LABELS).explain(document).to_html()
    assert model.predict([document])[0] in page
    assert "★" in page
    assert "<s>" not in page
    assert "undefined" not in page


def test_training_is_repeatable_and_forgets_the_past(model):
    first = numbers(model.fit(DOCUMENTS, LABELS), DOCUMENTS)
    model.fit([["other"], ["words"]], [1, 2])
    assert np.array_equal(numbers(model.fit(DOCUMENTS, LABELS), DOCUMENTS), first)


def test_labels_keep_their_type_and_iterators_are_read_once(model):
    model.fit(iter(DOCUMENTS), np.array([label == "sport" for label in LABELS]))
    assert model.predict(iter(DOCUMENTS[:1]))[0] is True


def test_shared_features_are_not_refitted_by_another_model():
    features = classify.Features()
    first = classify.NaiveBayes(features=features).fit(DOCUMENTS, LABELS)
    classify.NaiveBayes(features=features).fit([["other"]], ["x"])
    assert first.predict(DOCUMENTS) == LABELS


def test_bad_data_is_refused(model):
    for call, message in [
        (lambda: model.predict([["a"]]), "not trained yet"),
        (lambda: model.explain(["a"]), "not trained yet"),
        (lambda: model.fit([["a"]], ["x", "y"]), "labels: give 1 items"),
        (lambda: model.fit([], []), "at least one"),
        (lambda: model.fit(["a text"], ["x"]), "split the text"),
        (lambda: model.fit([["a"], ["b"]], "xy"), "expected a list"),
        (lambda: model.fit([["a"], ["b"]], ["x", 1]), "all strings or all numbers"),
        (lambda: model.fit([["a"], ["b"]], [1.0, float("nan")]), "missing"),
        (lambda: model.fit([["a"]] * 1001, range(1001)), "classes: 1,001 is over"),
        (lambda: model.fit(DOCUMENTS, LABELS).predict("a text"), "expected a list"),
        (lambda: model.predict(["a", "text"]), "split the text"),
        (lambda: model.explain("a text"), "split the text"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [
        ("multinomial", "k", -1),
        ("multinomial", "variant", "gaussian"),
        ("multinomial", "features", "tfidf"),
        ("l2", "strength", 0),
        ("l2", "strength", float("nan")),
        ("l2", "penalty", "L3"),
        ("svm", "strength", 1e-300),
        ("cosine", "neighbours", 2.5),
        ("cosine", "distance", "manhattan"),
        ("tree", "max_depth", 0),
        ("tree", "criterion", "gain"),
        ("forest", "trees", 10_001),
        ("forest", "seed", None),
        ("network", "hidden", 0),
        ("network", "rate", 1e300),
        ("network", "epochs", 0),
    ],
)
def test_a_bad_setting_is_named(name, setting, value):
    with pytest.raises(ValueError, match=f"^{setting}[ :]"):
        replace(MODELS[name], **{setting: value})


@pytest.mark.parametrize("name", ["bernoulli", "l1", "svm", "cosine", "tree", "forest", "network"])
def test_no_dense_documents_by_words_matrix_is_built(name):
    size = 2000
    documents = [[f"class{i % 2}", *(f"w{i}.{j}" for j in range(5))] for i in range(size)]
    quick = {"forest": {"trees": 1, "max_depth": 5}, "network": {"epochs": 1}}.get(name, {})
    tracemalloc.start()
    replace(MODELS[name], **quick).fit(documents, [0, 1] * (size // 2)).predict(documents)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size * 5 * size  # such a matrix would take this much at one byte a cell


def test_a_document_may_be_an_array(model):
    documents = [np.array(document) for document in DOCUMENTS]
    assert model.fit(documents, LABELS).predict(documents) == LABELS
    assert model.explain(documents[0]).to_html() == model.explain(DOCUMENTS[0]).to_html()


def test_a_setting_changed_after_training_needs_a_new_fit():
    model = classify.NaiveBayes().fit([["a"], ["b"]], ["x", "y"])
    model.k = 2
    with pytest.raises(ValueError, match="call fit again"):
        model.explain(["a"])
    assert model.fit([["a"], ["b"]], ["x", "y"]).predict_proba([["a"]])[0, 0] == pytest.approx(0.6)


def test_by_default_a_small_corpus_does_not_vote_as_a_whole():
    documents, labels = [["good"]] * 3 + [["bad"]] * 7, ["+"] * 3 + ["-"] * 7
    assert classify.KNearest().fit(documents, labels).predict([["good"], ["bad"]]) == ["+", "-"]
    assert classify.KNearest().fit(documents * 30, labels * 30).neighbours_ == 15


def test_settings_may_be_fractions():
    network = classify.NeuralNetwork(rate=Fraction(1, 10)).fit(DOCUMENTS, LABELS)
    assert network.predict(DOCUMENTS) == LABELS
    assert classify.bootstrap([0, 1], [0, 1], [1, 0], level=Fraction(9, 10)).low == 1


def test_probabilities_are_not_taken_for_predictions():
    with pytest.raises(ValueError, match="look like scores"):
        classify.ConfusionMatrix.from_labels([0, 1], [0.2, 0.9])
    with pytest.raises(ValueError, match="look like scores"):
        classify.bootstrap([0, 1], [0, 1], np.array([0.2, 0.9]))
    assert classify.ConfusionMatrix.from_labels([3.5, 4], [3.5, 3.5]).accuracy() == 0.5


def test_a_class_is_not_taken_for_a_model():
    data, kind = classify.Dataset(DOCUMENTS, LABELS), classify.NaiveBayes
    for call in [
        lambda: classify.cross_validate(kind, data),
        lambda: classify.tune(kind, data, data, k=[1]),
        lambda: classify.learning_curve({"bayes": kind}, data, data, [3]),
        lambda: classify.calibration_curve(kind, data),
    ]:
        with pytest.raises(ValueError, match="with brackets"):
            call()


def test_a_class_is_not_credited_with_words_that_count_against_it():
    model = classify.LogisticRegression().fit([["good", "fun"], ["bad"]], ["+", "-"])
    assert [str(cell).split()[0] for cell in model.top_features().column("+")] == ["fun", "good"]


def test_the_working_says_why_a_word_is_dropped_and_how_often_one_counts():
    model = classify.NaiveBayes(features=classify.Features(max_features=1))
    shown = str(model.fit([["a", "a"], ["b"]], ["x", "y"]).explain(["a", "b", "a"]))
    assert "P(a | y), 2 times" in shown
    assert "Dropped as too rare: b." in shown


def test_a_class_that_is_never_found_gets_no_tick():
    assert str(classify.ConfusionMatrix([[9, 0], [1, 0]], ["A", "B"]).table()).count("✓") == 1
