"""pdflatex sets a sheet and its key, with nothing lost and nothing off the page."""

import re
import shutil
import subprocess

import pytest

from nlpnotes import practice, workbench, worked

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


@pytest.mark.parametrize("name", ["sheet", "key"])
@pytest.mark.parametrize(("seed", "title"), [(7, None), (8, "Café & 50% of #1_{x}"), (9, None)])
def test_the_latex_compiles_and_fits(tmp_path, name, seed, title):
    practice.sheet(seed, title=title).write(tmp_path)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", f"{name}.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / f"{name}.log").read_text(encoding="latin-1")
    assert run.returncode == 0, log[-2000:]
    assert "Overfull" not in log and "Missing character" not in log
    assert (tmp_path / f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_the_working_of_every_published_example_compiles(tmp_path):
    """pdfLaTeX has no Japanese or Chinese, so those examples need a preamble of their own."""
    latin = [entry for entry in worked.examples() if max(str(entry.inputs)) < "\u3000"]
    assert len(latin) > 30
    solved = [workbench.solve(entry.kind, **entry.inputs) for entry in latin]
    body = "\n\n".join(exercise.working().to_latex() for exercise in solved)
    tex = f"\\documentclass{{article}}\\begin{{document}}\n{body}\n\\end{{document}}"
    (tmp_path / "all.tex").write_text(tex, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert re.findall(r"(?m)^! .*", run.stdout.decode(errors="replace")) == []
    assert run.returncode == 0
