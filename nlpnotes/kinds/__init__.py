"""Each kind of exercise, described once. A kind is the module of its name; see `base.Kind`."""

import importlib
import pkgutil

from nlpnotes.core.checks import check_choice
from nlpnotes.kinds.base import Kind

_SHARED = ("base", "diagnosis", "draw", "sentences")
NAMES = tuple(
    m.name.replace("_", "-") for m in pkgutil.iter_modules(__path__) if m.name not in _SHARED
)


def find(name: str) -> type[Kind]:
    """The kind of that name. Only its own subject is loaded."""
    check_choice("kind", name, NAMES)
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}").KIND
