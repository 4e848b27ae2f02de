"""SetMatch (Song et al., 2023), as published and as repaired: pruning, the set function, the agent, their training."""
