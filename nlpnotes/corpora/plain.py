"""Plain text: whole, or with one tokenised sentence on each line."""

import re
from collections.abc import Iterator
from sys import intern

from nlpnotes.corpora.source import PathLike, Source, pasted_list, sources
from nlpnotes.corpora.tagged import conllu_sentences, is_conllu

_BOUND = re.compile(r"(?i)[<⟨] ?(?:(s|bos)|[/\\] ?s|eos) ?[>⟩]")  # group 1 marks a start


def read_text(path: PathLike, *, encoding: str = "utf-8") -> str:
    """The text of a file, or of a folder's files with an empty line between them."""
    texts = ("\n".join(line for _, line in source.lines()) for source in sources(path, encoding))
    return "\n\n".join(texts)


def read_sentences(path: PathLike, *, encoding: str = "utf-8") -> list[list[str]]:
    """The sentences of a file or folder: one on each line, split into tokens at white space.

    Start and end symbols (`<s>`, `</s>`, `<bos>`, `<eos>`) also bound a sentence, and are left
    out, since a model adds its own. A CoNLL-U file gives its words. For running prose, pass
    `read_text(path)` to a sentence splitter and a tokeniser.
    """
    return [sentence for source in sources(path, encoding) for sentence in _sentences(source)]


def parse_sentences(text: str) -> list[list[str]]:
    """Sentences from a string, as `read_sentences` takes them from a file.

    Bullets, or the numbers of a list, are left out if every line has one.

    >>> parse_sentences("<s> I am Sam </s> <s>Sam I am</s>")
    [['I', 'am', 'Sam'], ['Sam', 'I', 'am']]
    """
    return _sentences(pasted_list(text))


def _sentences(source: Source) -> list[list[str]]:
    if is_conllu(source):
        sentences = [[word for word, _ in s] for s in conllu_sentences(source, None) if s]
    else:
        sentences = [list(map(intern, words)) for words in _between_bounds(source) if words]
    if not sentences:
        raise source.error(None, "there are no sentences; write one on each line")
    return sentences


def _between_bounds(source: Source) -> Iterator[list[str]]:
    """Each line's words, cut at start and end symbols. A wrapped `<s> … </s>` is one sentence."""
    opened: list[str] = []  # the words of a last line that had a start and no end
    for number, line in source.filled_lines():
        first, *rest = _BOUND.split(line)
        starts, parts = rest[::2], [first.split(), *(part.split() for part in rest[1::2])]
        if starts and not starts[0]:
            opened, parts[0] = [], opened + parts[0]
        yield opened
        if any(starts) and not all(starts):
            sides = zip([None, *starts], parts, [*starts, "s"], strict=True)
            for before, words, after in sides:
                if words and after and not before:
                    found = " ".join(words)[:40]
                    raise source.error(number, f"{found!r} is outside <s> … </s>; remove it")
        opened = parts.pop() if starts and starts[-1] else []
        yield from parts
    yield opened
