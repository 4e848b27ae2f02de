"""How `keyset` and `fast` choose a set of phrases. NumPy only."""
