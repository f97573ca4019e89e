"""Labelled documents: tables, JSON and folders."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

from nlpnotes.core import InputError, within
from nlpnotes.core.numerals import numerals
from nlpnotes.corpora.latex import without_latex
from nlpnotes.corpora.lists import TITLE, unlisted
from nlpnotes.corpora.rows import Row, Rows, named, read_rows, trimmed
from nlpnotes.corpora.source import PathLike, Source, pasted, sources

_Document: TypeAlias = tuple[int, str, str]  # line, text, label
_Names: TypeAlias = dict[str, str | None]  # what the reader calls the "text" and the "label"

_NO_LABEL = re.compile(r"(?i)[?？]*|#?n/a|nan|null")
_PARTS = re.compile(r"(?i)train(ing)?|test(ing)?|dev|val(id|idation)?")


def read_labelled(
    path: PathLike, *, text: str | None = None, label: str | None = None, encoding: str = "utf-8"
) -> tuple[list[str], list[str]]:
    """The texts and the labels in a CSV, TSV, .xlsx, JSON or JSON Lines file, or in a folder.

    `text` and `label` name the two columns where the usual names do not. A folder holds either a
    subfolder for each class, with a document in each file, or a file for each class, with a
    document on each line.
    """
    found = sources(path, encoding)
    if Path(path).is_dir():
        return _unzip(_folder(Path(path), found))
    return _labelled(found[0], {"text": text, "label": label})


def parse_labelled(
    table: str, *, text: str | None = None, label: str | None = None
) -> tuple[list[str], list[str]]:
    r"""Texts and labels from a string, as `read_labelled` takes them from a file.

    >>> parse_labelled("Class;Review\npos;good, clean fun\nneg;no fun")
    (['good, clean fun', 'no fun'], ['pos', 'neg'])
    """
    is_json = isinstance(table, str) and table.lstrip().startswith(('{"', "["))
    source = without_latex(pasted(table, marks=not is_json))
    return _labelled(source, {"text": text, "label": label})


def _unzip(documents: Iterable[_Document]) -> tuple[list[str], list[str]]:
    texts, labels, spellings = [], [], dict[object, str]()
    known: dict[str, str] = {}
    for number, text, written in documents:
        if not text:
            raise InputError("the text is missing; fill it in or remove the row", line=number)
        if written not in known:
            if _NO_LABEL.fullmatch(written):
                raise InputError("the label is missing; fill it in or remove the row", line=number)
            key = unicodedata.normalize("NFKC", written).casefold().strip(".")
            name = unicodedata.normalize("NFC", written)
            known[written] = spellings.setdefault(next((n.value for n in numerals(key)), key), name)
            if name != (y := known[written]):
                raise InputError(
                    "the label {x!r} was {y!r} before; use one", None, number, x=name, y=y
                )
        texts.append(text)
        labels.append(known[written])
    if not texts:
        raise InputError("there are no documents")
    return texts, labels


def _folder(root: Path, found: list[Source]) -> Iterator[_Document]:
    paths = [Path(source.name.removesuffix(".gz")).relative_to(root) for source in found]
    nested = any(len(path.parts) > 1 for path in paths)
    one_stem = len({path.stem for path in paths}) == 1 < len(paths)  # reviews.pos, reviews.neg
    labels = [p.parts[0] if nested else p.suffix[1:] if one_stem else p.stem for p in paths]
    inner = {path.parts[:2] for path in paths if len(path.parts) > 2}
    parts = sorted(filter(_PARTS.fullmatch, set(labels)))
    shared = len({name for _, name in inner}) < len(inner) or (inner and len(set(labels)) == 1)
    if shared or len(parts) >= min(2, len(set(labels))):
        raise InputError(
            "{part!r} seems to be a part of the data, and not a class; read each part by itself",
            str(root),
            part=(parts or labels)[0],
        )
    for source, path, label in zip(found, paths, labels, strict=True):
        with within(source.name):
            lines = [line.strip() for _, line in source.filled_lines()]
            if not lines:
                raise InputError("the file is empty; remove it")
            if nested and len(path.parts) == 1:
                raise InputError("it lies outside the classes' subfolders; move it")
            if not nested and path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl", ".xlsx"):
                raise InputError("a table has labels of its own; name it, not its folder")
        yield from ((0, text, label) for text in (["\n".join(lines)] if nested else lines))


def _labelled(source: Source, names: _Names) -> tuple[list[str], list[str]]:
    def table(source: Source) -> tuple[list[str], list[str]]:
        interpret, is_header = partial(_table, names=names), partial(_columns, names=names)
        return _unzip(read_rows(source, interpret, is_header, spanning=True))

    with within(source.name):
        first = next(source.filled_lines(), (0, ""))[1].strip()
        if source.suffix in (".jsonl", ".ndjson", ".json") or re.match(r'\{"|\[\s*(\{|$)', first):
            return _unzip(_json(source, names, whole=first.startswith("[")))
        with suppress(InputError):  # then what looked like a list's labels are the classes
            above, items = unlisted(source)
            if items is not source:
                return table(Source(source.name, [*above, *items.lines()]))
        return table(source)


def _columns(cells: list[str], names: _Names) -> tuple[int, int] | None:
    """Where the text and the label are. The plain name wins, and otherwise one synonym."""
    folded = [cell.strip().casefold() for cell in cells]
    places = []
    for role, given in names.items():
        found = [i for i, name in enumerate(folded) if name == (given or role).casefold()]
        found = found if found or given else named(folded, role)
        # Beside another column of text, "doc" holds the documents' numbers.
        places.append([i for i in found if not folded[i].startswith("doc")] or found)
    match places:
        case [[i], [j]] if i != j:
            return i, j
    return None


def _unnamed(cells: list[str], line: int) -> InputError:
    return InputError(
        "cannot tell the text from the label in {cells!s:.120}; head the columns label and text, "
        "or give their names as text= and label=",
        line=line,
        cells=cells,
    )


def _json(source: Source, names: _Names, whole: bool) -> Iterator[_Document]:
    """JSON Lines or, if `whole`, one array, whose records are then counted in place of lines."""
    lines = [(0, "\n".join(text for _, text in source.lines()))] if whole else source.filled_lines()
    for line, text in lines:
        try:
            records = enumerate(json.loads(text), 1) if whole else [(line, json.loads(text))]
        except (ValueError, RecursionError) as error:
            records = [(line or getattr(error, "lineno", 1), None)]
        for number, record in records:
            if not isinstance(record, dict):
                raise InputError('each record must be like {"text": …, "label": …}', line=number)
            if (columns := _columns(list(record), names)) is None:
                raise _unnamed(list(record), number)
            document, label = (list(record.values())[i] for i in columns)
            if not isinstance(document, str) or not isinstance(label, str | int | float):
                raise InputError(
                    "the text must be a string, the label that or a number", line=number
                )
            yield number, document.strip(), str(label).strip()


def _table(table: Rows, names: _Names) -> list[_Document]:
    rows = table.filled()
    if not table.header and rows and TITLE.fullmatch(" ".join(rows[0][1]).strip()):
        del rows[0]
    if not rows:
        raise InputError("there are no documents")
    top, first = table.header or rows[0]
    columns = _columns(first, names) if table.header else _unheaded(rows, table.separator)
    if columns is None or (not table.header and any(names.values())):
        raise _unnamed(first, top)
    (text, label), width = columns, len(trimmed(first)) if table.header else 2
    documents = []
    for number, cells in rows:
        if table.spaced and (extra := len(cells) - width) > 0:  # the text has spaces of its own
            cells[text : text + extra + 1] = [" ".join(cells[text : text + extra + 1])]
        if len(cells) < width or any(cells[width:]):
            raise InputError(
                "{n} cells where {width} are expected; put a text that holds {mark!r} in quotes",
                line=number,
                n=len(cells),
                width=width,
                mark=table.separator,
            )
        documents.append((number, cells[text], cells[label]))
    if width > 2 and not names["text"] and _is_counts(first[text], text, label, rows):
        raise InputError(
            "the column {name!r} holds only names or numbers, as in a table of counts; "
            "write out each document's words, or name the column of texts with text=",
            line=top,
            name=first[text],
        )
    return documents


def _is_counts(name: str, text: int, label: int, rows: list[Row]) -> bool:
    numbered = all(re.fullmatch(r"(?i)[a-z]{0,8}[ _-]?\d+", cells[text]) for _, cells in rows)
    others = (c for _, cells in rows for i, c in enumerate(cells) if i not in (text, label))
    unspaced = name.lower().startswith("doc") and all(" " not in cells[text] for _, cells in rows)
    return numbered or (unspaced and all(not cell or numerals(cell) for cell in others))


def _unheaded(rows: list[Row], separator: str) -> tuple[int, int] | None:
    """A first row is surely data if it has a phrase, and a label that recurs or is set apart."""
    first, starts = trimmed(rows[0][1]), {cells[0] for _, cells in rows}
    if starts == {"+", "-"} or (separator == ":" and all(len(cells) == 2 for _, cells in rows)):
        return 1, 0
    for text, label in ((0, 1), (1, 0)) if len(first) == 2 and separator != " " else ():
        recurs = any(cells[label : label + 1] == [first[label]] for _, cells in rows[1:])
        if recurs and " " in first[text] and first[label] and " " not in first[label]:
            return text, label
    return None
