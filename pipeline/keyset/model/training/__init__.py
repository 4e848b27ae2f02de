"""The training of the span model. It needs torch, which nothing else in `model` does."""
