"""Word lattices: cut unspaced text by finding the cheapest path through all its possible words."""

from nlpnotes.core.lattice import best_path
from nlpnotes.sequence.lattices.lattice import Lattice
from nlpnotes.sequence.lattices.scoring import WordScore, score_words
from nlpnotes.sequence.lattices.segmenters import CostSegmenter, CountSegmenter

__all__ = ["CostSegmenter", "CountSegmenter", "Lattice", "WordScore", "best_path", "score_words"]
