"""Subword models: byte-pair encoding, WordPiece and Unigram."""

from nlpnotes.subword.bpe import BPE, replay
from nlpnotes.subword.conventions import GPT2, SUBWORD_NMT, TIES, Conventions, gpt2_split
from nlpnotes.subword.merging import best_pairs, textbook_merges
from nlpnotes.subword.unigram import Unigram
from nlpnotes.subword.views import MergeStep, MergeTrace
from nlpnotes.subword.wordpiece import WordPiece
from nlpnotes.textbook import count_pairs, wordpiece_scores
from nlpnotes.textbook import merge_pair as merge

__all__ = [
    "BPE",
    "GPT2",
    "SUBWORD_NMT",
    "TIES",
    "Conventions",
    "MergeStep",
    "MergeTrace",
    "Unigram",
    "WordPiece",
    "best_pairs",
    "count_pairs",
    "gpt2_split",
    "merge",
    "replay",
    "textbook_merges",
    "wordpiece_scores",
]
