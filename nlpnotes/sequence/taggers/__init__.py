"""Taggers trained from tagged text, and their evaluation. `nlpnotes.sequence` exports them."""
