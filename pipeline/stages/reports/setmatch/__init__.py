"""The report of the SetMatch experiments: one module for each group of the paper's tables."""
