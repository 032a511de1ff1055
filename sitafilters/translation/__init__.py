"""Choosing what to hand to the decoder, and in which form."""
