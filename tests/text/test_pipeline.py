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


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: text.preprocess(b"bytes"), "Decode"),
        (lambda: text.preprocess("a", stop_words="the"), "list of stop words"),
        (lambda: text.remove_markdown(None), "Expected a string"),
        (lambda: text.split_sentences(["One."]), "one at a time"),
        (lambda: text.split_sentences("a", "Mme."), "list of abbreviations"),
        (lambda: text.LearnedSplitter.train(["One. Two."]), "list of sentences"),
        (lambda: text.tokenize(["a"]), "one at a time"),
        (lambda: text.count_words("to be"), "list of tokens"),
        (lambda: text.count_words([["to"]]), "as strings"),
        (lambda: text.count_words([]), "no tokens"),
        (lambda: text.max_match("ab", "ab"), "collection of words"),
        (lambda: text.max_match("ab", set()), "collection of words"),
        (lambda: text.max_match("ab", {"a"}, "left"), "forward"),
        (lambda: text.max_match(["ab"], {"a"}), "one at a time"),
        (lambda: text.trace_max_match("", {"a"}), "empty"),
        (lambda: text.porter_stem("two words"), "one word"),
        (lambda: text.Lemmatizer({"saw": "see"}), "table must be"),
        (lambda: text.Lemmatizer().lemma("saw", "VBD"), "universal tag"),
        (lambda: text.Lemmatizer().lemmatize(["a"], []), "one tag for each"),
        (lambda: text.frequent_words([["a"]], 0), "at least 1"),
        (lambda: text.frequent_words(["a b"]), "list of tokens"),
        (lambda: text.frequent_words([]), "no words"),
        (lambda: text.remove_stop_words("not good"), "list of tokens"),
        (lambda: text.score_spans([["a"]], [["b"]]), "same characters"),
        (lambda: text.score_spans(None, None), "lists of pieces"),
        (lambda: text.preprocess("a", lemmatizer={}), "Wrap a table"),
        (lambda: text.preprocess("a", remove_markup=None), "must be a function"),
        (lambda: text.count_words({"to": 2}), "not their counts"),
        (lambda: text.max_match("ab", [("ab", 3)]), "as strings"),
        (lambda: text.max_match("ab", {b"ab"}), "as strings"),
        (lambda: text.max_match("ab", iter([])), "collection of words"),
        (lambda: text.Lemmatizer({"saw": {"VBD": "see"}}), "universal tag"),
        (lambda: text.Lemmatizer({"saw": {"VERB": ("see",)}}), "lemmas as strings"),
        (lambda: text.side_by_side(["a"]), "function"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
