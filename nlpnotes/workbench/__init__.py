"""Your own exercise: pasted tables, their working, and why an answer differs."""

from nlpnotes.corpora.grid import Grid, parse_table
from nlpnotes.corpora.pairs import parse_counts
from nlpnotes.kinds import NAMES as KINDS
from nlpnotes.kinds.diagnosis import Diagnosis, diagnose
from nlpnotes.kinds.hmm.pasted import parse_hmm
from nlpnotes.kinds.metrics.pasted import parse_confusion
from nlpnotes.workbench.doors import (
    diagnose_cell,
    diagnose_merges,
    diagnose_naive_bayes,
    diagnose_perplexity,
    diagnose_probability,
    diagnose_score,
    diagnose_sentence,
    diagnose_trellis,
    solve,
    trellis,
)

__all__ = [
    "KINDS",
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
    "solve",
    "trellis",
]
