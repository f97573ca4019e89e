"""Removing HTML, to leave the text that a reader would see."""

import html
import re

from nlpnotes.text.checks import one_string

BLOCKS = frozenset(
    """address article aside blockquote body caption dd details div dl dt figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table td th title
    tr ul""".split()  # noqa: SIM905
)
# html.parser is not used: on tags left open it takes quadratic time in some Python versions,
# and gives different text in others.
MARKUP = re.compile(
    r"""
      <!--.*?(?:-->|\Z)
    | <(?P<hidden>script|style)(?=[\s>]).*?(?:</(?P=hidden)\s*>|\Z)
    | <!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)
    | <[!?][a-z\[][^<>]*>
    | (?P<gap>\n\s*\n | <br\s*/?>\s*<br\s*/?>)
    | </?(?P<tag>[a-z][\w-]*+(?::\w++)?)(?=[\s/>]) (?:(?:[^<>"']|"[^"]*+"|'[^']*+')*+>|[^<>]*+>)
    | (?P<entity>&\#?\w{1,32};?)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
PARAGRAPH = "\u2029"


def _replacement(match: re.Match[str]) -> str:
    tag = (match["tag"] or "").lower()
    if match["gap"] or tag in BLOCKS:
        return PARAGRAPH
    if match["entity"]:
        return html.unescape(match["entity"])
    return " " if tag == "br" else match["literal"] or ""


def remove_html(string: str) -> str:
    """The text of an HTML or XML document: tags, comments, scripts and styles go.

    Entities are decoded once. Block elements and blank lines become paragraphs, with one blank
    line between them, and other white space shrinks to a single space. A `<` that opens no tag
    is kept. The result is plain text, to be escaped again before it goes into a web page.

    >>> remove_html("<h1>Fish &amp; chips</h1><p>Un<b>beat</b>able  if 1 < 2.</p>")
    'Fish & chips\\n\\nUnbeatable if 1 < 2.'
    """
    text = MARKUP.sub(_replacement, one_string(string).removeprefix("\ufeff"))
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split(PARAGRAPH))
    return "\n\n".join(filter(None, paragraphs))
