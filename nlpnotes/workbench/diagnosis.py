"""Why an answer differs: compare it with the right one, and then with what each slip gives."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational, Real
from typing import TypeAlias

from nlpnotes import show
from nlpnotes.core.exact import Number, exact
from nlpnotes.core.numerals import Numeral, readings

Value: TypeAlias = Number | str | Sequence[str]

MIN_DIGITS = 2  # significant digits that a rounded answer needs
_FLOAT_ERROR = Fraction(1, 10**9)
_NEAR = Fraction(1, 100)
_INFINITY = ("inf", "infinity", "infinite", "∞")


@dataclass(frozen=True)
class Diagnosis(show.Shown):
    """A verdict on an answer: `correct`, a `message` that says why, and perhaps the `working`.

    >>> print(Diagnosis(False, "V is too large."))
    ✗ V is too large.
    """

    correct: bool
    message: str
    working: show.Shown | None = None

    def view(self) -> show.Stack:
        if self.correct:
            return show.Stack(show.Text(f"✓ {self.message}", "good"), self.working)
        return show.Stack(show.Text(f"✗ {self.message}", "wrong"), self.working)


NO_ANSWER = Diagnosis(False, "There is no answer yet.")


def diagnose(
    answer: object,
    right: Value,
    slips: Mapping[str, Value] | None = None,
    working: show.Shown | None = None,
) -> Diagnosis:
    """Judge a number or a sequence of words, and name the slip that would give it.

    `slips` maps an explanation, a clause that follows "is what you get when", to the value that it
    gives. A decimal is right if it is rounded correctly and has two significant digits or more; a
    fraction or a calculation must be exact. If `right` is a string or a list, words are compared.
    The message never gives the right answer away; `working` is shown when no slip explains a wrong
    one.

    >>> slips = {"V also counts <s>": Fraction(2, 16)}
    >>> print(diagnose("13.3%", Fraction(2, 15), slips))
    ✓ 13.3% is right.
    >>> print(diagnose(0.125, Fraction(2, 15), slips))
    ✗ 0.125 is what you get when V also counts <s>.
    """
    if is_blank(answer):
        return NO_ANSWER
    if isinstance(right, str | Sequence):
        return _diagnose_words(answer, _words(right), slips or {}, working)
    if right != right:
        raise ValueError("the right answer is NaN, which nothing can equal")
    said = spelling(answer)
    if not readings(said) and not _infinity(said):
        return Diagnosis(False, f"{said[:40]!r} is not a number. Write one such as 0.25 or 1/4.")
    causes = [
        cause
        for cause, value in (slips or {}).items()
        if not isinstance(value, str | Sequence) and agrees(said, value) and not same(value, right)
    ]
    numerals = readings(said) if math.inf != abs(right) else []
    if agrees(said, right):
        if causes and not any(n.digits > MIN_DIGITS or same(n.value, right) for n in numerals):
            return Diagnosis(
                False, f"{said} would also follow from a usual slip. Give more digits."
            )
        return Diagnosis(True, f"{said} is right.")
    rough = any(n.value and _rounds_to(n, exact(right)) for n in numerals)
    if causes:
        return Diagnosis(
            False, explained(said, causes) + " If you only rounded, give more digits." * rough
        )
    if rough:
        advice = "Give three significant digits or a fraction."
        return Diagnosis(False, f"{said} agrees as far as it goes, but is too rough. {advice}")
    if 0 < right <= 1 and agrees(f"{said}%", right):
        return Diagnosis(False, f"{said} is right only as a percentage. Write {said}%.")
    if any(abs(n.value - exact(right)) <= _NEAR * abs(exact(right)) for n in numerals):
        advice = "If you rounded on the way, keep more digits until the last step."
        return Diagnosis(False, f"{said} is within 1%, but not right. {advice}", working)
    return Diagnosis(False, f"{said} is not right, and no usual slip gives it.", working)


def is_blank(answer: object) -> bool:
    """Whether no answer has been given."""
    return answer is None or answer is ... or (isinstance(answer, str) and not answer.strip())


def explained(said: str, causes: Sequence[str]) -> str:
    """The sentence that puts an answer down to one of its possible causes."""
    return f"{said} is what you get when " + "; or when ".join(c.rstrip(".") for c in causes) + "."


def spelling(answer: object) -> str:
    """An answer as it was typed. The float 1.0 has one digit, and 2/15 in Python has twelve."""
    if isinstance(answer, Real) and not isinstance(answer, Rational):
        return f"{float(answer):.12g}"
    return str(answer).strip()


def same(a: Number, b: Number) -> bool:
    """Equality, allowing for floating-point error."""
    if math.inf in (abs(a), abs(b)) or a != a or b != b:
        return a == b
    return abs(exact(a) - exact(b)) <= _FLOAT_ERROR * abs(exact(b))


def agrees(said: str, value: Number) -> bool:
    """Whether a written number is `value`, exactly or to enough correctly rounded digits.

    >>> [agrees(said, Fraction(2, 15)) for said in ("0,133", "0.13", "0.1", "0.134", "13/100")]
    [True, True, False, False, False]
    """
    if abs(value) == math.inf or value != value:
        return value != 0 and _infinity(said) == value
    return any(
        same(n.value, value) or (n.digits >= MIN_DIGITS and _rounds_to(n, exact(value)))
        for n in readings(said)
    )


def _rounds_to(numeral: Numeral, value: Fraction) -> bool:
    return abs(numeral.value - value) <= numeral.unit / 2 + _FLOAT_ERROR * abs(value)


def _infinity(said: str) -> float:
    if said.lower().lstrip("+-−") not in _INFINITY:
        return 0
    return -math.inf if said[0] in "-−" else math.inf


def _words(value: object) -> list[str]:
    return list(map(str, value)) if isinstance(value, list | tuple) else str(value).split()


def _diagnose_words(
    answer: object, right: list[str], slips: Mapping[str, Value], working: show.Shown | None
) -> Diagnosis:
    words = _words(answer)
    known = [*right, *(word for value in slips.values() for word in _words(value))]
    if isinstance(answer, str):
        # A mark separates words only if no word holds it: a comma can be a token.
        marks = [m for m in ("->", "→", ",", "，", "、", "/", "|") if m not in "".join(known)]
        words = re.sub("|".join(map(re.escape, [*marks, " "])), " ", answer).split()
    if all(word == word.upper() for word in known):  # tags
        words = [word.upper() for word in words]
    said = f"“{' '.join(words)}”"
    if words == right:
        return Diagnosis(True, f"{said} is right.")
    if causes := [cause for cause, value in slips.items() if _words(value) == words]:
        return Diagnosis(False, explained(said, causes))
    pairs = enumerate(zip(words, right, strict=False))
    wrong = next((i for i, (given, wanted) in pairs if given != wanted), None)
    if wrong is None:
        fault = "stops too soon" if len(words) < len(right) else "goes on too long"
    else:
        fault = f"first goes wrong at item {wrong + 1}, “{words[wrong]}”"
    return Diagnosis(False, f"{said} {fault}, and no usual slip gives it.", working)
