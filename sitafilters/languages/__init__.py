"""Facts about Sinhala and Tamil, as data that a translator can mend. See docs/languages.md."""
