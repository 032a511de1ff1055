"""The review page: one HTML file that holds its style, its script, and the document as JSON."""

import base64
import hashlib
import html
import json
import re
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from sitafilters.api import Entity, Finding, Line, Name, Part, Translation
from sitafilters.formats.columns import DASHES, NEVER_WORDS
from sitafilters.formats.lists import NEVER, UNAPPROVED, WRITTEN_FOR
from sitafilters.lexicon.glossary import Glossary
from sitafilters.lexicon.keys import phrase_key
from sitafilters.review.document import Paragraph, pieces
from sitafilters.review.glossary_sheet import GlossarySheet
from sitafilters.text.damage import LEGACY_FONT, Damage
from sitafilters.text.scripts import language_of

Json = dict[str, Any]

_GUESSES = ("transliteration", "corpus", "relative", "inflection", "compound")
_OWN_HEAD = re.compile(rb"<!doctype html>.* script-src 'sha256-.*<title>Names in ", re.DOTALL)
_SCRIPTS = ("common", "work", "document", "names", "glossary", "saving", "main")
_MARKS = {
    "never": NEVER,
    "neverCells": sorted(NEVER_WORDS | DASHES),
    "writtenFor": WRITTEN_FOR,
    "unapproved": UNAPPROVED,
    "types": ["PERSON", "LOCATION", "ORGANIZATION", "DESIGNATION", "WORD"],
}
_MOST_CHOICES = 4
_EXCERPT_MARGIN = 12  # characters


def format_page(paragraphs: Sequence[Paragraph], glossary: Glossary) -> str:
    parts = _by_frequency(paragraphs)
    row_of = {phrase_key(part.root): row for row, part in enumerate(parts)}
    sheet = GlossarySheet(glossary)
    data: Json = {
        "paragraphs": [_paragraph(paragraph, row_of) for paragraph in paragraphs if paragraph.sentences],
        "names": [_row(part, sheet) for part in parts],
        "glossary": {
            name: getattr(sheet, name) for name in ("titles", "headings", "rows", "columns", "first")
        },
        "marks": _MARKS,
    }
    # A draft refers to names and rows by number, so it belongs to exactly these.
    data["storageKey"] = f"sita-review {_hash(json.dumps([data['names'], data['glossary']]))}"
    folder = files(__package__)
    template, style = (folder.joinpath(name).read_text("utf-8") for name in ("page.html", "page.css"))
    script = "\n".join(folder.joinpath(f"script/{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return Template(template).substitute(
        title=html.escape(", ".join(dict.fromkeys(_title(paragraph.file) for paragraph in paragraphs))),
        # With no `<` in it, nothing in the document can end the element that holds it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def is_page(path: Path) -> bool:
    """Whether `format_page` made this file, as the head that all its pages share shows."""
    with path.open("rb") as file:
        return _OWN_HEAD.match(file.read(1000)) is not None


def _by_frequency(paragraphs: Sequence[Paragraph]) -> list[Part]:
    """One part for each root: a guessed one, if it was ever guessed."""
    counts: Counter[str] = Counter()
    parts: dict[str, Part] = {}
    for sentence in (sentence for paragraph in paragraphs for sentence in paragraph.sentences):
        for part in (part for name in sentence.names if name.marked for part in name.parts):
            counts[key := phrase_key(part.root)] += 1
            if key not in parts or (part.origin in _GUESSES and parts[key].origin not in _GUESSES):
                parts[key] = part
    return [parts[key] for key, _ in counts.most_common() if language_of(key)]


def _row(part: Part, sheet: GlossarySheet) -> Json:
    language = language_of(part.root)
    return {
        "source": part.root,
        "language": language,
        "oldRow": language and sheet.row_for(part.root, language),
        "type": part.type,
        "origin": part.origin,
        "guessed": part.origin in _GUESSES,
        "options": _options(part.translations),
    }


def _paragraph(paragraph: Paragraph, row_of: dict[str, int]) -> Json:
    return {
        "file": _title(paragraph.file),
        "line": paragraph.number,
        "sentences": [_sentence(sentence, row_of) for sentence in paragraph.sentences],
        "damage": [(damage.problem, _excerpt(paragraph.text, damage)) for damage in paragraph.damage],
        "translation": None
        if paragraph.translation is None
        else _marked(paragraph.translation, paragraph.findings),
        "findings": list(map(str, paragraph.findings)),
    }


def _marked(translation: str, findings: Sequence[Finding]) -> list[str]:
    """The text in stretches, of which every second is wrong."""
    wrong = {place for each in findings for place in range(each.translation_start, each.translation_end)}
    edges = [place for place in range(len(translation)) if (place in wrong) != (place - 1 in wrong)]
    return [translation[start:end] for start, end in pairwise([0, *edges, len(translation)])]


def _sentence(sentence: Line, row_of: dict[str, int]) -> Json:
    shown = [piece if isinstance(piece, str) else _entity(piece, row_of) for piece in pieces(sentence)]
    return {"language": sentence.language, "pieces": shown}


def _entity(piece: Entity | Name, row_of: dict[str, int]) -> Json:
    entity: Json = {"text": piece.text, "type": piece.type, "options": [], "parts": [], "guessed": False}
    if isinstance(piece, Name):
        keys = [phrase_key(part.root) for part in piece.parts]
        entity["parts"] = [row_of[key] for key in keys if key in row_of]
        entity["guessed"] = not piece.parts and piece.origin in _GUESSES  # otherwise its rows say
        entity |= {"origin": piece.origin, "options": _options(piece.translations)}
    return entity


def _options(translations: Sequence[Translation]) -> list[tuple[str, float]]:
    return [(each.text, each.probability) for each in translations[:_MOST_CHOICES]]


def _excerpt(text: str, damage: Damage) -> str:
    if damage.problem == LEGACY_FONT:
        return ""
    start = max(damage.start - _EXCERPT_MARGIN, 0)
    before, after = text[start : damage.start], text[damage.end : damage.end + _EXCERPT_MARGIN]
    return before.rpartition(" ")[2] + text[damage.start : damage.end] + after.partition(" ")[0]


def _title(file: str) -> str:
    return Path(file).name.encode(errors="replace").decode()


def _hash(text: str) -> str:
    """What the page's security policy knows its own style and script by. It allows nothing else."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
