"""The choices on which courses and libraries differ, and a preset for each of them."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from nlpnotes.core.checks import check_whole

START, END, UNKNOWN = "<s>", "</s>", "<unk>"

Padding: TypeAlias = Literal["n-1", "one", "none"]
FreedMass: TypeAlias = Literal["equal", "interpolate", "backoff"]

_BASES = {math.e: "e", 2: "2", 10: "10"}
_CHOICES: dict[str, tuple[object, ...]] = {
    "start": ("n-1", "one", "none"),
    "end": ("n-1", "one", "none"),
    "start_in_vocabulary": (False, True),
    "count_starts": (False, True),
    "unknown": ("closed", "rare", "reserved"),
    "freed_mass": ("equal", "interpolate", "backoff"),
    "smooth_unigrams": (None, False, True),
    "count_ends": (False, True),
    "log_base": tuple(_BASES),
}


def check_choice(option: str, value: object) -> None:
    """Refuse a value that the option does not offer."""
    if value not in _CHOICES[option]:
        offered = ", ".join(map(repr, _CHOICES[option]))
        raise ValueError(f"{option} cannot be {value!r}: choose one of {offered}")


@dataclass(frozen=True)
class Conventions:
    """How sentences are padded, what the vocabulary V holds, and how perplexity is reported.

    The defaults are those of Melbourne's workshops. Vary a preset with `dataclasses.replace`.

    - `start`, `end`: how many symbols pad a sentence: "n-1", "one" or "none".
    - `end_symbol`: how the end is spelt; `</s>` is always understood too.
    - `start_in_vocabulary`: V holds `<s>`, although it follows no word.
    - `count_starts`: start symbols are also counted as tokens, as NLTK counts them.
    - `vocabulary_size`: a given |V|. A word never met is one of its unnamed members.
    - `unknown`: "closed" gives a new word probability 0; "rare" trains `<unk>` on the words
      seen fewer than `min_count` times; "reserved" adds `<unk>` to V, with no count unless the
      text itself holds that token.
    - `freed_mass`: where `AbsoluteDiscount` sends what it frees, unless told otherwise.
    - `smooth_unigrams`: whether a method that leans on lower orders smooths the lowest too,
      towards 1/|V|. None does so only if a word of V would otherwise have no count.
    - `count_ends`: whether perplexity's N counts end symbols. They are scored either way.
    - `log_base`: math.e, 2 or 10, for log probabilities and cross-entropy.

    >>> Conventions(start="one").padding(order=3)
    (1, 1)
    """

    start: Padding = "n-1"
    end: Padding = "one"
    end_symbol: str = END
    start_in_vocabulary: bool = False
    count_starts: bool = False
    vocabulary_size: int | None = None
    unknown: Literal["closed", "rare", "reserved"] = "closed"
    min_count: int = 2
    freed_mass: FreedMass = "equal"
    smooth_unigrams: bool | None = None
    count_ends: bool = True
    log_base: float = math.e

    def __post_init__(self) -> None:
        for option in _CHOICES:
            check_choice(option, getattr(self, option))
        check_whole("min_count", self.min_count)
        if self.vocabulary_size is not None:
            check_whole("vocabulary_size", self.vocabulary_size)
        if self.count_starts and not self.start_in_vocabulary:
            raise ValueError("count_starts gives <s> probability: set start_in_vocabulary too")
        if not isinstance(self.end_symbol, str) or self.end_symbol in ("", START, UNKNOWN):
            raise ValueError(f"{self.end_symbol!r} cannot end a sentence: use </s> or <eos>")

    @property
    def base_name(self) -> str:
        """The base of logarithms, as it is written."""
        return _BASES[self.log_base]

    def padding(self, order: int) -> tuple[int, int]:
        """How many start and end symbols a model of this order puts round a sentence."""
        number = {"n-1": order - 1, "one": 1, "none": 0}
        return number[self.start], number[self.end]

    def describe(self, order: int) -> str:
        """The conventions in words, for the note under a table."""
        starts, ends = self.padding(order)
        padding = f"padded with {starts} {START} and {ends} {self.end_symbol}"
        parts = [padding if starts or ends else "no padding"]
        if self.start_in_vocabulary and starts:
            parts.append(f"{START} is in V" + " and is counted" * self.count_starts)
        if self.unknown == "rare":
            parts.append(f"words seen fewer than {self.min_count} times are {UNKNOWN}")
        elif self.unknown == "reserved":
            parts.append(f"{UNKNOWN} stands for any new word")
        else:
            parts.append("size of V given" if self.vocabulary_size else "closed vocabulary")
        return "; ".join(parts)


def check_conventions(conventions: object) -> None:
    """Refuse a preset's name, say, in place of the preset."""
    if not isinstance(conventions, Conventions):
        raise ValueError("conventions must be a preset such as lm.KENLM, or lm.Conventions()")


MELBOURNE = Conventions()
COURSE_NOTES = Conventions(end_symbol="<eos>")
NGRAM_NOTE = Conventions(start="one", start_in_vocabulary=True)
NLTK = Conventions(
    end="n-1",
    start_in_vocabulary=True,
    count_starts=True,
    unknown="reserved",
    freed_mass="interpolate",
    smooth_unigrams=False,
    log_base=2,
)
KENLM = Conventions(
    start="one", unknown="reserved", freed_mass="interpolate", smooth_unigrams=True, log_base=10
)
