"""Checks on what a reader gives: an HMM's tables, sentences, and tagged text."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any, SupportsFloat, TypeAlias

import numpy as np

from nlpnotes.core.checks import check_whole
from nlpnotes.core.exact import as_number
from nlpnotes.sequence.factors import Array, Parameters

Row: TypeAlias = Mapping[str, SupportsFloat | str]
Rows: TypeAlias = Mapping[str, Row]
Tagged: TypeAlias = Iterable[Sequence[tuple[str, str]]]

MAX_STATES = 2_000  # also the most tags that a tagger takes
MAX_ROUNDING = 0.05  # however long a row is, rounding excuses no more than this


def read_tables(
    start: Row, transitions: Rows, emissions: Rows, end: Row | None, exact: bool, additive: bool
) -> tuple[tuple[str, ...], tuple[str, ...], Parameters]:
    """The states and words in order of first mention, and the tables as arrays."""
    row_names = [*_names(transitions, "transitions"), *_names(emissions, "emissions")]
    targets = [j for i, row in transitions.items() for j in _names(row, f"transitions[{i!r}]")]
    last = [] if end is None else _names(end, "end")
    states = tuple(dict.fromkeys([*_names(start, "start"), *row_names, *targets, *last]))
    words = tuple(
        dict.fromkeys(w for j, row in emissions.items() for w in _names(row, f"emissions[{j!r}]"))
    )
    check_whole("the number of states", len(states), 0, MAX_STATES)
    if not start:
        raise ValueError("start is empty: name a state that can come first, as in {'N': 0.6}")
    if not words:
        raise ValueError("emissions is empty: give a state a word, as in {'N': {'they': 0.7}}")

    def vector(row: Row, columns: Sequence[str], name: str) -> Array:
        absent = -math.inf if additive else as_number(0, exact)
        read = {key: _entry(row[key], f"{name}[{key!r}]", exact, additive) for key in row}
        return np.array([read.get(key, absent) for key in columns], object if exact else float)

    tables = Parameters(
        vector(start, states, "start"),
        np.stack([vector(transitions.get(i, {}), states, f"transitions[{i!r}]") for i in states]),
        np.stack([vector(emissions.get(j, {}), words, f"emissions[{j!r}]") for j in states]),
        None if end is None else vector(end, states, "end"),
    )
    if not additive:
        for name, row in distributions(states, tables):
            _check_sum(name, row)
    return states, words, tables


def distributions(states: Sequence[str], tables: Parameters) -> list[tuple[str, Array]]:
    """Each row that should sum to 1, by name. Ending is one of the ways to leave a state."""
    rows = [("start", tables.start)]
    for state, moves, emitted in zip(states, tables.departures(), tables.emissions, strict=True):
        ending = "" if tables.end is None else f" with end[{state!r}]"
        rows += [(f"transitions[{state!r}]{ending}", moves), (f"emissions[{state!r}]", emitted)]
    return rows


def check_words(
    words: Iterable[str], name: str = "the sentence", item: str = "word"
) -> tuple[str, ...]:
    """The words (or other items) as a tuple, if there are some and each is a non-empty string."""
    if not _is_list(words):
        fix = "try text.split()" if item == "word" else "put them in square brackets"
        raise ValueError(f"{name} must be a list of {item}s, not {words!r:.40}: {fix}")
    checked = tuple(words)
    if not checked:
        raise ValueError(f"{name} is empty: give at least one {item}")
    for word in checked:
        if not (isinstance(word, str) and word):
            untagged = ", without their tags" * isinstance(word, tuple | list) * (item == "word")
            raise ValueError(
                f"{name} holds {word!r:.60}: give {item}s as non-empty strings{untagged}"
            )
    return checked


def check_sentences(sentences: Iterable[Iterable[str]]) -> tuple[list[list[str]], list[str]]:
    """The sentences as lists, and their words end to end. Some may be empty, but not all."""
    text = _nested(sentences, 'a list of words: [["they", "fish"]]')
    words = list(chain.from_iterable(text))
    if not (set(map(type, words)) == {str} and all(words)):  # far quicker than a loop
        for number, sentence in enumerate(text, 1):
            if sentence:
                check_words(sentence, f"sentence {number}")
    return text, words


def split_tagged(tagged: Tagged) -> tuple[list[list[str]], list[list[str]]]:
    """The words and the tags of each sentence that is not empty."""
    text = _nested(tagged, 'a list of pairs: [[("they", "PRON"), ("fish", "VERB")]]')
    for number, sentence in enumerate(text, 1):
        for pair in sentence:
            word, tag = pair if isinstance(pair, tuple | list) and len(pair) == 2 else ("", "")
            if not (isinstance(word, str) and isinstance(tag, str) and word and tag):
                raise ValueError(
                    f"sentence {number} holds {pair!r:.60}: give each word as a (word, tag) pair "
                    "of non-empty strings"
                )
    text = list(filter(None, text))
    return [[w for w, _ in pairs] for pairs in text], [[y for _, y in pairs] for pairs in text]


def tag_index(tags: Iterable[str]) -> dict[str, int]:
    """The distinct tags, numbered in order of first appearance."""
    index = {tag: i for i, tag in enumerate(dict.fromkeys(tags))}
    if not 0 < len(index) <= MAX_STATES:
        raise ValueError(
            f"there are {len(index):,} different tags, and a tagger takes 1 to {MAX_STATES:,}: "
            "check that the pairs are (word, tag) and not (tag, word), or use a coarser tag set"
        )
    return index


def _is_list(items: object) -> bool:
    """Whether the items come in an order that means something, and are not just characters."""
    return isinstance(items, Iterable) and not isinstance(items, str | bytes | Set | Mapping)


def _nested(sentences: Iterable[Any], each: str) -> list[list[Any]]:
    def listed(items: Any) -> list[Any]:
        if not _is_list(items):
            raise ValueError(f"got {items!r:.60}, but expected a list of sentences, each {each}")
        return list(items)

    text = [items if type(items) is list else listed(items) for items in listed(sentences)]
    if not any(text):
        raise ValueError(f"the text is empty: give one or more sentences, each {each}")
    return text


def _names(table: object, name: str) -> list[str]:
    if not isinstance(table, Mapping):
        raise ValueError(f"{name} must be a dict keyed by name, not {table!r:.40}")
    for key in table:
        if not isinstance(key, str):
            raise ValueError(f"{name} has the key {key!r}: states and words must be strings")
    return list(table)


def _entry(value: Any, name: str, exact: bool, additive: bool) -> Any:
    if additive and value == -math.inf:
        return value
    try:
        number = as_number(value, exact)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if not additive and not 0 <= number <= 1:
        fault = "negative" if number < 0 else "more than 1"
        raise ValueError(
            f"{name} is {value}, but a probability cannot be {fault}: correct it, "
            "or pass additive=True if these are scores or logarithms"
        )
    return number


def _check_sum(name: str, row: Array) -> None:
    """Allow each entry half a unit in the row's last printed place, the second at the coarsest."""
    entries = [float(p) for p in row if p]
    excess = math.fsum(entries) - 1
    if excess < 1e-9:
        return
    places = next((n for n in range(2, 9) if all(round(p, n) == p for p in entries)), 9)
    if excess + 1e-12 >= min(len(entries) * 0.5 * 10**-places, MAX_ROUNDING):
        raise ValueError(
            f"{name} sums to {1 + excess:.10g}, which is more than 1 beyond rounding: check the "
            "entries, and that each row, not each column, holds one state's probabilities"
        )
