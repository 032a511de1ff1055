"""Amounts, measures, dates and reference numbers: found by grammar, and translated by rule."""
