"""Porter's stemmer as published: An algorithm for suffix stripping, Program 14(3), 1980."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from nlpnotes import show
from nlpnotes.text.checks import one_string


def letter_kinds(word: str) -> str:
    """V for each vowel and C for each consonant. A y that follows a consonant is a vowel.

    >>> letter_kinds("toy"), letter_kinds("syzygy")
    ('CVC', 'CVCVCV')
    """
    kinds: list[str] = []
    for letter in one_string(word).lower():
        is_vowel = letter in "aeiou" or (letter == "y" and kinds[-1:] == ["C"])
        kinds.append("V" if is_vowel else "C")
    return "".join(kinds)


def porter_measure(word: str) -> int:
    """Porter's m: how many times a vowel is followed by a consonant, as in [C](VC)^m[V].

    >>> [porter_measure(word) for word in ("tree", "trouble", "private")]
    [0, 1, 2]
    """
    return letter_kinds(word).count("VC")


def _is_short(stem: str) -> bool:
    """The paper's *o: the stem ends like hop, but not in w, x or y."""
    return letter_kinds(stem).endswith("CVC") and stem[-1] not in "wxy"


# Each is asked of the stem, which is what remains when the suffix is taken off.
CONDITIONS: dict[str, Callable[[str], bool]] = {
    "": lambda stem: True,
    "has a vowel": lambda stem: "V" in letter_kinds(stem),
    "m > 0": lambda stem: porter_measure(stem) > 0,
    "m > 1": lambda stem: porter_measure(stem) > 1,
    "m > 1, ends in s or t": lambda stem: porter_measure(stem) > 1 and stem[-1] in "st",
    "m = 1, ends like hop": lambda stem: porter_measure(stem) == 1 and _is_short(stem),
    "m > 1, or m = 1 and does not end like hop": lambda stem: (
        porter_measure(stem) > _is_short(stem)
    ),
    "m > 1 with the l": lambda stem: porter_measure(stem + "l") > 1,
}
Rules = dict[str, tuple[str, str]]  # suffix: (replacement, condition)


def _rules(condition: str, listed: str) -> Rules:
    pairs = (rule.split(">") for rule in listed.split())
    return {suffix: (replacement, condition) for suffix, replacement in pairs}


UNDOUBLE = " ".join(f"{c}{c}>{c}" for c in "bcdfghjkmnpqrtvwx")
STEPS: dict[str, Rules] = {
    "1a": _rules("", "sses>ss ies>i ss>ss s>"),
    "1b": _rules("m > 0", "eed>ee") | _rules("has a vowel", "ed> ing>"),
    "1b, repair": _rules("", f"at>ate bl>ble iz>ize {UNDOUBLE}")
    | _rules("m = 1, ends like hop", ">e"),
    "1c": _rules("has a vowel", "y>i"),
    "2": _rules(
        "m > 0",
        """ational>ate tional>tion enci>ence anci>ance izer>ize abli>able alli>al entli>ent eli>e
        ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous
        aliti>al iviti>ive biliti>ble""",
    ),
    "3": _rules("m > 0", "icate>ic ative> alize>al iciti>ic ical>ic ful> ness>"),
    "4": _rules(
        "m > 1",
        "al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ou> ism> ate> iti> ous> "
        "ive> ize>",
    )
    | _rules("m > 1, ends in s or t", "ion>"),
    "5a": _rules("m > 1, or m = 1 and does not end like hop", "e>"),
    "5b": _rules("m > 1 with the l", "ll>l"),
}
LONGEST_SUFFIX = max(len(suffix) for rules in STEPS.values() for suffix in rules)


@dataclass(frozen=True)
class Attempt:
    """The rule that one step chose, and whether the stem met its condition."""

    step: str
    stem: str
    suffix: str
    replacement: str
    condition: str
    fired: bool

    @property
    def word(self) -> str:
        """The word after this step."""
        return self.stem + (self.replacement if self.fired else self.suffix)


def porter_steps(word: str) -> Iterator[Attempt]:
    """Each step tries one rule only: that of the longest suffix."""
    removed = None
    for step, rules in STEPS.items():
        if step == "1b, repair" and removed not in ("ed", "ing"):
            continue
        for cut in range(max(0, len(word) - LONGEST_SUFFIX), len(word) + 1):
            stem, suffix = word[:cut], word[cut:]
            if suffix in rules:
                replacement, condition = rules[suffix]
                fired = CONDITIONS[condition](stem)
                yield Attempt(step, stem, suffix, replacement, condition, fired)
                if fired:
                    word, removed = stem + replacement, suffix
                break


@dataclass(frozen=True)
class PorterTrace(show.Shown):
    """A word, and the `attempts` that led to its `stem`."""

    word: str
    attempts: tuple[Attempt, ...]

    @property
    def stem(self) -> str:
        """The result."""
        return self.attempts[-1].word if self.attempts else self.word

    def view(self) -> show.Table:
        rows = [
            (
                a.step,
                f"{a.suffix or '∅'} → {a.replacement or '∅'}",
                a.stem,
                porter_measure(a.stem),
                show.Cell(a.condition or "none", mark="good" if a.fired else "wrong"),
                a.word,
            )
            for a in self.attempts
        ]
        return show.Table(
            ["step", "rule", "stem", "m", "condition on the stem", "word"],
            rows,
            caption=f"Porter's stemmer: {self.word} → {self.stem}",
            note="∅ is no letters. A step with no rule for the word's ending is left out.",
        )


def trace_porter(word: str) -> PorterTrace:
    """Stem a word and keep the working: each rule tried, the stem's measure, and what fired.

    >>> [attempt.word for attempt in trace_porter("generously").attempts]
    ['generousli', 'generous', 'gener']
    """
    if len(one_string(word).split()) > 1:
        raise ValueError("The stemmer takes one word, and this has spaces. Tokenise it first.")
    lower = word.strip().lower()
    return PorterTrace(lower, tuple(porter_steps(lower)))


def porter_stem(word: str) -> str:
    """The stem of an English word, in lower case, by the rules of Porter's 1980 paper.

    Later versions spare words of one or two letters. The paper does not, so "is" becomes "i",
    and "s" the empty string.

    >>> porter_stem("studies"), porter_stem("University")
    ('studi', 'univers')
    """
    return trace_porter(word).stem
