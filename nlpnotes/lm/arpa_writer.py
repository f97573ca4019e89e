"""Writing ARPA files that give other programs the same sentence scores."""

import os
import re
from collections.abc import Iterator

import numpy as np

from nlpnotes.core.files import write_text
from nlpnotes.lm.arpa_reader import LOG_ZERO
from nlpnotes.lm.conventions import END, UNKNOWN
from nlpnotes.lm.model import NgramModel
from nlpnotes.lm.symbols import END_ID, OTHER_ID, START_ID, Array

_UNWRITABLE = re.compile(r"[ \t\r\n\0]|^$")
_CHUNK = 100_000


def _columns(model: NgramModel) -> tuple[list[Array], list[Array]]:
    """Each n-gram's probability and back-off weight, as a reader with one <s> needs them."""
    trie, layers = model.counts.trie, model.layers
    probs = [layer.prob.astype(np.float64) for layer in layers]
    weights = [layer.weight[:-1].astype(np.float64) for layer in layers[1:]]
    for n in range(model.order - 1, 0, -1):
        if model.smoothing.flat:
            # Backing off must lead to 1/|V|; only a sentence's first words use a lower order.
            used = trie.opening(n) if model.conventions.start == "one" else 0
            probs[n - 1][used:] = model.uniform[trie.last_words(n)][used:]
            if n < model.order - 1:
                weights[n - 1][used:] = 1
        # "<s> a" takes over from "<s> <s> a", which the reader will never ask for.
        doubled = trie.opening(n + 1, starts=2)
        single = trie.levels[n].suffix[:doubled]
        probs[n - 1][single] = probs[n][:doubled]
        if n < model.order - 1:
            weights[n - 1][single] *= weights[n][:doubled]
    probs[0][START_ID] = 0
    return probs, weights


def _logs(values: Array) -> list[str]:
    with np.errstate(divide="ignore"):
        return [f"{log:.8g}" for log in np.log10(values).clip(LOG_ZERO).round(12).tolist()]


def _lines(model: NgramModel) -> Iterator[str]:
    counts, (probs, weights) = model.counts, _columns(model)
    kept = [np.arange(counts.trie.opening(n, starts=2), len(p)) for n, p in enumerate(probs, 1)]
    if counts.symbols.index.get(UNKNOWN, OTHER_ID) != OTHER_ID:
        kept[0] = np.delete(kept[0], OTHER_ID)  # the text has a word <unk> of its own
    if model.order == 1:
        kept.append(kept[0][:0])  # KenLM loads nothing below order 2
    names = counts.symbols.names.copy()
    names[END_ID] = END
    yield "\\data\\\n"
    yield from (f"ngram {n}={len(rows)}\n" for n, rows in enumerate(kept, 1))
    for n, all_rows in enumerate(kept, 1):
        yield f"\n\\{n}-grams:\n"
        for start in range(0, len(all_rows), _CHUNK):
            rows = all_rows[start : start + _CHUNK]
            fields = [_logs(probs[n - 1][rows]), list(map(" ".join, counts.spell(n, rows, names)))]
            if n < model.order:
                fields.append(_logs(weights[n - 1][rows]))
            yield from ("\t".join(line) + "\n" for line in zip(*fields, strict=True))
    yield "\n\\end\\\n"


def write_arpa(model: NgramModel, path: str | os.PathLike[str]) -> None:
    """Save a model as a UTF-8 ARPA file. If the writing fails, an existing file stays whole.

    The file has one `<s>` and one `</s>` to a sentence, and gives each sentence the model's own
    probability. A closed vocabulary's `<unk>` is written as −99, the format's zero.
    """
    if not isinstance(model, NgramModel):
        raise ValueError("give the NgramModel first, and then the path")
    starts, ends = model.conventions.padding(model.order)
    if not model.smoothing.is_probability:
        raise ValueError("an ARPA file holds probabilities, and stupid back-off gives only scores")
    if ends != 1 or (model.order > 1 and not starts):
        raise ValueError(
            "an ARPA model starts each sentence with <s> and ends it with one </s>: "
            "train with the default conventions or lm.KENLM"
        )
    if model.order > 1 and model.layers[-1].weight[-1] != 1 and not model.smoothing.flat:
        raise ValueError("a table of probabilities has no back-off weights for an ARPA file")
    for word in model.counts.symbols.names:
        if _UNWRITABLE.search(word):
            raise ValueError(
                f"an ARPA file cannot hold the token {word!r}, since white space separates its "
                "fields: replace it before training, a space with '▁' for instance"
            )
    write_text(path, _lines(model))
