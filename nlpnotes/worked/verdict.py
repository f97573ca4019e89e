"""Holding a result against the ledger."""

from dataclasses import dataclass
from typing import Any, Literal

from nlpnotes import show
from nlpnotes.show.table import MAX_ROWS_SHOWN
from nlpnotes.worked.ledger import Example, example
from nlpnotes.worked.printed import Printed


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


@dataclass(frozen=True)
class Verdict(show.Shown):
    """How a result stands against a published example: "match", "mismatch" or "edited"."""

    example: Example
    status: Literal["match", "mismatch", "edited"]
    checks: tuple[tuple[Printed, Any], ...] = ()

    @property
    def failures(self) -> list[tuple[Printed, Any]]:
        """Each ledger value that does not hold, with what was computed for it."""
        return [(printed, value) for printed, value in self.checks if not printed.holds_for(value)]

    @property
    def summary(self) -> str:
        """The verdict in one line."""
        entry = self.example
        origin = f"{entry.title} ({entry.source}, {entry.where})"
        if self.status == "edited":
            return f"✎ Edited: the inputs are no longer the published ones of {origin}."
        if self.status == "mismatch":
            printed, value = self.failures[0]
            return (
                f"✗ Mismatch: {origin}. {len(self.failures)} of {len(self.checks)} values differ; "
                f"{printed.name} should be {printed.right or printed.printed} "
                f"and is {printed.beside(value)}."
            )
        errata = sum(value.how == "erratum" for value in entry.values)
        derived = sum(not value.published for value in entry.values)
        tallies = [
            (
                len(entry.values) - errata - derived,
                "published value agrees",
                "published values agree",
            ),
            (errata, "erratum is confirmed", "errata are confirmed"),
            (derived, "value that we derived agrees", "values that we derived agree"),
        ]
        return f"✓ Match: {origin}. {'; '.join(_count(*t) for t in tallies if t[0])}."

    def tables(self) -> list[show.Table]:
        """Every value as printed, beside the computed one, in tables short enough to show whole."""
        rows = [
            (
                printed.name,
                printed.printed,
                printed.how if printed.published else "derived here",
                show.Cell(
                    printed.beside(value), mark="good" if printed.holds_for(value) else "wrong"
                ),
            )
            for printed, value in self.checks
        ]
        columns, most = ["value", "printed", "how", "computed"], MAX_ROWS_SHOWN
        return [show.Table(columns, rows[i : i + most]) for i in range(0, len(rows), most)]

    def view(self) -> show.View:
        if self.status == "edited":
            return show.Text(self.summary + " There is nothing to compare.", "focus")
        errata = [
            f"Erratum in {v.name}: printed {v.printed}, rightly {v.right}. {v.reason}"
            for v in self.example.values
            if v.how == "erratum"
        ]
        notes = filter(None, [self.example.note, *self.example.slips])
        headline = show.Text(self.summary, "good" if self.status == "match" else "wrong")
        return show.Stack(headline, show.Fold("Value by value", *self.tables(), *notes, *errata))


def _judge(entry: Example, result: Any) -> Verdict:
    found = entry.runner.values(result, entry.inputs)
    checks = tuple((printed, found.get(printed.name)) for printed in entry.values)
    holds = all(printed.holds_for(value) for printed, value in checks)
    return Verdict(entry, "match" if holds else "mismatch", checks)


def recompute(name: str) -> Verdict:
    """Run a ledger entry from its own inputs and judge the result."""
    entry = example(name)
    return _judge(entry, entry.runner.run(entry.inputs))


def compare(name: str, *results: Any) -> Verdict:
    """Judge a chapter's result against the ledger. Several results reach the runner as a tuple.

    A result of other inputs than the published ones gets the verdict "edited", never an error.
    """
    entry = example(name)
    result = results[0] if len(results) == 1 else results
    published = entry.runner.inputs_of(entry.runner.run(entry.inputs))
    try:
        edited = entry.runner.inputs_of(result) != published
    except (AttributeError, LookupError, TypeError, ValueError):
        edited = True  # the cell now builds another kind of thing altogether
    return Verdict(entry, "edited") if edited else _judge(entry, result)
