"""Learns a transliterator from pairs of names: align, train, export."""
