"""MaxMatch: cut unspaced text into words by always taking the longest one in a lexicon."""

from collections.abc import Collection, Iterable, Iterator

from nlpnotes.text.checks import one_string, word_set


def longest_matches(
    string: str, lexicon: Collection[str], forward: bool, longest: int
) -> Iterator[str]:
    """The words, of up to `longest` characters, in the order of cutting."""
    start, end = 0, len(string)  # what is left to cut
    while start < end:
        for size in range(min(longest, end - start), 0, -1):
            left = start if forward else end - size
            word = string[left : left + size]
            if word in lexicon:
                break
        # With no match the loop ends on a single character, which stands alone.
        yield word
        start, end = (start + size, end) if forward else (start, end - size)


def max_match(string: str, lexicon: Iterable[str], direction: str = "forward") -> list[str]:
    """Cut a string into words, taking the longest word of the lexicon at each position.

    `direction` is "forward" (from the left) or "backward" (from the right). A character that
    no word covers stands alone, a space too, so the words always join up to the string.
    Pass a large lexicon as a set or a dict: those are used as they are, and a list is copied.

    >>> max_match("thetable", {"the", "theta", "table"})
    ['theta', 'b', 'l', 'e']
    >>> max_match("thetable", {"the", "theta", "table"}, direction="backward")
    ['the', 'table']
    """
    one_string(string)
    if direction not in ("forward", "backward"):
        raise ValueError(f'direction must be "forward" or "backward", not {direction!r}.')
    lexicon = word_set(lexicon)
    # Trying every length in a sentence is cheaper than measuring every word of a dictionary.
    is_short = len(string) ** 2 < len(lexicon)
    longest = len(string) if is_short else max(1, max(map(len, lexicon)))
    words = list(longest_matches(string, lexicon, direction == "forward", longest))
    return words if direction == "forward" else words[::-1]
