"""Whether a week's posts covered a query. It rests on words alone, so it needs no model and no list of names."""
