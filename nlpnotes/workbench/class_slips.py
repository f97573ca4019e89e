"""The usual slips in naive Bayes, and in reading scores from a confusion matrix."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import log, prod
from typing import Any

from nlpnotes import classify
from nlpnotes.core.exact import Number
from nlpnotes.workbench.diagnosis import Diagnosis, diagnose

_SCORES = {"accuracy": "accuracy", "precision": "precision", "recall": "recall", "f1": "F1"}
_VARIANTS = {
    "multinomial": "every token is counted (the multinomial model)",
    "binarised": "a word counts once in each document (the binarised model)",
    "bernoulli": "absent words have factors too (the Bernoulli model)",
}


def diagnose_naive_bayes(
    answer: object, evidence: classify.Evidence, label: Any, *, posterior: bool = False
) -> Diagnosis:
    """Judge P(class) × Π P(word | class) for one class, or with `posterior` P(class | document).

    >>> model = classify.NaiveBayes(exact=True).fit([["fun", "fun"], ["dull"]], ["+", "-"])
    >>> print(diagnose_naive_bayes("1/3", model.explain(["fun"]), "-"))
    ✗ 1/3 is what you get when the prior is left out.
    """
    if label not in evidence.sizes:
        raise ValueError(f"{label!r} is not a class: choose from {list(evidence.sizes)}")

    def asked(joint: dict[Any, Number]) -> Number:
        return joint[label] / (sum(joint.values()) or 1) if posterior else joint[label]

    slips = {cause: asked(joint) for cause, joint in _joint_slips(evidence).items()}
    if posterior:
        slips["the product is not divided by its sum over the classes"] = evidence.joint[label]
    else:
        slips["you go on to divide by the sum over the classes"] = evidence.posterior[label]
        if product := Fraction(evidence.joint[label]):
            nats = log(product.numerator) - log(product.denominator)
            for name, unit in (("natural", 1), ("base-2", log(2)), ("base-10", log(10))):
                slips[f"you give its {name} logarithm"] = nats / unit
        slips |= {f"you work out the class {y}": p for y, p in evidence.joint.items()}
    right = evidence.posterior if posterior else evidence.joint
    return diagnose(answer, right[label], slips, evidence)


def _joint_slips(e: classify.Evidence) -> dict[str, dict[Any, Number]]:
    labels, documents = zip(*e.training, strict=True)
    slips = {"the prior is left out": {y: p / e.prior[y] for y, p in e.joint.items()}}
    settings: dict[str, tuple[Any, Number]] = {c: (name, e.k) for name, c in _VARIANTS.items()}
    settings |= {"nothing is added to the counts": (e.variant, 0), "k is 1": (e.variant, 1)}
    for cause, (variant, k) in settings.items():
        with suppress(ValueError):  # every class may have probability 0, or too many factors
            model = classify.NaiveBayes(variant, k, e.exact).fit(documents, labels)
            slips[cause] = model.explain(e.document).joint
    if e.variant != "multinomial":
        return slips

    tokens = {y: [w for z, words in e.training if z == y for w in words] for y in e.sizes}
    known = [word for word in e.document if word not in e.dropped]

    def joint(words: list[str], size: Callable[[list[str]], int]) -> dict[Any, Number]:
        return {
            y: e.prior[y]
            * prod((seen.count(w) + e.k) / (len(seen) + e.k * size(seen) or 1) for w in words)
            for y, seen in tokens.items()
        }

    v, every = e.vocabulary_size, list(e.document)
    return slips | {
        "V holds only the class's own words": joint(known, lambda seen: len(set(seen))),
        "k is added above the line but k|V| is not added below": joint(known, lambda _: 0),
        "a word unseen in training gets a factor, and is not dropped": joint(every, lambda _: v),
        "words unseen in training join V": joint(every, lambda _: v + len(e.dropped)),
        "a repeated word gets only one factor": joint(list(dict.fromkeys(known)), lambda _: v),
    }


def diagnose_score(
    answer: object, matrix: classify.ConfusionMatrix, score: str, of: Any = "macro"
) -> Diagnosis:
    """Judge an "accuracy", "precision", "recall" or "f1", of a class or of an average.

    >>> matrix = classify.ConfusionMatrix([[79, 13], [8, 10]], ["A", "B"])
    >>> print(diagnose_score(0.435, matrix, "precision", "A"))
    ✗ 0.435 is what you get when B is the positive class.
    """
    score = str(score).lower()
    if score not in _SCORES:
        raise ValueError(f"score must be one of {', '.join(_SCORES)}, not {score!r}")
    matrix = replace(matrix, exact=True)

    def value(score: str, of: Any) -> Number:
        return matrix.accuracy() if score == "accuracy" else getattr(matrix, score)(of)

    slips: dict[str, Number] = {}
    for other, name in _SCORES.items():
        turned = ", as happens if rows and columns are exchanged"
        exchanged = {score, other} == {"precision", "recall"}
        slips[f"you compute {name}{turned * exchanged}"] = value(other, of)
    if score == "accuracy":
        slips["you count the errors"] = 1 - matrix.accuracy()
    elif of in matrix.labels:
        slips |= {f"{y} is the positive class": value(score, y) for y in matrix.labels}
    else:
        slips |= {f"you give the class {y}, not an average": value(score, y) for y in matrix.labels}
    for average in ("macro", "micro", "weighted"):
        slips[f"you take the {average} average"] = value(score, average)
    if score == "f1":
        p, r = value("precision", of), value("recall", of)
        slips["you take the arithmetic mean of precision and recall"] = (p + r) / 2
        slips["the factor 2 is left out"] = value("f1", of) / 2
        harmonic = 2 * p * r / (p + r or 1)
        slips["you average precision and recall first, and then take their F1"] = harmonic
    return diagnose(answer, value(score, of), slips, matrix)
