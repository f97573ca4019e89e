"""Numbers as people type them: 0.25, 0,25, 1/4, 25%, 2.5e-1 and 2.5 × 10⁻¹."""

import ast
import operator
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from nlpnotes.show.view import SIGNS

MAX_NUMERAL = 400  # characters in one number
DASHES = {"-", "–", "—", "−"}

_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TIMES_TEN = re.compile(r"\s*(?:[x×*·]|\\times|\\cdot)\s*10\s*(?:\^|\*\*)\s*[{(]?([-+]?\d+)[})]?")
_DECIMAL = re.compile(r"([-+]?)(\d*)(?:[.,](\d*))?(?:e([-+]?\d{1,3}))?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_REMARK = re.compile(r"(?<=[\d%]) ?\([^()]*\)$")
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: lambda a, b: Fraction(float(a) ** float(b)),  # floats, so that 9^9^9 fails at once
}
_EXPORTED_DIGITS = 15  # a decimal this long was written by a program


@dataclass(frozen=True)
class Numeral:
    """A written number: its value, the unit of its last digit (0 if exact) and how many count."""

    value: Fraction
    unit: Fraction = Fraction(0)
    digits: int = 0


def readings(answer: str) -> list[Numeral]:
    """What an answer can mean. It may be a calculation, or follow one and an equals sign.

    >>> [str(readings(text)[0].value) for text in ("(2 + 1)/(3 + 11)", "P = 3/14 ≈ 0.25")]
    ['3/14', '1/4']
    """
    if len(answer) > MAX_NUMERAL:
        return []
    last = re.split("[=≈]", answer)[-1].strip().removesuffix(".")
    last = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", last)
    if found := numerals(last):
        return found
    formula = re.sub(r"[x×·⋅]|\\times|\\cdot", "*", _normalised(last)).replace("^", "**")
    formula = re.sub(r"(?<![\d,])0,(?=\d)", "0.", formula).replace(")(", ")*(")
    if not re.fullmatch(r"(?:[\d.+*/() -]|\de[-+\d])+", formula) or re.search(r"\d ?\(", formula):
        return []
    try:
        return [Numeral(_evaluate(ast.parse(formula, mode="eval").body))]
    except (SyntaxError, ValueError, ArithmeticError, TypeError, RecursionError):
        return []


def _evaluate(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=int() | float() as value):
            return Fraction(str(value))
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return Fraction(_OPERATORS[type(node.op)](_evaluate(node.left), _evaluate(node.right)))
    raise ValueError("this is not arithmetic")


def _normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text)).lower()
    return text.translate(str.maketrans("−–⁄÷", "--//")).strip().strip("$*`").strip()


def numerals(text: str) -> list[Numeral]:
    """What `text` can mean: nothing, one number or, for such as 1,234, two (thousands first).

    >>> [[str(n.value) for n in numerals(text)] for text in ("0,125", "1,250", "1.5/6", "one")]
    [['1/8'], ['1250', '5/4'], ['1/4'], []]
    """
    if len(text) > MAX_NUMERAL:
        return []
    text = _TIMES_TEN.sub(r"e\1", _normalised(text))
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
    numeral = cell.rpartition("=")[2].strip()
    for sign in SIGNS.values():
        numeral = numeral.removesuffix(f" {sign}")
    return "" if cell in DASHES else _REMARK.sub("", numeral) or cell


def cell_value(cell: str, counts: bool) -> Fraction:
    """The number in a table's cell. Blank or a dash is zero."""
    numeral = bare(cell)
    if not numeral:
        return Fraction(0)
    found = [_unrounded(n) for n in numerals(numeral)]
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


def _unrounded(numeral: Numeral) -> Fraction:
    """A CSV export writes 1/3 as 0.33333333333333333; take that for the fraction again."""
    simple = numeral.value.limit_denominator(10**6)
    close = abs(simple - numeral.value) <= abs(numeral.value) / 10**_EXPORTED_DIGITS
    return simple if numeral.digits >= _EXPORTED_DIGITS and close else numeral.value
