"""Merge files in subword-nmt's format: a version line, then one merge a line.

subword-nmt reads only the last field of the version line (0.1 for a separate `</w>`, 0.2 for a
joined one). Before it, JSON gives the conventions, the alphabet and, from nlpnotes-bpe/2 on, the
size in merges and in characters, by which a file that was cut short is known.
"""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nlpnotes.core import InputError, within
from nlpnotes.core.files import write_text
from nlpnotes.subword.conventions import GPT2, Conventions
from nlpnotes.subword.words import Pair

FILE_END = "</w>"
_HEADER = re.compile(r"#version: ?(?:nlpnotes-bpe/([12]) (\{.*\}) )?0\.([12])(?:\s.*)?")


def write_merges(
    path: str | os.PathLike[str], merges: list[Pair], rules: Conventions, alphabet: Sequence[str]
) -> None:
    """Write the merges, with `</w>` in place of the model's own end marker."""
    written = _swap_marker(merges, rules.end, FILE_END)
    for pair, restored in zip(merges, _swap_marker(written, FILE_END, rules.end), strict=True):
        if pair != restored or re.search(r"[ \r\n\ud800-\udfff]", "".join(pair)):
            raise InputError("a merge file cannot hold {x!r}; train with **subword.GPT2", x=pair)
    settings = json.dumps({**asdict(rules), "alphabet": alphabet, "size": _size(written)})
    header = f"#version: nlpnotes-bpe/2 {settings} {'0.2' if rules.joined else '0.1'}\n"
    write_text(path, [header, *(f"{left} {right}\n" for left, right in written)])


def read_merges(path: str | os.PathLike[str]) -> tuple[list[Pair], dict[str, Any]]:
    """The merges, and the settings that the file states or shows."""
    try:
        # Not splitlines(): a symbol may hold U+2028 or U+0085.
        lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text; save it as UTF-8", str(path)) from None
    if not any(lines):
        raise InputError("the file is empty; give one pair of symbols a line", str(path))
    settings: dict[str, Any] = {}
    if lines[0].startswith("#version:"):
        with within(str(path), 1):
            settings, lines[0] = _read_header(lines[0]), ""
    count = "" if "alphabet" in settings else r"(?:[ \t]+\d+)?"  # other tools may add one
    pattern, merges = re.compile(rf" *([^ ]+) +([^ ]+?){count} *"), []
    for number, line in enumerate(lines, 1):
        if match := pattern.fullmatch(line):
            merges.append((match[1], match[2]))
        elif line.strip(" "):
            raise InputError("give two symbols, not {x!r:.60}", str(path), number, x=line)
    if settings.pop("size", _size(merges)) != _size(merges):
        raise InputError("the file was cut short or edited; save the model again", str(path))
    ends = {right for _, right in merges if right.endswith(FILE_END)}
    if "alphabet" not in settings and not ends and any(left == "Ġ" for left, _ in merges):
        settings |= GPT2  # words start with a printed space, and have no end marker
    settings.setdefault("joined", bool(ends) and FILE_END not in ends)
    return _swap_marker(merges, FILE_END, settings.get("end", "")), settings


def _read_header(line: str) -> dict[str, Any]:
    if not (header := _HEADER.fullmatch(line)):
        raise InputError("only versions 0.1, 0.2, nlpnotes-bpe/1 and nlpnotes-bpe/2 can be read")
    if not header[1]:
        return {"joined": header[3] == "2"}
    try:
        settings = json.loads(header[2])
        size = {"size": settings.pop("size")} if header[1] == "2" else {}
        alphabet = [symbol + "" for symbol in settings.pop("alphabet")]
        return {**asdict(Conventions(**settings)), "alphabet": alphabet, **size}
    except (ValueError, TypeError, KeyError):
        raise InputError("the settings are damaged; save the model again") from None


def _size(merges: list[Pair]) -> list[int]:
    return [len(merges), sum(len(left + right) for left, right in merges)]


def _swap_marker(merges: list[Pair], old: str, new: str) -> list[Pair]:
    if not old or not new:
        return merges
    return [(a, b.removesuffix(old) + new if b.endswith(old) else b) for a, b in merges]
