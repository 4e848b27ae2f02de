"""The reports of the study."""
