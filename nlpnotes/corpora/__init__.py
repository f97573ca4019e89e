"""Corpora: readers for your own files and for pasted text."""

from nlpnotes.corpora.labelled import parse_labelled, read_labelled
from nlpnotes.corpora.plain import parse_sentences, read_sentences, read_text
from nlpnotes.corpora.tagged import parse_tagged, read_tagged

__all__ = [
    "parse_labelled",
    "parse_sentences",
    "parse_tagged",
    "read_labelled",
    "read_sentences",
    "read_tagged",
    "read_text",
]
