"""Tagged text with a word on each line, in two columns or as a header or CoNLL lays it out."""

import re
from functools import lru_cache
from itertools import chain, groupby, islice
from sys import intern
from typing import TypeAlias

from nlpnotes.core import InputError, role
from nlpnotes.corpora.lists import TITLE
from nlpnotes.corpora.rows import Row, Rows, named, trimmed
from nlpnotes.corpora.source import SAMPLE

Tagged: TypeAlias = list[tuple[str, str]]

COMMENT = re.compile(r"\s*# ?(?:[\w.]+ ?=|new(?:doc|par)\b)")
CHUNK = re.compile(r"O|[BIESLU]-\S+|-X-")
_NO_CAPITALS = re.compile(r"[a-z]+|[A-Z][a-z]{4,}|\d+")  # unlike N, Det or Noun
_GLUED = re.compile(r"\w*[a-z][\\:(|][A-Z]+\)?")  # dog(NN)


@lru_cache(1 << 16)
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
    if rows and all(len(c) > 2 and all(map(CHUNK.fullmatch, c[2:])) for _, c in rows):
        return len(rows[0][1])
    pairs = [(n, cells[0], cells[1]) for n, cells in rows if len(cells) == 2]
    tags = [tag for _, _, tag in pairs]
    capitals = 2 * sum(map(str.isupper, tags)) >= sum(map(str.isalnum, tags))
    turned = len(pairs) > 1 and all(w.isupper() and y.upper() != y for _, w, y in pairs)
    for line, word, tag in pairs:
        apart = line == rows[0][0] < rows[:2][-1][0] - 1 and word.istitle() and tag.islower()
        title = tags.count(tag) == 1 and (apart or TITLE.fullmatch(f"{word} {tag}"))
        if turned or title or _GLUED.fullmatch(tag) or (capitals and _NO_CAPITALS.fullmatch(tag)):
            raise InputError(
                "{text!r:.40} may not be a word and its tag; remove a title, "
                "or head the columns word and tag",
                line=line,
                text=f"{word} {tag}",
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
    unbroken = any(not names[i].lower().startswith("doc") for i in keys)  # even by an empty row
    found: list[Tagged] = [[]]
    current: list[str] = []
    for number, cells in chain(sample, rows.body):
        if not any(cells) and len(cells) > width and (mark := rows.separator) != "\t":
            raise InputError('write the word {x} in quotes, as "{x}"', line=number, x=mark)
        whole = len(cells) >= width and cells[word] and cells[tag] and not any(cells[width:])
        pair = (intern(cells[word]), intern(cells[tag])) if whole else cells[:2]
        if not any(cells) or is_boundary(*pair):
            found += [] if unbroken else [[]]
        elif cells[0][:1] == "#" and _is_comment(cells, width):
            continue
        elif not isinstance(pair, tuple):
            raise InputError(
                "expected {n} columns with a word and its tag, not {text!r:.40}; "
                "remove a title, and head more than two columns with word and tag",
                line=number,
                n=width,
                text=" ".join(cells).strip(),
            )
        else:
            if keys and any(key := [cells[i] for i in keys]) and key != current:
                found.append([])
                current = key
            elif places and cells[places[0]] == numbers[0]:
                found.append([])
            found[-1].append(pair)
    return found
