"""A guard against the slip of giving a document's name to an option that writes a file."""

from pathlib import Path

from sitafilters.errors import SitaError


def refuse_to_replace(path: Path, unless_it_begins: bytes) -> None:
    """Only an empty file, or one that begins as this command's own do, may be written over."""
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(unless_it_begins)) in (b"", unless_it_begins):
                return
    if path.exists():
        raise SitaError(
            f"{path}: this command did not write it, and will not replace it; choose another name"
        )
