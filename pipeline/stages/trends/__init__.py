"""The stages of the Trends evaluation. DVC knows what is stale, so their counts carry no version."""
