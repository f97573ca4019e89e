"""The checks at every public entrance. `field` is the argument that an error names."""

import math
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Set
from fractions import Fraction
from itertools import chain
from numbers import Integral
from typing import Any, Literal

from nlpnotes.core.errors import InputError
from nlpnotes.core.messages import say
from nlpnotes.core.numbers import Number, exact

MAX_ROUNDING = 0.05  # however long a row is, rounding excuses no more than this


def check_whole(field: str, value: object, least: int = 1, most: float = math.inf) -> int:
    """The value as an int; anything but a whole number in the range is refused."""
    if isinstance(value, bool) or not isinstance(value, int | Integral) or int(value) < least:
        raise InputError(
            "give a whole number, at least {n}, not {x!r:.40}", field, n=least, x=value
        )
    if int(value) > most:
        raise InputError("give at most {most:,}, not {value:,}", field, most=most, value=value)
    return int(value)


def check_range(
    field: str, value: Any, low: float, high: float, ends: Literal["[]", "(]", "[)", "()"] = "[]"
) -> Fraction:
    """A number in an interval, perhaps written as text. A round bracket excludes its end."""
    x, a, b = exact(value, field), exact(low), exact(high)
    if a < x < b or (x, ends[0]) == (a, "[") or (x, ends[1]) == (b, "]"):
        return x
    places = {"a": f"{low:,.10g}", "b": f"{high:,.10g}", "x": value}
    wanted = {
        "[]": say("give a number from {a} to {b}, not {x}", **places),
        "(]": say("give a number above {a} and at most {b}, not {x}", **places),
        "[)": say("give a number that is at least {a} and below {b}, not {x}", **places),
        "()": say("give a number above {a} and below {b}, not {x}", **places),
    }
    raise InputError(wanted[ends], field)


def as_count(value: Any, field: str | None = None) -> int:
    """A count, which may be written as text or as a float."""
    count = value if type(value) is int else exact(value, field)
    if count < 0 or count.denominator != 1:
        raise InputError("{x!r} is not a count; give a whole number, 0 or more", field, x=value)
    return int(count)


def check_choice(field: str, value: object, choices: Collection[Any]) -> None:
    """An option, or a name, must be one of its choices."""
    if not isinstance(value, str | int | float | None) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise InputError("choose from {listed:.1000}, not {x!r:.40}", field, listed=listed, x=value)


def check_limit(size: float, most: int, what: str, remedy: str) -> None:
    """Refuse a job that is too large. `what` says what is counted, and `remedy` what to do."""
    if size > most:
        over = say(
            "{what}: {size:,} is over the limit of {most:,}", what=what, size=size, most=most
        )
        raise InputError("{over}; {remedy}", over=over, remedy=remedy)


def exceeds_one(probabilities: Iterable[Number]) -> bool:
    """Whether a row sums to more than 1, even if each entry was rounded up at its last place.

    >>> exceeds_one([0.17] * 6), exceeds_one([0.6, 0.41])
    (False, True)
    """
    entries = [float(p) for p in probabilities if p]
    if (excess := math.fsum(entries) - 1) < 1e-9:
        return False
    places = next((n for n in range(2, 9) if all(round(p, n) == p for p in entries)), 9)
    return excess + 1e-12 >= min(len(entries) * 0.5 * 10**-places, MAX_ROUNDING)


def as_string(value: object, field: str = "string") -> str:
    """The argument, if it is one string."""
    if not isinstance(value, str):
        raise InputError("expected a string, not {value!r:.40}", field, value=value)
    return value


def as_mapping(table: Any, field: str) -> Mapping[Any, Any]:
    """A mapping, or a pandas Series by its index."""
    if hasattr(table, "to_dict") and len(getattr(table, "shape", ())) == 1:
        if not table.index.is_unique:
            raise InputError("a name comes twice in the index; keep one", field)
        table = table.to_dict()
    if not isinstance(table, Mapping):
        raise InputError("expected a dict keyed by name, not {table!r:.40}", field, table=table)
    return table


def as_list(items: Any, field: str) -> list[Any]:
    """A new list from anything ordered: a generator, an array, a Series or a table of one column.

    Python would also iterate over a string's letters, a dict's keys and a DataFrame's headings.
    """
    if hasattr(items, "columns") and hasattr(items, "to_numpy"):
        if len(items.columns) != 1:
            raise InputError("this table has several columns; pick one, as in table[name]", field)
        items = items.to_numpy()[:, 0]
    if hasattr(items, "tolist"):
        items = items.tolist()
    if isinstance(items, str):
        raise InputError("expected a list, not {x!r:.40}; split the text first", field, x=items)
    if isinstance(items, bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise InputError("expected a list, not {x!r:.40}", field, x=items)
    return list(items)


def as_tokens(words: Any, field: str = "words") -> list[str]:
    """A new list of strings."""
    return _of_strings([words[:] if type(words) is list else as_list(words, field)], field)[0]


def as_words(words: Any, field: str = "words") -> list[str]:
    """Strings whose order means nothing: also a mapping's keys, or a set, which is sorted."""
    listed = as_tokens(list(words) if isinstance(words, Set | Mapping) else words, field)
    return sorted(listed) if isinstance(words, set | frozenset) else listed


def as_lists(groups: Any, field: str) -> list[list[Any]]:
    """A new list of new lists, so that a later edit of the originals changes nothing."""
    return [g[:] if type(g) is list else as_list(g, field) for g in as_list(groups, field)]


def uncopied(groups: Any, field: str = "sentences") -> list[list[Any]]:
    """Like `as_lists` but quicker, for a caller that neither keeps nor changes the lists."""
    return [g if type(g) is list else as_list(g, field) for g in as_list(groups, field)]


def as_sentences(sentences: Any, field: str = "sentences") -> list[list[str]]:
    """A new list of new lists of strings."""
    return _of_strings(as_lists(sentences, field), field)


def _of_strings(lists: list[list[Any]], field: str) -> list[list[str]]:
    try:
        deque(map("".join, lists), 0)  # far quicker than asking each token for its type
    except TypeError:
        odd = next(token for token in chain(*lists) if not isinstance(token, str))
        raise InputError("every token must be a string, not {x!r:.40}", field, x=odd) from None
    return lists
