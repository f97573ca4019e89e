"""Tagged sentences: CoNLL-U, word/TAG, word_TAG and two columns."""

import re
from collections.abc import Iterator
from itertools import islice
from sys import intern
from typing import TypeAlias

from nlpnotes.corpora import columns
from nlpnotes.corpora.source import PathLike, Source, pasted_list, sources

Tagged: TypeAlias = list[tuple[str, str]]

FORMATS = ("conllu", "word/TAG", "word_TAG", "columns")

_SAMPLE = 200  # lines that decide the format; every line is then held to it
_TAG_COLUMNS = {"upos": 3, "xpos": 4}
_CONLLU_ROW = re.compile(r"\s*\d+(?:[-.]\d+)?(?:\t[^\t]*){4}")


def read_tagged(
    path: PathLike, *, format: str | None = None, tags: str = "upos", encoding: str = "utf-8"
) -> list[Tagged]:
    """The sentences of a tagged file or folder, each a list of (word, tag).

    `format` is "conllu", "word/TAG", "word_TAG" or "columns", and is otherwise told from the
    first lines. In CoNLL-U, `tags` chooses "upos" or "xpos", and the words are the syntactic
    ones: a multiword token gives its parts, and an empty node gives nothing.
    """
    return [s for source in sources(path, encoding) for s in tagged_in(source, format, tags)]


def parse_tagged(text: str, *, format: str | None = None, tags: str = "upos") -> list[Tagged]:
    """Tagged sentences from a string, in any format that `read_tagged` takes.

    >>> parse_tagged("add/V 1/2/NUM")
    [[('add', 'V'), ('1/2', 'NUM')]]
    """
    return tagged_in(pasted_list(text), format, tags)


def tagged_in(source: Source, format: str | None, tags: str) -> list[Tagged]:
    """The tagged sentences of one source, of which there must be at least one."""
    if format not in (None, *FORMATS):
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    if tags not in _TAG_COLUMNS:
        raise ValueError(f'tags must be "upos" or "xpos", not {tags!r}')
    format = format or _format_of(source)
    if format == "conllu":
        sentences = conllu_sentences(source, tags)
    elif format == "columns":
        sentences = columns.sentences(source, _sample(source))
    else:
        sentences = _inline(source, format[4])
    found = [sentence for sentence in sentences if sentence]
    if not found:
        raise source.error(None, "there are no tagged words; write them as the/DET dog/NOUN")
    return found


def _sample(source: Source) -> list[str]:
    return [line for _, line in islice(source.filled_lines(), _SAMPLE)]


def is_conllu(source: Source) -> bool:
    """Whether the name or the first lines show CoNLL-U."""
    return source.suffix == ".conllu" or any(map(_CONLLU_ROW.match, _sample(source)))


def _format_of(source: Source) -> str:
    if is_conllu(source):
        return "conllu"
    lines = _sample(source)
    tokens = [t for line in lines for t in line.split() if not columns.BOUNDARY.fullmatch(t)]
    slashes, underscores = (sum(mark in t[1:-1] for t in tokens) for mark in "/_")
    if slashes == underscores > len(tokens) / 2:
        raise source.error(None, 'both / and _ fit: give format="word/TAG" or format="word_TAG"')
    if max(slashes, underscores) <= len(tokens) / 2 and columns.layout(lines):
        return "columns"
    return "word_TAG" if underscores > slashes else "word/TAG"


def conllu_sentences(source: Source, tags: str | None) -> Iterator[Tagged]:
    """Sentences of (form, tag); with `tags` None the tags may be missing."""
    from conllu.exceptions import ParseException
    from conllu.parser import parse_id_value

    column = _TAG_COLUMNS[tags or "upos"]
    sentence: Tagged = []
    for number, line in source.filled_lines():
        line = line.strip()
        if line.startswith("#"):
            continue
        fields = line.split("\t") if "\t" in line else line.split()
        if len(fields) != 10:
            raise source.error(number, f"CoNLL-U has 10 tab-separated fields, not {len(fields)}")
        if fields[0] != str(len(sentence) + 1):
            try:
                word_id = parse_id_value(fields[0].strip())
            except (ParseException, ValueError):
                word_id = None
            if isinstance(word_id, tuple):  # a multiword token, 1-2, or an empty node, 8.1
                continue
            if word_id != 1:
                raise source.error(
                    number, f"the ID is {fields[0]!r} where {len(sentence) + 1} should come next"
                )
            yield sentence
            sentence = []
        word, tag = fields[1].strip(), fields[column].strip()
        if not word:
            raise source.error(number, "the word is missing")
        if tags and tag in ("", "_"):
            raise source.error(number, f'{word!r} has no {tags}; tags= chooses "upos" or "xpos"')
        sentence.append((intern(word), intern(tag)))
    yield sentence


def _inline(source: Source, mark: str) -> Iterator[Tagged]:
    for number, line in source.filled_lines():
        sentence: Tagged = []
        for token in line.split():
            if token[0] == "<" and columns.BOUNDARY.fullmatch(token):
                yield sentence
                sentence = []
                continue
            word, _, tag = token.rpartition(mark)
            if not word or not tag:
                raise source.error(
                    number,
                    f"{token[:40]!r} is not of the form word{mark}TAG; "
                    "if these are columns, head two of them word and tag",
                )
            if tag[-1] in ".,;" and tag[:-1].isupper() and tag[:-1].isalpha():
                raise source.error(
                    number, f"{token[:40]!r} ends in punctuation; remove it, or give it a tag"
                )
            sentence.append((intern(word.replace("\\/", "/")), intern(tag)))
        yield sentence
