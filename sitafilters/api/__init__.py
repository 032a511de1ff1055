"""The Python API. See docs/python.md."""

from sitafilters.api.findings import Finding
from sitafilters.api.lines import Entity, Line, Name, Part, Token, Translation
from sitafilters.api.pipeline import Pipeline
from sitafilters.api.translator import Translated, Translator
from sitafilters.errors import SitaError

__all__ = [
    "Entity",
    "Finding",
    "Line",
    "Name",
    "Part",
    "Pipeline",
    "SitaError",
    "Token",
    "Translated",
    "Translation",
    "Translator",
]
