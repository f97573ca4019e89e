"""The library as others install it: no checkout, no extras, only its declared dependencies."""

import subprocess
import sys

import pytest

from tools.pages import ROOT


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_checks_the_ledger_and_writes_a_sheet(origin, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)

    uv = [sys.executable, "-m", "uv"]
    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        run(*uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(*uv, "venv", "--python", sys.executable, "env")
    run(*uv, "pip", "install", "--python", "env", package)
    assert "✓ Match: they fish" in run("env/bin/nlpnotes", "check").stdout
    run("env/bin/nlpnotes", "sheet", "--seed", "7", "--out", "week")
    assert len(list((tmp_path / "week").iterdir())) == 6
