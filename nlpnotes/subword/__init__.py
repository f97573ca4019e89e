"""Subword models: byte-pair encoding, WordPiece and Unigram.

>>> bpe = BPE.train({"old": 7, "older": 3, "finest": 9, "lowest": 4}, merges=9, end="_")
>>> step = bpe.trace()[3]
>>> step.pair, step.score, step.tied
(('o', 'l'), 10, [('o', 'l'), ('l', 'd')])
"""

from nlpnotes.subword.bpe import BPE
from nlpnotes.subword.conventions import GPT2, SUBWORD_NMT, TIES, Conventions
from nlpnotes.subword.textbook import best_pairs, count_pairs, merge, textbook_merges
from nlpnotes.subword.trace import MergeStep, MergeTrace, replay
from nlpnotes.subword.unigram import Unigram
from nlpnotes.subword.wordpiece import WordPiece, wordpiece_scores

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
    "merge",
    "replay",
    "textbook_merges",
    "wordpiece_scores",
]
