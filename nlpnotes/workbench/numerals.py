"""Numbers as people type them: 0.25, 0,25, 1/4, 25%, 2.5e-1 and 2.5 × 10⁻¹."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

MAX_NUMERAL = 400  # characters in one number
DASHES = {"-", "–", "—", "−"}

_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TIMES_TEN = re.compile(r"\s*(?:[x×*·]|\\times|\\cdot)\s*10\s*(?:\^|\*\*)\s*[{(]?([-+]?\d+)[})]?")
_DECIMAL = re.compile(r"([-+]?)(\d*)(?:[.,](\d*))?(?:e([-+]?\d{1,3}))?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.\d+)?")


@dataclass(frozen=True)
class Numeral:
    """A written number: its value, the unit of its last digit (0 if exact) and how many count."""

    value: Fraction
    unit: Fraction = Fraction(0)
    digits: int = 0


def readings(text: str) -> list[Numeral]:
    """What `text` can mean: nothing, one number or, for such as 1,234, two (thousands first).

    >>> [[str(n.value) for n in readings(text)] for text in ("0,125", "1,250", "1.5/6", "one")]
    [['1/8'], ['1250', '5/4'], ['1/4'], []]
    """
    if len(text) > MAX_NUMERAL:
        return []
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text)).lower()
    text = text.translate(str.maketrans("−–⁄", "--/")).strip().strip("$*`").strip()
    text = _TIMES_TEN.sub(r"e\1", text)
    if text.endswith("%"):
        found = _decimals(text[:-1].strip())
        return [Numeral(n.value / 100, n.unit / 100, n.digits) for n in found]
    if "/" in text:
        above, below = (_decimals(part.strip())[:1] for part in text.split("/", 1))
        return [Numeral(a.value / b.value) for a in above for b in below if b.value]
    return _decimals(text)


def _decimals(text: str) -> list[Numeral]:
    grouped = _GROUPED.fullmatch(text)
    found = []
    for spelling in [text.replace(grouped[1], ""), text] if grouped else [text]:
        match = _DECIMAL.fullmatch(spelling)
        if match and (match[2] or match[3]):
            sign, whole, part, exponent = match.groups("")
            unit = Fraction(10) ** (int(exponent or 0) - len(part))
            digits = len((whole + part).lstrip("0"))
            found.append(Numeral(int(sign + whole + part) * unit, unit, digits))
    return found


def bare(cell: str) -> str:
    """A cell without the working before its number, or the remark after it. A dash becomes blank.

    >>> bare("0.6 × 0.7 = 0.42 ★"), bare("79 (TP)"), bare("-")
    ('0.42', '79', '')
    """
    numeral, _, remark = cell.rpartition("=")[2].strip().partition(" (")
    if not numeral or (remark and not remark.endswith(")")):
        return cell
    return "" if cell in DASHES else numeral.removesuffix(" ★")


def cell_value(cell: str, counts: bool) -> Fraction:
    """The number in a table's cell. Blank or a dash is zero."""
    numeral = bare(cell)
    if not numeral:
        return Fraction(0)
    found = [n.value for n in readings(numeral)]
    if not found:
        raise ValueError(f"{cell[:40]!r} is not a number; write one such as 0.25, 1/4 or 2.5e-3")
    if counts:
        if re.fullmatch(r"[1-9]\d{0,2}\.000", numeral):
            raise ValueError(f"{cell!r} may be {found[0]} or {found[0] * 1000}; drop the point")
        if found[0] < 0 or found[0].denominator != 1:
            raise ValueError(f"{cell[:40]!r} is not a count; write a whole number, 0 or more")
    elif len(found) > 1:
        raise ValueError(
            f"{cell!r} may be {found[0]} or {float(found[1]):g}; write it without the comma"
        )
    return found[0]
