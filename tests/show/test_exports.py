import csv
import io
import xml.etree.ElementTree as ET
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nlpnotes import show
from nlpnotes.show.diagram import MAX_SHAPES
from nlpnotes.show.steps import MAX_STEPS
from nlpnotes.show.table import MAX_ROWS_SHOWN

NASTY = "<s><script>alert(1)</script> | *a* $x$ \\ `b` &amp; [c](d) \"' _e_ ~~f~~"
texts = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1, max_size=12)


def table_of(text):
    return show.Table(["word", text], [[text, Fraction(1, 4)]], caption=text, note=text)


@given(texts)
@example(NASTY)
def test_html_holds_text_as_text(text):
    page = ET.fromstring(table_of(text).to_html())
    assert [cell.text for cell in page.iter("th")] == ["word", text, text]
    assert page.find("figcaption").text == text


@given(texts)
@example(NASTY)
@example("1. a")
@example("---")
def test_markdown_renders_back_to_the_same_text(text):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    inline = [t.children for t in parser.parse(table_of(text).to_markdown()) if t.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    cells = ["".join(child.content for child in children) for children in inline]
    assert cells == [text, "word", text, text, "1/4", text]


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@SUM(A1)", "\t=1", "'quoted"])
def test_csv_never_holds_a_formula(text):
    assert list(csv.reader(io.StringIO(table_of(text).to_csv())))[1] == ["'" + text, "0.25"]


def test_csv_keeps_numbers_unrounded_and_unmarked():
    row = [-2, 1234567, show.Cell(0.123456789, "a × b", "best"), Fraction(10**6, 3)]
    line = show.Table("abcd", [row], formats=".1f").to_csv().splitlines()[1]
    assert line == "-2,1234567,0.123456789,333333.33333333333"


def test_latex_holds_no_command_of_the_users():
    latex = show.Table(["w"], [[r"\input{x} 5% a_b & <s>"]]).to_latex()
    assert r"\textbackslash{}input\{x\} 5\% a\_b \& \textless{}s\textgreater{} \\" in latex


@given(st.text(min_size=1, max_size=12))
@example(NASTY)
@example("\x00")
def test_svg_is_well_formed_whatever_the_labels(text):
    a, b = show.Node(0, 0, text), show.Node(200, 50, "b", shape="circle")
    edges = [show.Edge(a, b, text), show.Edge(b, a, bend=20), show.Edge(b, b, text)]
    svg = ET.fromstring(show.Diagram([a, b], edges, alt=text).to_svg())
    assert {node.tag.split("}")[1] for node in svg.iter()} == {"svg", "rect", "text", "path"}


def test_a_large_table_displays_its_head_and_exports_whole():
    table = show.Table(["i"], [[i] for i in range(1000)])
    assert table.to_html().count("<tr>") == MAX_ROWS_SHOWN + 1
    assert f"first {MAX_ROWS_SHOWN} of 1,000 rows" in str(table)
    assert len(table.to_csv().splitlines()) == 1001


def test_steps_export_their_finished_state():
    nodes = [show.Node(0, 0, "early", during=range(1)), show.Node(0, 0, "late", during=range(1, 2))]
    steps = show.Steps(["one", "two"], show.Diagram(nodes, alt="picture"))
    assert "late" in steps.to_svg() and "early" not in steps.to_svg()
    assert steps.to_markdown() == "picture\n\ntwo"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: show.Table(["a", "b"], [[1]]), "row 1 has 1 cells"),
        (lambda: show.Table(["a"], [], formats={"b": 2}), "choose from 'a', not 'b'"),
        (lambda: show.Diagram([show.Node(0, 0)] * (MAX_SHAPES + 1), alt=""), "shorter input"),
        (lambda: show.Steps(map(str, range(10**9))), f"over the limit of {MAX_STEPS}"),
        (lambda: show.Text("x").to_csv(), "no table"),
        (lambda: show.Text("x").to_svg(), "no diagram"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize("draw", [show.line_chart, show.bar_chart])
def test_a_chart_takes_dollar_signs_as_text_and_describes_itself(draw):
    chart = draw(show.Table(["n", r"$\bad$", "b"], [[1, 2, 3], [2, 3, None]]), caption="Cost")
    assert chart.png.startswith(b"\x89PNG")
    assert str(chart).startswith("Cost. ") and r"$\bad$, b" in str(chart)
