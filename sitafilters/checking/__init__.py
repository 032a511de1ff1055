"""Whether a translation, or a phrase pair, has the facts of its source and no others."""
