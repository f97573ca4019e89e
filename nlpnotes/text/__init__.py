"""From a raw string to clean words: markup, sentences, tokens, normal forms and stop words."""

from nlpnotes.text.maxmatch import max_match

__all__ = ["max_match"]
