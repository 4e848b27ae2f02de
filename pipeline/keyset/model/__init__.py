"""`keyset` and `fast`, whole."""
