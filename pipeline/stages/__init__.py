"""One thin entry point for each DVC stage."""
