"""Your own exercise: pasted tables, their working, and why an answer differs."""

from nlpnotes.workbench.diagnosis import Diagnosis, diagnose
from nlpnotes.workbench.pairs import parse_counts
from nlpnotes.workbench.tables import Grid, parse_table

__all__ = ["Diagnosis", "Grid", "diagnose", "parse_counts", "parse_table"]
