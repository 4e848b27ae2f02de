"""Tokens with offsets, sentences, tags and stems."""
