"""Known text on pages, as a clean PDF and as a scan of it, and Tesseract by itself to compare with."""

import html
import io
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter
from pypdfium2 import PdfDocument

from sitafilters.text.scripts import LANGUAGE_NAMES, Language

_CHROMIUM = """chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --no-pdf-header-footer""".split()
_SCAN_DPI = 200
_PLAIN_DPI = 250


def print_lines(lines: list[str], language: Language, folder: Path) -> Path:
    """A paragraph for each, at 11 points, the first half in a serif font."""
    fonts = [f"'Noto {style} {LANGUAGE_NAMES[language]}', 'Noto Serif'" for style in ("Serif", "Sans")]
    paragraphs = (
        f'<p style="font: 11pt {fonts[2 * i // len(lines)]}">{html.escape(line)}</p>'
        for i, line in enumerate(lines)
    )
    page, pdf = folder / "page.html", folder / "clean.pdf"
    page.write_text("<meta charset=utf-8><style>@page {size: A4; margin: 25mm}</style>" + "".join(paragraphs))
    options = [
        f"--user-data-dir={folder}/profile",
        f"--print-to-pdf={pdf}",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    subprocess.run([*_CHROMIUM, *options, str(page)], capture_output=True, check=True)
    return pdf


def scan(pdf: Path) -> tuple[Path, int]:
    """Grey, a little slanted, blurred, noisy and compressed. Also gives the number of pages."""
    random = np.random.default_rng(1)
    pictures = []
    for page in PdfDocument(pdf):
        picture = page.render(_SCAN_DPI / 72, grayscale=True).to_pil()
        picture = picture.rotate(random.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor=255)
        pixels = 25 + 0.85 * np.asarray(picture.filter(ImageFilter.GaussianBlur(0.7)))
        pictures.append(Image.fromarray(random.normal(pixels, 10).clip(0, 255).astype(np.uint8)))
    scanned = pdf.with_name("scan.pdf")
    pictures[0].save(scanned, save_all=True, append_images=pictures[1:], resolution=_SCAN_DPI, quality=60)
    return scanned, len(pictures)


def plain_tesseract(pdf: Path) -> str:
    command = ["tesseract", "-", "-", "-l", "sin+tam+eng", "--dpi", str(_PLAIN_DPI)]
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    text = b""
    for page in PdfDocument(pdf):
        page.render(_PLAIN_DPI / 72, grayscale=True).to_pil().save(data := io.BytesIO(), "PPM")
        text += subprocess.run(command, input=data.getvalue(), capture_output=True, env=environment).stdout
    return text.decode()
