"""Exercises on tokens, MaxMatch, stemming and stop words."""

import re
from collections.abc import Collection

from nlpnotes import text, textbook
from nlpnotes.core import join, say
from nlpnotes.kinds.diagnosis import Diagnosis, Slip
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import by_hand, exercise

MAX_COUNTEREXAMPLE = 200  # characters

by_hand(
    "max-match-by-hand",
    "max-match",
    "words",
    string="seatsalesend",
    lexicon="sea seat seats ale ales sale sales end send",
    direction="backward",
)
by_hand("porter-by-hand", "porter", "stem", word="agreements")


def _align(sentence: str, tokens: list[str]) -> list[tuple[int, int]]:
    spans, end = [], 0
    for token in tokens:
        start = sentence.index(token, end)
        end = start + len(token)
        spans.append((start, end))
    return spans


@exercise("align-tokens")
def align_tokens(answer: object) -> Diagnosis:
    sentences = ["Go.", "a a", "This is it.", "We don't  know, do we?", "(the other, the rest)"]
    slips = [
        Slip(
            "from-start",
            "Every search starts from the beginning of the sentence.",
            lambda sentence, tokens: [
                (sentence.index(token), sentence.index(token) + len(token)) for token in tokens
            ],
        ),
        Slip(
            "one-space",
            "Tokens are taken to be one space apart.",
            lambda _, tokens: _align(" ".join(tokens), tokens),
        ),
        Slip(
            "inclusive",
            "A span ends on its last character, and not just after it.",
            lambda sentence, tokens: [(start, end - 1) for start, end in _align(sentence, tokens)],
        ),
    ]
    return compare(answer, _align, [(s, text.tokenize(s)) for s in sentences], slips)


def _fewest_words(string: str, lexicon: Collection[str]) -> int | None:
    """The fewest words of the lexicon that spell the string, if any do."""
    fewest = {0: 0}  # by the length of the prefix that they spell
    for end in range(1, len(string) + 1):
        if before := [n for start, n in fewest.items() if string[start:end] in lexicon]:
            fewest[end] = min(before) + 1
    return fewest.get(len(string))


@exercise("max-match-counterexample")
def max_match_counterexample(answer: object) -> Diagnosis:
    match answer:
        case (str(string), set() | frozenset() | list() | tuple() | dict() as lexicon) if lexicon:
            if len(string) > MAX_COUNTEREXAMPLE:
                return Diagnosis(False, say("Keep it to {n} characters.", n=MAX_COUNTEREXAMPLE))
            greedy, fewest = text.max_match(string, lexicon), _fewest_words(string, lexicon)
        case _:
            return Diagnosis(False, say('Give a string and a lexicon, such as ("ab", ["a", "b"]).'))
    if fewest is None:
        return Diagnosis(False, say("The lexicon cannot spell the string at all. Add words."))
    found, n = say("MaxMatch gives {x}.", x=" / ".join(greedy)), len(greedy)
    if n > fewest:
        return Diagnosis(
            True, join([found, say("That is {n} pieces; {m} would do.", n=n, m=fewest)])
        )
    advice = say("Nothing is shorter. Let a long word spoil the next one.")
    return Diagnosis(False, join([found, advice]))


@exercise("porter-measure")
def porter_measure(answer: object) -> Diagnosis:
    words = ["tree", "by", "oats", "ivy", "trouble", "private", "rhythm", "toy", "yes", "crayon"]
    slips = [
        Slip(
            "y-consonant",
            "y is always a consonant.",
            lambda word: len(re.findall("[aeiou][^aeiou]", word)),
        ),
        Slip(
            "y-vowel",
            "y is always a vowel.",
            lambda word: len(re.findall("[aeiouy][^aeiouy]", word)),
        ),
        Slip(
            "last-vowels",
            "A last run of vowels is counted though no consonant follows it.",
            lambda word: len(re.findall("V+", text.letter_kinds(word))),
        ),
    ]
    return compare(answer, textbook.porter_measure, [(word,) for word in words], slips)


@exercise("stop-word-escapes")
def stop_word_escapes(answer: object) -> Diagnosis:
    if not isinstance(answer, str) or len(answer.split()) != 1:
        return Diagnosis(False, say("Give one word, in quotes."))
    word, stem = answer.strip().lower(), text.porter_stem(answer)
    if word not in text.LUCENE_STOP_WORDS:
        return Diagnosis(False, say("“{x}” is not on the list, so it stays either way.", x=word))
    if stem in text.LUCENE_STOP_WORDS:
        return Diagnosis(False, say("Its stem is “{x}”, which the list still catches.", x=stem))
    return Diagnosis(True, say("Its stem is “{x}”, which is not on the list.", x=stem))
