"""Roots and endings."""
