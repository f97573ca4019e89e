import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlpnotes import text
from nlpnotes.text.markup import LONGEST_INLINE, MAX_NESTING


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("", ""),
        ("\ufeff<!DOCTYPE html>\r\n<P>One</P>\r\n<P>two\r\nthree</P>", "One\n\ntwo three"),
        ('<a title="a > b" href=x>link</a>', "link"),
        ("<img alt=it's> it's <b>so</b>", "it's so"),
        ("a<script>if (a<b) x('</p>')</script><style>p{}</style> b<!-- <p>no --> c", "a b c"),
        ("1 < 2 and 3 > 2, a <b and c", "1 < 2 and 3 > 2, a <b and c"),
        ("<ann@example.com> <https://example.com>", "<ann@example.com> <https://example.com>"),
        ("&amp;lt; &#233;&#xe9;&nbsp;AT&T", "&lt; éé AT&T"),
        ("one<br>two<br/><br/>three", "one two\n\nthree"),
        ("one\n<b>\ntwo\n</b>\nthree\n\nfour", "one two three\n\nfour"),
        ("<?xml version='1.0'?><dc:title><![CDATA[a <b> c]]></dc:title>", "a <b> c"),
    ],
)
def test_remove_html(markup, plain):
    assert text.remove_html(markup) == plain


@pytest.mark.parametrize("remove", [text.remove_html, text.remove_markdown])
@pytest.mark.parametrize(
    "string",
    [
        "if a<b stop.\n\nGo on.\n\nif a>b wait.",
        "if a<b and c>d then stop",
        "while i<n x=1 and y>2",
        "when x<time and y>z",
        "a<b>c and List<String> and Box<B>",
        "the <unk> word and <NUM>",
        "An arrow <!-- points left.\n\nAnother <!-- does too.",
        "Use the <script> tag.\n\nOr <style> it.",
        "See x.org?a=1&copy=2&notes=3, this&not that, &notes;",
    ],
)
def test_what_only_looks_like_markup_is_kept(remove, string):
    assert remove(string) == string


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("<b>So</b> if a<b and c>d &amp; e", "So if a<b and c>d & e"),
        ("x<y's <i>and</i> z's>", "x<y's and z's>"),
        ("<!-- open <b>bold</b>", "<!-- open bold"),
        ("<doc id=3><w>one</w><pb/></doc>", "one"),
        ("<input type=checkbox checked>a <b>b<p>c<hr noshade>d", "a b\n\nc\n\nd"),
        ('<my-icon name="x" spin>a<a\n\nhref="x">b', "ab"),
        ("<video controls>a</video> &amp b&#233 &AMP;", "a & bé &"),
    ],
)
def test_markup_goes_from_among_such_text(markup, plain):
    assert text.remove_html(markup) == plain


def test_preprocessing_keeps_a_comparison():
    result = text.preprocess("if a<b stop.\n\nGo on.\n\nif a>b wait.")
    assert result.sentences == ["if a<b stop.", "Go on.", "if a>b wait."]


@given(st.text(st.sampled_from("ab<>&;#\"'/!- ")))
def test_escaped_text_comes_back(string):
    assert text.remove_html(f"<p>{html.escape(string)}</p>") == " ".join(string.split())


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("\ufeff# One\r\n\r\n**two** ~~and~~ snake_case_name", "One\n\ntwo and snake_case_name"),
        ("- one\n- two\n\n> three", "one\n\ntwo\n\nthree"),
        ("[one][a] [two] ![alt](x.png)\n\n[a]: /x\n[two]: /y", "one two"),
        ("```\n<b>*x*</b>\n```", "<b>*x*</b>"),
        ("| a | b |\n|---|---|\n| c | d |", "a\n\nb\n\nc\n\nd"),
        (r"\*one\* <i>two</i>", "*one* two"),
    ],
)
def test_remove_markdown(markup, plain):
    assert text.remove_markdown(markup) == plain


@pytest.mark.parametrize(("unit", "plain"), [("*ab* ", "ab "), ("x", "x")])
def test_a_very_long_paragraph_stays_whole(unit, plain):
    repeats = 2 * LONGEST_INLINE // len(unit) + 1
    assert text.remove_markdown(unit * repeats) == (plain * repeats).strip()


@pytest.mark.parametrize(("marker", "levels"), [(">", 1), ("- ", 2)])
def test_deep_nesting_is_refused_and_never_dropped(marker, levels):
    deepest = (MAX_NESTING - 2) // levels
    assert text.remove_markdown(marker * deepest + "word") == "word"
    for depth in range(deepest + 2, deepest + 6):
        with pytest.raises(ValueError, match="levels deep"):
            text.remove_markdown(marker * depth + "word")
