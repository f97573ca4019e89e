"""Plain text: whole, or with one tokenised sentence on each line."""

import re
from collections.abc import Iterator
from itertools import dropwhile, groupby
from sys import intern

from nlpnotes.core import InputError, symbols, within
from nlpnotes.corpora.conllu import conllu_sentences, is_conllu
from nlpnotes.corpora.lists import TITLE, drop_titles, unlisted
from nlpnotes.corpora.source import Line, PathLike, Source, pasted, sources


def read_text(path: PathLike, *, encoding: str = "utf-8") -> str:
    """The text of a file, or of a folder's files with an empty line between them."""
    texts = []
    for source in sources(path, encoding):
        with within(source.name):
            texts.append("\n".join(line for _, line in source.lines()))
    return "\n\n".join(texts)


def read_sentences(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    start_symbol: str | None = None,
    end_symbol: str | None = None,
) -> list[list[str]]:
    """The sentences of a file or folder: one on each line, split into tokens at white space.

    A title and the labels of a list are left out. So are start and end symbols, since a model
    adds its own: such as `<s>`, `</s>` and `<E>`, `*` or `STOP` on every line, or those named.
    A CoNLL-U file gives its words. For running prose, pass `read_text(path)` to a sentence
    splitter and a tokeniser.
    """
    found = sources(path, encoding)
    return [words for source in found for words in _sentences(source, start_symbol, end_symbol)]


def parse_sentences(
    text: str, *, start_symbol: str | None = None, end_symbol: str | None = None
) -> list[list[str]]:
    """Sentences from a string, as `read_sentences` takes them from a file.

    >>> parse_sentences("(a) <s> I am Sam </s> (b) <s>Sam I am</s>")
    [['I', 'am', 'Sam'], ['Sam', 'I', 'am']]
    """
    return _sentences(pasted(text), start_symbol, end_symbol)


def _sentences(source: Source, start: str | None, end: str | None) -> list[list[str]]:
    with within(source.name):
        if is_conllu(source):
            found = [[word for word, _ in s] for s in conllu_sentences(source, None) if s]
        else:
            above, items = unlisted(source)
            drop_titles(above)
            lines = _untitled(list(items.filled_lines()))
            found = _unmarked([list(map(intern, w)) for w in _bounded(lines) if w], start, end)
        if not found:
            raise InputError("there are no sentences; write one on each line")
    return found


def _untitled(lines: list[Line]) -> list[Line]:
    """The lines, less a title: one that says so, that lacks their symbols, or that stands apart."""
    for top in (2, 1):
        above, below = lines[:top], lines[top:]
        if not below or any(symbols.BRACKETED.search(text) for _, text in above):
            continue
        titled = all(TITLE.fullmatch(t.strip()) or re.search(r"\w:\s*$", t) for _, t in above)
        marked = all(symbols.BRACKETED.match(text.lstrip()) for _, text in below)
        apart = below[0][0] > above[-1][0] + 1 and below[-1][0] - below[0][0] == len(below) - 1 > 0
        if titled or marked or (apart and top == 1):
            drop_titles(above)
            return below
    return lines


def _bounded(lines: list[Line]) -> Iterator[list[str]]:
    """Each line's words, cut at start and end symbols. A wrapped `<s> … </s>` is one sentence."""
    opened: list[str] = []  # the words of a last line that had a start and no end
    for number, line in lines:
        first, *rest = symbols.BRACKETED.split(line)
        starts, parts = rest[::2], [first.split(), *(part.split() for part in rest[1::2])]
        if starts and not starts[0]:
            opened, parts[0] = [], opened + parts[0]
        yield opened
        if any(starts) and not all(starts):
            for before, words, after in zip([None, *starts], parts, [*starts, "s"], strict=True):
                if words and after and not before:
                    x = " ".join(words)
                    raise InputError("{x!r:.40} is outside <s> … </s>; remove it", line=number, x=x)
        opened = parts.pop() if starts and starts[-1] else []
        yield from parts
    yield opened


def _unmarked(found: list[list[str]], start: str | None, end: str | None) -> list[list[str]]:
    """The sentences cut at an end symbol such as STOP, and without a start symbol such as *."""
    unstopped = [[*s[:-1], s[-1][:-1]] if s[-1] in ("STOP.", "STOP,") else s for s in found]
    if end := end or symbols.spelling(unstopped, symbols.END):
        ends = {f"{end}{mark}" for mark in ("", ".", ",")}
        found = [
            list(run) for s in found for edge, run in groupby(s, ends.__contains__) if not edge
        ]
    if start := start or symbols.spelling(found, symbols.START):
        found = [list(dropwhile(start.__eq__, words)) for words in found]
    return list(filter(None, found))
