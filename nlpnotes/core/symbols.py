"""The symbols that start and end a sentence, and the ways in which courses spell them."""

import re
from collections import Counter
from collections.abc import Sequence

from nlpnotes.core.errors import InputError

START, END = "<s>", "</s>"

#: The spellings that are never a word, such as <S>, ⟨/s⟩ and <E>. Group 1 marks a start.
BRACKETED = re.compile(r"[<⟨〈＜‹] ?(?i:(s|bos|sos|start)|[/\\／] ?s|e|eos|end|stop) ?[>⟩〉＞›]")
#: The spellings that may be words.
BARE = dict.fromkeys(["*", "∗", "START", "BOS", "[BOS]"], START)
BARE |= dict.fromkeys(["STOP", "END", "EOS", "[EOS]"], END)


def role(token: str, bare: bool = False) -> str | None:
    """START or END if the token spells one of them; with `bare`, spellings like STOP count too.

    >>> role("<E>"), role("STOP"), role("STOP", bare=True), role("dog")
    ('</s>', None, '</s>', None)
    """
    if match := BRACKETED.fullmatch(token):
        return START if match[1] else END
    return BARE.get(token) if bare else None


def spelling(sentences: Sequence[Sequence[str]], symbol: str) -> str | None:
    """How the sentences spell START or END, if every one of them carries it.

    A bare spelling on half of them, or among other words in capitals, may be a word: it is refused.

    >>> spelling([["the", "book", "STOP"], ["his", "STOP"]], END), spelling([["a"]], START)
    ('STOP', None)
    """
    edges = Counter(words[0 if symbol == START else -1] for words in sentences if words)
    for token, count in edges.most_common(1):
        if role(token, bare=True) != symbol or 2 * count < edges.total():
            break
        others = [word for words in sentences[:50] for word in words if not role(word, bare=True)]
        shouted = token.isalpha() and "".join(others).isupper() and max(map(len, others)) > 3
        if token in BARE and (count < edges.total() or shouted):
            raise InputError(
                "{token} may be a word or a boundary; give {option}={token!r} if it is a boundary, "
                "or else {option}={symbol!r}",
                token=token,
                option="start_symbol" if symbol == START else "end_symbol",
                symbol=symbol,
            )
        return token
    return None
