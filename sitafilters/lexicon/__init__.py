"""Names and office words whose translation is known."""
