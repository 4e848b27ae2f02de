"""Whether a week's posts covered a query. It rests on how words are written, and needs no list of names."""
