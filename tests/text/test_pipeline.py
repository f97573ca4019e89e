import pytest

from nlpnotes import corpora, text


@pytest.mark.parametrize("table", [dict, corpora.lemma_table])
def test_the_name_survives_with_or_without_a_dictionary(table):
    result = text.preprocess("<p> Hi there. I'm TARS. </p>", lemmatizer=text.Lemmatizer(table()))
    assert result.filtered == [["hi", "."], ["tars", "."]]


def test_each_step_can_be_chosen():
    result = text.preprocess(
        "# The *mice*\nran",
        remove_markup=text.remove_markdown,
        lemmatizer=text.Lemmatizer({"mice": {"NOUN": "mouse"}}),
        stop_words=["ran"],
    )
    assert result.filtered == [["the", "mouse"], []]


def test_a_stop_word_may_be_listed_as_written_or_as_normalised():
    stop = ["colour", "U.S.", "am", "gray", "<NUM>"]
    assert text.preprocess("I am 3 grey U.S. colour", stop_words=stop).filtered == [["i"]]


@pytest.mark.parametrize(
    ("string", "kept"),
    [
        ("The U.S. and the WHO told us", "us who told"),
        ("I'M sure it IS", "sure is"),
        ("IT ISN'T FOR US", "not"),
        ("I dont know", "not know"),
        ("ＩＴ’Ｓ ３．１４", "<NUM>"),
    ],
)
def test_what_the_defaults_keep(string, kept):
    assert text.preprocess(string).filtered == [kept.split()]


@pytest.mark.parametrize("string", ["", "&lt;script&gt; <s>", "A long text. " * 500, "x" * 5000])
def test_the_drawing_stays_small_and_shows_markup_as_text(string):
    diagram = text.preprocess(string).view()
    assert len(diagram.nodes) == 6
    assert all(max(node.size) < 450 for node in diagram.nodes)
    assert "<script>" not in diagram.to_html()
