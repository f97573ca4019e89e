"""Taggers, the conditional random field and word lattices."""
