"""Merge files in subword-nmt's format: a version line, then one merge a line.

subword-nmt reads only the last field of the version line (0.1 for a separate `</w>`, 0.2 for a
joined one). The conventions and the alphabet, which its format lacks, go before that field:

    #version: nlpnotes-bpe/1 {"end": "_", "joined": false, ..., "alphabet": ["o", ...]} 0.1
"""

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from nlpnotes.core.files import write_text
from nlpnotes.subword.conventions import Conventions
from nlpnotes.subword.textbook import Pair
from nlpnotes.subword.words import SPACE

FORMAT = "nlpnotes-bpe/1"
FILE_END = "</w>"
_HEADER = re.compile(rf"#version: (?:{FORMAT} (\{{.*\}}) )?0\.([12]) *")


def write_merges(
    path: str | os.PathLike[str],
    merges: Sequence[Pair],
    conventions: Conventions,
    alphabet: Sequence[str],
) -> None:
    """Write the merges, with `</w>` in place of the model's own end marker."""
    written = _swap_marker(merges, conventions.end, FILE_END)
    for pair, restored in zip(
        merges, _swap_marker(written, FILE_END, conventions.end), strict=True
    ):
        if pair != restored or re.search(r"[\ud800-\udfff]", "".join(pair)):
            raise ValueError(
                f"a merge file cannot hold {pair!r}: train with end='</w>' and byte_level=True"
            )
        if SPACE.search("".join(pair)):
            raise ValueError(f"a merge file cannot hold the white space in {pair!r}: remove it")
    settings = json.dumps({**asdict(conventions), "alphabet": alphabet})
    header = f"#version: {FORMAT} {settings} {'0.2' if conventions.joined else '0.1'}\n"
    write_text(path, [header, *(f"{left} {right}\n" for left, right in written)])


def read_merges(path: str | os.PathLike[str]) -> tuple[list[Pair], dict[str, Any]]:
    """The merges, and the settings that the file states."""
    try:
        # Not splitlines(): a symbol may hold U+2028 or U+0085.
        lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text: save it as UTF-8") from None
    if not any(lines):
        raise ValueError(f"{path} is empty: a merge file has one pair of symbols a line")
    settings: dict[str, Any] = {}
    if lines[0].startswith("#version:"):
        settings, lines[0] = _read_header(lines[0], path), ""
    merges = []
    for number, line in enumerate(lines, 1):
        match [field for field in line.split(" ") if field]:
            case [left, right]:
                merges.append((left, right))
            case [_, *_]:
                raise ValueError(
                    f"{path}, line {number}: expected two symbols and a space, not {line!r:.60}"
                )
    return _swap_marker(merges, FILE_END, settings.get("end", "")), settings


def _read_header(line: str, path: object) -> dict[str, Any]:
    header = _HEADER.fullmatch(line)
    if not header:
        raise ValueError(f"{path}, line 1: only versions 0.1, 0.2 and {FORMAT} can be read")
    if not header[1]:
        return {"joined": header[2] == "2"}
    try:
        settings = json.loads(header[1])
        alphabet = [symbol + "" for symbol in settings.pop("alphabet")]
        return {**asdict(Conventions(**settings)), "alphabet": alphabet}
    except (ValueError, TypeError, KeyError):
        raise ValueError(
            f"{path}, line 1: the settings are damaged; save the model again"
        ) from None


def _swap_marker(merges: Iterable[Pair], old: str, new: str) -> list[Pair]:
    if not old or not new:
        return list(merges)
    return [
        (left, right.removesuffix(old) + new if right.endswith(old) else right)
        for left, right in merges
    ]
