from fractions import Fraction

import numpy as np
import pytest

from nlpnotes import practice, show
from nlpnotes.practice import exercises
from nlpnotes.workbench import diagnose

CASES = [([3, 1, 2, 9],), ([2, 1],), ([1],), ([5, 4, 3],)]


def in_order(numbers):
    return sorted(numbers)


def unwritten(numbers):
    raise NotImplementedError


@pytest.fixture
def double(monkeypatch):
    """An exercise that asks for a function."""
    practice.exercise_names()
    monkeypatch.setattr(exercises, "_CHECKS", dict(exercises._CHECKS))
    exercises.exercise("double")(lambda answer: practice.compare(answer, lambda n: 42, [(21,)]))


@pytest.mark.parametrize("stub", [None, ..., "", lambda n: None, lambda n: ..., unwritten])
def test_a_stub_is_not_attempted_and_reveals_nothing(double, stub):
    for verdict in (practice.check("double", stub), practice.compare(stub, in_order, CASES)):
        assert not verdict.correct and verdict.working is None
        assert str(verdict).startswith("Not attempted")


def test_an_exception_becomes_a_diagnosis(double):
    assert practice.check("double", lambda n: 2 * n).correct
    assert "ZeroDivisionError" in practice.check("double", lambda n: n / 0).message
    exercises.exercise("call")(lambda answer: answer(21))
    assert "ZeroDivisionError" in practice.check("call", lambda n: n / 0).message
    assert "IndexError" in practice.compare(lambda n: n[7], in_order, CASES).message


def test_an_unknown_exercise_lists_the_known_ones(double):
    with pytest.raises(ValueError, match=r"double.*not 'treble'"):
        practice.check("treble", 3)


def test_two_modules_cannot_share_a_name(double):
    with pytest.raises(ValueError, match="two exercises"):
        exercises.exercise("double")(diagnose)


@pytest.mark.parametrize("junk", ["zebra", -123.456, [], {"a": 1}, lambda *arguments: "zebra"])
def test_no_exercise_accepts_junk(junk):
    assert [name for name in practice.exercise_names() if practice.check(name, junk).correct] == []


def test_the_smallest_failing_case_is_shown_and_its_slip_named():
    slips = {"nothing is sorted": list, "the order is reversed": lambda n: n[::-1]}
    verdict = practice.compare(lambda numbers: numbers, in_order, CASES, slips)
    assert verdict.message.endswith("3 of 4 cases. This would give it: nothing is sorted.")
    table = show.parts(verdict, show.Table)[0]
    assert table.column("name") == ["numbers", "your result", "expected"]
    assert table.column("value") == ["[2, 1]", "[2, 1]", "[1, 2]"]


@pytest.mark.parametrize("kind", [tuple, iter, np.array, lambda n: [x + 1e-13 for x in n]])
def test_the_container_and_the_last_bits_do_not_matter(kind):
    assert practice.compare(lambda numbers: kind(sorted(numbers)), in_order, CASES).correct


def test_a_tiny_probability_is_not_zero():
    assert not practice.compare(lambda: 0.0, lambda: Fraction(1, 10**20), [()]).correct


def test_a_function_cannot_pass_by_altering_the_case():
    assert not practice.compare(lambda numbers: numbers.clear() or [], in_order, CASES).correct
    assert CASES[2] == ([1],)


def test_a_call_in_place_of_the_function_is_pointed_out():
    assert "no brackets" in practice.compare([1, 2], in_order, CASES).message


@pytest.mark.parametrize("cases", [[], [[1, 2]]])
def test_cases_must_be_tuples(cases):
    with pytest.raises(ValueError, match="tuple"):
        practice.compare(sorted, in_order, cases)
