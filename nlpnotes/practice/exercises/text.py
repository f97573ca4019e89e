"""Exercises on tokens, MaxMatch, stemming and stop words."""

import re
from collections.abc import Collection

from nlpnotes import text, textbook
from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import exercise
from nlpnotes.workbench import Diagnosis, diagnose

MAX_COUNTEREXAMPLE = 200  # characters


@exercise("max-match-by-hand")
def max_match_by_hand(answer: object) -> Diagnosis:
    string = "seatsalesend"
    lexicon = {"sea", "seat", "seats", "ale", "ales", "sale", "sales", "end", "send"}
    right = text.max_match(string, lexicon, "backward")
    slips = {
        "you start from the left": text.max_match(string, lexicon),
        "the words are listed as they were found, and not in reading order": right[::-1],
        "you choose the reading that makes sense, and not the longest word at the right end": [
            *text.max_match(string.removesuffix("end"), lexicon, "backward"),
            "end",
        ],
    }
    return diagnose(answer, right, slips)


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
    slips = {
        "every search starts from the beginning of the sentence": lambda sentence, tokens: [
            (sentence.index(token), sentence.index(token) + len(token)) for token in tokens
        ],
        "tokens are taken to be one space apart": lambda _, tokens: _align(
            " ".join(tokens), tokens
        ),
        "a span ends on its last character, and not just after it": lambda sentence, tokens: [
            (start, end - 1) for start, end in _align(sentence, tokens)
        ],
    }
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
                return Diagnosis(False, f"Keep the string to {MAX_COUNTEREXAMPLE} characters.")
            greedy, fewest = text.max_match(string, lexicon), _fewest_words(string, lexicon)
        case _:
            return Diagnosis(False, 'Give a string and a lexicon, such as ("ab", {"a", "b"}).')
    if fewest is None:
        return Diagnosis(False, "The lexicon's words cannot spell the string at all. Add some.")
    found = f"MaxMatch gives {' / '.join(greedy)}"
    if len(greedy) > fewest:
        return Diagnosis(True, f"{found}: {len(greedy)} pieces, where {fewest} would do.")
    return Diagnosis(False, f"{found}, and nothing is shorter. Let a long word spoil the next one.")


@exercise("porter-by-hand")
def porter_by_hand(answer: object) -> Diagnosis:
    word = "agreements"
    trace = text.trace_porter(word)
    last = trace.attempts[-1]
    slips = {
        "step 1a is forgotten": word,
        "m is measured on the whole word, and not on the stem": last.stem,
        "a shorter suffix is tried after the longest has failed": last.word.removesuffix("ent"),
        "ment is removed, though ement is longer and also matches": last.word.removesuffix("ment"),
    }
    return diagnose(answer.lower() if isinstance(answer, str) else answer, trace.stem, slips)


@exercise("porter-measure")
def porter_measure(answer: object) -> Diagnosis:
    words = ["tree", "by", "oats", "ivy", "trouble", "private", "rhythm", "toy", "yes", "crayon"]
    slips = {
        "y is always a consonant": lambda word: len(re.findall("[aeiou][^aeiou]", word)),
        "y is always a vowel": lambda word: len(re.findall("[aeiouy][^aeiouy]", word)),
        "a last run of vowels is counted though no consonant follows it": lambda word: len(
            re.findall("V+", text.letter_kinds(word))
        ),
    }
    return compare(answer, textbook.porter_measure, [(word,) for word in words], slips)


@exercise("stop-word-escapes")
def stop_word_escapes(answer: object) -> Diagnosis:
    if not isinstance(answer, str) or len(answer.split()) != 1:
        return Diagnosis(False, "Give one word, in quotes.")
    word, stem = answer.strip().lower(), text.porter_stem(answer)
    if word not in text.LUCENE_STOP_WORDS:
        return Diagnosis(False, f"“{word}” is not on the list, so it stays in either order.")
    if stem in text.LUCENE_STOP_WORDS:
        return Diagnosis(False, f"The stem of “{word}” is “{stem}”, which the list still catches.")
    return Diagnosis(True, f"“{word}” becomes “{stem}”, which is not on the list.")
