"""The library's live source, listed in a chapter."""

import ast
import inspect
import re
import sys
import textwrap
from typing import Any

from nlpnotes.core import say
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


def _imports(module: str, code: str) -> list[str]:
    """The lines of a module that import a name which the code uses."""
    used = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    lines = []
    for node in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [name for name in node.names if (name.asname or name.name) in used]
            lines += [ast.unparse(node)] if node.names else []
    return lines


def source(*objects: Any) -> View:
    """The source of functions, methods or classes as they now run, with the imports they need."""
    functions = [getattr(item, "fget", None) or getattr(item, "func", item) for item in objects]
    codes = [textwrap.dedent(inspect.getsource(function)) for function in functions]
    modules = dict.fromkeys(f.__module__ for f in functions if f.__module__ != "__main__")
    imports = "\n".join(dict.fromkeys(x for m in modules for x in _imports(m, "\n".join(codes))))
    blocks = [imports, *(_DOCTEST.sub(r'\n\1"""', code).rstrip() for code in codes)]
    return Listing("\n\n\n".join(filter(None, blocks)))
