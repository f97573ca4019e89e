"""Every chapter in the table of contents gives its stored outputs in the browser."""

import pytest

from tools.notebooks import read
from tools.pages import BOOK, chapters, notebook_of

# Keeps what Python sends to the page, a list of outputs for each cell that runs.
LISTEN = """
window.runs = [[]];
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      if (data.output) runs.at(-1).push(data.output);
      if (data.done) runs.push([]);
    });
  }
};
"""
SHOWN = """cells => cells.map((cell) =>
  [...cell.querySelectorAll(".cell_output > .output")]
    .filter((output) => !output.matches(".stderr"))
    .map((output) => output.textContent.trim()))"""


def essence(outputs):
    """Displays as they are, printed text run together, and no progress bar."""
    kept = []
    for output in outputs:
        if output["output_type"] != "stream":
            kept.append(dict(output.get("data", output)))
        elif output["name"] == "stdout":
            joined = kept.pop() if kept and isinstance(kept[-1], str) else ""
            kept.append(joined + output["text"])
        else:
            assert "Warning" not in output["text"]
    return kept


def tags(cell):
    return set(cell.metadata.get("tags", []))


@pytest.mark.parametrize("chapter", chapters(), ids=lambda path: path.stem)
def test_run_all_gives_the_stored_outputs(reader, chapter):
    code = [cell for cell in read(notebook_of(chapter)).cells if cell.cell_type == "code"]
    stored = [cell for cell in code if not tags(cell) & {"chart", "dictionary"}]
    reader.page.add_init_script(LISTEN)
    page = reader.open(chapter.relative_to(BOOK).with_suffix(""))
    cells = page.locator(".cell[data-state]")
    assert page.get_by_text("does not run in the browser.").count() == len(code) - len(stored)
    before = cells.evaluate_all(SHOWN)

    page.get_by_role("button", name="Run all").click()
    reader.wait()

    assert page.locator(".output.traceback").all_text_contents() == []
    assert page.locator(".cell[data-state=ran]").count() == len(stored)
    runs, after = page.evaluate("runs")[:-1], cells.evaluate_all(SHOWN)
    for cell, run, was, now in zip(stored, runs, before, after, strict=True):
        if "heavy" in tags(cell):
            assert len(essence(run)) == len(essence(cell.outputs)), cell.source
        else:
            assert essence(run) == essence(cell.outputs), cell.source
            assert now == was, cell.source
