"""Plain text: whole, or with one tokenised sentence on each line."""

from sys import intern

from nlpnotes.corpora.source import PathLike, Source, pasted, sources
from nlpnotes.corpora.tagged import conllu_sentences, is_conllu

_STARTS = ("<s>", "<bos>")
_ENDS = ("</s>", "<eos>")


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

    >>> parse_sentences("<s> I am Sam </s> <s>Sam I am</s>")
    [['I', 'am', 'Sam'], ['Sam', 'I', 'am']]
    """
    return _sentences(pasted(text))


def _sentences(source: Source) -> list[list[str]]:
    if is_conllu(source):
        sentences = [[word for word, _ in s] for s in conllu_sentences(source, None) if s]
    else:
        sentences = []
        for _, line in source.filled_lines():
            for symbol in _STARTS + _ENDS:
                line = line.replace(symbol, "\n").replace(symbol.upper(), "\n")
            parts = (list(map(intern, part.split())) for part in line.split("\n"))
            sentences += filter(None, parts)
    if not sentences:
        raise source.error(None, "there are no sentences; write one on each line")
    return sentences
