"""Input is read as it was meant, or refused with advice that works."""

from fractions import Fraction as F
from math import log

import numpy as np
import pandas as pd
import pytest

from nlpnotes import classify, workbench
from nlpnotes.classify import ConfusionMatrix, Dataset, Features, NaiveBayes, bootstrap
from nlpnotes.classify import checks as limits
from nlpnotes.core.errors import InputError
from nlpnotes.core.numbers import natural_log

TWO = [["a"], ["b"]], ["x", "y"]
DATA = Dataset(TWO[0] * 5, TWO[1] * 5)
TABLE = pd.DataFrame([[1, 3], [4, 2]], index=["A", "B"], columns=["B", "A"])
KINDS = ["NaiveBayes", "LogisticRegression", "LinearSVM", "KNearest"]
KINDS += ["DecisionTree", "RandomForest", "NeuralNetwork"]
from_labels = ConfusionMatrix.from_labels


@pytest.mark.parametrize("n", [840, 5000])
def test_a_joint_or_a_posterior_never_underflows(n):
    evidence = NaiveBayes().fit(*TWO).explain(["a"] * n)
    assert natural_log(evidence.joint["y"]) == pytest.approx(-log(2) - n * log(3))
    assert evidence.posterior["x"] == 1
    assert natural_log(evidence.posterior["y"]) == pytest.approx(-n * log(2))
    for posterior in False, True:
        assert not workbench.diagnose_naive_bayes(0, evidence, "y", posterior=posterior).correct


def test_a_tiny_k_leaves_an_absent_word_possible():
    evidence = NaiveBayes("bernoulli", k=1e-20).fit(*TWO).explain([])
    assert evidence.joint["x"] == pytest.approx(0.5e-20, rel=1e-9, abs=0)
    assert evidence.factors[0].probabilities[0] == pytest.approx(1e-20, rel=1e-9, abs=0)


def test_a_table_of_one_column_is_read_by_its_values():
    gold, guess = pd.DataFrame({"y": [*"aabb"]}), pd.DataFrame({"y": [*"abbb"]})
    assert from_labels(gold, guess).accuracy() == bootstrap(gold, guess, gold).first == 0.75
    documents = pd.DataFrame({"text": [["p"], ["p"], ["q"], ["q"]]})
    assert NaiveBayes().fit(documents, gold).score(documents, guess) == 0.75
    assert Dataset(documents, gold, guess).groups == [*"abbb"]
    assert Features().fit(documents).names == ["p", "q"]
    with pytest.raises(InputError, match="several columns"):
        from_labels(TABLE, TABLE)


@pytest.mark.parametrize("kind", KINDS)
def test_editing_the_training_lists_changes_nothing(kind):
    documents, labels = [["a"], ["b"]], ["x", "y"]
    model, data = getattr(classify, kind)().fit(documents, labels), Dataset(documents, labels)
    before = str(model.explain(["a"]))
    documents[0].append("b")
    labels[0] = "y"
    assert str(model.explain(iter(["a"]))) == before
    assert (model.documents_, model.labels_) == (data.documents, data.labels) == TWO


def test_one_label_in_two_spellings_is_never_two_classes():
    assert NaiveBayes().fit(TWO[0], [1, 1.0]).classes_ == [1]
    assert from_labels([1, 2], [1.0, 2.0]).accuracy() == 1
    assert from_labels(["1.1", "1.10"], ["1.1", "1.1"]).accuracy() == 0.5
    model, texts = NaiveBayes().fit(TWO[0], [1, 2]), Dataset(TWO[0], ["1", "2"])
    for call in [
        lambda: NaiveBayes().fit(TWO[0], [1, "1"]),
        lambda: Dataset(TWO[0], ["1", "1.0"]),
        lambda: Dataset(*TWO, groups=[1, "1"]),
        lambda: bootstrap(["1", "2"], ["1.0", "2.0"], ["1", "2"]),
        lambda: model.score(texts.documents, texts.labels),
        lambda: classify.calibration_curve(model, texts),
    ]:
        with pytest.raises(InputError, match=r"all strings or all numbers|also written"):
            call()


@pytest.mark.parametrize("half", ["0,5", "1/2", "50%", F(1, 2)])
def test_a_real_setting_may_be_written_in_any_way(half):
    def shown(value):
        models = [
            NaiveBayes(k=value),
            classify.LogisticRegression(strength=value),
            classify.LinearSVM(value),
            classify.NeuralNetwork(rate=value, epochs=1),
        ]
        results = [model.fit(*TWO).explain(["a"]) for model in models]
        results += [DATA.split(dev=value)[1], DATA.split(test=value)[2]]
        return [*map(str, results), bootstrap([0, 1], [0, 1], [0, 0], level=value).level]

    assert shown(half) == shown(0.5)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "KNearest"])
def test_a_thousand_classes_and_200_000_features_are_refused(kind):
    documents = [[f"{i}.{j}" for j in range(200)] for i in range(1000)]
    settings = {"hidden": 1024} if kind == "NeuralNetwork" else {}
    with pytest.raises(InputError, match="max_features"):
        getattr(classify, kind)(**settings).fit(documents, range(1000))


def test_too_many_scores_or_leaves_are_refused(monkeypatch):
    documents, labels = [["a"], ["b"]] * 10_001, [0, 1] * 10_001
    with pytest.raises(InputError, match="lower max_depth"):
        classify.RandomForest(10_000).fit(documents, labels)
    model = NaiveBayes().fit(*TWO)
    monkeypatch.setattr(limits, "MAX_CELLS", 3)
    with pytest.raises(InputError, match="fewer documents"):
        model.predict(TWO[0])
    assert model.predict([["b"]]) == ["y"]


def test_exact_prediction_uses_fractions_only_for_a_close_call():
    assert NaiveBayes(exact=True).fit(*TWO).predict([["b"] * 5000, []]) == ["y", "x"]
    assert NaiveBayes(k=10**6, exact=True).fit(*TWO).predict([["b"]]) == ["y"]


def test_every_class_of_a_thousand_is_scored():
    counts = np.eye(1000, dtype=int)
    counts[:, 0] += 1
    matrix = ConfusionMatrix(counts, range(1000), exact=True)
    assert [matrix.recall(y) for y in range(1000)] == [1] + [F(1, 2)] * 999


def bayes(*data, **settings):
    return NaiveBayes(**settings).fit(*(data or TWO))


def accuracy(counts, labels=("A", "B")):
    return ConfusionMatrix(counts, labels).accuracy()


def tuned(model=None, data=DATA, **grid):
    return classify.tune(model or NaiveBayes(), data, data, **grid).settings


def curve(models):
    return classify.learning_curve(models, DATA, DATA, [2]).column(1)


def calibrated(model):
    return classify.calibration_curve(model.fit(*TWO), DATA).column(-1)


def sizes(parts):
    return [len(part) for part in parts]


TFIDF, EYE = Features("tfidf"), [[1, 0], [0, 1]]
ADVICE = [  # a function, a bad argument, the message, the argument as advised, the result
    (lambda d: bayes(d, ["x"]).features_.names, ["a b"], "split the text", [["a", "b"]], [*"ab"]),
    (lambda d: bayes(d, ["x"]).classes_, [[]], "some with words in", [["a"]], ["x"]),
    (lambda d: bayes(d, ["x"]).classes_, [[1]], "must be a string", [["1"]], ["x"]),
    (lambda y: bayes(TWO[0], y).classes_, ["x"], "give 2 items", ["x", "y"], ["x", "y"]),
    (lambda y: bayes(TWO[0], y).classes_, [1, None], "none missing", [1, 2], [1, 2]),
    (lambda y: bayes(TWO[0], y).classes_, ["1", "1.0"], "keep to one", ["1", "1"], ["1"]),
    (lambda f: bayes(features=f).predict([["b"]]), "tfidf", "like Features", TFIDF, ["y"]),
    (lambda e: bayes(features=TFIDF, exact=e).predict([["b"]]), True, "exact=False", False, ["y"]),
    (lambda e: bayes(exact=e).explain(["b"] * 501).label, True, "exact=False", False, "y"),
    (lambda k: bayes(k=k).predict([["a", "b", "b"]]), 0, "raise k", 1, ["y"]),
    (lambda m: m.predict([["b"]]), NaiveBayes(), "call fit", bayes(), ["y"]),
    (lambda f: len(f.transform([["a"]])), Features(), "call fit", Features().fit(TWO[0]), 1),
    (lambda w: Features(w).fit(TWO[0]).names, "tf-idf", "choose from .*'tfidf'", "tfidf", [*"ab"]),
    (lambda n: Features(ngrams=n).fit([[*"abc"]]).names, (3, 2), "least 3", (3, 3), ["a b c"]),
    (lambda n: Features(ngrams=n).fit(TWO[0]).names, 11, "at most 10", 10, ["a", "b"]),
    (lambda n: Features(max_features=n).fit(TWO[0]).names, -1, "at least 1", 1, ["a"]),
    (accuracy, [[1, 2]], "2 rows of 2", EYE, 1),
    (accuracy, [[-1, 0], [0, 1]], "0 or more", EYE, 1),
    (accuracy, [[0.5, 0], [0, 1]], "whole number", EYE, 1),
    (accuracy, [[np.nan, 0], [0, 1]], "not a finite number", EYE, 1),
    (accuracy, [[0, 0], [0, 0]], "one count above 0", EYE, 1),
    (accuracy, TABLE, "table.loc", TABLE.loc[["A", "B"], ["A", "B"]].to_numpy(), 0.7),
    (lambda y: accuracy(EYE, y), ["a", "a"], "each class once", ["a", "b"], 1),
    (lambda r: ConfusionMatrix([[1]], [0], r).total, "system", "'predicted'", "predicted", 1),
    (lambda y: ConfusionMatrix([[1]], ["a"]).f1(y), "b", "choose from .*'a'", "a", 1),
    (lambda y: ConfusionMatrix([[1]], ["a"]).f1("a", label=y), "a", "not both", None, 1),
    (lambda y: from_labels(y, y).total, [], "at least one", [1], 1),
    (lambda y: from_labels([1], [2], y).counts, [1], "add it to", [1, 2], ((0, 1), (0, 0))),
    (lambda p: from_labels([0, 1], p).accuracy(), [0.2, 0.9], "give classes", [0, 1], 1),
    (lambda t: sizes(DATA.split(0.4, t)), 0.6, "below 1", 0.4, [2, 4, 4]),
    (lambda d: sizes(DATA.split(d)), -0.1, "above 0", 0.2, [6, 2, 2]),
    (lambda n: len(DATA.folds(n)), 1, "at least 2", 2, 2),
    (lambda n: len(DATA.sample(n)), 11, "at most 10", 10, 10),
    (lambda n: len(DATA.passages(n)), 5, "smaller size", 1, 10),
    (lambda g: len(Dataset(*TWO, g).folds(2)), [0, 0], "at least 2 groups", [0, 1], 2),
    (lambda grid: tuned(**grid), {"alpha": [1]}, "'variant', 'k'", {"k": [1]}, {"k": 1}),
    (lambda grid: tuned(**grid), {}, "list of values", {"k": [0.1, 1]}, {"k": 0.1}),
    (lambda k: tuned(k=k), 1, "expected a list", [1], {"k": 1}),
    (lambda m: tuned(m, k=[1]), NaiveBayes, "with brackets", NaiveBayes(), {"k": 1}),
    (lambda d: tuned(data=d, k=[1]), TWO, "as Dataset", Dataset(*TWO), {"k": 1}),
    (curve, [NaiveBayes()], "name the models", {"bayes": NaiveBayes()}, [1]),
    (calibrated, classify.LinearSVM(), "try Logistic", classify.LogisticRegression(), [1]),
    (lambda g: bootstrap(*[[1, 2]] * 3, groups=g).low, [0, 0], "at least two", [0, 1], 0),
    (lambda x: bootstrap(*[[1, 2]] * 3, level=x).level, 95, "below 1", "95%", 0.95),
    (lambda n: bootstrap(*[[1, 2]] * 3, resamples=n).low, 10**9, "at most 100,000", 100, 0),
]


@pytest.mark.parametrize(("call", "bad", "message", "mended", "result"), ADVICE)
def test_following_the_advice_gives_the_right_result(call, bad, message, mended, result):
    with pytest.raises(InputError, match=message):
        call(bad)
    assert call(mended) == result
