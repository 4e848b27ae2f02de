"""The report of a Trends evaluation."""
