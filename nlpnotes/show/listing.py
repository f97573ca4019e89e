"""The library's live source, listed in a chapter."""

import inspect
import re
import textwrap
from typing import Any

from nlpnotes.core.messages import say
from nlpnotes.show.view import View, scrolling

_DOCTEST = re.compile(r'\n\s*\n( *)>>> .*?"""', re.DOTALL)


class Listing(View):
    """Python source with its syntax coloured."""

    def __init__(self, code: str) -> None:
        self.code = code

    def to_text(self) -> str:
        return self.code

    def to_html(self) -> str:
        from pygments import highlight
        from pygments.formatters.html import HtmlFormatter
        from pygments.lexers.python import PythonLexer

        code = highlight(self.code, PythonLexer(), HtmlFormatter(nowrap=True))
        block = f'<div class="highlight nlp-listing"><pre>{code}</pre></div>'
        return scrolling(block, say("Source code"))


def source(*objects: Any) -> View:
    """The source of functions, methods, properties or classes as they now run, less doctests."""
    codes = []
    for item in objects:
        function = getattr(item, "fget", None) or getattr(item, "func", item)
        code = textwrap.dedent(inspect.getsource(function))
        codes.append(_DOCTEST.sub(r'\n\1"""', code).rstrip())
    return Listing("\n\n\n".join(codes))
