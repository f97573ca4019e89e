"""Stop words, chosen three ways: by word class, by frequency, or from a stock list."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import chain

from nlpnotes.core import InputError
from nlpnotes.core.checks import as_sentences, as_words, check_whole
from nlpnotes.text.normal_forms import fold_letters

NEGATIONS = frozenset(
    "cannot n't neither never no nobody none nor not nothing nowhere nt without".split()  # noqa: SIM905
)
# Our own list of English function words, with no negation: determiners, pronouns, prepositions,
# conjunctions and auxiliaries, each class starting a line.
CLOSED_CLASS_WORDS = frozenset(
    """a all an another any both each either every some such that the these this those
    he her hers herself him himself his i it its itself me mine my myself our ours ourselves she
    their theirs them themselves there they us we what which who whom whose you your yours yourself
    yourselves
    about above across after against along among around as at before behind below between by down
    during for from in into of off on onto out over since through to toward towards under until up
    upon with within
    although and because but how if or so than though when where whether while why
    am are be been being can could did do does had has have having is may might must shall should
    was were will would 'd 'll 'm 're 's 've""".split()  # noqa: SIM905
)
# The 33 words of ENGLISH_STOP_WORDS_SET in the Apache Lucene search library (The Apache Software
# Foundation, Apache License 2.0). They include "no" and "not".
LUCENE_STOP_WORDS = frozenset(
    """a an and are as at be but by for if in into is it no not of on or such that the their then
    there these they this to was will with""".split()  # noqa: SIM905
)


def frequent_words(
    sentences: Iterable[Iterable[str]], size: int = 50, keep: Collection[str] = NEGATIONS
) -> list[str]:
    """A stop list of the commonest words, commonest first, in lower case.

    Punctuation, numbers and the words in `keep` are passed over. Ties go to the word seen first.

    >>> frequent_words([["The", "end", "is", "not", "the", "end", "."], ["the", "."]], 2)
    ['the', 'end']
    """
    check_whole("size", size)
    spared = set(map(fold_letters, as_words(keep, "keep")))
    counts: Counter[str] = Counter()
    for token, count in Counter(chain.from_iterable(as_sentences(sentences))).items():
        if any(map(str.isalpha, token)) and fold_letters(token) not in spared:
            counts[fold_letters(token)] += count
    if not counts:
        raise InputError("there are no words to count; give lists of tokens", "sentences")
    return [word for word, _ in counts.most_common(size)]


def remove_stop_words(
    tokens: Iterable[str], stop_words: Collection[str] = CLOSED_CLASS_WORDS
) -> list[str]:
    """The tokens that are not stop words, whatever their case. The default list spares negations.

    `CLOSED_CLASS_WORDS` is our own list of English function words. `LUCENE_STOP_WORDS` is the
    English list of the Apache Lucene search library.

    >>> remove_stop_words(["It", "is", "not", "good"])
    ['not', 'good']
    >>> remove_stop_words(["It", "is", "not", "good"], LUCENE_STOP_WORDS)
    ['good']
    """
    listed = stop_words if type(stop_words) is frozenset else as_words(stop_words, "stop_words")
    stop = _folded(frozenset(listed))
    return [token for token in as_words(tokens, "tokens") if fold_letters(token) not in stop]


@lru_cache(maxsize=8)  # the same list comes back with every sentence
def _folded(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(fold_letters, as_words(words, "stop_words")))
