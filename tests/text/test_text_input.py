import pandas as pd
import pytest

from nlpnotes import text
from nlpnotes.core.errors import InputError
from nlpnotes.text import Lemmatizer

MICE = {"mice": {"NOUN": "mouse"}}
ADVICE = {
    "split the text": (
        lambda: text.count_words("to be to"),
        lambda: text.count_words(["to", "be", "to"]).types,
        2,
    ),
    "with their repeats": (
        lambda: text.count_words({"to": 2}),
        lambda: text.count_words(["to", "to"]).tokens,
        2,
    ),
    "give lists of tokens": (
        lambda: text.frequent_words([]),
        lambda: text.frequent_words([["a"]]),
        ["a"],
    ),
    "give words such as": (
        lambda: text.max_match("the", set()),
        lambda: text.max_match("the", ["the", "table"]),
        ["the"],
    ),
    "give some text": (
        lambda: text.trace_max_match("", {"a"}),
        lambda: text.trace_max_match("a", {"a"}).words,
        ["a"],
    ),
    "split it at its white space": (
        lambda: text.porter_stem("two words"),
        lambda: [text.porter_stem(word) for word in ("two", "words")],
        ["two", "word"],
    ),
    "one tag for each": (
        lambda: Lemmatizer(MICE).lemmatize(["mice"], []),
        lambda: Lemmatizer(MICE).lemmatize(["mice"], ["NOUN"]),
        ["mouse"],
    ),
    "wrap a table": (
        lambda: text.preprocess("mice", lemmatizer=MICE),
        lambda: text.preprocess("mice", lemmatizer=Lemmatizer(MICE)).filtered,
        [["mouse"]],
    ),
    "give str": (
        lambda: text.preprocess("<p>", remove_markup=None),
        lambda: text.preprocess("<p>", remove_markup=str).plain,
        "<p>",
    ),
    "same characters": (
        lambda: text.score_spans([["a"]], [["b"]]),
        lambda: text.score_spans([["a"]], [["a"]]).f1,
        1,
    ),
    "at least one function": (
        lambda: text.side_by_side(["a"]),
        lambda: text.side_by_side(["a"], len).results,
        ((1,),),
    ),
    "flatten it": (
        lambda: text.remove_markdown(">" * 40 + "a"),
        lambda: text.remove_markdown(">a"),
        "a",
    ),
    "between and inside": (
        lambda: text.LearnedSplitter.train([["One.", "Two."]]),
        lambda: text.LearnedSplitter.train([["So, one.", "Two."]]).split("So, one. Two."),
        ["So, one.", "Two."],
    ),
}


@pytest.mark.parametrize("advice", ADVICE)
def test_following_an_errors_advice_works(advice):
    bad, mended, value = ADVICE[advice]
    with pytest.raises(InputError, match=advice):
        bad()
    assert mended() == value


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: text.preprocess(b"bytes"), "string"),
        (lambda: text.preprocess("a", stop_words="the"), "stop_words"),
        (lambda: text.remove_markdown(None), "string"),
        (lambda: text.split_sentences(["One."]), "string"),
        (lambda: text.split_sentences("a", "Mme."), "abbreviations"),
        (lambda: text.LearnedSplitter.train(["One. Two."]), "paragraphs"),
        (lambda: text.tokenize(["a"]), "sentence"),
        (lambda: text.normalize(3), "token"),
        (lambda: text.count_words([["to"]]), "tokens"),
        (lambda: text.count_words([]), "tokens"),
        (lambda: text.count_words(pd.DataFrame({"a": ["x"], "b": ["y"]})), "tokens"),
        (lambda: text.max_match("ab", "ab"), "lexicon"),
        (lambda: text.max_match("ab", {"a"}, "left"), "direction"),
        (lambda: text.max_match(["ab"], {"a"}), "string"),
        (lambda: text.max_match("ab", [("ab", 3)]), "lexicon"),
        (lambda: text.max_match("ab", {b"ab"}), "lexicon"),
        (lambda: text.max_match("ab", iter([])), "lexicon"),
        (lambda: Lemmatizer({"saw": "see"}), "table"),
        (lambda: Lemmatizer({"saw": {"VBD": "see"}}), "table"),
        (lambda: Lemmatizer({"saw": {"VERB": ("see",)}}), "table"),
        (lambda: Lemmatizer().lemma("saw", "VBD"), "tag"),
        (lambda: text.frequent_words([["a"]], 0), "size"),
        (lambda: text.frequent_words(["a b"]), "sentences"),
        (lambda: text.remove_stop_words("not good"), "tokens"),
        (lambda: text.score_spans(None, None), "gold"),
    ],
)
def test_bad_input_names_its_argument(call, field):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.field == field


def test_a_table_of_one_column_is_its_values():
    column = pd.DataFrame({"word": ["ab", "c", "ab"]})
    assert text.count_words(column).counts == {"ab": 2, "c": 1}
    assert text.max_match("abc", column) == ["ab", "c"]
    assert text.remove_stop_words(["word", "c"], column) == ["word"]


def test_editing_a_table_leaves_its_lemmatiser_alone():
    table = {"mice": {"NOUN": "mouse"}}
    lemmatizer = Lemmatizer(table)
    table["mice"]["NOUN"] = "rat"
    assert lemmatizer.lemma("mice") == "mouse"
