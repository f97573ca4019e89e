"""Numbered lines from a file or from pasted text, and errors that say where they arose."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 500_000_000  # a file, or a whole folder; 35 times the English Web Treebank

_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # copied with a Markdown code block
_LIST_MARK = re.compile(r"^\s*(?:[-*•]|\(?(\d+)[.):])\s+")


@dataclass(frozen=True)
class Source:
    """A file, or text given directly. Its lines can be read more than once."""

    name: str
    content: Path | str
    encoding: str = "utf-8"

    @property
    def suffix(self) -> str:
        """The file's extension in lower case; empty for pasted text."""
        return self.content.suffix.lower() if isinstance(self.content, Path) else ""

    def error(self, line: int | None, cause: str) -> ValueError:
        """An error that names the source and, if there is one, the line."""
        return ValueError(f"{self.name}{f', line {line}' if line else ''}: {cause}")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Lines numbered from 1. Only LF, CRLF and CR end one: U+0085 and U+2028 do not."""
        try:
            with self._open() as file:
                for number, line in enumerate(file, 1):
                    if "\0" in line:
                        raise self.error(number, f"a NUL character; {self._encoding_advice()}")
                    # Files joined end to end keep a byte-order mark at each join.
                    yield number, line.removesuffix("\n").removeprefix("\ufeff")
        except UnicodeError:
            raise self.error(self._undecodable_line(), self._encoding_advice()) from None
        except LookupError:
            raise self.error(None, f"there is no text encoding {self.encoding!r}") from None
        except OSError as problem:
            raise self.error(None, f"cannot be read ({problem.strerror})") from None

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold more than white space."""
        return ((number, line) for number, line in self.lines() if line.strip())

    def _open(self) -> io.TextIOBase:
        if isinstance(self.content, Path):
            return self.content.open(encoding=self.encoding)
        return io.StringIO(self.content, newline=None)

    def _encoding_advice(self) -> str:
        return (
            f"this is not {self.encoding} text. Save it as UTF-8 text, or name its encoding, "
            'such as encoding="cp1252", "utf-16", "shift_jis" or "gb18030"'
        )

    def _undecodable_line(self) -> int | None:
        # A stream decodes ahead of the line it yields, so only the whole file gives the place.
        try:
            Path(self.content).read_bytes().decode(self.encoding)
        except UnicodeDecodeError as problem:
            return problem.object.count(b"\n", 0, problem.start) + 1
        return None


def pasted(text: str, name: str = "pasted text") -> Source:
    """A source for a string. Line 1 is the one after the opening quotes."""
    if not isinstance(text, str):
        raise ValueError(f"{name}: expected a string, not {type(text).__name__}")
    return Source(name, _FENCE.sub("", text.removeprefix("\n")))


def pasted_list(text: str) -> Source:
    """Like `pasted`, without the bullets, or the numbers 1, 2, …, that start every line."""
    source = pasted(text)
    marks = [_LIST_MARK.match(line) for _, line in source.filled_lines()]
    numbers = [mark and (mark[1] or str(n)) for n, mark in enumerate(marks, 1)]
    if len(marks) < 2 or numbers != [str(n) for n in range(1, len(marks) + 1)]:
        return source
    return Source(source.name, "\n".join(_LIST_MARK.sub("", line) for _, line in source.lines()))


def sources(path: PathLike, encoding: str) -> list[Source]:
    """The file at `path`, or all that lie under it, in name order and without hidden ones."""
    if not isinstance(path, str | os.PathLike) or not str(path):
        raise ValueError("no file was named: give the path of a file or a folder")
    if "\n" in str(path):
        raise ValueError("this is text, not a path: use the parse_ function in place of read_")
    root = Path(path)
    try:
        root.stat()
    except OSError:
        raise ValueError(f"{root!s:.200}: there is no such file or folder") from None
    if root.is_dir():
        inside = sorted(file.relative_to(root).parts for file in root.rglob("*") if file.is_file())
        files = [root.joinpath(*parts) for parts in inside if all(p[0] != "." for p in parts)]
        if not files:
            raise ValueError(f"{root}: the folder holds no files")
    elif root.is_file():
        files = [root]
    else:
        raise ValueError(f"{root}: this is neither an ordinary file nor a folder")
    size = sum(file.stat().st_size for file in files)
    if size > MAX_BYTES:
        raise ValueError(f"{root}: {size:,} bytes is over the limit of {MAX_BYTES:,}; read a part")
    return [Source(str(file), file, encoding) for file in files]
