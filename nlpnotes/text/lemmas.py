"""Lemmatising: looking a word up, with its part of speech, to find its dictionary form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from nlpnotes.core import InputError
from nlpnotes.core.checks import as_mapping, as_string, as_tokens, as_words, check_choice
from nlpnotes.text.normal_forms import fold_letters
from nlpnotes.text.tokens import CLITIC

# The universal 12 and Universal Dependencies' 17.
TAGS = "ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PRT PUNCT SCONJ SYM VERB X ."
# The auxiliaries and the pieces that the tokeniser cuts off, which need no dictionary.
FORMS = {"be": "am are is was were been 'm 're", "have": "has had having 've", "will": "'ll"}
FORMS |= {"do": "does did done doing", "not": "n't nt"}
AUXILIARIES = {form: lemma for lemma, forms in FORMS.items() for form in forms.split()}
BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "be"}


@dataclass(frozen=True)
class Lemmatizer:
    """A lemmatiser whose `table` maps a word, in any case, to its lemma for each universal tag.

    `corpora.lemma_table()` is such a table for English. Without one, only the forms of be, have
    and do and the contractions are known. A word that the table lacks is left as it is.

    >>> lemmatizer = Lemmatizer({"saw": {"VERB": "see", "NOUN": "saw"}})
    >>> lemmatizer.lemmatize(["I", "saw", "a", "saw"], ["PRON", "VERB", "DET", "NOUN"])
    ['I', 'see', 'a', 'saw']
    """

    table: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        self._readings: dict[str, dict[str, str]]
        object.__setattr__(self, "_readings", {})
        # Where two entries differ only in case, the one in lower case comes last, and wins.
        for word in sorted(as_words(as_mapping(self.table, "table"), "table"), key=str.islower):
            row = as_mapping(self.table[word], "table")
            self._readings.setdefault(fold_letters(word), {}).update(row)
        as_tokens([lemma for row in self._readings.values() for lemma in row.values()], "table")
        for tag in dict.fromkeys(tag for row in self._readings.values() for tag in row):
            check_choice("table", tag, TAGS.split())

    def lemma(self, word: str, tag: str | None = None) -> str:
        """One word's lemma. With no tag, a word changes only if all its readings agree."""
        if tag is not None:
            check_choice("tag", tag, TAGS.split())
        key = fold_letters(as_string(word, "word"))
        readings = self._readings.get(key, {})
        if tag == "PROPN":
            return word
        if key in AUXILIARIES and tag not in ("NOUN", "ADJ"):
            return AUXILIARIES[key]
        if tag is not None:
            lemma = readings.get(tag, readings.get("VERB", key) if tag == "AUX" else key)
        else:
            # 's may be is, has, us or a possessive, whatever the table says.
            lemmas = set(readings.values())
            lemma = lemmas.pop() if len(lemmas) == 1 and key != "'s" else key
        return word if fold_letters(lemma) == key else lemma

    def lemmatize(self, tokens: Iterable[str], tags: Iterable[str] | None = None) -> list[str]:
        """The lemmas of one sentence, whose tokens must still have their capitals.

        A noun or untagged word is taken for a name, and left alone, if it is all capitals or is
        capitalised after the sentence's first word: TARS is not the plural of tar.
        """
        words = as_tokens(tokens, "tokens")
        labels = [None] * len(words) if tags is None else as_tokens(tags, "tags")
        if len(labels) != len(words):
            raise InputError("give one tag for each of the {n} tokens", "tags", n=len(words))
        first = next((i for i, word in enumerate(words) if word[:1].isalnum()), 0)
        lemmas = []
        for i, (word, tag) in enumerate(zip(words, labels, strict=True)):
            capitalised = word.isupper() or (i > first and word[:1].isupper())
            is_name = capitalised and not CLITIC.fullmatch(word)
            following = words[i + 1].lower() if i + 1 < len(words) else ""
            if word.lower() in BEFORE_NOT and following in ("n't", "n’t", "nt"):
                lemmas.append(BEFORE_NOT[word.lower()])
            elif is_name and tag in (None, "NOUN"):
                lemmas.append(word)
            else:
                lemmas.append(self.lemma(word, tag))
        return lemmas
