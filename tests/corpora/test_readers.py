import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import corpora
from nlpnotes.corpora import source

TAGGED = [[("the", "D"), ("café", "N"), (",", ",")], [("猫", "N"), ("1/2", "NUM")]]
LABELLED = (['good, "clean" fun', "退屈 な 映画", "so very good"], ["pos", "neg", "pos"])


def conllu(*rows):
    return "".join(
        "\t".join([*row[:2], "_", *row[2:], *"_____"]) + "\n" if row else "\n" for row in rows
    )


CONLLU = "# text = the café,\n" + conllu(
    ("1-2", "thecafé", "_", "_"),
    ("1", "the", "D", "DT"),
    ("2", "café", "N", "NN"),
    ("2.1", "was", "V", "VBD"),
    ("3", ",", ",", ","),
    (),
    ("1", "猫", "N", "NN"),
    ("2", "1/2", "NUM", "CD"),
)
SAMPLES = [
    (corpora.read_sentences, "the café ,\n猫 1/2\n", [["the", "café", ","], ["猫", "1/2"]]),
    (corpora.read_sentences, CONLLU, [["the", "café", ","], ["猫", "1/2"]]),
    *(
        (corpora.read_tagged, text, TAGGED)
        for text in [
            CONLLU,
            "the/D café/N ,/,\n猫/N 1/2/NUM\n",
            "<s> the/D café/N ,/, </s> <s> 猫/N 1\\/2/NUM </s>\n",
            "the_D café_N ,_,\n猫_N 1/2_NUM\n",
            "the\tD\ncafé\tN\n,\t,\n\n猫\tN\n1/2\tNUM\n",
            "the D\ncafé N\n, ,\n\n猫 N\n1/2 NUM\n",
            'Word,Tag\nthe,D\ncafé,N\n",",","\n,\n猫,N\n1/2,NUM\n',
            "My corpus\n\nPOS;n;TOKEN\nD;1;the\nN;2;café\n,;3;,\n;;\nN;1;猫\nNUM;2;1/2\n",
        ]
    ),
    *(
        (corpora.read_labelled, text, LABELLED)
        for text in [
            'text,label\n"good, ""clean"" fun",pos\n退屈 な 映画,neg\n,\nso very good,pos\n',
            'Reviews;;\nID;CLASS;Review\n1;pos;good, "clean" fun\n'
            "2;neg;退屈 な 映画\n3;pos;so very good",
            'pos\tgood, "clean" fun\nneg\t退屈 な 映画\n\npos\tso very good\n',
            '| label | text |\n|---|---|\n| pos | good, "clean" fun |\n| neg | 退屈 な 映画 |\n'
            "| **pos** | so very good |\n",
            "\n".join(json.dumps({"Text": t, "label": y}) for t, y in zip(*LABELLED, strict=True)),
        ]
    ),
]
SAVINGS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mark": lambda text: "\ufeff" + text,
    "empty rows": lambda text: "\n \n" + text + "\n\n",
}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="sample.txt", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("read", "text", "expected"), SAMPLES, ids=range(len(SAMPLES)))
def test_every_format_however_it_is_saved(saved, read, text, expected, saving):
    assert read(saved(SAVINGS[saving](text))) == expected


def test_only_line_feeds_end_a_sentence(saved):
    assert corpora.read_sentences(saved("a\u2028b  c\n\nd")) == [["a", "b", "c"], ["d"]]


def test_conllu_has_two_tag_sets():
    assert corpora.parse_tagged(CONLLU, tags="xpos")[1] == [("猫", "NN"), ("1/2", "CD")]


def test_a_conllu_sentence_starts_at_its_first_word_with_no_empty_line():
    assert corpora.parse_tagged(CONLLU.replace("\n\n", "\n")) == TAGGED


def test_another_encoding_is_an_argument_and_the_error_says_so(saved):
    path = saved("plain\n" * 5000 + "café\x85 noir", encoding="latin-1")
    with pytest.raises(ValueError, match=r"sample\.txt, line 5001: .*not utf-8.*encoding="):
        corpora.read_sentences(path)
    assert corpora.read_sentences(path, encoding="latin-1")[5000:] == [["café", "noir"]]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_utf_16_is_not_misread(saved, encoding):
    path = saved("a b", encoding=encoding)
    with pytest.raises(ValueError, match="encoding="):
        corpora.read_sentences(path)
    assert corpora.read_sentences(path, encoding=encoding) == [["a", "b"]]


def test_a_folder_is_read_in_name_order_without_hidden_files(saved, tmp_path):
    for name, text in [("b.txt", "two"), ("a.txt", "one"), (".DS_Store", "\0"), ("c/d", "three")]:
        saved(text, name)
    assert corpora.read_sentences(tmp_path) == [["one"], ["two"], ["three"]]
    assert corpora.read_text(tmp_path) == "one\n\ntwo\n\nthree"


@pytest.mark.parametrize("names", [("neg.txt", "pos.txt"), ("reviews.neg", "reviews.pos")])
def test_a_file_for_each_class(saved, tmp_path, names):
    saved("dull\x85 slow\nbad\n", names[0])
    saved("fun\n", names[1])
    assert corpora.read_labelled(tmp_path) == (
        ["dull\x85 slow", "bad", "fun"],
        ["neg", "neg", "pos"],
    )


def test_a_subfolder_for_each_class(saved, tmp_path):
    saved("dull\nslow\n", "neg/1.txt")
    saved("fun", "pos/1.txt")
    assert corpora.read_labelled(tmp_path) == (["dull\nslow", "fun"], ["neg", "pos"])
    saved("about", "README")
    with pytest.raises(ValueError, match="README: it lies outside"):
        corpora.read_labelled(tmp_path)


def test_quotation_marks_are_words_in_two_columns():
    assert corpora.parse_tagged('"\tP\n""\tP\na\tD') == [[('"', "P"), ('""', "P"), ("a", "D")]]


def test_stray_quotes_in_tsv_swallow_no_rows():
    texts, _ = corpora.parse_labelled('label\ttext\na\t"open\nb\tmiddle\nc\tclose"\n')
    assert texts == ['"open', "middle", 'close"']


def test_a_long_document_and_named_columns():
    text = "word " * 50_000 + "end"
    assert corpora.parse_labelled(f"a,b\n5,{text}", text="b", label="A") == ([text], ["5"])


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (corpora.parse_tagged, "a/D b/N\nc/D d\n", "line 2: 'd' is not of the form word/TAG"),
        (corpora.parse_tagged, "a/b_C", "both / and _ fit"),
        (corpora.parse_tagged, "a\tD\nb\tN\nc\n", "line 3: expected 2 columns"),
        (corpora.parse_tagged, "a,D\n,,,\nb,N", "line 2: write the word , in quotes"),
        (corpora.parse_tagged, CONLLU.replace("2\tcafé", "4\tcafé"), "line 4: the ID is '4'"),
        (corpora.parse_tagged, CONLLU.replace("\tD\t", "\t_\t"), "line 3: 'the' has no upos"),
        (corpora.parse_tagged, CONLLU[:-4], "line 9: CoNLL-U has 10"),
        (corpora.parse_labelled, "label,text\na,b\nc,d, e", "line 3: 3 cells where 2"),
        (corpora.parse_labelled, 'label,text\na,"b\nc,d', 'line 2: a cell opens with "'),
        (corpora.parse_labelled, "label,text\n,b", "line 2: the label is missing"),
        (corpora.parse_labelled, "label,text\npos,b\nPos,c", "line 3: the label 'Pos' was 'pos'"),
        (corpora.parse_labelled, "stars,what I said\n1,a b\n1,c d", "line 1: cannot tell"),
        (corpora.parse_labelled, '{"text": "a", "label": 1}\n{"text"', "line 2: each record must"),
        (corpora.parse_labelled, '{"text": "a", "label": null}', "line 1: the text must be"),
        (corpora.parse_sentences, " \n", "no sentences"),
        (corpora.parse_sentences, ["a"], "expected a string"),
        (corpora.read_sentences, "", "no file was named"),
        (corpora.read_sentences, "a b\nc d", "text, not a path"),
        (corpora.read_sentences, "a b " * 100, "no such file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_line(parse, text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "large.txt"
    with path.open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="over the limit"):
        corpora.read_sentences(path)


PIECES = [*'\t\n\r ,;|/_"#{}1a', "text", "label", "word", "tag", "<s>", "|---|", "1-2", "\t_" * 9]


@pytest.mark.parametrize(
    "parse", [corpora.parse_sentences, corpora.parse_tagged, corpora.parse_labelled]
)
@given(text=st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_result_or_a_value_error(parse, text):
    try:
        result = parse(text)
    except ValueError as error:
        assert str(error).startswith("pasted text")
    else:
        assert result and all(result)


@given(
    texts=st.lists(
        st.text('ab ,;\t"|\n猫', min_size=1).filter(lambda t: t == t.strip()), min_size=1
    ),
    separator=st.sampled_from(",;"),
)
def test_what_the_csv_module_writes_reads_back(texts, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("text", "label"), *((t, "y") for t in texts)])
    assert corpora.parse_labelled(file.getvalue()) == (texts, ["y"] * len(texts))


@pytest.mark.parametrize(
    "text",
    [
        "1. a b\n2. c",
        "• a b\n• c",
        "(1) <s> a b </s>\n(2) <s> c </s>",
        "⟨s⟩ a b ⟨/s⟩ < s > c <\\s>",
        "<s> a\nb </s> <s> c </s>",
        "<s> a b\n<s> c",
    ],
)
def test_sentences_as_a_sheet_prints_them(text):
    assert corpora.parse_sentences(text) == [["a", "b"], ["c"]]


def test_numbers_that_are_no_list_stay():
    assert corpora.parse_sentences("3. Mai\n1. Juni") == [["3.", "Mai"], ["1.", "Juni"]]


@pytest.mark.parametrize(
    "text",
    [
        "- no fun\n- so dull\n+ good, fun",
        "label: text\n-: no fun\n-: so dull\n+: good, fun",
        "Documents  Cat\nno fun     -\nso dull    -\ngood, fun  +",
        "Doc\tWords\tClass\n1\tno fun\t-\n2\tso dull\t-\n3\tgood, fun\t+",
        "-\tno fun\t\n-\tso dull\t\n+\tgood, fun\t",
    ],
)
def test_documents_as_a_sheet_prints_them(text):
    assert corpora.parse_labelled(text) == (["no fun", "so dull", "good, fun"], ["-", "-", "+"])


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (corpora.parse_sentences, "<s> a </s>\nS2: <s> b </s>", "line 2: 'S2:' is outside"),
        (corpora.parse_tagged, "the/D dog/N.", "line 1: 'dog/N.' ends in punctuation"),
        (corpora.parse_labelled, "doc,class,d\n1,c,a b", "line 1: the column 'doc' holds only"),
    ],
)
def test_what_would_be_misread_is_refused(parse, text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)
