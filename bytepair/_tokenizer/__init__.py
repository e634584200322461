"""Tokenizers for language models: their training and their files."""
