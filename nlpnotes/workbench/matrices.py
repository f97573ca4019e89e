"""A trellis from pasted matrices."""

from typing import Any

from nlpnotes import corpora, sequence
from nlpnotes.core.errors import InputError, within
from nlpnotes.kinds.pasted_hmm import parse_hmm


def trellis(transitions: str, emissions: str, sentence: str, **options: Any) -> sequence.Trellis:
    r"""The Viterbi trellis of a sentence, in exact arithmetic, from two pasted matrices.

    The options are those of `parse_hmm`.

    >>> moves, words = "N V\n<s> .6 .4\nN .8 .2\nV .7 .3", "they fish\nN .7 .3\nV .4 .6"
    >>> trellis(moves, words, "they fish").path
    ['N', 'N']
    """
    hmm = parse_hmm(transitions, emissions, **options)
    words = one_sentence(sentence, **{k: v for k, v in options.items() if k.endswith("_symbol")})
    if missing := [word for word in words if word not in hmm.vocabulary]:
        raise InputError(
            "{word!r:.40} is not among the words of the emissions ({words:.200}); change it, "
            "minding capitals and punctuation",
            "sentence",
            word=missing[0],
            words=", ".join(hmm.vocabulary),
        )
    return hmm.viterbi(words)


def one_sentence(sentence: str, **symbols: str | None) -> list[str]:
    """The words of a typed sentence, without start and end symbols."""
    with within("sentence"):
        if len(found := corpora.parse_sentences(sentence, **symbols)) > 1:
            raise InputError("there are {n} sentences; give one, on one line", n=len(found))
    return found[0]
