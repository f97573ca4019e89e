"""What all taggers promise, the two baselines, evaluation, and saved files."""

import json
from fractions import Fraction
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from nlpnotes.core.errors import InputError
from nlpnotes.sequence import CRFTagger, HMMTagger, Tagger, UnigramTagger, WordPairTagger, evaluate


def corpus(*lines):
    return [[tuple(token.split("/")) for token in line.split()] for line in lines]


PETS = corpus("the/D cat/N sleeps/V", "the/D dog/N runs/V")
BOOKS = corpus("a/D book/N", "they/P book/V a/D book/N", "book/V it/P", "my/D book/N")
IN_CONTEXT = [
    *(partial(HMMTagger.train, order=n, unknown=u) for n in (2, 3) for u in ("suffix", "unk")),
    *(partial(HMMTagger.train, order=n, unknown="add-k") for n in (2, 3)),
    CRFTagger.train,
]
every_tagger = pytest.mark.parametrize(
    "train", [UnigramTagger.train, WordPairTagger.train, *IN_CONTEXT]
)


@pytest.mark.parametrize("train", IN_CONTEXT)
def test_an_unknown_word_is_tagged_from_its_context(train):
    assert train(PETS).tag([["the", "yak", "runs"]]) == [["D", "N", "V"]]


@every_tagger
def test_one_word_is_enough_to_train_on(train):
    assert train(corpus("a/X")).tag([["b", "a", "b"], [], ["a"]]) == [["X"] * 3, [], ["X"]]


@every_tagger
def test_words_that_look_like_markers_are_only_words(train):
    words = ["<p>", "STOP", "<UNK>", "a b", " & ", "\u0301", "猫", "😀"]
    tagged = [[(word, f"<{i}>") for i, word in enumerate(words)]] * 3
    assert evaluate(train(iter(tagged)), tagged).accuracy == 1


@every_tagger
def test_a_saved_tagger_tags_the_same_and_saves_the_same(train, tmp_path):
    tagger, first, second = train(BOOKS + corpus("猫/N")), tmp_path / "a", tmp_path / "b"
    tagger.save(first)
    loaded = Tagger.load(first)
    loaded.save(second)
    text = [["they", "book", "my", "猫"], ["zebras", "book"]]
    assert (type(loaded), loaded.tag(text)) == (type(tagger), tagger.tag(text))
    assert loaded.knows("猫") and not loaded.knows("zebras")
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("kind", [UnigramTagger, WordPairTagger, HMMTagger, CRFTagger])
def test_version_1_files_still_load(kind):
    tagger = kind.load(Path(__file__).parent / "data" / f"{kind.__name__}-v1.json")
    assert tagger.tag([["the", "dog", "sleeps"]]) == [["D", "N", "V"]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:50], "cut short"),
        (lambda text: "[]", "not a saved tagger"),
        (lambda text: text.replace('"version":1', '"version":2'), "version 2"),
        (lambda text: text.replace("HMMTagger", "CRFTagger"), "holds a CRFTagger"),
        (lambda text: text.replace('{"D":2}', '{"D":-2}'), "damaged"),
        (lambda text: text.replace('{"D":2}', '{"Q":2}'), "damaged"),
        (lambda text: json.dumps(json.loads(text) | {"model": {}}), "damaged"),
    ],
)
def test_a_bad_file_is_explained(change, message, tmp_path):
    path = tmp_path / "tagger.json"
    HMMTagger.train(PETS).save(path)
    path.write_text(change(path.read_text()))
    with pytest.raises(ValueError, match=message):
        HMMTagger.load(path)


@pytest.mark.parametrize("kind", [UnigramTagger, WordPairTagger, HMMTagger, CRFTagger])
@pytest.mark.parametrize(
    ("tagged", "message"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ("the/D cat/N", "expected a list"),
        ([["to", "be"]], "pair"),
        ([("to", "be")], "pair"),
        ([[("a", None)]], "must be a string"),
        ([[("N", str(i)) for i in range(2001)]], "different tags: 2,001"),
    ],
)
def test_bad_training_text_is_refused(kind, tagged, message):
    with pytest.raises(ValueError, match=message):
        kind.train(tagged)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ([], "empty"),
        ("the cat", "expected a list"),
        (["the", "cat"], "expected a list"),
        ([{"the", "cat"}], "expected a list"),
        (PETS, "without their tags"),
        ([["the", ""]], "non-empty"),
        ([["the", "cat", "STOP"]], "marks a boundary"),
    ],
)
def test_bad_text_to_tag_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        UnigramTagger.train(PETS).tag(text)


@every_tagger
def test_editing_the_text_afterwards_changes_nothing(train, tmp_path):
    tagged = [[list(pair) for pair in sentence] for sentence in BOOKS]
    tagger, held_out = train(tagged), corpus("a/X book/N")
    result = tagger.evaluate(held_out)
    tagged[0][0][:] = "edited", "E"
    tagged.pop()
    held_out[0].clear()
    tagger.save(tmp_path / "edited")
    train(BOOKS).save(tmp_path / "whole")
    assert (tmp_path / "edited").read_text() == (tmp_path / "whole").read_text()
    assert result.mistakes[0].context == "[a] book"


@pytest.mark.parametrize("kind", [UnigramTagger, WordPairTagger, HMMTagger, CRFTagger])
@pytest.mark.parametrize(
    "given",
    [lambda text: map(iter, text), pd.Series, lambda text: pd.DataFrame({"sentence": text})],
)
def test_generators_and_columns_are_read_by_their_values(kind, given):
    tagger = kind.train(given(PETS))
    assert tagger.tag(given([["the", "dog", "sleeps"]])) == [["D", "N", "V"]]
    assert tagger.evaluate(given(PETS)).accuracy == 1


def test_the_words_to_explain_may_be_a_column():
    column = pd.DataFrame({"word": ["the", "cat"]})
    assert UnigramTagger.train(PETS).explain(column).column("tag") == ["D", "N"]
    assert "“cat”" in CRFTagger.train(PETS).explain(column, 2, iter(["N"])).caption


def test_real_valued_settings_may_be_written_as_text():
    assert HMMTagger.train(PETS, k="0,5").k == 0.5
    assert CRFTagger.train(PETS, dropout="0,5").losses == CRFTagger.train(PETS, dropout=0.5).losses


MANY_TAGS = [[(f"w{i}", f"T{i % 2000}")] for i in range(60_000)]


@pytest.mark.parametrize(
    ("bad", "message", "mended", "value"),
    [
        (
            lambda: CRFTagger.train(MANY_TAGS),
            "tags²: 240,000,000,000 .* HMMTagger",
            lambda: HMMTagger.train(MANY_TAGS, unknown="add-k").tag([["w7"]]),
            [["T7"]],
        ),
        (
            lambda: CRFTagger.train([[pair for (pair,) in MANY_TAGS[:30_000]]]),
            "longest sentences: 60,000,000 .* less text",
            lambda: CRFTagger.train([[pair for (pair,) in MANY_TAGS[:3]]]).tags,
            ("T0", "T1", "T2"),
        ),
        (
            lambda: HMMTagger.train(PETS, unknown="unk").explain_word("rats"),
            'unknown="suffix"',
            lambda: HMMTagger.train(PETS, unknown="suffix").explain_word("rats").column(1)[3],
            2,  # sleeps and runs
        ),
        (
            lambda: evaluate(HMMTagger, PETS),
            "HMMTagger.train",
            lambda: evaluate(HMMTagger.train(PETS), PETS).accuracy,
            1,
        ),
        (
            lambda: CRFTagger.train(PETS, templates=["suffix"]),
            "suffix1-9, then an offset",
            lambda: CRFTagger.train(PETS, templates=["suffix1[0]"]).templates,
            ("suffix1[0]",),
        ),
        (
            lambda: CRFTagger.train(PETS, templates=["word[0]"] * 2),
            "each template once",
            lambda: CRFTagger.train(PETS, templates=["word[0]"]).tag([["the", "cat", "runs"]]),
            [["D", "N", "V"]],
        ),
        (
            lambda: UnigramTagger.train(PETS).prob("NOUN", "cat"),
            "choose from 'D', 'N', 'V'",
            lambda: UnigramTagger.train(PETS).prob("N", "cat"),
            1,
        ),
    ],
)
def test_the_advice_of_an_error_works(bad, message, mended, value):
    with pytest.raises(InputError, match=message):
        bad()
    assert mended() == value


def test_the_start_symbol_can_be_named_as_the_previous_word():
    tagger = WordPairTagger.train([[("a", "X"), ("b", "Y")], [("b", "X")]])
    assert tagger.prob("X", "b", previous="<s>") == tagger.prob("X", "b") == 1
    with pytest.raises(ValueError, match="marks a boundary"):
        WordPairTagger.train([[("<s>", "X"), ("b", "Y")], [("b", "X")]])
    with pytest.raises(ValueError, match="expected a string"):
        tagger.prob("X", ["b"])


def test_crf_templates_may_be_any_ordered_iterable():
    assert CRFTagger.train(PETS, templates=iter(["word[0]"])).templates == ("word[0]",)
    with pytest.raises(ValueError, match="templates"):
        CRFTagger.train(PETS, templates={"word[0]", "lower[0]"})


def test_unigram_estimates_are_relative_frequencies():
    tagger = UnigramTagger.train(BOOKS)
    assert tagger.counts("book") == {"N": 3, "V": 2}
    assert [tagger.prob(tag, "book") for tag in "NVD"] == [Fraction(3, 5), Fraction(2, 5), 0]
    assert tagger.prob("P", "yak") == Fraction(2, 10)
    # D and N are both seen three times, and D was seen first.
    assert tagger.tag([["they", "book", "yak"]]) == [["P", "N", "D"]]
    assert "D (tie)" in str(tagger.explain(["yak"]))


def test_word_pair_estimates_restart_at_each_sentence_and_back_off():
    tagger, strict = WordPairTagger.train(BOOKS), WordPairTagger.train(BOOKS, backoff=False)
    assert tagger.prob("V", "book") == tagger.prob("V", "book", previous="they") == 1
    assert tagger.prob("V", "book", previous="book") == Fraction(2, 5)
    assert strict.prob("N", "book", previous="book") == Fraction(3, 10)
    assert tagger.tag([["they", "book", "book"]]) == [["P", "V", "N"]]
    assert strict.explain(["they", "book", "book"]).column("tag") == ["P", "V", "D"]


def test_the_picture_draws_an_arrow_from_each_word_consulted():
    picture = WordPairTagger.train(BOOKS).picture(["they", "it", "yak"])
    arrows = [(edge.source.text, edge.target.text) for edge in picture.edges]
    assert arrows == [("<s>", "P ★"), ("they", "P ★"), ("it", "P ★")]


def test_evaluation_separates_known_from_unknown_words():
    held_out = corpus("they/P book/V a/D yak/N", "the/D book/N", "book/V it/P")
    result = UnigramTagger.train(BOOKS).evaluate(held_out)
    assert result == evaluate(UnigramTagger.train(BOOKS), held_out)
    assert (result.accuracy, result.unknown_accuracy) == (5 / 8, 1 / 2)
    assert (result.known_accuracy, result.sentence_accuracy) == pytest.approx((4 / 6, 1 / 3))
    assert [cell.value for cell in result.confusions().rows[0]] == ["V", "N", 2, 2 / 3, "book (2)"]
    assert result.examples(gold="N").column("in context") == ["they book a [yak]"]
    assert result.view().column("wrong") == [3, 2, 1, 2]


def test_accuracy_on_no_unknown_words_is_not_a_number():
    result = evaluate(UnigramTagger.train(PETS), PETS)
    assert (result.accuracy, result.unknown_accuracy, result.examples().rows) == (1, None, ())
