"""`make notebooks` never discards an edit."""

import os

import nbformat
import pytest

from tools import notebooks
from tools.pages import BOOK, notebook_of


@pytest.fixture
def pair(tmp_path):
    chapter = tmp_path / "book" / "chapters" / "sum.md"
    chapter.parent.mkdir(parents=True)
    (tmp_path / "notebooks").mkdir()
    header = (BOOK / "chapters" / "11-viterbi.md").read_text().split("\n# ")[0]
    chapter.write_text(
        header + "\n# Sum\n\n```{code-cell} ipython3\n:tags: [solution]\n1 + 1\n```\n"
    )
    notebooks.refresh(chapter)
    return chapter, notebook_of(chapter)


def edit_text(chapter, new):
    chapter.write_text(chapter.read_text().replace("1 + 1", new))


def edit_notebook(paired, new):
    notebook = notebooks.read(paired)
    notebook.cells[1].source = new
    nbformat.write(notebook, paired)


def result(paired):
    return notebooks.read(paired).cells[1].outputs[0].data["text/plain"]


def test_a_refresh_is_byte_stable(pair):
    before = [path.read_bytes() for path in pair]
    notebooks.refresh(pair[0])
    assert [path.read_bytes() for path in pair] == before


def test_an_edit_to_the_text_wins_even_if_its_file_looks_older(pair):
    edit_text(pair[0], "2 + 3")
    os.utime(pair[0], (0, 0))
    notebooks.refresh(pair[0])
    assert result(pair[1]) == "5"


def test_an_edit_to_the_notebook_wins_even_if_its_file_looks_older(pair):
    edit_notebook(pair[1], "3 + 4")
    os.utime(pair[1], (0, 0))
    notebooks.refresh(pair[0])
    assert notebooks.cells(notebooks.read(pair[0]))[1] == ("code", "3 + 4", ["solution"])
    assert result(pair[1]) == "7"


def test_edits_on_both_sides_are_both_kept(pair):
    edit_text(pair[0], "2 + 3")
    edit_notebook(pair[1], "3 + 4")
    before = [path.read_bytes() for path in pair]
    with pytest.raises(notebooks.Conflict, match="both been edited"):
        notebooks.refresh(pair[0])
    assert [path.read_bytes() for path in pair] == before
