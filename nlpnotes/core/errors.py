"""The error for input that cannot be used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nlpnotes.core.messages import Message, say


class InputError(ValueError):
    """Bad input. `message` gives the cause and a remedy, and `field` and `line` the place.

    The field is an argument, a field of an exercise or a file. Either may be None.

    >>> print(InputError("{word!r} is not a number", field="counts", line=2, word="six"))
    counts, line 2: 'six' is not a number
    """

    def __init__(
        self, message: str, /, field: str | None = None, line: int | None = None, **values: Any
    ) -> None:
        self.message = message if isinstance(message, Message) else say(message, **values)
        self.field, self.line = field, line
        super().__init__(self.message)

    def __str__(self) -> str:
        place = self.field
        if self.line:
            line = say("line {number}", number=self.line)
            place = f"{place}, {line}" if place else line
        return f"{place}: {self.message}" if place else str(self.message)


@contextmanager
def within(field: str | None = None, line: int | None = None) -> Iterator[None]:
    """Put any InputError from the block down to this field, and to this line if it has none."""
    try:
        yield
    except InputError as error:
        error.field, error.line = field or error.field, error.line or line
        raise
