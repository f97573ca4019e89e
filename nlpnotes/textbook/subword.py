"""Subwords: byte-pair encoding and WordPiece."""
