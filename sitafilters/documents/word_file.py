"""A Word file as its XML parts. What is not text is carried over byte for byte."""

import io
import re
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from lxml import etree

from sitafilters.errors import SitaError

MOST_UNPACKED_BYTES = 500_000_000
MOST_XML_BYTES = 50_000_000  # Parsed, XML takes twenty times its size.

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Element = etree._Element

# The parts that hold text, in the order in which they are read.
_TEXT_PARTS = ("header", "document", "footnotes", "endnotes", "comments", "footer")
_PART = re.compile(rf"word/({'|'.join(_TEXT_PARTS)}|styles)\d*\.xml")


class WordFile:
    def __init__(self, path: Path) -> None:
        try:
            with ZipFile(path) as archive:
                _check_size(path, archive)
                self._members = {member.filename: archive.read(member) for member in archive.infolist()}
            parser = etree.XMLParser(resolve_entities=False)
            self._parsed = {
                name: etree.fromstring(data, parser)
                for name, data in self._members.items()
                if _PART.fullmatch(name)
            }
        except (BadZipFile, zlib.error, EOFError, RuntimeError, etree.XMLSyntaxError) as error:
            raise SitaError(f"{path}: the Word file is cut short, damaged or encrypted") from error
        if not any(root.tag == f"{W}document" for root in self._parsed.values()):
            raise SitaError(f"{path}: this is no ordinary Word file; save it as a Word Document (.docx)")
        self.styles = self._parsed.pop("word/styles.xml", etree.Element(f"{W}styles"))
        self.parts = [
            root
            for kind in _TEXT_PARTS
            for name, root in self._parsed.items()
            if name.startswith(f"word/{kind}")
        ]

    def saved(self) -> bytes:
        """The file, with whatever has been changed in its `parts`."""
        changed = {
            name: etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            for name, root in self._parsed.items()
        }
        with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, data in (self._members | changed).items():
                archive.writestr(name, data)
        return file.getvalue()


def _check_size(path: Path, archive: ZipFile) -> None:
    """By the sizes that the archive states, past which `zipfile` unpacks nothing."""
    sizes = [(member.file_size, _PART.fullmatch(member.filename)) for member in archive.infolist()]
    for what, size, limit in (
        ("it", sum(size for size, _ in sizes), MOST_UNPACKED_BYTES),
        ("its text", sum(size for size, is_text in sizes if is_text), MOST_XML_BYTES),
    ):
        if size > limit:
            raise SitaError(f"{path}: {what} unpacks to more than {limit // 10**6} MB; split the document")
