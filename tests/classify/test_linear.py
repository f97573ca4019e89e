import numpy as np
import pytest

from nlpnotes.classify import Features, LinearSVM, LogisticRegression, linear


def corpus(classes):
    random = np.random.default_rng(classes)
    labels = [i % classes for i in range(60)]
    return [[f"w{j}" for j in random.integers(y, y + 8, 6)] for y in labels], labels


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_regression_stops_where_the_penalty_balances_the_gradient(classes, penalty):
    documents, labels = corpus(classes)
    model = LogisticRegression(penalty, strength=2).fit(documents, labels)
    errors = np.eye(classes)[labels] - model.predict_proba(documents)
    pull = model.features_.transform(documents).dense().T @ errors
    assert errors.sum(axis=0) == pytest.approx(0, abs=1e-3)
    if penalty == "l2":
        assert pull == pytest.approx(2 * model.theta, abs=1e-3)
    else:
        used = model.theta != 0
        assert 0 < used.sum() < used.size
        assert pull[used] == pytest.approx(2 * np.sign(model.theta[used]), abs=1e-3)
        assert np.abs(pull).max() < 2.001


def test_a_weak_penalty_gives_the_widest_margin():
    # The closest points are (2, 0) and (0, 2), so the boundary is a = b and θ is (1/2, −1/2).
    documents = [["a"] * 2, ["a"] * 5, ["b"] * 2, ["b"] * 3]
    model = LinearSVM(1e-4, features=Features()).fit(documents, [1, 1, 0, 0])
    assert [*model.theta[:, 1], model.bias[1]] == pytest.approx([0.5, -0.5, 0], abs=1e-3)
    assert "2 points are support vectors" in model.draw().alt


def test_each_svm_column_is_its_own_class_against_the_rest():
    documents, labels = corpus(4)
    together = LinearSVM().fit(documents, labels)
    alone = LinearSVM().fit(documents, [y == 2 for y in labels])
    assert together.theta[:, 2] == pytest.approx(alone.theta[:, 1], abs=1e-3)
    with pytest.raises(ValueError, match="two features and two classes"):
        together.draw()


def test_the_explanation_adds_up_to_the_score():
    documents, labels = corpus(4)
    model = LogisticRegression().fit(documents, labels)
    *terms, score = model.explain(documents[0], n=2).column("3")
    assert sum(terms) == pytest.approx(score)
    assert score == model.decision_function(documents[:1])[0, 3]


def test_top_features_are_each_class_s_own():
    model = LogisticRegression().fit([["a", "the"], ["b", "the"]], ["A", "B"])
    assert model.top_features(1).column("B")[0].startswith("b (")


def test_too_many_weights_are_refused(monkeypatch):
    monkeypatch.setattr(linear, "MAX_WEIGHTS", 3)
    with pytest.raises(ValueError, match="max_features"):
        LinearSVM().fit([["a"], ["b"]], [0, 1])
