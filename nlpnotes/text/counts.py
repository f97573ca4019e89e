"""Tokens and types."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nlpnotes import show
from nlpnotes.text.checks import strings

MOST_TYPES_SHOWN = 10


@dataclass(frozen=True)
class WordCounts(show.Shown):
    """A run of `words`, and the `counts` of its types."""

    words: tuple[str, ...]
    counts: Counter[str]

    @property
    def tokens(self) -> int:
        """N, the number of occurrences."""
        return len(self.words)

    @property
    def types(self) -> int:
        """|V|, the number of different words."""
        return len(self.counts)

    @property
    def singletons(self) -> int:
        """The number of types that occur once."""
        return list(self.counts.values()).count(1)

    def view(self) -> show.Table:
        common = self.counts.most_common(MOST_TYPES_SHOWN)
        return show.Table(
            ["type", "tokens", "share"],
            [(word, count, count / self.tokens) for word, count in common],
            caption=f"{self.tokens:,} tokens of {self.types:,} types",
            note=f"The {len(common)} commonest types." if len(common) < self.types else "",
            formats={"share": ".1%"},
        )

    def __repr__(self) -> str:
        return f"WordCounts(tokens={self.tokens}, types={self.types})"


def count_words(tokens: Iterable[str]) -> WordCounts:
    """Count tokens and types. Two tokens are of one type only if they are the same string.

    >>> count_words(["the", "cat", "and", "the", "Cat"])
    WordCounts(tokens=5, types=4)
    """
    if isinstance(tokens, Mapping):
        raise ValueError("Give the tokens themselves, repeats included, and not their counts.")
    words = tuple(strings(tokens, "tokens"))
    if not words:
        raise ValueError("There are no tokens to count. Give at least one.")
    return WordCounts(words, Counter(words))
