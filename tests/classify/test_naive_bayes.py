from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes.classify import Features, NaiveBayes

VARIANTS = ["multinomial", "binarised", "bernoulli"]
pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("exact", [False, True])
def test_without_smoothing_zero_times_log_zero_is_not_nan(variant, exact):
    model = NaiveBayes(variant, k=0, exact=exact).fit([["up"], ["down"]], ["A", "B"])
    assert model.predict_proba([["up"]]).tolist() == [[1, 0]]
    assert model.explain(["up"]).posterior == {"A": 1, "B": 0}
    assert "0/1" in str(model.explain(["up"]))
    with pytest.raises(ValueError, match=r"every class gives .* probability 0"):
        model.predict([["up", "down"]])


def test_bernoulli_is_smoothed_over_two_outcomes_not_over_the_classes():
    model = NaiveBayes("bernoulli", exact=True).fit([["word"], [], []], ["A", "B", "C"])
    assert model.explain(["word"]).factors[0].probabilities == (F(2, 3), F(1, 3), F(1, 3))
    assert model.explain([]).factors[0].probabilities == (F(1, 3), F(2, 3), F(2, 3))


def test_a_class_without_words_and_without_smoothing():
    model = NaiveBayes(k=0).fit([["a"], [], []], ["A", "B", "B"])
    assert model.predict([["a"], []]) == ["A", "B"]


def test_the_three_variants_by_hand():
    def joint(variant):
        model = NaiveBayes(variant, exact=True).fit([["a", "a", "b"], ["c"]], ["X", "Y"])
        return model.explain(["a", "a", "unseen"]).joint["X"]

    assert joint("multinomial") == F(1, 2) * F(3, 6) ** 2
    assert joint("binarised") == F(1, 2) * F(2, 5)
    assert joint("bernoulli") == F(1, 2) * F(2, 3) * (1 - F(2, 3)) * (1 - F(1, 3))


def test_a_decimal_k_is_exact():
    model = NaiveBayes(k=0.1, exact=True).fit([["a"], ["b"]], ["X", "Y"])
    assert model.explain(["a"]).posterior["X"] == F(11, 12)


words = st.lists(st.sampled_from("abcd"), min_size=1, max_size=5)


@given(
    st.lists(st.tuples(words, st.sampled_from("XYZ")), min_size=1, max_size=6),
    words,
    st.sampled_from(VARIANTS),
)
def test_floats_agree_with_fractions_even_on_ties(examples, document, variant):
    exact = NaiveBayes(variant, exact=True).fit(*zip(*examples, strict=True)).explain(document)
    fast = NaiveBayes(variant).fit(*zip(*examples, strict=True))
    assert fast.predict_proba([document])[0] == pytest.approx(
        [*map(float, exact.posterior.values())]
    )
    assert fast.predict([document]) == [exact.label] == [fast.explain(document).label]


def test_a_long_document_does_not_underflow_and_is_refused_in_fractions():
    training, document = ([["a", "b"], ["b"]], ["X", "Y"]), ["a"] * 5000
    assert NaiveBayes().fit(*training).explain(document).posterior["Y"] > 0
    with pytest.raises(ValueError, match="limit of 500"):
        NaiveBayes(exact=True).fit(*training).explain(document)
    with pytest.raises(ValueError, match="not fractions"):
        NaiveBayes(exact=True, features=Features("tfidf")).fit(*training)
