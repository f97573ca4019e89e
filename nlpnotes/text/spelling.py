"""British spellings to American, by rules narrow enough to leave "four" and "surprise" alone."""

import re

from nlpnotes.text.checks import one_string

# Each group of stems changes its ending in one way.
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


def american_spelling(word: str) -> str:
    """The American spelling of a lower-case British word. Other words are left as they are.

    The rules cover -our, -ise, -yse, -re, -ence and doubled l, not every difference.

    >>> [american_spelling(w) for w in ("colours", "organise", "centre", "four", "surprise")]
    ['colors', 'organize', 'center', 'four', 'surprise']
    """
    one_string(word)
    for pattern, replacement in RULES:
        word = pattern.sub(replacement, word)
    suffix = ISE.search(word)
    if suffix and not ROOT_ISE.search(word, 0, suffix.start()):
        return ISE.sub("iz", word)
    return word
