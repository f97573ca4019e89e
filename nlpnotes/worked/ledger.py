"""Reading the ledger: one TOML file in data/ for each published example."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from nlpnotes.worked.printed import Printed

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Example:
    """A published example: where it is from, its inputs, and its values as printed."""

    name: str
    title: str
    kind: str
    source: str
    credit: str
    where: str
    inputs: Mapping[str, Any]
    values: tuple[Printed, ...]
    note: str = ""
    slips: tuple[str, ...] = ()

    @property
    def runner(self) -> ModuleType:
        """The module that recomputes examples of this kind."""
        return import_module(f"nlpnotes.worked.kinds.{self.kind}")


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _names() -> list[str]:
    return sorted(path.stem for path in DATA.glob("*.toml"))


def example(name: str) -> Example:
    """The ledger's entry of that name."""
    if name not in _names():
        raise ValueError(f"the ledger has no example {name!r}; it has {', '.join(_names())}")
    try:
        entry = _read(DATA / f"{name}.toml")
        source = _read(Path(__file__).with_name("sources.toml"))[entry.pop("source")]
        how = entry.pop("how", "rounded")
        values = tuple(
            Printed(key, **(default | (value if isinstance(value, dict) else {"printed": value})))
            for table, default in [("values", {"how": how}), ("derived", {"published": False})]
            for key, value in entry.pop(table, {}).items()
        )
        if not values:
            raise ValueError("it has no value to check")
        entry["slips"] = tuple(entry.get("slips", ()))
        return Example(name, source=source["name"], credit=source["credit"], values=values, **entry)
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"ledger entry {name}.toml is malformed: {error!r}") from error


def examples() -> list[Example]:
    """Every entry of the ledger, by name."""
    return [example(name) for name in _names()]
