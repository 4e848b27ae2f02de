"""Inference for weights of version 1, which must rank as they did. It is frozen: change nothing that it computes."""
