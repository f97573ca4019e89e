"""Writing files so that a failure leaves the old ones whole."""

import os
import shutil
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path

from nlpnotes.core.errors import InputError


def write_text(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Write UTF-8 text, whole or in pieces, beside `path` and then move it into place."""
    write_all({Path(path): text})


def write_all(texts: Mapping[Path, str | Iterable[str]]) -> None:
    """Write a set of files, none of which is moved into place until all are on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            if not (target := path.resolve()).parent.is_dir():
                raise InputError("its folder does not exist; make that first", str(path))
            drafts[target] = draft = target.with_name(f".{uuid.uuid4().hex}.part")
            with draft.open("x", encoding="utf-8", newline="") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.writelines([text] if isinstance(text, str) else text)
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
