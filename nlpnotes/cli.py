"""The `nlpnotes` command."""

import argparse
import sys
from collections.abc import Sequence

from nlpnotes import __version__, worked


def _check(arguments: argparse.Namespace) -> int:
    names = arguments.examples or [entry.name for entry in worked.examples()]
    mismatches = 0
    for name in names:
        verdict = worked.recompute(name)
        mismatches += verdict.status != "match"
        print(f"{name:<{max(map(len, names))}}  {verdict.summary}")
    print(f"{len(names) - mismatches} of {len(names)} examples match.")
    return 1 if mismatches else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nlpnotes", description="Tools of the nlpnotes book.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(title="commands", dest="command", required=True)
    check = commands.add_parser("check", help="recompute the published examples")
    check.add_argument("examples", nargs="*", help="names from the ledger (default: all)")
    check.set_defaults(run=_check)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 on success, 1 on a mismatch and 2 on bad input."""
    arguments = _parser().parse_args(argv)
    try:
        return arguments.run(arguments)
    except (ValueError, OSError) as error:
        print(f"nlpnotes: {error}", file=sys.stderr)
        return 2
