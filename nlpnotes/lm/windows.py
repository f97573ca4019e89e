"""The n-grams of a sequence."""

from collections.abc import Sequence
from dataclasses import dataclass

from nlpnotes import show
from nlpnotes.lm.symbols import as_tokens
from nlpnotes.lm.trie import check_order


def ngrams(tokens: Sequence[str], n: int) -> list[tuple[str, ...]]:
    """Every run of n neighbouring tokens, with no padding.

    >>> ngrams(["the", "dog", "barks"], 2)
    [('the', 'dog'), ('dog', 'barks')]
    """
    check_order(n)
    tokens = as_tokens(tokens)
    return [tuple(tokens[t : t + n]) for t in range(len(tokens) - n + 1)]


@dataclass(frozen=True)
class NgramList(show.Shown):
    """A sentence's n-grams of every order up to `order`, as a table."""

    tokens: Sequence[str]
    order: int = 3

    def __post_init__(self) -> None:
        check_order(self.order)
        object.__setattr__(self, "tokens", tuple(as_tokens(self.tokens)))

    def written(self, n: int) -> str:
        """The n-grams of one order, with strokes between them."""
        return " / ".join(map(" ".join, ngrams(self.tokens, n)))

    def view(self) -> show.View:
        rows = [(n, self.written(n)) for n in range(1, self.order + 1)]
        caption = f"The n-grams of “{' '.join(self.tokens)}”"
        return show.Table(["n", "n-grams"], rows, caption=caption)
