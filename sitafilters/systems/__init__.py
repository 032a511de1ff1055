"""Makes and finds the folder that describes one Moses system. It needs no learning library."""
