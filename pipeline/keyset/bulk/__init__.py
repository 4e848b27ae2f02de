"""Extraction over more text than memory holds."""
