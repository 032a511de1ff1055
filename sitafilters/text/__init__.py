"""Characters, graphemes and tokens."""
