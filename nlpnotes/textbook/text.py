"""MaxMatch, and the parts of Porter's stemmer."""

from collections.abc import Callable


def max_match(string: str, lexicon: set[str]) -> list[str]:
    """From the left, take the longest word of the lexicon, or else one character."""
    longest = max(len(word) for word in lexicon)
    words = []
    while string:
        word = string[:longest]
        while word not in lexicon and len(word) > 1:
            word = word[:-1]
        words.append(word)
        string = string[len(word) :]
    return words


def letter_kinds(word: str) -> str:
    """V for a, e, i, o, u and a y after a consonant; C for any other letter."""
    kinds = ""
    for letter in word:
        is_vowel = letter in "aeiou" or (letter == "y" and kinds.endswith("C"))
        kinds += "V" if is_vowel else "C"
    return kinds


def porter_measure(word: str) -> int:
    """The m of [C](VC)^m[V]: how often a vowel is followed by a consonant."""
    return letter_kinds(word).count("VC")


def porter_step(word: str, rules: dict[str, tuple[str, Callable[[str], bool]]]) -> str:
    """Try the rule for the longest suffix; rules[suffix] = (replacement, condition)."""
    suffixes = [suffix for suffix in rules if word.endswith(suffix)]
    if not suffixes:
        return word
    suffix = max(suffixes, key=len)
    replacement, condition = rules[suffix]
    stem = word.removesuffix(suffix)
    return stem + replacement if condition(stem) else word
