"""Word representations learned from raw text."""
