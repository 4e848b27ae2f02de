"""One file for each method, and the registry that names them."""
