"""Rules that refine the spans of a network: dates, posts and tidy edges."""
