"""What people type into a list's cells beside the words: numbering, notes and alternatives."""

import re

from sitafilters.text.scripts import JOINERS, SINHALA, TAMIL, Language

_LETTERS = f"{SINHALA}{TAMIL}"
_is_plain = re.compile(f"[{_LETTERS}{JOINERS} ]*").fullmatch
_first_letter = re.compile(f"(?P<si>[{SINHALA}])|(?P<ta>[{TAMIL}])").search

_NUMBERING = re.compile(
    rf"^(?:(?:\d{{1,6}}(?:[.)]| [-–])|\(\d{{1,6}}\)|[•*])\s*|[-–] )(?=[{_LETTERS}A-Za-z])"
)
_BRACKETS = re.compile(rf"(?:^|\s|(?<=[{_LETTERS}]))[(\[]([^()\[\]]*)[)\]]")
_BETWEEN_ALTERNATIVES = re.compile(r"[|\r\n]|\s[/;]|(?<![a-z])[/;]\s")
_LABEL = re.compile(r"\s*(?:\d{1,2}|[IVXivx]+|[A-Za-z])\s*")  # of a grade or a part, and so no note
_ALTERNATIVE_ENDS = re.compile(r" *(?:[;|/\r\n]|$)")
_SHORTEST_ALTERNATIVE = 3  # A shorter one beside a bare slash is part of an abbreviation.


def script_of(cell: str) -> Language | None:
    return letter.lastgroup if (letter := _first_letter(cell)) else None  # type: ignore[return-value]


def spellings(cell: str, other: str) -> list[str]:
    """The alternatives in a cell, the preferred one first. `other` is the cell that translates it."""
    if _is_plain(cell):
        return [cell] if cell else []
    script = script_of(cell)
    # A bracket in the cell's own script is part of the entry where its translation has one too.
    is_translated = any(script_of(note) == script_of(other) for note in _BRACKETS.findall(other))

    def unless_a_note(bracket: re.Match[str]) -> str:
        is_last = _ALTERNATIVE_ENDS.match(cell, bracket.end())
        is_kept = (is_translated or not is_last) if script_of(bracket[1]) == script else bracket[0] in other
        return bracket[0] if is_kept or _LABEL.fullmatch(bracket[1]) else ""

    text = _BRACKETS.sub(unless_a_note, cell)
    parts = [part.strip() for part in _BETWEEN_ALTERNATIVES.split(text) if part.strip()]
    if len(parts) == 1 and "/" not in other:
        parts = _between_unspaced_marks(parts[0])
    if not parts or any(script_of(part) not in (script, None) or not _has_word(part) for part in parts):
        parts = [text]
    return [_NUMBERING.sub("", part) for part in parts]


def without_last_bracket(text: str) -> str:
    return (
        text[: found[-1].start()]
        if text.endswith((")", "]")) and (found := [*_BRACKETS.finditer(text)])
        else text
    )


def may_be_wrapped(cell: str, other: str) -> bool:
    """Whether a cell's lines are, by their length, one translation of the other cell and not several."""
    if "\n" not in cell or "\n" in other:
        return False
    first, whole, wanted = (len(text.split()) for text in (cell.partition("\n")[0], cell, other))
    return abs(whole - wanted) < abs(first - wanted)


def _has_word(text: str) -> bool:
    return _NUMBERING.sub("", text)[:1].isalnum()


def _between_unspaced_marks(text: str) -> list[str]:
    parts = re.split("[/;]", text)
    are_alike = len({len(part.split()) for part in parts}) == 1
    return (
        parts
        if are_alike and all(_is_plain(p) and len(p) >= _SHORTEST_ALTERNATIVE for p in parts)
        else [text]
    )
