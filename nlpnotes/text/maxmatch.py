"""MaxMatch: cut unspaced text into words by always taking the longest one in a lexicon."""

from collections.abc import Collection, Iterable, Mapping, Set
from itertools import accumulate, islice, pairwise

from nlpnotes.core import InputError
from nlpnotes.core.checks import as_string, as_tokens, check_choice
from nlpnotes.text.views import Match, MaxMatchTrace


def _as_lexicon(words: Iterable[str]) -> Collection[str]:
    """A lexicon with quick look-ups. A set or dict may be huge, so only one word is checked."""
    lexicon = words if isinstance(words, Set | Mapping) else set(as_tokens(words, "lexicon"))
    if not as_tokens(islice(lexicon, 1), "lexicon"):
        raise InputError("it is empty; give words such as ['the', 'table']", "lexicon")
    return lexicon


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
    check_choice("direction", direction, ("forward", "backward"))
    lexicon, forward = _as_lexicon(lexicon), direction == "forward"
    start, end, words = 0, len(as_string(string)), []  # string[start:end] is left to cut
    # Trying every length in a sentence is cheaper than measuring every word of a dictionary.
    lengths = range(end + 1) if end**2 < len(lexicon) else map(len, lexicon)
    sizes = sorted({1, *lengths} - {0}, reverse=True)
    while start < end:
        for size in sizes:
            if size <= end - start:
                word = string[start : start + size] if forward else string[end - size : end]
                if word in lexicon:
                    break
        words.append(word)  # with no match, the last one tried: a single character
        start, end = (start + size, end) if forward else (start, end - size)
    return words if forward else words[::-1]


def trace_max_match(
    string: str, lexicon: Iterable[str], direction: str = "forward"
) -> MaxMatchTrace:
    """Run `max_match` and keep its working: the result is a table, and has `.steps()`.

    >>> trace = trace_max_match("thecat", {"the", "cat", "theme"})
    >>> trace.words, trace.tried(trace.matches[0])
    (['the', 'cat'], ['theca', 'thec', 'the'])
    """
    known = frozenset(_as_lexicon(lexicon))
    if not (words := max_match(string, known, direction)):
        raise InputError("it is empty; give some text to cut", "string")
    longest, forward, matches = max(1, *map(len, known)), direction == "forward", []
    for start, end in pairwise(accumulate(map(len, words), initial=0)):
        reach = min(longest, len(string) - start if forward else end)
        matches.append(Match(start, end, string[start:end] in known, reach))
    order = matches if forward else matches[::-1]
    return MaxMatchTrace(string, known, direction, tuple(order), longest)
