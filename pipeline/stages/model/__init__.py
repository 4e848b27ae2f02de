"""The stages that make the weights of `keyset` and `fast`."""
