"""Labelled documents: CSV, TSV, Markdown, JSON Lines and folders."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from nlpnotes.corpora.delimited import SEPARATORS, records, split_line
from nlpnotes.corpora.source import PathLike, Source, pasted, sources

_Document: TypeAlias = tuple[str, str]  # text, label

# A column with the plain name wins; otherwise exactly one of its synonyms must be there.
_SYNONYMS = {
    "text": "document documents doc sentence review message content body tweet comment words",
    "label": "class category cat sentiment target genre topic polarity tag labels y",
}
_HEADER_WITHIN = 20  # lines
# How typed columns are set apart: "spam: win cash", "+ good fun", or a wide gap.
_TYPED = (r"^(\S+): +", r"^([-+]|(?i:label|class|cat)) +", r"(\S) {2,}")
_GUARD = re.compile(r"^'(?=[-=+@])")  # keeps a spreadsheet from running an exported cell


def read_labelled(
    path: PathLike, *, text: str | None = None, label: str | None = None, encoding: str = "utf-8"
) -> tuple[list[str], list[str]]:
    """The texts and the labels in a CSV, TSV or JSON Lines file, or in a folder.

    `text` and `label` name the two columns where the usual names do not. A folder holds either a
    subfolder for each class, with a document in each file, or a file for each class, with a
    document on each line.
    """
    found = sources(path, encoding)
    if Path(path).is_dir():
        return _unzip(_folder(Path(path), found))
    return _unzip(_documents(found[0], text, label))


def parse_labelled(
    table: str, *, text: str | None = None, label: str | None = None
) -> tuple[list[str], list[str]]:
    r"""Texts and labels from a string, as `read_labelled` takes them from a file.

    >>> parse_labelled("Class;Review\npos;good, clean fun\nneg;no fun")
    (['good, clean fun', 'no fun'], ['pos', 'neg'])
    """
    return _unzip(_documents(_tabbed(pasted(table), text, label), text, label))


def _tabbed(source: Source, text: str | None, label: str | None) -> Source:
    """Typed columns with tabs between them, unless the lines have separators already."""
    lines = [line.strip() for _, line in source.lines()]
    filled = list(filter(None, lines))
    if filled and not re.search(r'[\t|;]|^\{"', filled[0]):
        headed = _columns(split_line(filled[0], ","), text, label)
        for gap in () if headed else _TYPED:
            if all(re.search(gap, line) and "\t" not in line for line in filled):
                return Source(source.name, "\n".join(re.sub(gap, "\\1\t", x) for x in lines))
    return source


def _unzip(documents: Iterable[_Document]) -> tuple[list[str], list[str]]:
    pairs = list(documents)
    return [text for text, _ in pairs], [label for _, label in pairs]


def _folder(root: Path, found: list[Source]) -> Iterator[_Document]:
    paths = [Path(source.name).relative_to(root) for source in found]
    nested = any(len(path.parts) > 1 for path in paths)
    one_stem = len({path.stem for path in paths}) == 1 < len(paths)  # reviews.pos, reviews.neg
    for source, path in zip(found, paths, strict=True):
        lines = [line.strip() for _, line in source.filled_lines()]
        if not lines:
            raise source.error(None, "the file is empty; remove it")
        if nested and len(path.parts) == 1:
            raise source.error(None, "it lies outside the classes' subfolders; move it")
        if nested:
            yield "\n".join(lines), path.parts[0]
        elif source.suffix in (".csv", ".tsv", ".jsonl"):
            raise source.error(None, "a table has labels of its own; name it, not its folder")
        else:
            yield from ((line, path.suffix[1:] if one_stem else path.stem) for line in lines)


def _documents(source: Source, text: str | None, label: str | None) -> Iterator[_Document]:
    head = [line for _, line in islice(source.filled_lines(), _HEADER_WITHIN)]
    if not head:
        raise source.error(None, "there are no documents")
    if source.suffix in (".jsonl", ".ndjson", ".json") or head[0].lstrip().startswith('{"'):
        rows = _json_lines(source, text, label)
    else:
        rows = _table(source, head, text, label)
    spellings: dict[str, str] = {}
    for number, document, name in rows:
        if not document or not name:
            missing = "label" if document else "text"
            raise source.error(number, f"the {missing} is missing; fill it in or remove the row")
        name = unicodedata.normalize("NFC", name)
        usual = spellings.setdefault(
            unicodedata.normalize("NFKC", name).casefold().strip("."), name
        )
        if name != usual:
            raise source.error(number, f"the label {name!r} was {usual!r} before; use one spelling")
        yield document, name


def _columns(names: list[str], text: str | None, label: str | None) -> tuple[int, int] | None:
    """Where the text and the label are, if the names leave no doubt."""
    folded = [name.strip().casefold() for name in names]
    places = []
    for role, given in (("text", text), ("label", label)):
        wanted = [(given or role).casefold()]
        if not given and role not in folded:
            wanted = _SYNONYMS[role].split()
        found = [i for i, name in enumerate(folded) if name in wanted]
        # Beside another column of text, "doc" holds the documents' numbers.
        places.append([i for i in found if not folded[i].startswith("doc")] or found)
    match places:
        case [[i], [j]] if i != j:
            return i, j
    return None


def _which_columns(names: Iterable[str]) -> str:
    return f"cannot tell the text from the label in {str(list(names))[:120]}; "


def _json_lines(
    source: Source, text: str | None, label: str | None
) -> Iterator[tuple[int, str, str]]:
    for number, line in source.filled_lines():
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise source.error(number, 'each line must be one object: {"text": …, "label": …}')
        columns = _columns(list(record), text, label)
        if columns is None:
            raise source.error(number, _which_columns(record) + "name them with text= and label=")
        document, name = (list(record.values())[i] for i in columns)
        if not isinstance(document, str) or not isinstance(name, str | int):
            raise source.error(number, "the text must be a string, the label a string or integer")
        yield number, document.strip(), str(name).strip()


def _table(
    source: Source, head: list[str], text: str | None, label: str | None
) -> Iterator[tuple[int, str, str]]:
    headed = [s for line in head for s in SEPARATORS if _columns(split_line(line, s), text, label)]
    separator = headed[0] if headed else max(SEPARATORS, key=lambda s: sum(s in x for x in head))
    rows = records(source, separator)
    while headed and rows and _is_title(rows[0][1]):
        del rows[0]
    if not rows:
        raise source.error(None, "there are no documents")
    number, first = rows[0]
    columns = _columns(first, text, label)
    if columns:
        del rows[0]
    elif not (headed or text or label):
        columns = _unheaded_columns([cells for _, cells in rows])
    if columns is None:
        advice = "head the columns label and text, or give their names as text= and label="
        raise source.error(number, _which_columns(first) + advice)
    if not rows:
        raise source.error(number, "there are no documents under the header")
    if not text and len(first) > 2 and all("".join(c[columns[0] :][:1]).isdigit() for _, c in rows):
        advice = "holds only numbers; name the column of texts with text="
        raise source.error(number, f"the column {first[columns[0]]!r} {advice}")
    width = max(i for i, name in enumerate(first, 1) if name)
    for number, cells in rows:
        if len(cells) < width or any(cells[width:]):
            raise source.error(
                number,
                f"{len(cells)} cells where {width} are expected; "
                f"put a text that holds {separator!r} in double quotes",
            )
        yield number, _GUARD.sub("", cells[columns[0]]), _GUARD.sub("", cells[columns[1]])


def _is_title(cells: list[str]) -> bool:
    return not any(cells[1:]) or bool(re.match("#|sep=", cells[0]) and len(cells[0]) > 1)


def _unheaded_columns(rows: list[list[str]]) -> tuple[int, int] | None:
    """With no header, a first row is surely data if it has a phrase and a label that recurs."""
    if len(rows[0]) >= 2 and not any(rows[0][2:]):
        for text, label in ((0, 1), (1, 0)):
            name = rows[0][label : label + 1]
            recurs = any(row[label : label + 1] == name for row in rows[1:])
            if recurs and " " in rows[0][text] and name[0] and " " not in name[0]:
                return text, label
    return None
