"""The Python API. See docs/python.md."""

from sitafilters.api.lines import Entity, Line, Name, Part, Token, Translation
from sitafilters.api.pipeline import Pipeline
from sitafilters.errors import SitaError

__all__ = ["Entity", "Line", "Name", "Part", "Pipeline", "SitaError", "Token", "Translation"]
