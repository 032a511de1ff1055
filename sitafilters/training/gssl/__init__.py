"""Graph-based semi-supervised tagging: labels spread from a few tokens to those that are like them."""
