"""The checks behind the chapters' exercises, one module a subject, found on first use.

A calculation is one answer of a kind of exercise, and is registered with `by_hand`. Any other
check is a function from the reader's answer to a `Diagnosis`, registered with `exercise`.
"""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from nlpnotes import kinds
from nlpnotes.core import InputError, say
from nlpnotes.core.checks import check_choice
from nlpnotes.kinds.diagnosis import Diagnosis, is_blank
from nlpnotes.practice.comparison import NOT_ATTEMPTED, describe_error

Check: TypeAlias = Callable[[Any], Diagnosis]

_CHECKS: dict[str, Check] = {}


def exercise(name: str) -> Callable[[Check], Check]:
    """A decorator that registers a check under `name`."""

    def register(judge: Check) -> Check:
        if _CHECKS.setdefault(name, judge) is not judge:
            raise InputError("two exercises are called {name!r}; rename one", name=name)
        return judge

    return register


def by_hand(name: str, kind: str, ask: str, **fields: Any) -> None:
    """Register a calculation. A wrong answer gets a hint, and never the working."""
    exercise(name)(lambda x: replace(kinds.find(kind)(**fields).check(ask, x), working=None))


def exercise_names() -> list[str]:
    """The name of every exercise that `check` knows, in alphabetical order."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return sorted(_CHECKS)


def check(name: str, answer: object = None) -> Diagnosis:
    """Judge your answer to a chapter's exercise, and name the usual slip if it is wrong.

    The answer is a number, a string, a list or a function, as the exercise asks. None, or a
    function that only returns None or `...`, counts as not attempted and gives nothing away.
    """
    check_choice("name", name, exercise_names())
    if is_blank(answer):
        return NOT_ATTEMPTED
    results: list[object] = []
    try:
        verdict = _CHECKS[name](_watched(answer, results) if inspect.isfunction(answer) else answer)
    except NotImplementedError:
        return NOT_ATTEMPTED
    except Exception as error:
        verdict = Diagnosis(False, say("Checking your answer raised {x}.", x=describe_error(error)))
    stub = results and all(result is None or result is ... for result in results)
    return NOT_ATTEMPTED if stub and not verdict.correct else verdict


def _watched(function: Callable[..., object], results: list[object]) -> Callable[..., object]:
    @functools.wraps(function)
    def call(*arguments: object, **options: object) -> object:
        results.append(function(*arguments, **options))
        return results[-1]

    return call
