"""Exercises on n-gram models and their smoothing."""

from collections import Counter
from itertools import chain

from nlpnotes import lm, textbook
from nlpnotes.core import END, START
from nlpnotes.corpora import parse_sentences
from nlpnotes.kinds import Slip
from nlpnotes.practice.exercises import by_hand, in_code

_YES_NO = "yes no no no no yes\nno no no yes yes no"
_SAM = "I am Sam\nSam I am\nI do not like green eggs and ham"
_LETTERS = "a x\nb x\nc y\nc y\nc y"
_TEXTS = list(map(parse_sentences, ["a", "a a b\nb", _LETTERS, _YES_NO, _SAM]))
_ROWS = [[3, 1, 0, 0], [1, 0], [2, 1], [8, 5, 4, 2, 1, 0, 0], [2, 2, 0, 0, 0], [4, 1, 1, 0, 0]]

by_hand("perplexity-by-hand", "ngram", "perplexity", corpus=_YES_NO, sentence="no yes")
by_hand("add-k-by-hand", "ngram", "P(ham | I)", corpus=_SAM, smoothing="add-k", k="1/2")
by_hand("kneser-ney-by-hand", "ngram", "P(x | <s>)", corpus=_LETTERS, smoothing="kneser-ney")


def _continuation(sentences: list[list[str]]) -> object:
    row = textbook.continuation_counts(sentences, ())
    return {word: count / row.total() for word, count in row.items()}


@in_code(
    "count-ngrams",
    textbook.count_ngrams,
    [(text, n) for text in _TEXTS for n in (2, 3, 4)],
    Slip("one-start", "There is one start symbol, whatever n is."),
    Slip("no-end", "The end symbol is left out, or the last window is missed."),
    Slip("ends", "There are n − 1 end symbols."),
    Slip("unpadded", "Nothing is padded."),
    Slip("run-on", "Windows run on from one sentence into the next."),
)
def _count_ngrams(slip: str, sentences: list[list[str]], n: int) -> object:
    starts = {"one-start": 1, "unpadded": 0}.get(slip, n - 1)
    ends = {"no-end": 0, "unpadded": 0, "ends": n - 1}.get(slip, 1)
    padded = [[START] * starts + words + [END] * ends for words in sentences]
    runs = [list(chain(*padded))] if slip == "run-on" else padded
    return Counter(ngram for tokens in runs for ngram in lm.ngrams(tokens, n))


@in_code(
    "discount-a-row",
    textbook.discount_row,
    [(dict(zip("abcdefg", row, strict=False)), d) for row in _ROWS for d in (0.1, 0.75)],
    Slip("none-unseen", "Counts are discounted even when no word is unseen."),
    Slip("over-v", "The freed mass is divided by |V|, not by the unseen words."),
    Slip("all-freed", "Each unseen word gets all of the freed mass."),
    Slip("freed-once", "d is freed once, not once for each seen word."),
)
def _discount_row(slip: str, counts: dict[str, int], d: float) -> object:
    total, unseen = sum(counts.values()), list(counts.values()).count(0)
    if not unseen and slip != "none-unseen":
        return textbook.discount_row(counts, d)
    freed = d if slip == "freed-once" else d * (len(counts) - unseen)
    among = {"over-v": len(counts), "all-freed": 1}.get(slip, unseen)
    return {word: (c - d if c else freed / among) / total for word, c in counts.items()}


@in_code(
    "continuation-probabilities",
    _continuation,
    [(text,) for text in _TEXTS],
    Slip("tokens", "Every occurrence of a bigram is counted, not just its type."),
    Slip("no-end", "The end symbol is left out."),
)
def _slipped_continuation(slip: str, sentences: list[list[str]]) -> object:
    bigrams = textbook.count_ngrams(sentences, 2)
    counted = bigrams.elements() if slip == "tokens" else (b for b in bigrams if b[1] != END)
    row = Counter(word for _, word in counted)
    return {word: count / row.total() for word, count in row.items()}
