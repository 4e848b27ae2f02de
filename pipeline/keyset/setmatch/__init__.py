"""SetMatch (Song et al., 2023) as published: pruning, the set function, the agent and their training."""
