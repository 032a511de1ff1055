"""From documents in both languages to sentence pairs, and from those to a corpus or a glossary."""
