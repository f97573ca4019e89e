"""One written form for each word: width, case, acronyms, spelling, numbers and dates."""

import re
import unicodedata

from nlpnotes.core.checks import as_string

NUMBER_SYMBOL = "<NUM>"
NUMBER = re.compile(r"[-+−]?\.?\d++(?:[-.,:/]\d++)*+")
ACRONYM = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]\.?")
WIDTH_VARIANTS = re.compile("[\u3000\uff01-\uffee]+")
# Each group of stems changes its ending in one way, so that "four" and "surprise" are spared.
RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        "(^arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb"
        "|^od|parl|ranc|rig|rum|sav|savi|splend|tum|^val|vap|vig)our": r"\1or",
        "(calib|cent|fib|^lit|lust|meag|met|sab|somb|spect|theat)re(?=s?$)": r"\1er",
        "(cent|fib)red$": r"\1ered",
        "(defen|licen|offen|preten)ce": r"\1se",
        "(cancel|counsel|fuel|jewel|label|level|marvel|model|quarrel|signal|total|travel)l"
        "(?=ed|er|ing|or|ous)": r"\1",
        "(anal|catal|paral)ys(?=ed?$|ing$|ers?$)": r"\1yz",
        "^(analog|catalog)ue(?=s?$)": r"\1",
        "^(program)me(?=s?$)": r"\1",
        "^grey(?=s?$|ish)": "gray",
    }.items()
]
# -ise is the suffix -ize only after a stem; in these words it is part of the root.
ISE = re.compile(
    r"(?:(?<=[a-z]{3}[cdglmnrst])|(?<=ath|oph|tiv))is(?=(?:e[drs]?|ers|ing|able|ation(?:s|al)?)$)"
)
ROOT_ISE = re.compile(
    "(?:advert|chast|circumc|compr|conc|exerc|exorc|expert|apprec|prec|merchand|mort|parad|pract"
    "|prem|prom|surm|(?:ap|enter|re|sur|up)pr|(?:sun|moon)r|treat|chem|trell|chrysal"
    "|metropol|mant|glott|derm)$"
)


def fold_width(string: str) -> str:
    """Full-width letters and digits, and half-width kana, in their usual width.

    Unicode's NFKC is applied to those characters alone: on all of them it turns 10² into 102.

    >>> fold_width("ＮＬＰ ２０２４ ｶﾞｲﾄﾞ 10²")
    'NLP 2024 ガイド 10²'
    """
    return WIDTH_VARIANTS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), as_string(string))


def fold_letters(token: str) -> str:
    """A token for look-up: in lower case, with straight apostrophes and joined accents."""
    return unicodedata.normalize("NFC", token.casefold()).replace("’", "'")


def fold_case(token: str) -> str:
    """A token in lower case, with straight apostrophes, and without an acronym's full stops.

    >>> fold_case("U.S.A."), fold_case("USA"), fold_case("N’T"), fold_case("Dr.")
    ('usa', 'usa', "n't", 'dr.')
    """
    folded = fold_letters(as_string(token, "token"))
    return folded.replace(".", "") if ACRONYM.fullmatch(folded) else folded


def american_spelling(word: str) -> str:
    """The American spelling of a lower-case British word. Other words are left as they are.

    The rules cover -our, -ise, -yse, -re, -ence and doubled l, not every difference.

    >>> [american_spelling(w) for w in ("colours", "organise", "centre", "four", "surprise")]
    ['colors', 'organize', 'center', 'four', 'surprise']
    """
    as_string(word, "word")
    for pattern, replacement in RULES:
        word = pattern.sub(replacement, word)
    suffix = ISE.search(word)
    if suffix and not ROOT_ISE.search(word, 0, suffix.start()):
        return ISE.sub("iz", word)
    return word


def mask_number(token: str) -> str:
    """`<NUM>` for a number, date or time written in digits; any other token as it is.

    >>> [mask_number(token) for token in ("3.14", "2024-01-01", "1,000", "B52")]
    ['<NUM>', '<NUM>', '<NUM>', 'B52']
    """
    return NUMBER_SYMBOL if NUMBER.fullmatch(as_string(token, "token")) else token


def normalize(token: str) -> str:
    """A token with its width and case folded, its spelling made American and a number masked.

    Each of the four is also a function of its own, for a task that needs only some.

    >>> [normalize(token) for token in ("Colour", "Ｕ.Ｓ.Ａ.", "3.14", "<NUM>")]
    ['color', 'usa', '<NUM>', '<NUM>']
    """
    if token == NUMBER_SYMBOL:
        return token
    return mask_number(american_spelling(fold_case(fold_width(as_string(token, "token")))))
