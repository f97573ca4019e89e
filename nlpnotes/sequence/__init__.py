"""Labelling sequences: hidden Markov models, their trellises, taggers and word lattices."""

from nlpnotes.core.lattice import Arc, best_path
from nlpnotes.sequence.factors import NoPathError
from nlpnotes.sequence.hmm import HMM, Paths, Trellis
from nlpnotes.sequence.lattices import CostSegmenter, CountSegmenter
from nlpnotes.sequence.model import ScoredPath
from nlpnotes.sequence.reestimation import BaumWelch, baum_welch
from nlpnotes.sequence.taggers.base import Tagger, evaluate
from nlpnotes.sequence.taggers.baselines import UnigramTagger, WordPairTagger
from nlpnotes.sequence.taggers.crf import CRFTagger
from nlpnotes.sequence.taggers.hmm_tagger import HMMTagger
from nlpnotes.sequence.trellis import Candidate
from nlpnotes.sequence.views.lattices import Lattice
from nlpnotes.sequence.views.model import HMMCounts, graphical_model
from nlpnotes.sequence.views.taggers import Evaluation, Mistake

__all__ = [
    "HMM",
    "Arc",
    "BaumWelch",
    "CRFTagger",
    "Candidate",
    "CostSegmenter",
    "CountSegmenter",
    "Evaluation",
    "HMMCounts",
    "HMMTagger",
    "Lattice",
    "Mistake",
    "NoPathError",
    "Paths",
    "ScoredPath",
    "Tagger",
    "Trellis",
    "UnigramTagger",
    "WordPairTagger",
    "baum_welch",
    "best_path",
    "evaluate",
    "graphical_model",
]
