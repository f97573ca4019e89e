"""What all the classifiers promise."""

import tracemalloc
from dataclasses import replace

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
        (lambda: model.fit([["a"]], ["x", "y"]), "1 documents and 2 labels"),
        (lambda: model.fit([], []), "at least one"),
        (lambda: model.fit(["a text"], ["x"]), "list of tokens"),
        (lambda: model.fit([["a"], ["b"]], "xy"), "bare str"),
        (lambda: model.fit([["a"], ["b"]], ["x", 1]), "all strings or all numbers"),
        (lambda: model.fit([["a"], ["b"]], [1.0, float("nan")]), "missing"),
        (lambda: model.fit([["a"]] * 1001, range(1001)), "1,000 classes"),
        (lambda: model.fit(DOCUMENTS, LABELS).predict("a text"), "bare str"),
        (lambda: model.predict(["a", "text"]), "list of tokens"),
        (lambda: model.explain("a text"), "list of tokens"),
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
    with pytest.raises(ValueError, match=f"^{setting} "):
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
