"""Checked exercises, tests for your own code, and problem sheets with worked answers."""

from nlpnotes.practice.comparison import compare
from nlpnotes.practice.exercises import check, exercise_names

__all__ = ["check", "compare", "exercise_names"]
