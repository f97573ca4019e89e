import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes.classify import DecisionTree, Features, KNearest, NeuralNetwork, RandomForest
from nlpnotes.classify.tree import gains

XOR = [["good"], ["bad"], ["not", "good"], ["not", "bad"]], ["+", "-", "-", "+"]
words = st.lists(st.sampled_from("abcde"), min_size=1, max_size=5)
examples = st.lists(st.tuples(words, st.sampled_from("XYZ")), min_size=2, max_size=14)


@given(examples, words, st.integers(1, 4))
def test_neighbours_equal_a_dense_search(pairs, query, k):
    documents, labels = zip(*pairs, strict=True)
    model = KNearest(k, "euclidean", features=Features()).fit(documents, labels)
    x, q = (model.features_.transform(d).dense() for d in (documents, [query]))
    squares = ((x - q) ** 2).sum(axis=1)
    voters = np.array(labels)[squares <= sorted(squares)[:k][-1]]
    assert model.predict_proba([query])[0].tolist() == [
        (voters == y).mean() for y in model.classes_
    ]


def test_cosine_ignores_length_and_euclidean_distance_does_not():
    training = [["a"] * 9, ["b"]], ["long", "short"]
    assert KNearest(1, features=Features()).fit(*training).predict([["a"]]) == ["long"]
    assert KNearest(1, "euclidean", features=Features()).fit(*training).predict([["a"]]) == [
        "short"
    ]


def test_gains_by_hand():
    yes, counts = np.array([[4, 3, 2], [0, 1, 2]]), np.array([4, 4])
    assert gains(yes, counts, "gini").tolist() == [1 / 2, 1 / 8, 0]
    assert gains(yes, counts, "entropy") == pytest.approx([1, 0.75 * np.log2(3) - 1, 0])


@given(examples)
def test_every_node_holds_the_right_counts_and_asks_the_best_question(pairs):
    model = DecisionTree().fit(*zip(*pairs, strict=True))

    def mass(part):
        return len(part) - sum([y for _, y in part].count(c) ** 2 for c in "XYZ") / len(part)

    def visit(node, part):
        assert node.counts.tolist() == [[y for _, y in part].count(c) for c in model.classes_]
        halves = {w: [[p for p in part if (w in p[0]) == has] for has in (1, 0)] for w in "abcde"}
        left = {w: round(mass(a) + mass(b), 9) for w, (a, b) in halves.items() if a and b}
        if node.word is None:
            assert not left or mass(part) == 0
        else:
            word = model.features_.names[node.word]
            assert word == min(left, key=left.get)
            visit(model.tree[node.yes], halves[word][0])
            visit(model.tree[node.no], halves[word][1])

    visit(model.tree[0], pairs)


def test_a_tree_takes_a_split_that_gains_nothing_at_first():
    model = DecisionTree("entropy").fit(*XOR)
    assert model.predict(XOR[0]) == XOR[1]
    assert model.explain(["not", "good"]).column("answer") == ["(start)", "lacks bad", "has not"]
    assert "if “bad” then (if “not” then + else -)" in model.draw().alt
    assert model.cost(XOR[0]) == (2, 7, 3)
    assert DecisionTree(max_depth=1).fit(*XOR).score(*XOR) == 0.5


def test_a_tree_may_be_deeper_than_the_recursion_limit():
    documents, labels = [[f"w{i}"] for i in range(2200)], [0, 1] * 1100
    assert DecisionTree().fit(documents, labels).score(documents[-4:], labels[-4:]) == 1


def test_a_forest_s_trees_differ_and_its_importances_find_the_signal():
    documents = [[f"noise{i % 7}", "good"][: 1 + i % 2] for i in range(60)]
    forest = RandomForest(20).fit(documents, [0, 1] * 30)
    assert len({tuple(tree[0].counts) for tree in forest.forest}) > 1
    assert len({tree[0].word for tree in forest.forest}) > 1
    assert forest.top_features().column("word")[0] == "good"
    assert sum(forest.top_features().column("importance")) == pytest.approx(1)
    assert sum(forest.explain(["good"]).column("votes")) == 20


@pytest.mark.parametrize("seed", range(3))
def test_a_network_learns_negation(seed):
    model = NeuralNetwork(seed=seed, features=Features()).fit(*XOR)
    assert model.predict(XOR[0]) == XOR[1]
    assert np.linalg.matrix_rank(model.hidden_layer(XOR[0])) == 4  # the counts have rank 3
    table = model.explain(["not", "good"])
    without = dict(zip(table.column("left out"), table.column("+"), strict=True))
    assert without["not"] == pytest.approx(model.predict_proba([["good"]])[0, 0])
    with pytest.raises(ValueError, match="limit of 12"):
        model.draw(["good"])
