"""Tesseract, as a child process that reads one picture."""

import io
import os
import subprocess
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from shutil import which
from typing import NamedTuple

from PIL.Image import Image

from sitafilters.documents.facts import facts
from sitafilters.errors import SitaError
from sitafilters.text.scripts import LANGUAGES, Language

_ENGLISH = "eng"
# Tesseract takes the signs of these scripts for specks, and would drop them with the letters near them.
_SETTINGS = ("enable_noise_removal=0", "textord_noise_rejwords=0", "textord_noise_rejrows=0")
_WORD_LEVEL = "5"


class Box(NamedTuple):
    """A word as it was read, and where. The measures are in points."""

    text: str
    confidence: float  # out of 100
    left: float
    right: float
    top: float
    bottom: float


def read_lines(picture: Image, dpi: int, languages: Sequence[Language]) -> list[list[Box]]:
    _check_installed()
    picture.save(data := io.BytesIO(), "PPM")
    settings = [argument for setting in (*_SETTINGS, "tessedit_create_tsv=1") for argument in ("-c", setting)]
    # Its threads make it slower, and --jobs has use for the cores.
    process = subprocess.run(
        ["tesseract", "-", "-", "-l", "+".join(_models(languages)), "--dpi", str(dpi), *settings],
        input=data.getvalue(),
        capture_output=True,
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},
    )
    if process.returncode:
        said = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SitaError(f"Tesseract failed with status {process.returncode}: {said}")
    rows = (line.split("\t") for line in process.stdout.decode().split("\n"))
    words = (row for row in rows if row[0] == _WORD_LEVEL and row[11].strip())
    return [[_box(row, 72 / dpi) for row in line] for _, line in groupby(words, lambda row: row[2:5])]


def _box(row: list[str], scale: float) -> Box:
    left, top, width, height = (int(cell) * scale for cell in row[6:10])
    return Box(row[11].strip(), float(row[10]), left, left + width, top, top + height)


def _models(languages: Sequence[Language]) -> list[str]:
    return [*(facts(language, "ocr")("model", str) for language in languages), _ENGLISH]


@cache
def _check_installed() -> None:
    listing = which("tesseract") and subprocess.run(["tesseract", "--list-langs"], capture_output=True).stdout
    if not listing or not set(_models(LANGUAGES)) <= set(listing.decode(errors="replace").split()):
        packages = " ".join(f"tesseract-ocr-{model}" for model in _models(LANGUAGES))
        raise SitaError(f"OCR needs Tesseract with Sinhala, Tamil and English; on Debian, install {packages}")
