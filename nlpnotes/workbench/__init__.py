"""Your own exercise: pasted tables, their working, and why an answer differs."""

from nlpnotes.corpora.grid import Grid, parse_table
from nlpnotes.corpora.pairs import parse_counts
from nlpnotes.kinds.pasted_confusion import parse_confusion
from nlpnotes.kinds.pasted_hmm import parse_hmm
from nlpnotes.workbench.class_slips import diagnose_naive_bayes, diagnose_score
from nlpnotes.workbench.diagnosis import Diagnosis, diagnose
from nlpnotes.workbench.matrices import trellis
from nlpnotes.workbench.merge_slips import diagnose_merges
from nlpnotes.workbench.ngram_slips import (
    diagnose_perplexity,
    diagnose_probability,
    diagnose_sentence,
)
from nlpnotes.workbench.trellis_slips import diagnose_cell, diagnose_trellis

__all__ = [
    "Diagnosis",
    "Grid",
    "diagnose",
    "diagnose_cell",
    "diagnose_merges",
    "diagnose_naive_bayes",
    "diagnose_perplexity",
    "diagnose_probability",
    "diagnose_score",
    "diagnose_sentence",
    "diagnose_trellis",
    "parse_confusion",
    "parse_counts",
    "parse_hmm",
    "parse_table",
    "trellis",
]
