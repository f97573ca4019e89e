"""Numbers as people type them: 0.25, 0,25, 1/4, 25%, 2.5e-1 and 2.5 × 10⁻¹."""

import ast
import math
import re
import unicodedata
from decimal import Context, Decimal
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import NamedTuple

MAX_NUMERAL = 400  # characters in one number
MAX_DIGITS = 20_000  # in a power, so that 9^9^9 fails at once

_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SIGNS = str.maketrans("−–⁄÷٫×·⋅", "--//.***")
FRAC = re.compile(r"\\[dt]?frac(?:\{([^{}]*)\}|(\d))(?:\{([^{}]*)\}|(\d))")
# A superscript that is pasted as plain text loses its caret: 1.09 × 10−3.
_TIMES_TEN = re.compile(r"(?<=\d) ?[x*] ?10(?: ?\^ ?|(?=-))(?:\(([-+]?\d+)\)|([-+]?\d+)(?![\d.]))")
_DECIMAL = re.compile(r"([-+]?)(\d*)(?:\.(\d*)|(?<=\d),(\d+))?(?:e([-+]?\d{1,4}))?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_INFINITY = re.compile(r"([-+]?) ?(?:inf|infinity|infinite|∞|\\infty)")
_OPERATORS = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv}


class Numeral(NamedTuple):
    """A written number: its value, the unit of its last digit (0 if exact) and how many count."""

    value: Fraction
    unit: Fraction = Fraction(0)
    digits: int = 0


def _plain(text: str) -> str:
    text = _SUPERSCRIPT.sub(r"^\g<0>", re.sub("(?<=\\d)(?=[¼-¾⅐-⅞])", "+", text))
    text = unicodedata.normalize("NFKC", text).lower().strip().strip("$*`").strip()
    text = FRAC.sub(r"((\1\2)/(\3\4))", re.sub(r"\\times|\\cdot", "*", text.translate(_SIGNS)))
    text = text.replace("**", "^").replace("\\%", "%").replace("{", "(").replace("}", ")")
    return _TIMES_TEN.sub(r"e\1\2", re.sub(r"^\(\(([\d.]+)\)/\(([\d.]+)\)\)$", r"\1/\2", text))


def numerals(text: str) -> list[Numeral]:
    """What `text` can mean: nothing, one number or, for such as 1,234, two (thousands first).

    >>> [[str(n.value) for n in numerals(text)] for text in ("0,125", "1,250", "1.5/6", "one")]
    [['1/8'], ['1250', '5/4'], ['1/4'], []]
    """
    if len(text) > MAX_NUMERAL:
        return []
    text = _plain(text)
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
        if match and (whole := match[2]) + (part := match[3] or match[4] or ""):
            unit = Fraction(10) ** (int(match[5] or 0) - len(part))
            digits = len((whole + part).lstrip("0"))
            found.append(Numeral(int(match[1] + whole + part) * unit, unit, digits))
    return found


def infinity(text: str) -> float:
    """∞ or −∞ if that is what `text` spells, and otherwise 0."""
    match = _INFINITY.fullmatch(_plain(text[:MAX_NUMERAL]))
    return 0 if not match else -math.inf if match[1] == "-" else math.inf


def readings(answer: str) -> list[Numeral]:
    """What an answer can mean. It may be a calculation, or follow one and an equals sign.

    >>> [str(readings(text)[0].value) for text in ("(2 + 1)/(3 + 11)", "P = 3/14 ≈ 0.25")]
    ['3/14', '1/4']
    """
    last = re.split("[=≈＝]", answer)[-1].strip().removesuffix(".")
    if (found := numerals(last)) or len(last) > MAX_NUMERAL:
        return found
    formula = _plain(last).replace("x", "*").replace("^", "**").replace(")(", ")*(")
    formula = re.sub(r"(?<![\d,])0,(?=\d)", "0.", formula)
    if not re.fullmatch(r"(?:[\d.+*/() -]|\de[-+\d])+", formula) or re.search(r"\d ?\(", formula):
        return []
    try:
        return [Numeral(_evaluate(ast.parse(formula, mode="eval").body, formula))]
    except (SyntaxError, ValueError, LookupError, ArithmeticError, RecursionError):
        return []


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) * math.log10(max(abs(base.numerator), base.denominator)) > MAX_DIGITS:
        raise OverflowError
    if exponent.denominator == 1:
        return base**exponent.numerator
    a, b = (Decimal(x.numerator) / x.denominator for x in (base, exponent))
    return Fraction(Context(prec=20).power(a, b))


def _evaluate(node: ast.expr, formula: str) -> Fraction:
    match node:
        case ast.Constant():  # from its digits, which a float would round or lose
            return _decimals(formula[node.col_offset : node.end_col_offset])[0].value
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate(node.operand, formula)
        case ast.BinOp():
            apply = _power if isinstance(node.op, ast.Pow) else _OPERATORS[type(node.op)]
            return Fraction(apply(_evaluate(node.left, formula), _evaluate(node.right, formula)))
    raise ValueError
