"""The phrases that a method chooses from."""
