"""Problem setters, one module a subject.

A setter takes a `Draw` and returns a `Question`, or None if what it drew has a tie, an untidy
answer or nothing to teach. It is then called again with the same stream.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from nlpnotes import show
from nlpnotes.workbench.diagnosis import Diagnosis, Value

AS_NUMBER = "Give a fraction, or a decimal to three significant digits."


@dataclass(frozen=True)
class Question:
    """A statement, its one answer, and the working.

    `judge` is the workbench's diagnosis for the subject. `slips` adds the mistakes that it does not
    know, each with the value that it gives.
    """

    statement: show.View
    answer: Value
    working: show.View
    judge: Callable[[object], Diagnosis] | None = None
    slips: Mapping[str, Value] = field(default_factory=dict)


def is_tidy(value: Fraction, largest: int) -> bool:
    """Whether a probability is neither 0 nor 1, and its denominator is at most `largest`."""
    return 0 < value < 1 and value.denominator <= largest


def stands_out(answer: Fraction | float, *mistaken: Fraction | float) -> bool:
    """Whether each mistaken value misses the answer by over 2%, so that rounding cannot hide it."""
    return all(abs(float(value) / float(answer) - 1) > 0.0201 for value in mistaken)


def quoted(words: list[str]) -> str:
    """A sentence in quotation marks."""
    return f"“{' '.join(words)}”"
