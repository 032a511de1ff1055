"""The page on which a translator checks the names of a document."""
