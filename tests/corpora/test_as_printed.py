"""Corpora as sheets print them and programs save them: the clean result, or advice that works."""
# ruff: noqa: E501 - a case reads best on one line

import csv
import gzip
import io
import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import InputError, corpora
from nlpnotes.corpora import parse_labelled, parse_sentences, parse_tagged, source

SAM = [["I", "am", "Sam"], ["Sam", "I", "am"]]
TAGGED = [[("Cats", "NNS"), ("purr", "VBP")], [("silver", "JJ"), ("fish", "NN")]]
MAIL = (["win cash now", "lunch at one"], ["spam", "ham"])
LABELS = [
    ("(a) ", "(b) "),
    ("a) ", "b) "),
    ("A. ", "B. "),
    ("S1: ", "S2: "),
    ("Sentence 1: ", "Sentence 2: "),
    ("i. ", "ii. "),
    ("(iv) ", "(v) "),
    ("\\item ", "\\item "),
    ("\uf0b7\t", "\uf0b7\t"),
    ("o\t", "o\t"),
    ("◦ ", "◦ "),
    ("– ", "– "),
    ("[1] ", "[2] "),
    ("（１）", "（２）"),
    ("①", "②"),
    ("1.", "2."),
    ("7. ", "8. "),
    ("1\t", "2\t"),
    ("1 - ", "2 - "),
    ("S1 = ", "S2 = "),
    ("(1a) ", "(1b) "),
    ("a.) ", "b.) "),
    ("#1: ", "#2: "),
    ("D1\t", "D2\t"),
    ("s_1: ", "s_2: "),
    ("→ ", "→ "),
    ("Ø\t", "Ø\t"),
]


@pytest.mark.parametrize(("a", "b"), LABELS)
def test_the_labels_of_a_list_are_dropped_by_every_reader(a, b):
    assert parse_sentences(f"{a}I am Sam\n{b}Sam I am") == SAM
    assert parse_sentences(f"Training data:\n{a}<s> I am Sam </s>\n{b}<s> Sam I am </s>") == SAM
    assert parse_tagged(f"{a}Cats/NNS purr/VBP\n{b}silver/JJ fish/NN") == TAGGED
    assert parse_labelled(f"{a}spam: win cash now\n{b}ham: lunch at one") == MAIL
    assert parse_labelled(f"label; text\n{a}spam; win cash now\n{b}ham; lunch at one") == MAIL


@pytest.mark.parametrize(
    "text",
    [
        "1. I am\nSam\n2. Sam I am",
        "• I am Sam\n• Sam\n  I am",
        "(a) I am Sam (b) Sam I am",
        "\\begin{itemize}\n\\item I am Sam\n\\item Sam I am\n\\end{itemize}",
        "I am Sam STOP\nSam I am STOP",
        "I am Sam STOP, Sam I am STOP.",
        "* * I am Sam STOP\n* * Sam I am STOP",
        "START I am Sam END\nSTART Sam I am END",
        "<S> I am Sam <E>\n<S> Sam I am <E>",
        "<start>I am Sam<end><start>Sam I am<end>",
        "Training data\n<s> I am Sam </s>\n<s> Sam I am </s>",
        "Corpus\nI am Sam\nSam I am",
        "Training corpus (2 sentences)\nI am Sam\nSam I am",
        "You are given the following:\nI am Sam\nSam I am",
        "1. I am Sam 2. Sam I am",
        "a) I am Sam b) Sam I am",
        '"I am Sam",\n"Sam I am"',
        "Corpus\n1. “I am Sam”\n2. “Sam I am”.",
        "‹s› I am Sam ‹/s›, ‹s› Sam I am ‹/s›.",
        "<s> I\nam\nSam </s>\n<s> Sam I am </s>",
        "Consider these sentences:\nI am Sam\nSam I am",
        "Ｉ am Sa\u00adm\nSam\u00a0I am\u200b",
    ],
)
def test_sentences(text):
    assert parse_sentences(text) == SAM


@pytest.mark.parametrize(
    "text",
    [
        "A. Smith left\nhe came back",
        "(he) said so",
        '" go away "\n" no "',
        '"go away"\nshe said',
        '"yes" or "no"',
        "we STOP here\nand go\nthen STOP\nor not\nat all",
        "2 * 3\n- 1 is less\nthan 0",
        "1 2 3\n2 3 1",
        "a b\nb a",
        "my data\nyour data",
        "Stan:\nI am back",
        "Data\nis good",
        "The following are my comments:\nit is late",
        "1999: it began\n2000: it ended",
        "[a] rare film\nand a good one",
        "A: hello\nB: hi\nA: bye",
        "the dog barks\n\nthe cat\nthe cow",
    ],
)
def test_words_that_only_look_like_labels_or_symbols_stay(text):
    assert parse_sentences(text) == [line.split() for line in text.splitlines() if line]


def test_a_paste_is_tidied_and_a_file_is_not(tmp_path):
    (path := tmp_path / "a.txt").write_text("ﬁne don’t １２", encoding="utf-8")
    assert parse_sentences("ﬁne don’t １２") == [["fine", "don't", "12"]]
    assert corpora.read_sentences(path) == [["ﬁne", "don’t", "１２"]]


@pytest.mark.parametrize(
    "text",
    [
        "Cats NNS B-NP\npurr VBP B-VP\n\nsilver JJ B-NP\nfish NN I-NP",
        "-DOCSTART- -X- -X- O\n\nCats NNS B-NP O\npurr VBP B-VP O\n\n"
        "silver JJ B-NP B-MISC\nfish NN I-NP O",
        "# sent_id=1\nCats NNS\npurr VBP\n\n# sent_id=2\nsilver JJ\nfish NN",
        "# sent_id = 1\nCats/NNS purr/VBP\n#sent_id=2\nsilver/JJ fish/NN",
        "<s>Cats/NNS purr/VBP</s><s>silver/JJ fish/NN</s>",
        "doc_id,word,tag\n1,Cats,NNS\n1,purr,VBP\n\n1,silver,JJ\n1,fish,NN",
        "utterance,word,tag\n1,Cats,NNS\n1,purr,VBP\n2,silver,JJ\n2,fish,NN",
        "Training data\nCats/NNS\npurr/VBP\n\nsilver/JJ\nfish/NN",
        "Cats-NNS purr-VBP\nsilver-JJ fish-NN",
        "Cats/NNS\npurr/VBP\n\nsilver/JJ\nfish/NN",
        "*/* Cats/NNS purr/VBP STOP\n<S> silver/JJ fish/NN <E>",
        "Training data\nCats/NNS purr/VBP\nsilver/JJ fish/NN",
        "sentence_id,word,tag\n1,Cats,NNS\n1,purr,VBP\n2,silver,JJ\n2,fish,NN",
        "id;word;tag\n1;Cats;NNS\n1;purr;VBP\n2;silver;JJ\n2;fish;NN",
        "id,word,tag\n1,Cats,NNS\n2,purr,VBP\n1,silver,JJ\n2,fish,NN",
        "Sentence #,Word,POS,Tag\nSentence: 1,Cats,NNS,O\n,purr,VBP,O\n"
        "Sentence: 2,silver,JJ,O\n,fish,NN,O",
        "```csv\nsent,word,tag\n1,Cats,NNS\n,,\n1,purr,VBP\n2,silver,JJ\n2,fish,NN\n```",
        "単語 品詞\nCats NNS\npurr VBP\n\nsilver JJ\nfish NN",
        "Training data\nword tag\nCats NNS\npurr VBP\n\nword tag\nsilver JJ\nfish NN",
        "# global.columns = ID FORM UPOS\n1\tCats\tNNS\n2\tpurr\tVBP\n\n1\tsilver\tJJ\n2\tfish\tNN",
        "# global.columns = UPOS FORM\nNNS\tCats\nVBP\tpurr\n\nJJ\tsilver\nNN\tfish",
        "1 Cats _ NNS _ _ _ _ _ _\n2 purr _ VBP _ _ _ _ _ _\n\n"
        "1 silver _ JJ _ _ _ _ _ _\n2 fish _ NN _ _ _ _ _ _",
    ],
)
def test_tagged_text(text):
    assert parse_tagged(text) == TAGGED


def test_hyphens_and_full_stops_that_belong_to_a_word_or_a_tag():
    assert parse_tagged("well-known-JJ (--LRB-") == [[("well-known", "JJ"), ("(", "-LRB-")]]
    assert parse_tagged("dogs/n. bark/v.") == [[("dogs", "n."), ("bark", "v.")]]
    assert parse_tagged("Jean-Paul B-PER\nSartre I-PER") == [
        [("Jean-Paul", "B-PER"), ("Sartre", "I-PER")]
    ]
    assert parse_tagged("the Det\ndog N\nran V") == [[("the", "Det"), ("dog", "N"), ("ran", "V")]]
    assert parse_tagged("My/D data/N :/:") == [[("My", "D"), ("data", "N"), (":", ":")]]
    assert parse_tagged("# #\n5 CD") == [[("#", "#"), ("5", "CD")]]


@pytest.mark.parametrize(
    "text",
    [
        "label text\nspam win cash now\nham lunch at one",
        "Text Class\nwin cash now spam\nlunch at one ham",
        "label text\nspam: win cash now\nham: lunch at one",
        "Doc Words Class\n1. win cash now spam\n2. lunch at one ham",
        '{ "text": "win cash now", "label": "spam"}\n{ "text": "lunch at one", "label": "ham"}',
        "ラベル，テキスト\nspam，win cash now\nham，lunch at one",
        "Mail, 2026\n\nlabel,text\nspam,win cash now\nlabel,text\nham,lunch at one",
        "label & text \\\\ \\hline\nspam & win cash now \\\\\nham & \\emph{lunch} at one \\\\",
        '[{"text": "win cash now", "label": "spam"},\n {"text": "lunch at one", "label": "ham"}]',
        "label,text\nspam,“win cash now”\nham,lunch at one",
    ],
)
def test_labelled_documents(text):
    assert parse_labelled(text) == MAIL


@pytest.mark.parametrize(("a", "b"), [("1", "2"), ("-", "-"), ("+", "–")])
def test_classes_that_look_like_the_labels_of_a_list_stay(a, b):
    assert parse_labelled(f"label text\n{a} good fun\n{b} no fun") == (
        ["good fun", "no fun"],
        [a, b],
    )


def test_a_numbered_list_may_skip_a_number():
    assert parse_sentences("1. a\n2. b\n4. c") == [["a"], ["b"], ["c"]]


@pytest.mark.parametrize("title", ["", "Reviews\n", 'The "best\n\n'])
@pytest.mark.parametrize("turned", [False, True])
def test_stray_quotes_swallow_no_row_of_a_tsv(title, turned):
    rows = [("label", "text"), ("a", '"open'), ("b", "middle"), ("c", 'close"')]
    text = title + "\n".join("\t".join(row[::-1] if turned else row) for row in rows)
    assert parse_labelled(text) == (['"open', "middle", 'close"'], ["a", "b", "c"])


def test_a_tsv_cell_in_quotes_may_hold_a_line_break():
    assert parse_labelled('Title\nlabel\ttext\na\t"b\nc"\nd\te') == (["b\nc", "e"], ["a", "d"])


# The input, what the error says, the input or options mended as it advises, and the result.
ADVICE = [
    (parse_sentences, "a STOP\nb", "give end_symbol='STOP'", {"end_symbol": "STOP"}, [["a"], ["b"]]),
    (parse_sentences, "PLEASE STOP", "or else end_symbol='</s>'", {"end_symbol": "</s>"},
     [["PLEASE", "STOP"]]),
    (parse_sentences, "* a\nb\n* c", "start_symbol=", {"start_symbol": "*"}, [["a"], ["b"], ["c"]]),
    (parse_sentences, "Green eggs\n<s> a </s>", "line 1.*as they are", "<s> Green eggs </s>\n<s> a </s>",
     [["Green", "eggs"], ["a"]]),
    (parse_sentences, "Green eggs\n\na\nb", "line 1.*remove it", "a\nb", [["a"], ["b"]]),
    (parse_sentences, "a\n2. b\n3. c", "line 1.*as they are", "1. a\n2. b\n3. c", [["a"], ["b"], ["c"]]),
    (parse_sentences, "1. a\n2. b\n\nFind P(a).", "line 4.*remove it", "1. a\n2. b", [["a"], ["b"]]),
    (parse_sentences, "<s> a </s> so", "outside.*remove it", "<s> a </s>", [["a"]]),
    (parse_sentences, "1. a\n2. b\nFind P(a).", "line 3.*remove it", "1. a\n2. b", [["a"], ["b"]]),
    (parse_sentences, "1 a\n2 b", "as 1. and 2.", "1. a\n2. b", [["a"], ["b"]]),
    (parse_sentences, "1 a\n2 b", "each line with <s>", "<s> 1 a\n<s> 2 b", [["1", "a"], ["2", "b"]]),
    (parse_sentences, "Train:\na\nTest:\nb", "line 3.*one set", "Train:\na", [["a"]]),
    (parse_sentences, "<s> a </s>\nb\n<s> c </s>", "line 2.*enclose it", "<s> a </s>\n<s> b </s>", [["a"], ["b"]]),
    (parse_tagged, "a/D\nb/N", "put empty lines", "a/D\n\nb/N", [[("a", "D")], [("b", "N")]]),
    (parse_tagged, "Week 3\na D\nb N", "line 1.*remove a title", "a D", [[("a", "D")]]),
    (parse_tagged, "a D\n\nTest data\nb N", "line 3.*remove a title", "a D", [[("a", "D")]]),
    (parse_tagged, "dogs(N) bark(V)", "may not be a word and its tag", "dogs N", [[("dogs", "N")]]),
    (parse_labelled, "d1: a b\nd2: c d", "head the columns", "label: text\nd1: a b", (["a b"], ["d1"])),
    (parse_labelled, "Reviews: week 3\nx: a b", "cannot tell", "x: a b", (["a b"], ["x"])),
    (parse_labelled, "Cat Documents\nTraining - a b\n+ c", "line 2.*remove it", "Cat Documents\n- a b\n+ c",
     (["a b", "c"], ["-", "+"])),
    (parse_labelled, "review,good,class\nA,3,x", "table of counts", {"text": "review"}, (["A"], ["x"])),
    (parse_labelled, "label,text\n(?),a", "fill it in", "label,text\nx,a", (["a"], ["x"])),
    (parse_sentences, " ", "one on each line", "a", [["a"]]),
    (parse_tagged, "Training data\na D\nb N", "line 1.*remove a title", "a D\nb N",
     [[("a", "D"), ("b", "N")]]),
    (parse_tagged, "Little story\na D\nb N", "line 1.*head the", "word tag\nLittle story\na D",
     [[("Little", "story"), ("a", "D")]]),
    (parse_tagged, "D\tthe\nN\tdog", "head the columns", "tag\tword\nD\tthe\nN\tdog",
     [[("the", "D"), ("dog", "N")]]),
    (parse_tagged, "dogs dog N\nran run V", "head more than two", "word\tlemma\ttag\ndogs\tdog\tN",
     [[("dogs", "N")]]),
    (parse_tagged, "it/Pron barks/Verb.", "punctuation; remove", "it/Pron barks/Verb",
     [[("it", "Pron"), ("barks", "Verb")]]),
    (parse_tagged, "go/v now/adv!", "punctuation; remove", "go/v now/adv", [[("go", "v"), ("now", "adv")]]),
    (parse_tagged, "a/b_C", "give format=", {"format": "word_TAG"}, [[("a/b", "C")]]),
    (parse_tagged, "a,D\n,,,\nb,N", 'as ","', 'a,D\n",",","', [[("a", "D"), (",", ",")]]),
    (parse_tagged, "1\ta\t_\t_\tDT" + "\t_" * 5, "other tags=", {"tags": "xpos"}, [[("a", "DT")]]),
    (parse_labelled, "doc,good,poor,class\nd1,3,0,pos", "table of counts",
     "doc,class\ngood good good,pos", (["good good good"], ["pos"])),
    (parse_labelled, "Document;fun;Class\nfirst;2;a\nsecond;0;b", "with text=", {"text": "document"},
     (["first", "second"], ["a", "b"])),
    (parse_labelled, "label,text\npos,a b\n?,c d", "line 3.*remove the row", "label,text\npos,a b",
     (["a b"], ["pos"])),
    (parse_labelled, "label,text\nN/A,a b", "line 2.*fill it in", "label,text\nx,a b", (["a b"], ["x"])),
    (parse_labelled, "label,text\n1,a\n1.0,b", "'1.0' was '1'", "label,text\n1,a\n1,b",
     (["a", "b"], ["1", "1"])),
    (parse_labelled, '[{"text": "a", "y": -1}, {"text": "b", "y": -1.0}]', "'-1.0' was '-1'",
     '[{"text": "a", "y": -1}]', (["a"], ["-1"])),
    (parse_labelled, "label,text\nc,d, e", "in quotes", 'label,text\nc,"d, e"', (["d, e"], ["c"])),
    (parse_labelled, "label\ttext\nc\td\te", "in quotes", 'label\ttext\nc\t"d\te"', (["d\te"], ["c"])),
    (parse_tagged, "", "as the/DET", "the/DET", [[("the", "DET")]]),
    (parse_tagged, "sentence_id,word,tag", "as the/DET", "the/DET", [[("the", "DET")]]),
    (parse_labelled, 'label,text\na,"b', 'as ""', 'label,text\na,"""b"', (['"b'], ["a"])),
    (parse_labelled, "stars,said\n1,a b", "text= and label=", {"text": "said", "label": "stars"},
     (["a b"], ["1"])),
    (parse_labelled, "a,x y\nb,z\nlabel,text\nc,w", "move it to the top", "label,text\na,x y",
     (["x y"], ["a"])),
]  # fmt: skip


@pytest.mark.parametrize(("parse", "text", "advice", "mended", "result"), ADVICE)
def test_a_doubt_is_refused_and_its_advice_works(parse, text, advice, mended, result):
    with pytest.raises(InputError, match=advice):
        parse(text)
    assert (parse(mended) if isinstance(mended, str) else parse(text, **mended)) == result


def test_an_error_carries_its_field_and_line(tmp_path):
    (path := tmp_path / "mail.csv").write_text("label,text\n\nspam,")
    with pytest.raises(InputError) as caught:
        corpora.read_labelled(path)
    assert (caught.value.field, caught.value.line) == (str(path), 3)


@pytest.mark.parametrize(
    ("names", "part"),
    [
        (["train/pos/1", "train/neg/1", "test/pos/1", "test/neg/1"], "train"),
        (["fold1/pos/1", "fold1/neg/1", "fold2/pos/1", "fold2/neg/1"], "fold1"),
        (["Train/pos.txt", "Train/neg.txt", "Dev/pos.txt"], "Train"),
    ],
)
def test_the_parts_of_a_data_set_are_never_its_classes(tmp_path, names, part):
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("a film")
    with pytest.raises(InputError, match="read each part by itself"):
        corpora.read_labelled(tmp_path)
    assert corpora.read_labelled(tmp_path / part)[1] == ["neg", "pos"]


def test_a_file_named_for_a_part_is_no_class(tmp_path):
    for name in ("train_pos.txt", "test_pos.txt"):
        (tmp_path / name).write_text("a film")
    with pytest.raises(InputError, match="read each part by itself"):
        corpora.read_labelled(tmp_path)


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_is_read_and_one_with_two_tables_is_refused(tmp_path):
    rows = [["Mail"], [], [None, "Class", "Text"], [None, 1, "win\ncash"], [None, 0.0, 2026]]
    assert corpora.read_labelled(workbook(tmp_path / "a.XLSX", rows)) == (
        ["win cash", "2026"],
        ["1", "0"],
    )
    words = [*TAGGED[0], [], *TAGGED[1]]
    assert corpora.read_tagged(workbook(tmp_path / "b.xlsx", words)) == TAGGED
    with pytest.raises(InputError, match="2 sheets hold data"):
        corpora.read_tagged(workbook(tmp_path / "c.xlsx", words, words))


def test_compressed_files_are_read_up_to_the_limit(tmp_path, monkeypatch):
    records = json.dumps([{"text": t, "label": y} for t, y in zip(*MAIL, strict=True)], indent=2)
    (tmp_path / "mail.json.gz").write_bytes(gzip.compress(records.encode()))
    (sam := tmp_path / "sam.GZ").write_bytes(gzip.compress(b"I am Sam\r\nSam I am\r\n" * 500))
    assert corpora.read_labelled(tmp_path / "mail.json.gz") == MAIL
    assert corpora.read_sentences(sam) == SAM * 500
    monkeypatch.setattr(source, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="over the limit"):
        corpora.read_sentences(sam)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.xlsx", "not a whole .xlsx"), ("a.gz", "cannot be read"), ("a.docx", "not a text file")],
)
def test_a_file_that_is_no_text_is_not_blamed_on_its_encoding(tmp_path, name, cause):
    (tmp_path / name).write_bytes(b"PK\x03\x04\xff\x00")
    with pytest.raises(InputError, match=cause):
        corpora.read_sentences(tmp_path / name)


WORD = st.text("abcéж猫'", min_size=2, max_size=4).filter(lambda word: word[0] != "'")
CORPUS = st.lists(st.lists(WORD, min_size=2, max_size=5), min_size=2, max_size=6)
MARKERS = st.sampled_from(["", "{n}. ", "({a}) ", "{a}) ", "S{n}: ", "• ", "\\item "])
ENDS = st.sampled_from(["\n", "\r\n", "\r"])


def listed(lines, marker, end):
    marks = (marker.format(n=n + 1, a="abcdef"[n]) for n in range(len(lines)))
    return end.join(mark + line for mark, line in zip(marks, lines, strict=True))


@given(CORPUS, MARKERS, ENDS, st.sampled_from(["", "Corpus:\n"]), st.data())
def test_random_sentences_read_back(corpus, marker, end, title, data):
    bounds = st.sampled_from(["{}", "<s> {} </s>", "<S>{}<E>", "{} STOP", "* * {} STOP"])
    lines = list(map(data.draw(bounds).format, map(" ".join, corpus)))
    assert parse_sentences(title + listed(lines, marker, end)) == corpus


@given(CORPUS, MARKERS, ENDS, st.data())
def test_random_tagged_text_reads_back(corpus, marker, end, data):
    tags = st.sampled_from(["N", "VB", "PRP$"])
    tagged = [[(word, data.draw(tags)) for word in words] for words in corpus]
    for mark in "/_-":
        lines = [" ".join(map(mark.join, sentence)) for sentence in tagged]
        assert parse_tagged(listed(lines, marker, end)) == tagged
    for gap in ["\t", " ", "   ", ",", ";", "|"]:
        for header in ["", f"Word{gap}POS{end}"]:
            text = (end * 2).join(end.join(map(gap.join, sentence)) for sentence in tagged)
            assert parse_tagged(header + text) == tagged


@given(CORPUS, MARKERS, ENDS, st.booleans(), st.data())
def test_random_documents_read_back(corpus, marker, end, turned, data):
    texts = list(map(" ".join, corpus))
    labels = [data.draw(st.sampled_from(["pos", "neg", "0", "1"])) for _ in texts]
    rows = [
        row[:: -1 if turned else 1] for row in [("Label", "Text"), *zip(labels, texts, strict=True)]
    ]
    for gap in ["\t", ",", "; ", " | ", "  ", " "]:
        header, *lines = map(gap.join, rows)
        marked = listed(lines, marker, end)
        assert parse_labelled(f"Reviews{end}{header}{end}{marked}") == (texts, labels)
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator=end).writerows(rows)
    assert parse_labelled(file.getvalue()) == (texts, labels)
