"""The checks behind the chapters' exercises, one module a subject.

To add an exercise, register a function from the reader's answer to a `Diagnosis` in any module of
this package. Modules are found and loaded on first use, so there is no list to edit:

    from nlpnotes.practice.comparison import compare
    from nlpnotes.practice.exercises import exercise
    from nlpnotes.workbench import Diagnosis, diagnose

    @exercise("add-one-by-hand")
    def add_one_by_hand(answer: object) -> Diagnosis:
        model = ...  # compute the right value and each slip; never type them in
        return diagnose(answer, model.prob("no", ["yes"]), {"V also counts <s>": ...})

    @exercise("count-types")
    def count_types(answer: object) -> Diagnosis:
        cases = [(["to", "be"],), (["to", "be", "to"],)]  # each is a tuple of arguments
        return compare(answer, lambda words: len(set(words)), cases, {"tokens are counted": len})

A slip is described by a clause that can follow "is what you get when". The chapter asks with
`practice.check("add-one-by-hand", answer=None)`, and its solution cell ends in the same call with
a computed answer. `check` deals with blank answers, stubs and exceptions.
"""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable
from typing import Any, TypeAlias

from nlpnotes.practice.comparison import NOT_ATTEMPTED, describe_error
from nlpnotes.workbench import Diagnosis
from nlpnotes.workbench.diagnosis import is_blank

Check: TypeAlias = Callable[[Any], Diagnosis]

_CHECKS: dict[str, Check] = {}


def exercise(name: str) -> Callable[[Check], Check]:
    """A decorator that registers a check under `name`."""

    def register(judge: Check) -> Check:
        if _CHECKS.setdefault(name, judge).__module__ != judge.__module__:
            raise ValueError(f"two exercises are called {name!r}; rename one")
        _CHECKS[name] = judge
        return judge

    return register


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
    if name not in (names := exercise_names()):
        raise ValueError(f"no exercise is called {name!r}; the exercises are {', '.join(names)}")
    if is_blank(answer):
        return NOT_ATTEMPTED
    results: list[object] = []
    try:
        verdict = _CHECKS[name](_watched(answer, results) if inspect.isfunction(answer) else answer)
    except NotImplementedError:
        return NOT_ATTEMPTED
    except Exception as error:
        verdict = Diagnosis(False, f"Checking your answer raised {describe_error(error)}.")
    stub = results and all(result is None or result is ... for result in results)
    return NOT_ATTEMPTED if stub and not verdict.correct else verdict


def _watched(function: Callable[..., object], results: list[object]) -> Callable[..., object]:
    @functools.wraps(function)
    def call(*arguments: object, **options: object) -> object:
        results.append(function(*arguments, **options))
        return results[-1]

    return call
