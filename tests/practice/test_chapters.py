"""The stored notebooks ask every exercise, and solve it."""

import json
import re
from pathlib import Path

import pytest

from nlpnotes import practice

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(path.stem for path in (ROOT / "book/chapters").glob("[0-9][0-9]*.md"))
CALL = re.compile(r"""practice\.check\(\s*["']([^"']+)["']""")


def cells(chapter):
    notebook = json.loads((ROOT / "notebooks" / f"{chapter}.ipynb").read_text(encoding="utf-8"))
    return notebook["cells"]


def checks(chapter, solution):
    """Each exercise named in a code cell, with the text that the cell displayed last."""
    for cell in cells(chapter):
        solves = "solution" in cell["metadata"].get("tags", [])
        if cell["cell_type"] == "code" and solves == solution:
            for name in CALL.findall("".join(cell["source"])):
                yield name, "".join(cell["outputs"][-1]["data"]["text/plain"])


def test_the_chapters_are_numbered_without_a_gap():
    assert CHAPTERS
    assert {int(name[:2]) for name in CHAPTERS} == set(range(1, int(CHAPTERS[-1][:2]) + 1))


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_ends_with_three_exercises_and_their_folded_solutions(chapter):
    prose = "\n".join("".join(c["source"]) for c in cells(chapter) if c["cell_type"] == "markdown")
    heading, _, section = prose.rpartition("\n## ")[2].partition("\n")
    assert heading == "Exercises"
    numbers = re.findall(r"^\*\*Exercise (\d+)", section, re.MULTILINE)
    assert len(numbers) >= 3
    assert list(map(int, numbers)) == list(range(1, len(numbers) + 1))
    for text in re.split(r"^\*\*Exercise ", section, flags=re.MULTILINE)[1:]:
        assert re.search(r'<details class="solution"><summary>.+</details>', text, re.DOTALL)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_gives_nothing_away_and_its_solutions_pass(chapter):
    asked, solved = dict(checks(chapter, False)), dict(checks(chapter, True))
    assert len(asked) >= 2  # a calculation and a piece of code
    assert asked.keys() == solved.keys()
    assert [name for name, text in asked.items() if not text.startswith("Not attempted")] == []
    assert [name for name, text in solved.items() if not text.startswith("✓")] == []


def test_every_registered_exercise_is_asked_in_a_chapter():
    asked = {name for chapter in CHAPTERS for name, _ in checks(chapter, False)}
    assert sorted(asked) == practice.exercise_names()
