"""What kind of file a path holds, by its name, checked against its first bytes."""

from pathlib import Path
from typing import Literal

from sitafilters.errors import SitaError
from sitafilters.formats.files import SIGNATURES, Document, read_blocks

Kind = Document | Literal["csv", "tsv", "text"]

_BY_SUFFIX: dict[str, Kind] = {".pdf": "pdf", ".docx": "docx", ".csv": "csv", ".tsv": "tsv"}
_NAMES = {"pdf": "a PDF", "docx": "a Word file"}
_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an encrypted or old Office file; save it as a .docx with no password",
    b"{\\rtf": "an RTF file; save it as a .docx",
    b"\x89PNG": "a picture; print it to a PDF",
    b"\xff\xd8\xff": "a picture; print it to a PDF",
    b"II*\0": "a picture; print it to a PDF",
}


def named_kind(path: Path) -> Kind:
    return _BY_SUFFIX.get(path.suffix.lower(), "text")


def kind_of(path: Path) -> Kind:
    """Raises SitaError for a file that is not what its name says. A pipe is text, and is not looked into."""
    named = named_kind(path)
    if not path.is_file():
        return named
    start = next(read_blocks(path), b"")
    for signature, advice in _UNREAD.items():
        if start.startswith(signature):
            raise SitaError(f"{path}: this is {advice}")
    found = next(
        (kind for signature, kind in SIGNATURES.items() if start.lstrip().startswith(signature)), None
    )
    if found and found != named:
        what = "a PDF" if found == "pdf" else "a zip archive, as a Word file is"
        raise SitaError(f"{path}: this is {what}; to have it read so, end its name in .{found}")
    if not found and named in _NAMES:
        raise SitaError(f"{path}: this is not {_NAMES[named]}, whatever its name says")
    return named
