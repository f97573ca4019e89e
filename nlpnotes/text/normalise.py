"""One written form for each word: width, case, acronyms, spelling, numbers and dates."""

import re
import unicodedata

from nlpnotes.text.checks import one_string
from nlpnotes.text.spelling import american_spelling

NUMBER_SYMBOL = "<NUM>"
NUMBER = re.compile(r"[-+−]?\.?\d++(?:[-.,:/]\d++)*+")
ACRONYM = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]\.?")
WIDTH_VARIANTS = re.compile("[\u3000\uff01-\uffee]+")


def fold_width(string: str) -> str:
    """Full-width letters and digits, and half-width kana, in their usual width.

    Unicode's NFKC is applied to those characters alone: on all of them it turns 10² into 102.

    >>> fold_width("ＮＬＰ ２０２４ ｶﾞｲﾄﾞ 10²")
    'NLP 2024 ガイド 10²'
    """
    return WIDTH_VARIANTS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), one_string(string))


def fold_letters(token: str) -> str:
    """A token for look-up: in lower case, with straight apostrophes and joined accents."""
    return unicodedata.normalize("NFC", token.casefold()).replace("’", "'")


def fold_case(token: str) -> str:
    """A token in lower case, with straight apostrophes, and without an acronym's full stops.

    >>> fold_case("U.S.A."), fold_case("USA"), fold_case("N’T"), fold_case("Dr.")
    ('usa', 'usa', "n't", 'dr.')
    """
    folded = fold_letters(one_string(token))
    return folded.replace(".", "") if ACRONYM.fullmatch(folded) else folded


def mask_number(token: str) -> str:
    """`<NUM>` for a number, date or time written in digits; any other token as it is.

    >>> [mask_number(token) for token in ("3.14", "2024-01-01", "1,000", "B52")]
    ['<NUM>', '<NUM>', '<NUM>', 'B52']
    """
    return NUMBER_SYMBOL if NUMBER.fullmatch(one_string(token)) else token


def normalize(token: str) -> str:
    """A token with its width and case folded, its spelling made American and a number masked.

    Each of the four is also a function of its own, for a task that needs only some.

    >>> [normalize(token) for token in ("Colour", "Ｕ.Ｓ.Ａ.", "3.14", "<NUM>")]
    ['color', 'usa', '<NUM>', '<NUM>']
    """
    if token == NUMBER_SYMBOL:
        return token
    return mask_number(american_spelling(fold_case(fold_width(token))))
