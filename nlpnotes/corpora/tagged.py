"""Tagged sentences: CoNLL-U, columns, and tokens such as word/TAG."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from sys import intern

from nlpnotes.core import InputError, within
from nlpnotes.core.checks import check_choice
from nlpnotes.corpora import columns
from nlpnotes.corpora.columns import COMMENT, Tagged, is_boundary
from nlpnotes.corpora.conllu import conllu_sentences, is_conllu
from nlpnotes.corpora.latex import without_latex
from nlpnotes.corpora.lists import TITLE, drop_titles, unlisted
from nlpnotes.corpora.rows import SAMPLE, read_rows, split_line
from nlpnotes.corpora.source import PathLike, Source, pasted, sources

FORMATS = ("conllu", "word/TAG", "word_TAG", "word-TAG", "columns")


def read_tagged(
    path: PathLike, *, format: str | None = None, tags: str = "upos", encoding: str = "utf-8"
) -> list[Tagged]:
    """The sentences of a tagged file or folder, each a list of (word, tag).

    `format` is "conllu", "word/TAG", "word_TAG", "word-TAG" or "columns", and is otherwise told
    from the first lines. In CoNLL-U, `tags` chooses "upos" or "xpos", and the words are the
    syntactic ones: a multiword token gives its parts, and an empty node gives nothing.
    """
    return [s for source in sources(path, encoding) for s in _tagged(source, format, tags)]


def parse_tagged(text: str, *, format: str | None = None, tags: str = "upos") -> list[Tagged]:
    """Tagged sentences from a string, in any format that `read_tagged` takes.

    >>> parse_tagged("add/V 1/2/NUM")
    [[('add', 'V'), ('1/2', 'NUM')]]
    """
    # Opening and closing quotes bear different tags, so they stay as they are.
    return _tagged(without_latex(pasted(text, marks=False)), format, tags)


def _tagged(source: Source, format: str | None, tags: str) -> list[Tagged]:
    check_choice("format", format, (None, *FORMATS))
    check_choice("tags", tags, ("upos", "xpos"))
    with within(source.name):
        format = format or ("conllu" if is_conllu(source) else _format_of(source))
        if format == "conllu":
            found = list(conllu_sentences(source, tags))
        elif format == "columns":
            found = read_rows(source, columns.sentences, columns.heading)
        else:
            found = list(_inline(source, format[4]))
        if not any(found):
            raise InputError("there are no tagged words; write them as the/DET dog/NOUN")
    return list(filter(None, found))


def _format_of(source: Source) -> str:
    """Tokens of one kind if most have its mark, and otherwise columns."""
    head = [text for _, text in islice(source.filled_lines(), SAMPLE) if not COMMENT.match(text)]
    lines = [text.split() for text in head if not TITLE.fullmatch(text.strip())]
    tokens = [t for line in lines for t in line[len(line) > 2 :] if not is_boundary(t)]
    shares = {mark: sum(mark in t[1:-1] for t in tokens) / (len(tokens) or 1) for mark in "/_-"}
    if head and any(columns.heading(split_line(head[0], mark)) for mark in ",;\t"):
        return "columns"
    if shares["/"] == shares["_"] > 0.5:
        raise InputError('both / and _ fit; give format="word/TAG" or format="word_TAG"')
    mark = max(shares, key=shares.__getitem__)
    # One long line with a tag in it is a sentence, even if its other words have lost theirs.
    marked = shares[mark] > 0.5 or (mark == "/" and shares[mark] and max(map(len, lines)) > 4)
    return f"word{mark}TAG" if marked or not tokens else "columns"


def _inline(source: Source, mark: str) -> Iterator[Tagged]:
    above, source = unlisted(source)
    drop_titles(above)
    head = [text.split() for _, text in islice(source.lines(), SAMPLE)]
    # With a token on each line, it is the empty lines that end sentences.
    upright = max(map(len, head), default=0) == 1 and any(a and b for a, b in pairwise(head))
    sentence: Tagged = []
    for number, line in source.lines():
        tokens = [] if COMMENT.match(line) or TITLE.fullmatch(line.strip()) else line.split()
        for token in tokens:
            word, _, tag = token.rpartition(mark)
            if mark == "-" and (bracket := re.fullmatch(r"(.+)-(-[A-Z]+-)", token)):
                word, tag = bracket.groups()
            if is_boundary(token) or is_boundary(word, tag) or token == "</s>/</s>":
                yield sentence
                sentence = []
            elif not word or not tag:
                form = f"word{mark}TAG"
                raise InputError("{x!r:.40} is not of the form {y}", line=number, x=token, y=form)
            elif tag[-1] in ".,;!?。" and tag[:-1].isalpha() and not _all_end(tokens, tag[-1]):
                raise InputError("{x!r:.40} ends in punctuation; remove that", line=number, x=token)
            else:
                sentence.append((intern(word.replace("\\/", "/")), intern(tag)))
        if not (upright and tokens):
            yield sentence
            sentence = []
    yield sentence


def _all_end(tokens: list[str], mark: str) -> bool:
    """Whether the tags are abbreviations, as in a dictionary: dogs/n. bark/v."""
    return mark == "." and len(tokens) > 1 and all(token.endswith(mark) for token in tokens)
