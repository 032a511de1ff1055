"""Words that one decoder does not know, as its system folder shows."""
