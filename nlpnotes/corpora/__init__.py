"""The Brown corpus, dictionaries, and readers for your own files and pasted text."""

from nlpnotes.corpora.brown_corpus import Corpus, Document, brown, universal_tag
from nlpnotes.corpora.dictionaries import (
    JapaneseDictionary,
    chinese_counts,
    japanese_dictionary,
    lemma_table,
)
from nlpnotes.corpora.labelled import parse_labelled, read_labelled
from nlpnotes.corpora.plain import parse_sentences, read_sentences, read_text
from nlpnotes.corpora.tagged import parse_tagged, read_tagged

__all__ = [
    "Corpus",
    "Document",
    "JapaneseDictionary",
    "brown",
    "chinese_counts",
    "japanese_dictionary",
    "lemma_table",
    "parse_labelled",
    "parse_sentences",
    "parse_tagged",
    "read_labelled",
    "read_sentences",
    "read_tagged",
    "read_text",
    "universal_tag",
]
