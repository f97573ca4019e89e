"""What every kind of exercise has: fields, a solution with named answers, slips and problems."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from nlpnotes import show
from nlpnotes.core import InputError, say, within
from nlpnotes.core.checks import as_count, check_choice
from nlpnotes.corpora.plain import parse_sentences
from nlpnotes.corpora.source import tidy
from nlpnotes.kinds.diagnosis import Diagnosis, Slip, diagnose
from nlpnotes.kinds.draw import Draw

MAX_ITEMS_SHOWN = 40  # of one field, in the table of what was read


class Field(NamedTuple):
    """One input: how its text is `read`, and what a blank stands for. With `choices`, a menu."""

    label: str
    read: Callable[[str], Any] = str.strip
    default: str = ""
    choices: tuple[str, ...] = ()

    def value(self, name: str, given: Any) -> Any:
        """What a string means. Anything else is taken to have been read already."""
        if isinstance(given, bool):
            given = "yes" if given else "no"
        if isinstance(given, int | float | Fraction | None):
            given = "" if given is None else str(given)
        if not isinstance(given, str):
            return given
        if not (text := tidy(given) if given.strip() else self.default):
            return None
        if self.choices:
            check_choice(name, text := text.strip().lower(), self.choices)
        with within(name):
            return self.read(text)


def menu(label: str, *choices: str, optional: bool = False) -> Field:
    """A field with a few values, of which the first is the default unless it is `optional`."""
    return Field(label, default="" if optional else choices[0], choices=choices)


def flag(label: str, default: str = "no") -> Field:
    """A field that is yes or no."""
    return Field(label, "yes".__eq__, default, ("yes", "no"))


def whole(label: str, default: str = "") -> Field:
    """A field that holds a whole number."""
    return Field(label, as_count, default)


def items(text: str) -> list[str]:
    """A list with spaces, commas or semicolons between its items, perhaps in brackets.

    >>> items("[old, 'new'; 0,5 x]")
    ['old', 'new', '0,5', 'x']
    """
    text = re.sub(r"(?s)^[\[{(](.*)[\]})]$", r"\1", text.strip())
    found = re.findall(r"(?<![\d.,])\d+,\d+(?![\d.]|,\d)|[^\s,;，；、]+", text)
    return [re.sub(r"""^(["'])(.+)\1$""", r"\2", item) for item in found]


def one_sentence(text: str, **symbols: str | None) -> list[str]:
    """The words of a typed sentence, without start and end symbols."""
    if len(found := parse_sentences(text, **symbols)) > 1:
        raise InputError("there are {n} sentences; give one, on one line", n=len(found))
    return found[0]


class Topic(NamedTuple):
    """A family of problems. `draw` picks fields from a stream, and gives the solved exercise and
    the answer to ask for; or None if it has a tie, is untidy or teaches nothing."""

    name: str
    title: str
    place: float  # in the book's order
    draw: Callable[[Draw, type[Any]], tuple[Any, str] | None]


class Kind(show.Shown):
    """A solved exercise: `solved[name]` is an answer, and `check` judges yours.

    It displays what was read and then the working. `given` holds the fields as they were read,
    `result` the engine's record, and `answers` the names that can be asked for.

    A kind is a subclass that sets `fields` and defines `build` and `compute`. It is made from
    fields, or from a result that is already built and the fields that ask about it.
    """

    fields: ClassVar[dict[str, Field]]
    topics: ClassVar[tuple[Topic, ...]] = ()

    def __init__(self, result: Any = None, /, **fields: Any) -> None:
        for name in fields:
            check_choice("field", name, self.fields)
        self.given = {name: f.value(name, fields.get(name)) for name, f in self.fields.items()}
        self.result = self.build() if result is None else result

    def build(self) -> Any:
        """The engine's result for the fields."""
        raise NotImplementedError

    def compute(self) -> dict[str, Any]:
        """The answers by name. One that is costly may be a function of no arguments."""
        raise NotImplementedError

    def other(self, name: str) -> Any:
        """An answer from a family too large to list, or None if the name is not of one."""
        return None

    def inputs(self) -> object:
        """All that a reader could have edited in `result`, and nothing that a formula gave."""
        return self.given

    def slips(self, name: str) -> Iterable[Slip]:
        """The usual mistakes in one answer, each with the value that it leads to."""
        return ()

    def working(self, name: str = "") -> show.Shown:
        """How the answers come about or, if one is named, that one."""
        return self.result

    def statement(self, name: str) -> show.View:
        """The exercise as a question on a sheet, which asks for one answer."""
        return show.Stack(self._read(), say("Find {answer}.", answer=name))

    def need(self, *names: str) -> Any:
        """The value of the one field among these that was filled in."""
        filled = [name for name in names if self.given[name] is not None]
        if len(names) > 1 and len(filled) != 1:
            raise InputError("fill in just one of {names}", names[0], names=", ".join(names))
        if not filled:
            raise InputError("this is missing; fill it in", names[0])
        return self.given[filled[0]]

    @cached_property
    def _answers(self) -> dict[str, Any]:
        return self.compute()

    @property
    def answers(self) -> list[str]:
        """The names of the answers."""
        return list(self._answers)

    def _name(self, name: str) -> str:
        """An answer's own name, whatever its spacing; "f1 of A" is f1(A)."""

        def key(text: str) -> str:
            text = re.sub(r"^(\w+) of (.+)", r"\1(\2)", text.strip())
            return re.sub(
                r"^\w\w+[^(]*", lambda m: m[0].lower(), re.sub(r" *([(),|]) *", r"\1", text)
            )

        if name in self._answers:
            return name
        return next((own for own in self._answers if key(own) == key(name)), tidy(name))

    def __getitem__(self, name: str) -> Any:
        name = self._name(str(name))
        value = self._answers[name] if name in self._answers else self.other(name)
        if value is None:
            check_choice("answer", name, self._answers)
        return value() if callable(value) else value

    def check(self, name: str, answer: object) -> Diagnosis:
        """Judge your value for one of the answers, and name the slip that would give it."""
        right, name = self[name], self._name(name)
        return diagnose(answer, right, self.slips(name), self.working(name))

    def _read(self) -> show.Table:
        filled = [(f.label, self.given[name]) for name, f in self.fields.items()]
        rows = [(label, _written(value)) for label, value in filled if value not in (None, False)]
        return show.Table([say("field"), say("value")], rows, caption=say("What was read"))

    def view(self) -> show.View:
        return show.Stack(self._read(), self.working())


def _written(value: Any) -> Any:
    if isinstance(value, Mapping):
        parts = [f"{_written(key)}: {_written(item)}" for key, item in value.items()]
        gap = "; " if any(isinstance(item, Mapping) for item in value.values()) else ", "
    elif isinstance(value, list | tuple):
        parts = [str(_written(item)) for item in value]
        gap = "/" if isinstance(value, tuple) else " "
        gap = " ¶ " if any(isinstance(item, list) for item in value) else gap
    else:
        return show.fraction(value) if isinstance(value, Fraction | float) else value
    return gap.join(parts[:MAX_ITEMS_SHOWN] + ["…"] * (len(parts) > MAX_ITEMS_SHOWN))
