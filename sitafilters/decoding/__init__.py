"""Running Moses."""
