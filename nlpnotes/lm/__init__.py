"""N-gram language models: counting, smoothing, scoring, generation and ARPA files."""

from nlpnotes.lm.additive import MLE, AddK
from nlpnotes.lm.arpa_reader import read_arpa
from nlpnotes.lm.arpa_writer import write_arpa
from nlpnotes.lm.conventions import COURSE_NOTES, KENLM, MELBOURNE, NGRAM_NOTE, NLTK, Conventions
from nlpnotes.lm.discounting import AbsoluteDiscount
from nlpnotes.lm.em import WeightFit, fit_weights
from nlpnotes.lm.evaluation import Evaluation
from nlpnotes.lm.explanation import Explanation, Factor
from nlpnotes.lm.generation import Ranking
from nlpnotes.lm.good_turing import GoodTuring
from nlpnotes.lm.interpolation import Interpolation, WittenBell
from nlpnotes.lm.katz import Katz
from nlpnotes.lm.kneser_ney import KneserNey, ModifiedKneserNey
from nlpnotes.lm.model import NgramModel
from nlpnotes.lm.smoothing import Smoothing, Term
from nlpnotes.lm.stupid_backoff import StupidBackoff
from nlpnotes.lm.tables import Distribution, Grid
from nlpnotes.lm.windows import NgramList, ngrams

__all__ = [
    "COURSE_NOTES",
    "KENLM",
    "MELBOURNE",
    "MLE",
    "NGRAM_NOTE",
    "NLTK",
    "AbsoluteDiscount",
    "AddK",
    "Conventions",
    "Distribution",
    "Evaluation",
    "Explanation",
    "Factor",
    "GoodTuring",
    "Grid",
    "Interpolation",
    "Katz",
    "KneserNey",
    "ModifiedKneserNey",
    "NgramList",
    "NgramModel",
    "Ranking",
    "Smoothing",
    "StupidBackoff",
    "Term",
    "WeightFit",
    "WittenBell",
    "fit_weights",
    "ngrams",
    "read_arpa",
    "write_arpa",
]
