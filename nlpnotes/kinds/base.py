"""What every kind of exercise has: fields, a solution with named answers, slips and problems."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, TypeAlias

from nlpnotes import show
from nlpnotes.core import InputError, say, within
from nlpnotes.core.checks import as_count, check_choice
from nlpnotes.corpora.source import tidy, unquoted
from nlpnotes.kinds.diagnosis import Diagnosis, Slips, diagnose
from nlpnotes.kinds.draw import Draw

Answers: TypeAlias = dict[str, Any]
Drawn: TypeAlias = "tuple[Kind, str] | None"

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
        if not isinstance(given, str | int | float | Fraction):
            return given
        if not (text := tidy(str(given)) if str(given).strip() else self.default):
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

    >>> items("[old, 'new'; 0,1 x]")
    ['old', 'new', '0', '1', 'x']
    """
    found = re.findall(r"[^\s,;，；、]+", re.sub(r"(?s)^[\[{(](.*)[\]})]$", r"\1", text.strip()))
    return list(map(unquoted, found))


class Topic(NamedTuple):
    """A family of problems. `draw` picks fields from a stream, and gives the solved exercise and
    the answer to ask for; or None if it has a tie, is untidy or teaches nothing."""

    name: str
    title: str
    place: float  # in the book's order
    draw: Callable[[Draw, type["Kind"]], Drawn]


class Kind(show.Shown):
    """A solved exercise: `solved[name]` is an answer, and `check` judges yours.

    It displays what was read and then the working. `given` holds the fields as they were read,
    `result` the engine's record, and `answers` the names that can be asked for.

    A kind is a subclass that sets `fields` and defines `build` and `compute`. It is made from
    fields, or from a result that is already built and the fields that ask about it.
    """

    fields: ClassVar[dict[str, Field]]
    topics: ClassVar[tuple[Topic, ...]] = ()
    sources: ClassVar[tuple[str, ...]] = ()  # the attributes of `result` that a reader supplied

    def __init__(self, result: Any = None, /, **fields: Any) -> None:
        self.given: dict[str, Any] = dict(self._defaults())
        for name, value in fields.items():
            check_choice("field", name, self.fields)
            self.given[name] = self.fields[name].value(name, "" if value is None else value)
        self._filled = [name for name, x in self._defaults().items() if self.given[name] != x]
        with self.about([*self._filled, *self.fields][0]):
            self.result = self.build() if result is None else result

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {name: field.value(name, "") for name, field in cls.fields.items()}

    def build(self) -> Any:
        """The engine's result for the fields."""
        raise NotImplementedError

    def compute(self) -> Answers:
        """The answers by name. One that is costly may be a function of no arguments."""
        raise NotImplementedError

    def other(self, name: str) -> Any:
        """An answer from a family too large to list, or None if the name is not of one."""
        return None

    def inputs(self) -> object:
        """All that a reader could have edited in `result`, and nothing that a formula gave."""
        return [getattr(self.result, name) for name in self.sources] or self.given

    def slips(self, name: str) -> Slips:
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

    def unused(self, cause: str, *names: str) -> None:
        """Refuse any of these fields, which `cause` (another field, or its value) leaves idle."""
        for name in filter(self._filled.__contains__, names):
            raise InputError("this has no effect with {x}; clear it, or change that", name, x=cause)

    @contextmanager
    def about(self, field: str, **renamed: str) -> Iterator[None]:
        """Put an engine's error down to this field, unless it names one, or one that is renamed."""
        try:
            yield
        except InputError as error:
            if error.field not in self.fields:
                error.field = renamed.get(error.field or "", field)
            if over := error.message.values.get("over"):  # an engine's remedy is not open here
                raise InputError("{over}; use a smaller exercise", error.field, over=over) from None
            raise

    @cached_property
    def _answers(self) -> Answers:
        return self.compute()

    @property
    def answers(self) -> list[str]:
        """The names of the answers."""
        return list(self._answers)

    def _name(self, name: str) -> str:
        if name in self._answers:
            return name
        wanted = _key(name := tidy(str(name)).strip())
        return next((own for own in self._answers if _key(own) == wanted), name)

    def __getitem__(self, name: str) -> Any:
        name = self._name(name)
        value = self._answers[name] if name in self._answers else self.other(name)
        if value is None:
            check_choice("answer", name, self._answers)
        return value() if callable(value) else value

    def check(self, name: str, answer: object) -> Diagnosis:
        """Judge your value for one of the answers, and name the slip that would give it."""
        return self._judge(self._name(name), answer)

    def _judge(self, name: str, answer: object, slips: Slips | None = None) -> Diagnosis:
        if isinstance(right := self[name], str):
            right = re.sub(" [/|] ", " ", right)  # a reader may part the items in any way
        verdict = diagnose(answer, right, self.slips(name) if slips is None else slips, self)
        return replace(verdict, working=verdict.working and self.working(name))

    def _read(self) -> show.Table:
        shown = [name for name, value in self.given.items() if value or name in self._filled]
        rows = [(self.fields[name].label, _written(self.given[name])) for name in shown]
        return show.Table([say("field"), say("value")], rows, caption=say("What was read"))

    def view(self) -> show.View:
        with self.about([*self._filled, *self.fields][0]):
            return show.Stack(self._read(), self.working())


@lru_cache(1000)
def _key(name: str) -> str:
    """An answer's name whatever its spacing and its words' capitals; "F1 of A" is f1(A)."""
    name = re.sub(r" *([(),|]) *", r"\1", re.sub(r"^(\w+) of (.+)", r"\1(\2)", name))
    return re.sub(r"^\w\w+[^(]*", lambda words: words[0].lower(), name)


def _written(value: Any) -> str:
    if isinstance(value, Mapping):
        parts = [f"{_written(key)}: {_written(item)}" for key, item in value.items()]
        gap = " ¶ " if any(isinstance(item, Mapping | list) for item in value.values()) else ", "
    elif isinstance(value, list | tuple):
        parts, gap = list(map(_written, value)), "/" if isinstance(value, tuple) else " "
        gap = " ¶ " if any(isinstance(item, list) for item in value) else gap
    elif isinstance(value, bool):
        return say("yes") if value else say("no")
    else:
        return show.fraction(value) if isinstance(value, Fraction | float) else str(value)
    return gap.join(parts[:MAX_ITEMS_SHOWN] + ["…"] * (len(parts) > MAX_ITEMS_SHOWN))
