"""TF-IDF, seven classifiers and their scores. An example is a pair: a class and a list of words."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import exp, inf, isqrt, log, sqrt
from random import Random
from statistics import mean
from typing import Any

import numpy as np


def inverse_document_frequency(documents: list[list[str]]) -> dict[str, float]:
    """idf(w) = 1 + ln((1 + D) / (1 + D_w)), where D_w of the D documents hold w."""
    holding = Counter(word for document in documents for word in set(document))
    return {w: 1 + log((1 + len(documents)) / (1 + holding[w])) for w in sorted(holding)}


def tfidf(document: list[str], idf: dict[str, float]) -> dict[str, float]:
    """count × idf for each known word, scaled so that the vector has length 1."""
    weights = {w: document.count(w) * idf[w] for w in document if w in idf}
    length = sqrt(sum(weight**2 for weight in weights.values()))
    return {w: weight / length for w, weight in weights.items()}


def naive_bayes(
    examples: list[tuple[str, list[str]]], document: list[str], k: float = 1
) -> dict[str, float | Fraction]:
    """P(y) × Π P(w | y) for each class y, with P(w | y) = (C(w, y) + k) / (C(y) + k|V|)."""
    vocabulary = {word for _, words in examples for word in words}
    joint: dict[str, float | Fraction] = {}
    for y in sorted({label for label, _ in examples}):
        own = [words for label, words in examples if label == y]
        counts = Counter(word for words in own for word in words)
        joint[y] = Fraction(len(own), len(examples))  # the prior
        for word in document:
            if word in vocabulary:
                joint[y] *= (counts[word] + k) / (counts.total() + k * len(vocabulary))
    return joint


def bernoulli_naive_bayes(
    examples: list[tuple[str, list[str]]], document: list[str], k: float = 1
) -> dict[str, float | Fraction]:
    """P(y), times P(w | y) for each word of V that is present and 1 − P(w | y) for the others."""
    vocabulary = {word for _, words in examples for word in words}
    joint: dict[str, float | Fraction] = {}
    for y in sorted({label for label, _ in examples}):
        own = [words for label, words in examples if label == y]
        joint[y] = Fraction(len(own), len(examples))
        for word in sorted(vocabulary):
            p = (sum(word in words for words in own) + k) / (len(own) + 2 * k)
            joint[y] *= p if word in document else 1 - p
    return joint


def softmax(scores: list[float]) -> list[float]:
    """exp(score) / Z. Subtracting the largest score first keeps exp from overflowing."""
    powers = [exp(score - max(scores)) for score in scores]
    return [power / sum(powers) for power in powers]


def logistic_step(
    theta: np.ndarray, bias: np.ndarray, x: np.ndarray, gold: np.ndarray, rho: float, rate: float
) -> tuple[np.ndarray, np.ndarray]:
    """One step downhill on −Σ ln P(y | x) + ρ/2 Σθ².

    x is documents × features, and theta is features × classes.
    gold is documents × classes: 1 for the right class and 0 for the others.
    """
    predicted = np.array([softmax(scores) for scores in x @ theta + bias])
    error = predicted - gold
    gradient = x.T @ error + rho * theta
    return theta - rate * gradient, bias - rate * error.sum(axis=0)


def squared_hinge(scores: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Σ max(0, 1 − y × score)², and its slope with respect to each score. Each y is +1 or −1."""
    shortfall = np.maximum(0, 1 - y * scores)
    return (shortfall**2).sum(), -2 * y * shortfall


def svm_step(
    theta: np.ndarray, bias: float, x: np.ndarray, y: np.ndarray, rho: float, rate: float
) -> tuple[np.ndarray, float]:
    """One step downhill on the squared hinge + ρ/2 Σθ². x is documents × features."""
    _, slope = squared_hinge(x @ theta + bias, y)
    gradient = x.T @ slope + rho * theta
    return theta - rate * gradient, bias - rate * slope.sum()


def cosine_distance(a: list[str], b: list[str]) -> float:
    """1 − x·x′ / (|x| |x′|) for the word counts of two documents, or 1 if either is empty."""
    dot = sum(a.count(word) * b.count(word) for word in set(a))
    square_a = sum(a.count(word) ** 2 for word in set(a))
    square_b = sum(b.count(word) ** 2 for word in set(b))
    return 1 - dot / sqrt(square_a * square_b) if a and b else 1


def majority_label(labels: list[str]) -> str:
    """The commonest label. A tie goes to the first in alphabetical order."""
    return max(sorted(set(labels)), key=labels.count)


def nearest_neighbours(examples: list[tuple[str, list[str]]], document: list[str], k: int) -> str:
    """The vote of the k nearest examples, and of any that tie with the last of them."""
    ranked = sorted((cosine_distance(document, words), y) for y, words in examples)
    radius, _ = ranked[:k][-1]
    return majority_label([y for distance, y in ranked if distance <= radius + 1e-9])


def gini_impurity(examples: list[tuple[str, list[str]]]) -> Fraction | int:
    """1 − Σ p², where p is each class's share of the examples."""
    sizes = Counter(y for y, _ in examples)
    return 1 - sum(Fraction(size, len(examples)) ** 2 for size in sizes.values())


def gini_gain(examples: list[tuple[str, list[str]]], word: str) -> Fraction:
    """The impurity before asking about a word, minus the two branches' impurity by their size."""
    yes = [(y, words) for y, words in examples if word in words]
    no = [(y, words) for y, words in examples if word not in words]
    share = Fraction(len(yes), len(examples))
    return gini_impurity(examples) - share * gini_impurity(yes) - (1 - share) * gini_impurity(no)


def grow_tree(
    examples: list[tuple[str, list[str]]], depth: float = inf, shortlist: Callable[..., Any] = list
) -> Any:
    """A tree is a class, or else (word, the tree if it is present, the tree if it is absent)."""
    labels = [y for y, _ in examples]
    holding = Counter(word for _, words in examples for word in set(words))
    questions = sorted(word for word in holding if holding[word] < len(examples))
    if depth == 0 or len(set(labels)) == 1 or not questions:
        return majority_label(labels)
    best = max(shortlist(questions), key=lambda word: gini_gain(examples, word))
    yes = [(y, words) for y, words in examples if best in words]
    no = [(y, words) for y, words in examples if best not in words]
    return best, grow_tree(yes, depth - 1, shortlist), grow_tree(no, depth - 1, shortlist)


def ask_tree(tree: Any, document: list[str]) -> str:
    """Answer the tree's questions until a class is reached."""
    while isinstance(tree, tuple):
        word, if_present, if_absent = tree
        tree = if_present if word in document else if_absent
    return tree


def grow_forest(examples: list[tuple[str, list[str]]], trees: int, seed: int = 0) -> list[Any]:
    """Trees grown on bootstrap samples, with √|V| random words to choose from at each node."""
    random = Random(seed)
    vocabulary = {word for _, words in examples for word in words}

    def shortlist(questions: list[str]) -> list[str]:
        return random.choices(questions, k=isqrt(len(vocabulary)))

    samples = [random.choices(examples, k=len(examples)) for _ in range(trees)]
    return [grow_tree(sample, shortlist=shortlist) for sample in samples]


def ask_forest(forest: list[Any], document: list[str]) -> str:
    """The class that most of the trees give."""
    return majority_label([ask_tree(tree, document) for tree in forest])


def feed_forward(weights: list[np.ndarray], x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """h = max(0, xΘ₁ + bias₁) and P = softmax(hΘ₂ + bias₂), each with a row for a document."""
    theta1, bias1, theta2, bias2 = weights
    hidden = np.maximum(0, x @ theta1 + bias1)
    scores = hidden @ theta2 + bias2
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, powers / powers.sum(axis=1, keepdims=True)


def backpropagate(weights: list[np.ndarray], x: np.ndarray, gold: np.ndarray) -> list[np.ndarray]:
    """The slope of the cross-entropy with respect to Θ₁, bias₁, Θ₂ and bias₂."""
    _, _, theta2, _ = weights
    hidden, predicted = feed_forward(weights, x)
    error = predicted - gold  # as in logistic regression
    blame = (error @ theta2.T) * (hidden > 0)  # the chain rule: a silent unit takes no blame
    return [x.T @ blame, blame.sum(axis=0), hidden.T @ error, error.sum(axis=0)]


def precision(gold: list[Any], predicted: list[Any], label: Any) -> Fraction:
    """TP / (TP + FP): the share of the flagged documents that deserved it. 0/0 counts as 0."""
    flagged = [g for g, p in zip(gold, predicted, strict=True) if p == label]
    return Fraction(flagged.count(label), len(flagged) or 1)


def recall(gold: list[Any], predicted: list[Any], label: Any) -> Fraction:
    """TP / (TP + FN): the share of the deserving documents that were flagged."""
    deserving = [p for g, p in zip(gold, predicted, strict=True) if g == label]
    return Fraction(deserving.count(label), len(deserving) or 1)


def f1_score(gold: list[Any], predicted: list[Any], label: Any) -> Fraction:
    """2 Prec Rec / (Prec + Rec), the harmonic mean of precision and recall."""
    prec, rec = precision(gold, predicted, label), recall(gold, predicted, label)
    return 2 * prec * rec / (prec + rec or 1)


def macro_average(score: Callable[..., Any], gold: list[Any], predicted: list[Any]) -> Fraction:
    """Score each class, and take the mean."""
    classes = set(gold + predicted)
    return mean(score(gold, predicted, y) for y in classes)


def micro_average(score: Callable[..., Any], gold: list[Any], predicted: list[Any]) -> Fraction:
    """Pool every class's yes-or-no decisions, and score once."""
    classes = set(gold + predicted)
    deserving = [g == y for y in classes for g in gold]
    flagged = [p == y for y in classes for p in predicted]
    return score(deserving, flagged, True)
