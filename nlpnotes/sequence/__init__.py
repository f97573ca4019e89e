"""Labelling sequences: hidden Markov models, their trellises, taggers and word lattices."""

from nlpnotes.sequence.counts import HMMCounts
from nlpnotes.sequence.factors import NoPathError
from nlpnotes.sequence.hmm import HMM
from nlpnotes.sequence.hmm_picture import graphical_model
from nlpnotes.sequence.paths import Paths, ScoredPath
from nlpnotes.sequence.reestimation import BaumWelch, baum_welch
from nlpnotes.sequence.trellis import Candidate, Trellis

__all__ = [
    "HMM",
    "BaumWelch",
    "Candidate",
    "HMMCounts",
    "NoPathError",
    "Paths",
    "ScoredPath",
    "Trellis",
    "baum_welch",
    "graphical_model",
]
