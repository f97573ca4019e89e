"""Tagged text with a word on each line, in two columns or as a header or CoNLL lays it out."""

import re
from itertools import chain, groupby, islice
from sys import intern
from typing import TypeAlias

from nlpnotes.core import InputError, role
from nlpnotes.corpora.lists import TITLE
from nlpnotes.corpora.rows import SAMPLE, Row, Rows, named, trimmed

Tagged: TypeAlias = list[tuple[str, str]]

COMMENT = re.compile(r"\s*# ?(?:[\w.]+ ?=|new(?:doc|par)\b)")
_CHUNK = re.compile(r"O|[BIESLU]-\S+|-X-")


def is_boundary(word: str, tag: str = "") -> bool:
    """Whether a token marks the edge of a sentence: <s>, or STOP with no tag but itself."""
    return bool(role(word, bare=tag in ("", word))) or word == "-DOCSTART-"


def heading(cells: list[str]) -> tuple[int, int] | None:
    """Where the word and the tag are, if the cells name them. UPOS comes before any other tag."""
    words, tags = named(cells, "word"), named(cells, "tag")
    tags = [i for i in tags if cells[i].lower() in ("upos", "pos")] or tags
    return (words[0], tags[0]) if len(words) == len(tags) == 1 else None


def _is_comment(cells: list[str], width: int) -> bool:
    text = " ".join(cells)
    return bool(COMMENT.match(text)) or (text.startswith("# ") and len(trimmed(cells)) != width)


def _width(sample: list[Row]) -> int:
    """With no header there are two columns, or CoNLL's: a word, its tag, and then chunks."""
    rows = [(n, trimmed(c)) for n, c in sample if any(c) and not _is_comment(c, 2)]
    rows = [(n, cells) for n, cells in rows if not is_boundary(*cells[:2])]
    if rows and all(len(c) > 2 and all(map(_CHUNK.fullmatch, c[2:])) for _, c in rows):
        return len(rows[0][1])
    pairs = [cells for _, cells in rows if len(cells) == 2]
    if len(pairs) > 1 and pairs[0] is rows[0][1]:
        (word, tag), *rest = pairs
        tags, apart = "".join(y for _, y in rest), rows[1][0] > rows[0][0] + 1
        odd = (tags.isupper() and not tag.isupper() and tag.isalpha()) or (apart and tag.islower())
        turned = all(not y.isupper() and w.isupper() for w, y in pairs) and not tags.isupper()
        new = all(tag != y for _, y in rest)
        if turned or (new and (odd or TITLE.fullmatch(f"{word} {tag}"))):
            raise InputError(
                "{word!r:.40} and {tag!r:.40} may not be a word and its tag; remove a title, "
                "or head the columns word and tag",
                line=rows[0][0],
                word=word,
                tag=tag,
            )
    return 2


def sentences(rows: Rows) -> list[Tagged]:
    """Sentences of (word, tag), some of them empty."""
    sample = list(islice(rows.body, SAMPLE))
    names = rows.header[1] if rows.header else []
    word, tag = heading(names) or (0, 1)
    width = len(trimmed(names)) or _width(sample)
    # A column may number the sentences, or the words within each; an id may be either.
    keys, places = named(names, "sentence"), named(names, "position")[:1]
    numbers = ["".join(cells[i : i + 1]) for _, cells in sample if any(cells) for i in places]
    runs = [number for number, _ in groupby(numbers)]
    if not keys and len(set(runs)) == len(runs) < len(numbers):
        keys, places = places, []
    found: list[Tagged] = [[]]
    current: list[str] = []
    for number, cells in chain(sample, rows.body):
        if not any(cells) and len(cells) > width and (mark := rows.separator) != "\t":
            raise InputError('write the word {x} in quotes, as "{x}"', line=number, x=mark)
        whole = len(cells) >= width and cells[word] and cells[tag] and not any(cells[width:])
        if not any(cells) or is_boundary(*([cells[word], cells[tag]] if whole else cells[:2])):
            found += [] if keys else [[]]
        elif cells[0][:1] == "#" and _is_comment(cells, width):
            continue
        elif not whole:
            raise InputError(
                "expected {n} columns with a word and its tag, not {text!r:.40}; "
                "remove a title, and head more than two columns with word and tag",
                line=number,
                n=width,
                text=" ".join(cells).strip(),
            )
        else:
            key = [cells[i] for i in keys]
            if (any(key) and key != current) or any(cells[i] == numbers[0] for i in places):
                found.append([])
                current = key
            found[-1].append((intern(cells[word]), intern(cells[tag])))
    return found
