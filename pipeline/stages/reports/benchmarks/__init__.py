"""The report on the labelled benchmarks."""
