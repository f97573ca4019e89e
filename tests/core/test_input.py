import copy
import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

import nlpnotes
from nlpnotes import InputError, show
from nlpnotes.core import checks
from nlpnotes.core.numbers import exact, from_log, natural_log, product
from nlpnotes.core.numerals import readings


@pytest.mark.parametrize(
    "text", ["0.5", "0,5", "1/2", "50%", "½", "5e-1", "５ × 10⁻¹", "5 × 10−1", "$\\frac{1}{2}$"]
)
def test_one_reader_serves_parameters_tables_and_answers(text):
    in_table = nlpnotes.workbench.parse_table(f"\tx\na\t{text}").numbers[0][0]
    assert exact(text) == in_table == readings(text)[0].value == F(1, 2)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(1/10)^400", F(1, 10**400)),
        ("2 * 1e-400", F(2, 10**400)),
        ("0.5^2000 × 3", F(3, 2**2000)),
        ("1½", F(3, 2)),
        ("(1/4)^0.5", F(1, 2)),
    ],
)
def test_a_calculation_is_exact_however_small(text, value):
    assert readings(text)[0].value == value


def test_a_product_never_underflows():
    tiny = product([1e-5] * 100)
    assert tiny > 0 and f"{tiny:.3e}" == "1.000e-500" and show.number(tiny) == "1e-500"
    assert natural_log(copy.deepcopy(from_log(-1e6))) == pytest.approx(-1e6, rel=1e-14)
    assert product([1e-200, 1e-200, 0.0]) == 0 and natural_log(0) == -math.inf


@pytest.mark.parametrize(
    "items",
    [
        ("a", "b"),
        iter("ab"),
        np.array(["a", "b"]),
        pd.Series(["a", "b"], index=[7, 3]),
        pd.DataFrame({"label": ["a", "b"]}),
    ],
)
def test_anything_ordered_gives_its_values(items):
    assert checks.as_tokens(items) == ["a", "b"]


@pytest.mark.parametrize("items", ["ab", b"ab", {"a": 1}, {"a"}, 3, None, [1], [("a", "N")]])
def test_what_would_be_misread_as_tokens_is_refused(items):
    with pytest.raises(InputError) as caught:
        checks.as_tokens(items, "history")
    assert caught.value.field == "history"


def test_a_table_of_several_columns_must_be_narrowed():
    table = pd.DataFrame({"gold": ["a"], "predicted": ["b"]})
    with pytest.raises(InputError, match=r"table\[name\]"):
        checks.as_list(table, "gold")
    assert checks.as_list(table["gold"], "gold") == ["a"]


def test_sentences_are_copied():
    sentences = [["a"]]
    copied = checks.as_sentences(sentences)
    sentences[0].append("b")
    assert copied == [["a"]]


@pytest.mark.parametrize("caption", ["% of errors", "+++", "(target)=", ":::{note}"])
def test_a_caption_is_never_myst_markup(caption):
    from markdown_it.renderer import RendererHTML
    from myst_parser.config.main import MdParserConfig
    from myst_parser.parsers.mdit import create_md_parser

    parser = create_md_parser(MdParserConfig(enable_extensions={"colon_fence"}), RendererHTML)
    html = parser.render(show.Table(["a"], [[1]], caption=caption).to_markdown())
    assert html.startswith(f"<p>{caption}</p>")
