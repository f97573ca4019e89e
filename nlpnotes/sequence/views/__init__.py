"""How the records of `sequence` display themselves."""
