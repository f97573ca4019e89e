"""Removing Markdown, by rendering it as HTML and removing that."""

import re
from typing import Any

from nlpnotes.text.checks import one_string
from nlpnotes.text.html import remove_html

MAX_NESTING = 30  # a quotation takes one level and a list two; the parser drops what lies deeper
LONGEST_INLINE = 10_000  # characters of one paragraph that are parsed together

# The parser takes quadratic time within one paragraph, and within one run of link definitions.
PIECE = re.compile(rf".{{1,{LONGEST_INLINE}}}(?=\s|\Z)|.{{1,{LONGEST_INLINE}}}", re.DOTALL)
BEFORE_DEFINITION = re.compile(r"\n(?=[ \t>]*+\[(?:\\.|[^\[\]\\]){1,999}+\]:)")


def _bound_blocks(state: Any) -> None:
    """Between the parser's block and inline passes, cut very long paragraphs into pieces."""
    if any(token.level >= MAX_NESTING for token in state.tokens):
        raise ValueError(
            f"This Markdown nests quotations or lists more than {MAX_NESTING} levels deep "
            "(a list counts twice). Flatten it."
        )
    tokens = []
    for token in state.tokens:
        if token.type == "inline" and len(token.content) > LONGEST_INLINE:
            tokens += [token.copy(content=p, children=[]) for p in PIECE.findall(token.content)]
        else:
            tokens.append(token)
    state.tokens = tokens


def remove_markdown(string: str) -> str:
    """The text of a Markdown document (CommonMark with tables), laid out as by `remove_html`.

    A link leaves its words and an image nothing; code is kept as text. A paragraph of over
    `LONGEST_INLINE` characters is parsed in pieces, and markup that spans two pieces stays.

    >>> remove_markdown("# Title\\n*See* [the `<s>` page](https://example.com), 2 * 3.")
    'Title\\n\\nSee the <s> page, 2 * 3.'
    """
    from markdown_it import MarkdownIt  # slow to import, and needed nowhere else

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 1})
    parser.enable(["table", "strikethrough"]).core.ruler.after("block", "bound", _bound_blocks)
    source = one_string(string).removeprefix("\ufeff")
    return remove_html(parser.render(BEFORE_DEFINITION.sub("\n\n", source)))
