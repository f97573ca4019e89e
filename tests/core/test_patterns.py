"""Before 3.11.5, Python matches a possessive repeat of a group wrongly. Debian 12 has 3.11.2."""

import re

from tools.pages import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_group_is_repeated_possessively():
    """Write (?>(?:ab)*) for (?:ab)*+."""
    assert all(map(POSSESSIVE_GROUP.search, ["(?:a|b)*+", "(ab)++", "(?:ab){{0,30}}+"]))
    sources = {path: path.read_text("utf-8") for path in (ROOT / "nlpnotes").rglob("*.py")}
    assert [name for name, text in sources.items() if POSSESSIVE_GROUP.search(text)] == []
