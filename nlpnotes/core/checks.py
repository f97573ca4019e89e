"""Checks of arguments that every subject makes."""

import math
from numbers import Integral


def check_whole(name: str, value: object, least: int = 1, most: float = math.inf) -> int:
    """The value as an int; anything but a whole number in the range is refused."""
    if isinstance(value, bool) or not isinstance(value, int | Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r:.40}")
    if int(value) > most:
        raise ValueError(f"{name} must be at most {most:,}, not {value!r}")
    return int(value)
