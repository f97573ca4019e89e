"""Word lattices: cut unspaced text by finding the cheapest path through all its possible words."""

from nlpnotes.core.lattice import Arc, best_path
from nlpnotes.sequence.lattices.lattice import Lattice
from nlpnotes.sequence.lattices.segmenters import CostSegmenter, CountSegmenter

__all__ = ["Arc", "CostSegmenter", "CountSegmenter", "Lattice", "best_path"]
