"""The taggers that weigh features of words, as they run."""
