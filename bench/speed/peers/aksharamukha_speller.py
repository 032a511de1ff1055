"""Aksharamukha as a filter, called for each line or once for the whole input.

Usage: aksharamukha_speller.py SOURCE_LANGUAGE lines|whole < names
"""

import sys

from aksharamukha.transliterate import process

language, unit = sys.argv[1:]
scripts = ("Sinhala", "Tamil") if language == "si" else ("Tamil", "Sinhala")
options = ["TamilRemoveApostrophe", "TamilRemoveNumbers"] if language == "si" else []
for text in sys.stdin if unit == "lines" else [sys.stdin.read()]:
    print(process(*scripts, text.strip(), post_options=options))
