"""Set functions, losses, agents and their training."""
