"""The start and end symbols that a text or a table already carries, however it spells them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress, count
from typing import Any, TypeAlias

from nlpnotes.core import END, START, InputError, role
from nlpnotes.core.symbols import BARE, BRACKETED, spelling
from nlpnotes.lm.conventions import Conventions, Usual

#: The tokens that are boundaries or touch one, each with its pieces: {"<S>a": ["<s>", "a"]}.
Marks: TypeAlias = dict[str, list[str]]

_OPTIONS = {START: "start_symbol", END: "end_symbol"}


def _table_spelling(ngrams: Sequence[Sequence[str]], symbol: str) -> str | None:
    """A start is never predicted after a word, and an end is never followed by one."""
    outward = [ngram if symbol == START else ngram[::-1] for ngram in ngrams if len(ngram) > 1]
    edges = dict.fromkeys(ngram[0] for ngram in outward)
    inner = {token for ngram in outward for token in ngram if token != ngram[0]}
    found = [token for token in edges if role(token, bare=True) == symbol and token not in inner]
    return None if any(map(role, found)) else next(iter(found), None)


def find_marks(
    sentences: Sequence[Sequence[str]],
    strangers: Collection[str],
    conventions: Conventions,
    table: bool = False,
) -> Marks:
    """The marks among `strangers`, the tokens that are not known to be words."""
    touched = list(filter(BRACKETED.search, strangers))
    edges = (BRACKETED.search(words[0] + words[-1]) for words in sentences if words)
    # Where few sentences are marked, a token such as List<E> is a word.
    if not (table or all(map(role, touched))) and 2 * sum(map(bool, edges)) < len(sentences):
        touched = list(filter(role, touched))
    parted = {token: BRACKETED.sub(lambda m: f"\0{role(m[0])}\0", token) for token in touched}
    marks = {token: list(filter(None, text.split("\0"))) for token, text in parted.items()}
    for symbol, option in _OPTIONS.items():
        name: str | None = getattr(conventions, option)
        suspected = any(BARE[token] == symbol for token in BARE if token in strangers)
        if suspected and isinstance(name, Usual) and name not in strangers:
            name = (_table_spelling if table else spelling)(sentences, symbol)
        if name and name in strangers:
            marks[str(name)] = [symbol]
    return marks


def spelt_like(marks: Marks, conventions: Conventions) -> Conventions:
    """The conventions with the text's own spellings, where the user chose none."""
    changes: dict[str, Any] = {}
    for symbol, option in _OPTIONS.items():
        own = [token for token in marks if marks[token] == [symbol] and token != symbol]
        if own and isinstance(getattr(conventions, option), Usual):
            changes[option] = Usual(own[0])
    return replace(conventions, **changes)


def respell(tokens: Sequence[str], marks: Marks) -> list[str]:
    """The tokens with every boundary as a <s> or </s> of its own."""
    words = list(tokens)
    for t in reversed(list(compress(count(), map(marks.__contains__, words)))):
        words[t : t + 1] = marks[words[t]]
    return words


def bare(sentence: Sequence[str], marks: Marks) -> list[str]:
    """The sentence without its boundaries, none of which may stand inside it."""
    words = respell(sentence, marks)
    while words[:1] == [START]:
        del words[0]
    while words[-1:] == [END]:
        del words[-1]
    if START in words or END in words:
        raise InputError(
            "a boundary stands inside the sentence {x!r:.80}; split it there, or rename the token",
            x=" ".join(sentence),
        )
    return words
