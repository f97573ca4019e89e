"""Each plain algorithm against a hand or published value, and against its engine."""

from fractions import Fraction as F
from math import hypot, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlpnotes import classify, textbook
from nlpnotes.classify import Features

words = st.lists(st.sampled_from("abcde"), min_size=1, max_size=5)
examples = st.lists(st.tuples(st.sampled_from("XYZ"), words), min_size=2, max_size=12)
PUZZLE = [("+", ["good"]), ("-", ["bad"]), ("-", ["not", "good"]), ("+", ["not", "bad"])]


def fitted(model, pairs):
    return model.fit([document for _, document in pairs], [y for y, _ in pairs])


def arrays(model):
    x = model.features_.transform(model.documents_).dense()
    return x, np.array([[y == c for c in model.classes_] for y in model.labels_], float)


def nested(model, tree, place=0):
    node = tree[place]
    if node.word is None:
        return model.classes_[node.counts.argmax()]
    branches = [nested(model, tree, i) for i in (node.yes, node.no)]
    return model.features_.names[node.word], *branches


def test_tfidf_by_hand():
    three = [text.split() for text in ["the cat sat", "the cat ran", "the the dog"]]
    raw = [1, 1 + log(4 / 3), 1 + log(2)]
    found = textbook.tfidf(three[0], textbook.inverse_document_frequency(three))
    assert list(found.values()) == pytest.approx([x / hypot(*raw) for x in raw])


@given(st.lists(words, min_size=1), words)
def test_tfidf_equals_the_engine(documents, new):
    features = Features("tfidf").fit(documents)
    plain = textbook.tfidf(new, textbook.inverse_document_frequency(documents))
    expected = features.transform([new]).dense()[0]
    assert [plain.get(w, 0) for w in features.names] == pytest.approx(expected)


def test_naive_bayes_gives_jurafsky_and_martin_s_products():
    texts = {
        "just plain boring": "-",
        "entirely predictable and lacks energy": "-",
        "no surprises and very few laughs": "-",
        "very powerful": "+",
        "the most fun film of the summer": "+",
    }
    pairs = [(y, text.split()) for text, y in texts.items()]
    joint = textbook.naive_bayes(pairs, ["predictable", "with", "no", "fun"], F(1))
    assert joint == {"-": F(3, 5) * F(2 * 2 * 1, 34**3), "+": F(2, 5) * F(1 * 1 * 2, 29**3)}


@given(examples, words, st.sampled_from([F(1), F(1, 3)]))
def test_naive_bayes_equals_the_engine(pairs, new, k):
    once = [(y, sorted(set(document))) for y, document in pairs]
    for variant, joint in {
        "multinomial": textbook.naive_bayes(pairs, new, k),
        "binarised": textbook.naive_bayes(once, sorted(set(new)), k),
        "bernoulli": textbook.bernoulli_naive_bayes(pairs, new, k),
    }.items():
        model = fitted(classify.NaiveBayes(variant, k, exact=True), pairs)
        assert model.explain(new).joint == joint
        assert model.predict([new]) == [max(joint, key=joint.get)]
        assert fitted(classify.NaiveBayes(variant, k), pairs).explain(new).joint == pytest.approx(
            joint
        )


def test_first_steps_by_hand():
    x, gold = np.array([[1, 1, 0]]), np.array([[1, 0]])
    theta, bias = textbook.logistic_step(np.zeros((3, 2)), np.zeros(2), x, gold, 0, 1)
    assert [*theta.tolist(), bias.tolist()] == [[0.5, -0.5], [0.5, -0.5], [0, 0], [0.5, -0.5]]
    x = np.array([(0, 2), (1, 5), (3, 5), (0, 4), (3, 1), (2, 0), (5, 1), (6, 2)])
    theta, bias = textbook.svm_step(np.zeros(2), 0, x, np.repeat([1, -1], 4), 0.001, 0.005)
    assert [*theta, bias] == pytest.approx([-0.12, 0.12, 0])


@settings(max_examples=10)
@given(examples)
def test_logistic_steps_reach_the_engine_s_weights(pairs):
    model = fitted(classify.LogisticRegression(strength=2, features=Features("tfidf")), pairs)
    x, gold = arrays(model)
    theta, bias = np.zeros_like(model.theta), np.zeros_like(model.bias)
    for _ in range(600):
        theta, bias = textbook.logistic_step(theta, bias, x, gold, rho=2, rate=0.1)
    assert theta == pytest.approx(model.theta, abs=1e-3)
    found = np.array([textbook.softmax(scores) for scores in x @ theta + bias])
    assert found == pytest.approx(model.predict_proba(model.documents_), abs=1e-3)


@settings(max_examples=10)
@given(examples)
def test_svm_steps_reach_the_engine_s_weights(pairs):
    model = fitted(classify.LinearSVM(2), [*pairs, ("W", ["a"])])
    x, gold = arrays(model)
    theta, bias = np.zeros(x.shape[1]), 0
    for _ in range(1500):
        theta, bias = textbook.svm_step(theta, bias, x, 2 * gold[:, 1] - 1, rho=2, rate=0.02)
    assert [*theta, bias] == pytest.approx([*model.theta[:, 1], model.bias[1]], abs=1e-3)


def test_cosine_distance_by_hand():
    distance = textbook.cosine_distance(["dull", "fun", "fun"], ["fun", "fun"])
    assert distance == pytest.approx(1 - 2 / 5**0.5)


@given(examples, words, st.integers(1, 5))
def test_neighbours_equal_the_engine(pairs, new, k):
    model = fitted(classify.KNearest(k, features=Features()), pairs)
    known = [word for word in new if word in model.features_.names]
    assert model.predict([new]) == [textbook.nearest_neighbours(pairs, known, k)]
    nearest = min(textbook.cosine_distance(known, document) for _, document in pairs)
    assert model.explain(new).column(2)[0] == pytest.approx(nearest, abs=1e-6)


def test_trees_by_hand():
    node = [("spam", ["cash"])] * 3 + [("spam", []), ("mail", ["cash"])] + [("mail", [])] * 5
    assert textbook.gini_impurity(node) == F(12, 25)
    assert textbook.gini_gain(node, "cash") == F(49, 300)
    assert textbook.grow_tree(PUZZLE) == ("bad", ("not", "+", "-"), ("not", "-", "+"))
    forest = textbook.grow_forest(PUZZLE * 2, 25)
    assert len(set(forest)) > 1
    assert [textbook.ask_forest(forest, d) for _, d in PUZZLE] == [y for y, _ in PUZZLE]


@given(examples, words, st.integers(1, 6))
def test_the_tree_equals_the_engine_s(pairs, new, depth):
    model, tree = (
        fitted(classify.DecisionTree(max_depth=depth), pairs),
        textbook.grow_tree(pairs, depth),
    )
    assert nested(model, model.tree) == tree
    assert model.predict([new]) == [textbook.ask_tree(tree, new)]
    if isinstance(tree, tuple):
        assert model.tree[0].gain == pytest.approx(textbook.gini_gain(pairs, tree[0]))


@given(examples, words)
def test_the_engine_s_trees_vote_alike(pairs, new):
    model = fitted(classify.RandomForest(4), pairs)
    forest = [nested(model, tree) for tree in model.forest]
    assert model.predict([new]) == [textbook.ask_forest(forest, new)]


@given(examples)
def test_the_forward_pass_equals_the_engine_s(pairs):
    model = fitted(classify.NeuralNetwork(3, epochs=2), pairs)
    hidden, p = textbook.feed_forward(model.weights, arrays(model)[0])
    assert hidden == pytest.approx(model.hidden_layer(model.documents_))
    assert p == pytest.approx(model.predict_proba(model.documents_))


def test_backpropagation_equals_finite_differences():
    random = np.random.default_rng(0)
    x, gold = random.random((4, 3)), np.eye(2)[[0, 1, 1, 0]]
    weights = [random.normal(size=shape) for shape in [(3, 5), 5, (5, 2), 2]]

    def loss():
        return -(gold * np.log(textbook.feed_forward(weights, x)[1])).sum()

    for array, slope in zip(weights, textbook.backpropagate(weights, x, gold), strict=True):
        for place in np.ndindex(array.shape):
            before = loss()
            array[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(slope[place], abs=1e-4)


SCORES = {"precision": textbook.precision, "recall": textbook.recall, "f1": textbook.f1_score}


def test_scores_by_hand():
    gold, predicted = [*"A" * 92, *"B" * 18], [*"A" * 79, *"B" * 13, *"A" * 8, *"B" * 10]
    found = [score(gold, predicted, "A") for score in SCORES.values()]
    assert found == [F(79, 87), F(79, 92), F(158, 179)]
    assert textbook.macro_average(textbook.recall, gold, predicted) == (F(79, 92) + F(10, 18)) / 2
    assert textbook.micro_average(textbook.f1_score, gold, predicted) == F(89, 110)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abd")), min_size=1))
def test_scores_equal_the_engine(pairs):
    gold, predicted = map(list, zip(*pairs, strict=True))
    matrix = classify.ConfusionMatrix.from_labels(gold, predicted, exact=True)
    for name, score in SCORES.items():
        engine = getattr(matrix, name)
        assert all(score(gold, predicted, y) == engine(y) for y in matrix.labels)
        assert textbook.macro_average(score, gold, predicted) == engine("macro")
        assert textbook.micro_average(score, gold, predicted) == engine("micro")
