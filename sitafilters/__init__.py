"""Find and translate Sinhala and Tamil names for the Moses decoder."""
