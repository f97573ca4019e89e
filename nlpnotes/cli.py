"""The `nlpnotes` command."""

import argparse
import sys
from collections.abc import Sequence

from nlpnotes import __version__, practice, worked


def _check(arguments: argparse.Namespace) -> int:
    names = arguments.examples or [entry.name for entry in worked.examples()]
    mismatches = 0
    for name in names:
        verdict = worked.recompute(name)
        mismatches += verdict.status != "match"
        print(f"{name:<{max(map(len, names))}}  {verdict.summary}")
    print(f"{len(names) - mismatches} of {len(names)} examples match.")
    return 1 if mismatches else 0


def _sheet(arguments: argparse.Namespace) -> int:
    topics = arguments.topics and " ".join(arguments.topics).replace(",", " ").split()
    sheet = practice.sheet(arguments.seed, topics, arguments.title)
    for path in sheet.write(arguments.out, arguments.overwrite):
        print(path)
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nlpnotes", description="Tools of the nlpnotes book.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    check = commands.add_parser("check", help="recompute the published examples")
    check.add_argument("examples", nargs="*", help="names from the ledger (default: all)")
    check.set_defaults(run=_check)
    sheet = commands.add_parser("sheet", help="write a problem sheet and its answer key")
    sheet.add_argument("--seed", type=int, default=0, help="picks the problems (default: 0)")
    sheet.add_argument("--out", required=True, metavar="DIR", help="the folder to write to")
    sheet.add_argument(
        "--topics",
        nargs="+",
        metavar="TOPIC",
        help=f"any of {', '.join(practice.TOPICS)} (default: all)",
    )
    sheet.add_argument("--title", help="a heading for the sheet, in place of its seed")
    sheet.add_argument("--overwrite", action="store_true", help="replace files that exist")
    sheet.set_defaults(run=_sheet)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 on success, 1 on a mismatch and 2 on bad input."""
    arguments = _parser().parse_args(argv)
    try:
        return arguments.run(arguments)
    except (ValueError, OSError) as error:
        print(f"nlpnotes: {error}", file=sys.stderr)
        return 2
