"""Tables of numbers as sheets print them: the clean result, or advice that works."""
# ruff: noqa: E501 - a case reads best on one line

import math
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import InputError, show, workbench
from nlpnotes.workbench import parse_confusion, parse_counts, parse_hmm, parse_table

GOLD_ROWS, PREDICTED_ROWS = "\nA\t79\t13\nB\t8\t10", "\nA\t79\t8\nB\t13\t10"
EMITS = "x y\nN .5 .5\nV .5 .5"


@pytest.mark.parametrize("gap", ["\t", " ", "  ", ",", " | "])
@pytest.mark.parametrize(
    "text",
    [
        "Predicted → / Actual ↓\tA\tB" + GOLD_ROWS,
        "Actual → / Predicted ↓\tA\tB" + PREDICTED_ROWS,
        "↓ System \\ → Gold\tA\tB" + PREDICTED_ROWS,
        "predicted ↓ gold →\tA\tB" + PREDICTED_ROWS,
        "Predicted →\tA\tB" + GOLD_ROWS,
        "Predicted (columns) / Actual (rows)\tA\tB" + GOLD_ROWS,
        "予測＼正解\tA\tB" + PREDICTED_ROWS,
        "實際＼預測\tA\tB" + GOLD_ROWS,
        "y_pred\tA\tB" + PREDICTED_ROWS,
        "Predicted\tA\tB\nActual" + GOLD_ROWS,
        "\tPredicted A\tPredicted B\nActual A\t79\t13\nActual B\t8\t10",
        "\tTrue: A\tTrue: B\nPred: A\t79\t8\nPred: B\t13\t10",
        "\tA (predicted)\tB (predicted)\nA (actual)\t79\t13\nB (actual)\t8\t10",
        "\tgold: A\tgold: B\nsys: A\t79\t8\nsys: B\t13\t10",
        "\t正解A\t正解B\n予測A\t79\t8\n予測B\t13\t10",
    ],
)
def test_a_confusion_matrix_lies_as_its_words_and_arrows_say(text, gap):
    text = text.replace("\t", gap)
    matrix = parse_confusion("|" + text if text.startswith(" |") else text)
    assert (matrix.precision("A"), matrix.recall("A")) == (F(79, 87), F(79, 92))


@pytest.mark.parametrize("export", ["to_csv", "to_markdown", "to_latex"])
def test_our_own_confusion_matrix_reads_back(export):
    matrix = parse_confusion("A B" + PREDICTED_ROWS.replace("\t", " "), rows="predicted")
    assert parse_confusion(getattr(matrix.table(), export)()) == matrix


def test_classes_may_be_called_true_and_false():
    assert parse_confusion("True False\nTrue 5 2\nFalse 3 3").recall("True") == F(5, 7)


@pytest.mark.parametrize("never", ["-", "-inf", "−∞", "–", "-Infinity", ""])
def test_among_scores_a_dash_or_minus_infinity_is_impossible(never):
    moves = f"\tN\tV\n<s>\t0\t0\nN\t{never}\t-3\nV\t-9\t-9"
    trellis = workbench.trellis(moves, "x\nN -1\nV -2", "x x", additive=True)
    assert trellis.model.transitions["N"]["N"] == -math.inf
    assert (trellis.path, trellis.total) == (["N", "V"], -6)


@pytest.mark.parametrize("export", ["to_csv", "to_markdown", "to_latex"])
def test_an_additive_model_and_its_trellis_read_back(export):
    model = parse_hmm("N V\nN - -3\nV -9 0", "x y\nN -1 -\nV -2 0", start="N 0, V -", additive=True)
    moves, emits = (getattr(table, export)() for table in show.parts(model, show.Table))
    again = parse_hmm(moves, emits, additive=True)
    assert again.start == {"N": 0, "V": -math.inf}
    assert (again.transitions, again.emissions) == (model.transitions, model.emissions)
    trellis = model.viterbi(["x", "y"])
    assert workbench.diagnose_trellis(getattr(trellis.table(), export)(), trellis).correct


@pytest.mark.parametrize(
    ("start", "end", "options"),
    [
        ("*", "STOP", {}),
        ("<S>", "<E>", {}),
        ("Start", "End", {}),
        ("文頭", "文末", {}),
        ("^", "$", {"start_symbol": "^", "end_symbol": "$"}),
    ],
)
def test_any_spelling_of_the_boundaries(start, end, options):
    moves = f"N V {end}\n{start} .6 .4 0\nN .1 .4 .5\nV .5 .3 .2"
    model = parse_hmm(moves, EMITS, **options)
    assert (model.start["N"], model.end) == (F("0.6"), {"N": F("0.5"), "V": F("0.2")})
    assert workbench.trellis(moves, EMITS, "<s>x</s>", **options).probability == F("0.15")


@pytest.mark.parametrize(
    "text",
    [
        "ﬁne 5\nﬁnest 9",
        "fine：５、finest：９",
        "fine：5，finest：9",
        "単語 頻度\nfine 5\nfinest 9",
        "词\t频率\nfine\t5\nfinest\t9",
        "Vocabulary #\nfine 5\nfinest 9",
        "• fine – 5\n• finest → 9",
        "(a) fine 5\n(b) finest 9",
        "i. fine: 5\nii. finest: 9",
        "\\item fine 5\n\\item finest 9",
        "Training data\nfine 5\nfinest 9",
        "word & count \\\\ \\hline\nfine & 5 \\\\\nfinest & $9$ \\\\",
    ],
)
def test_counts(text):
    assert parse_counts(text) == {"fine": 5, "finest": 9}


def test_words_that_look_like_the_labels_of_a_list_stay():
    assert parse_counts("a: 5\nb: 9") == {"a": 5, "b": 9}
    assert parse_counts("、 5\n， 9") == {"、": 5, "，": 9}
    assert parse_counts("text 5\nset 9") == {"text": 5, "set": 9}


@pytest.mark.parametrize(
    "text",
    [
        "& N & V \\\\\nN & 0.8 & 0.2 \\\\",
        "& N & V \\\\ N & 0.8 & 0.2",
        "\\begin{tabular}{l|cc}\n\\hline\n & N & V \\\\ \\hline\nN & 0.8 & 0.2 \\\\\n\\end{tabular}",
        "\\begin{table}[h]\\caption{A}\n\\begin{tabular}{@{}lrr@{}}\\toprule\n"
        " & \\textbf{N} & \\textbf{V} \\\\[2pt] \\midrule % the states\n"
        "$N$ & $\\frac{4}{5}$ & 20\\% \\\\ \\bottomrule\n\\end{tabular}\\end{table}",
        "\u3000Ｎ，Ｖ\nＮ，０．８，０．２",
        "N V\nN: 0.8 0.2",
        "& N & V \\\\\nN & \\cellcolor{red}$\\frac45$ & {\\bf 0{,}2} \\\\",
        "+--+--+--+\n| | N | V |\n+==+==+==+\n| N | .8 | .2 |\n+--+--+--+",
    ],
)
def test_tables(text):
    assert parse_table(text).values == {"N": {"N": F(4, 5), "V": F(1, 5)}}


def test_a_decimal_comma_in_a_single_column_is_no_separator():
    assert parse_table("x\nA 0,6\nB 0,4").values == {"A": {"x": F(3, 5)}, "B": {"x": F(2, 5)}}


def precision(text, **options):
    return parse_confusion(text, **options).precision("A")


def first_move(text, **options):
    return parse_hmm(text, EMITS, **options).transitions["N"]["V"]


def first_cell(text):
    return parse_table(text).numbers[0][0]


ADVICE = [
    (precision, "Prognose\\Wahrheit\tA\tB" + PREDICTED_ROWS, "give rows=", {"rows": "predicted"}, F(79, 87)),
    (precision, "Rows are predicted\n\n\tA\tB" + PREDICTED_ROWS, "give rows=", {"rows": "predicted"}, F(79, 87)),
    (precision, "\ta\tb" + GOLD_ROWS, "make them the same", "\tA\tB" + GOLD_ROWS, F(79, 87)),
    (first_move, "N V\nN .8 .2\nV .7 .3", 'start="N 0.6', {"start": "N 0.6, V 0.4"}, F(1, 5)),
    (first_move, "<s> N V\nN .6 .8 .7\nV .4 .2 .3", 'rows="to"', {"rows": "to"}, F(1, 5)),
    (first_move, "next ↓\tN\tV\n<s>\t1\t0\nN\t.5\t.2\nV\t.5\t.3", 'rows="from"', {"rows": "from"}, F(1, 5)),
    (first_move, "N V\n^ 1 0\nN .8 .2\nV .7 .3", "start_symbol=", {"start_symbol": "^"}, F(1, 5)),
    (first_cell, "\tx\nN\t1,250", "drop the comma", "\tx\nN\t1250", 1250),
    (first_cell, "x y\nN .5\nV 0 1\nA 0 1", "write 0 or -", "x y\nN - .5\nV 0 1\nA 0 1", 0),
    (first_cell, "& x \\\\\nN & $\\log 2$ \\\\", "not a number", "& x \\\\\nN & 1 \\\\", 1),
    (parse_counts, "Table 1\nold 7", "move it down", "old 7\nTable 1", {"old": 7, "Table": 1}),
    (parse_counts, "old 7\nlow 1.000", "drop the point", "old 7\nlow 1000", {"old": 7, "low": 1000}),
    (parse_counts, "a 1\nb 2\nall 3", "move it up", "all 3\na 1\nb 2", {"all": 3, "a": 1, "b": 2}),
]  # fmt: skip


@pytest.mark.parametrize(("read", "text", "advice", "mended", "result"), ADVICE)
def test_a_doubt_is_refused_and_its_advice_works(read, text, advice, mended, result):
    with pytest.raises(InputError, match=advice):
        read(text)
    assert (read(mended) if isinstance(mended, str) else read(text, **mended)) == result


def test_an_error_carries_its_field_and_line():
    with pytest.raises(InputError) as caught:
        parse_hmm("N V\n<s> 1 0\nN 1 0\nV 1 0", "x\nN 1\nV one")
    assert (caught.value.field, caught.value.line) == ("emissions", 3)


NAMES = st.lists(st.text("abXYж猫", min_size=1, max_size=3), min_size=2, max_size=4, unique=True)
NUMERALS = [
    str,
    lambda x: f"{float(x)}",
    lambda x: f"{float(x) * 100:g}%",
    lambda x: f"{float(x):.3e}",
    lambda x: f"{float(x)}".replace(".", "．").replace("0", "０"),
]
STYLES = {
    "tabs": lambda rows: "\n".join(map("\t".join, rows)),
    "spaces": lambda rows: "\r\n".join(map(" ".join, rows)),
    "aligned": lambda rows: "\n".join("".join(f"{c:12}" for c in row) for row in rows),
    "commas": lambda rows: "A title\n\n" + "\n".join(map(",".join, rows)),
    "semicolons": lambda rows: "\n\n".join(map(";".join, rows)).replace(".", ","),
    "markdown": lambda rows: "\n".join(
        "| " + " | ".join(row) + " |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    ),
    "latex": lambda rows: " \\\\ \\hline\n".join(map(" & ".join, rows)) + " \\\\",
}


@pytest.mark.parametrize("style", STYLES)
@given(NAMES, NAMES, st.sampled_from(NUMERALS), st.sampled_from(["", "from"]), st.data())
def test_a_random_table_reads_back_in_every_style(style, side, top, write, corner, data):
    shares = st.integers(0, 19).map(lambda n: F(n, 200))
    values = {row: {column: data.draw(shares) for column in top} for row in side}
    rows = [[corner, *top], *([row, *map(write, values[row].values())] for row in side)]
    assert parse_table(STYLES[style](rows)).values == values


@pytest.mark.parametrize("style", [style for style in STYLES if style != "commas"])
@given(NAMES, st.booleans(), st.data())
def test_random_counts_read_back_in_every_style(style, words, turned, data):
    counts = {word: data.draw(st.integers(1, 999)) for word in words}
    rows = [["word", "count"], *([word, str(n)] for word, n in counts.items())]
    assert parse_counts(STYLES[style]([row[::-1] for row in rows] if turned else rows)) == counts
