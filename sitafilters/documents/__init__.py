"""Text and layout in and out of files: PDFs, Word files, tables and legacy fonts."""
