"""Treebanks in CoNLL-U, and in CoNLL-U Plus, whose first line names its columns."""

import re
from collections.abc import Iterator
from sys import intern

from nlpnotes.core import InputError
from nlpnotes.corpora.source import Source

_COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
_DECLARED = re.compile(r"#\s*global\.columns\s*=")
_ROW = re.compile(r"\s*\d++(?:[-.]\d++)?(?:(?:\t[^\t]*){4}|(?=.* _ )(?: +\S+){9}\s*$)")


def is_conllu(source: Source) -> bool:
    """Whether the name or the first lines show CoNLL-U."""
    head = [text for _, text in source.head()]
    return source.suffix == ".conllu" or any(_ROW.match(x) or _DECLARED.match(x) for x in head)


def conllu_sentences(source: Source, tags: str | None) -> Iterator[list[tuple[str, str]]]:
    """Sentences of (form, tag), some of them empty; with `tags` None the tags may be missing."""
    names, wanted = _COLUMNS, (tags or "form").upper()
    form, column = names.index("FORM"), names.index(wanted)
    sentence: list[tuple[str, str]] = []
    for number, line in source.lines():
        if (line := line.strip()).startswith("#") and (names[0] == "ID" or "\t" not in line):
            if declared := _DECLARED.match(line):
                names = line[declared.end() :].upper().split()
                if not {"FORM", wanted} <= set(names):
                    raise InputError("the columns must include FORM and {x}", line=number, x=wanted)
                form, column = names.index("FORM"), names.index(wanted)
            continue
        fields, numbered = line.split("\t") if "\t" in line else line.split(), names[0] == "ID"
        if fields and len(fields) != (n := len(names)):
            raise InputError("CoNLL-U has {n} fields, not {m}", line=number, n=n, m=len(fields))
        if not fields or (numbered and fields[0] != str(len(sentence) + 1)):
            if not numbered or (fields and fields[0].strip() == "1"):
                yield sentence
                sentence = []
            if not fields or re.fullmatch(r"\d+[-.]\d+ *", fields[0]):
                continue  # a multiword token, 1-2, or an empty node, 8.1
            if fields[0].strip() != str(n := len(sentence) + 1):
                raise InputError("the ID is {x!r} where {n} is next", line=number, x=fields[0], n=n)
        if not (word := fields[form].strip()):
            raise InputError("the word is missing", line=number)
        if (tag := fields[column].strip()) in ("", "_") and tags:
            raise InputError("{w!r} has no {y}; try the other tags=", line=number, w=word, y=tags)
        sentence.append((intern(word), intern(tag)))
    yield sentence
