"""Vocabularies, which compress short records: their training and their files."""
