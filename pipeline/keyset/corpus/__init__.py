"""Phrases across documents: their variants and mentions, a corpus's topics, and the stories that rise."""
