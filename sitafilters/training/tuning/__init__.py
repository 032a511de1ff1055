"""Fitting the weights of a Moses system to a dev set."""
