"""How long a full problem sheet takes, and how varied the problems are."""

import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.measure import report, seconds
from nlpnotes import practice

COMMAND = "import sys; from nlpnotes.cli import main; sys.exit(main())"


def main():
    with tempfile.TemporaryDirectory() as folder:
        options = ["sheet", "--seed", "7", "--out", folder, "--overwrite"]
        command = [sys.executable, "-c", COMMAND, *options]
        [whole] = seconds(partial(subprocess.check_output, command))
    sheets = []

    def draw(seed):
        sheets.append(practice.sheet(seed))
        sheets[-1].files()

    times = sorted(seconds(*(partial(draw, seed) for seed in range(100)), repeat=1))
    by_topic = zip(*(sheet.problems for sheet in sheets), strict=True)
    fewest = min(len(set(map(str, problems))) for problems in by_topic)
    report(
        [
            ("`nlpnotes sheet --seed 7`, with start-up", f"{whole:.2f} s", "", "", "< 2 s"),
            ("A full sheet and key, median of 100 seeds", f"{times[50]:.2f} s", "", "", "< 2 s"),
            ("A full sheet and key, slowest of 100 seeds", f"{times[-1]:.2f} s", "", "", "< 2 s"),
            ("Different problems from 100 seeds, worst topic", fewest, "", "", "≥ 95"),
        ]
    )


if __name__ == "__main__":
    main()
