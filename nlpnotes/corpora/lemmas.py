"""The English lemma table that ships in the lemminflect package."""

import csv
import gzip
from importlib.util import find_spec
from pathlib import Path

# The table lists each of these after a rarer lemma of the same word: "leaves" is leave/leaf.
PREFERRED = frozenset({"billion", "chili", "crew", "gel", "leaf", "okay", "route"})


def lemma_table() -> dict[str, dict[str, str]]:
    """lemminflect's English table as {word: {part of speech: lemma}}, for `text.Lemmatizer`.

    The parts of speech are NOUN, VERB, ADJ and ADV. Where the table offers several lemmas the
    first is kept, with a few corrections. Its proper nouns are left out.

    >>> lemma_table()["saw"]
    {'NOUN': 'saw', 'VERB': 'see'}
    """
    spec = find_spec("lemminflect")  # only its data is wanted, so it is not imported
    if spec is None or spec.origin is None:
        raise ImportError("the lemma table needs lemminflect: install the 'dictionaries' extra")
    path = Path(spec.origin).parent / "resources" / "lemma_lu.csv.gz"
    table: dict[str, dict[str, str]] = {}
    with gzip.open(path, "rt", encoding="utf-8", newline="") as lines:
        for word, category, lemmas in csv.reader(lines):
            if word.islower():
                tag = "VERB" if category == "aux" else category.upper()
                lemma = max(lemmas.split("/"), key=lambda lemma: lemma in PREFERRED)
                table.setdefault(word, {}).setdefault(tag, lemma)
    return table
