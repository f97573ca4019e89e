"""Running this package's functions so that their working can be shown."""

from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import Any

from nlpnotes.core.checks import as_words
from nlpnotes.core.errors import InputError
from nlpnotes.text.maxmatch import as_lexicon, max_match
from nlpnotes.text.porter import porter_stem, porter_steps
from nlpnotes.text.views import Match, MaxMatchTrace, PorterTrace, SideBySide


def side_by_side(
    strings: Iterable[str], *functions: Callable[[str], Any], caption: str = ""
) -> SideBySide:
    """Apply each function to each string, for a table in which a bar marks each cut.

    >>> print(side_by_side(["To be"], str.lower, str.split))
    input  lower  split
    -----  -----  -------
    To be  to be  To | be
    """
    inputs = tuple(as_words(strings, "strings"))
    if not inputs or not functions or not all(map(callable, functions)):
        raise InputError("give at least one string, and then at least one function to apply")
    names = tuple(getattr(function, "__name__", "function") for function in functions)
    results = tuple(tuple(function(string) for function in functions) for string in inputs)
    return SideBySide(inputs, names, results, caption)


def trace_max_match(
    string: str, lexicon: Iterable[str], direction: str = "forward"
) -> MaxMatchTrace:
    """Run `max_match` and keep its working: the result is a table, and has `.steps()`.

    >>> trace = trace_max_match("thecat", {"the", "cat", "theme"})
    >>> trace.words, trace.tried(trace.matches[0])
    (['the', 'cat'], ['theca', 'thec', 'the'])
    """
    known = frozenset(as_lexicon(lexicon))
    if not (words := max_match(string, known, direction)):
        raise InputError("it is empty; give some text to cut", "string")
    longest, forward, matches = max(1, *map(len, known)), direction == "forward", []
    for start, end in pairwise(accumulate(map(len, words), initial=0)):
        reach = min(longest, len(string) - start if forward else end)
        matches.append(Match(start, end, string[start:end] in known, reach))
    order = matches if forward else matches[::-1]
    return MaxMatchTrace(string, known, direction, tuple(order), longest)


def trace_porter(word: str) -> PorterTrace:
    """Stem a word and keep the working: each rule tried, the stem's measure, and what fired.

    >>> [attempt.word for attempt in trace_porter("generously").attempts]
    ['generousli', 'generous', 'gener']
    """
    attempts = tuple(porter_steps(word))
    return PorterTrace(word.strip().lower(), attempts, porter_stem(word))
