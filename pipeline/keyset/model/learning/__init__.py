"""The training of `keyset` and `fast`."""
