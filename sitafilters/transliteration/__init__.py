"""Spelling names by their sound in the other script."""
