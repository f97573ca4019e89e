"""The records that a model returns, each of which displays itself."""
