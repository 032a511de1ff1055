"""Finding entities: the networks as they run, and the rules that complete their spans."""
