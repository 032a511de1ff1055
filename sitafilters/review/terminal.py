"""A paragraph in a terminal's colours."""

import re

from sitafilters.api import Entity, Name
from sitafilters.review.document import Paragraph, pieces

# ANSI codes, as near as they come to the page's colours.
_COLOURS = {"PERSON": 31, "LOCATION": 32, "TEMPORAL": 33, "ORGANIZATION": 34, "DESIGNATION": 35}
_OTHER_TYPES, _FAINT, _REVERSED = 36, 2, 7
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f]")  # which would let a document command the terminal


def coloured(paragraph: Paragraph) -> str:
    sentences = ["".join(map(_piece, pieces(sentence))) for sentence in paragraph.sentences]
    warnings = [_styled(f"This line {damage.problem}", _REVERSED) for damage in paragraph.damage]
    warnings += [_styled(f"This line may be wrong ({finding})", _REVERSED) for finding in paragraph.findings]
    translation = [] if paragraph.translation is None else ["=>", _piece(paragraph.translation)]
    return " ".join(sentences + translation + warnings)


def _piece(piece: str | Entity | Name) -> str:
    if isinstance(piece, str):
        return _CONTROL.sub(" ", piece)
    text = _styled(piece.text, _COLOURS.get(piece.type, _OTHER_TYPES))
    if isinstance(piece, Name):
        text += _styled(f" [{piece.translations[0].text}]", _FAINT)
    return text


def _styled(text: str, code: int) -> str:
    return f"\x1b[{code}m{_CONTROL.sub(' ', text)}\x1b[0m"
