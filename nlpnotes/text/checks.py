"""The checks at this package's public entrances."""

from collections.abc import Iterable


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
