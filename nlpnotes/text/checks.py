"""The checks at this package's public entrances."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from itertools import islice


def one_string(string: object) -> str:
    """The argument, if it is a string."""
    if not isinstance(string, str):
        fix = "Decode it first." if isinstance(string, bytes) else "Pass one at a time."
        raise ValueError(f"Expected a string, not {type(string).__name__}. {fix}")
    return string


def strings(items: Iterable[str], what: str) -> list[str]:
    """The items as a list of strings. A bare string would pass for its characters: refuse it."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ValueError(
            f"Expected a list of {what}, not one {type(items).__name__}. Split it first."
        )
    listed = list(items)
    for item in listed:
        if not isinstance(item, str):
            raise ValueError(f"Expected {what} as strings, but found {type(item).__name__}.")
    return listed


def lists(groups: Iterable[Iterable[str]], what: str) -> Iterator[list[str]]:
    """Each group as a list of strings."""
    if not isinstance(groups, Iterable):
        raise ValueError(f"Expected lists of {what}, not {type(groups).__name__}.")
    return (strings(group, what) for group in groups)


def word_set(lexicon: Iterable[str]) -> Collection[str]:
    """A lexicon with quick look-ups. A set or dict may be huge, so only one word is checked."""
    if not isinstance(lexicon, str | Set | Mapping):
        lexicon = set(strings(lexicon, "words"))
    if isinstance(lexicon, str) or not strings(islice(lexicon, 1), "words"):
        raise ValueError('The lexicon must be a collection of words, such as {"the", "table"}.')
    return lexicon
