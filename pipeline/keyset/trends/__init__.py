"""Evaluation against real searches, week by week."""
