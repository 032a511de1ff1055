"""sita-extract on text and PDFs. Word files are in test_word_files.py."""

import os
import shutil
import subprocess
import textwrap

import pytest
from conftest import BIN
from PIL import Image, ImageDraw, ImageFont
from pypdfium2 import PdfDocument

from sitafilters.documents.layer_figures import with_layer_figures
from sitafilters.documents.mending import mended
from sitafilters.documents.page import Page, Row, Word
from sitafilters.documents.pdf import MOST_PAGES

PARAGRAPH = (
    "මෙම ලිපිය අද දින සියලුම රජයේ ආයතන ප්‍රධානීන් වෙත යවන ලද අතර එහි සඳහන් කරුණු පිළිබඳ "
    "අවධානය යොමු කර අවශ්‍ය පියවර ගන්නා ලෙස නුවර එළිය දිස්ත්‍රික් ලේකම් වෙත දන්වා ඇත."
)
ADDRESS = ["නිමල් පෙරේරා මහතා,", "අංක 12, පන්සල පාර,", "මහරගම"]
CLAUSES = [f"1. {PARAGRAPH}", f"2. {PARAGRAPH}"]
LETTER = [*ADDRESS, "නිවාඩු ලබා දීම", PARAGRAPH, *CLAUSES]
WRAPPED = [line for paragraph in LETTER for line in textwrap.wrap(paragraph, 60)]


def write_pdf(path, pages, trailer=""):
    """A page is a list of x, y and text, or those and a font, or of drawing commands. Letters are 10 by 5."""

    def drawn(x, y, text, font="Latin"):
        def word(word):
            if word.isascii():
                return f"<{word.encode().hex()}> Tj"
            return (
                f"/Span <</ActualText <feff{word.encode('utf-16-be').hex()}>>> BDC ({'x' * len(word)}) Tj EMC"
            )

        return f"BT /{font} 10 Tf {x} {842 - y} Td {' ( ) Tj '.join(map(word, text.split(' ')))} ET"

    widths = f"/Encoding /WinAnsiEncoding /FirstChar 32 /LastChar 126 /Widths [{'500 ' * 95}]"
    fonts = "".join(
        f"/{name} <</Subtype /Type1 /BaseFont /{name} /FontDescriptor <</FontName /{name}>> {widths}>>"
        for name in ("Latin", "Bamini")
    )
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    shared = f"/MediaBox [0 0 595 842] /Resources <</Font <<{fonts}>>>>"
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Count {len(pages)} /Kids [{kids}] {shared}>>",
    ]
    for page in pages:
        content = "\n".join(item if isinstance(item, str) else drawn(*item) for item in page)
        objects.append(f"<</Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body, table = "%PDF-1.5\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, text in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{text}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1} /Root 1 0 R {trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    path.write_text(body + table + end)
    return path


@pytest.fixture
def extract(run):
    return lambda *arguments, **options: run("sita-extract", *arguments, **options).stdout.splitlines()


@pytest.fixture
def without_tesseract():
    return {**os.environ, "PATH": str(BIN)}


def test_wrapped_text_is_unwrapped_but_not_its_address_heading_or_clauses(extract):
    assert extract(stdin="\n".join(WRAPPED)) == LETTER
    assert extract("--no-unwrap", stdin="\n".join(WRAPPED)) == WRAPPED


@pytest.mark.parametrize(
    "lines", [LETTER, ADDRESS * 3, ["\tනම\t\tවයස", "", "  ඔහු ගියේය."], [PARAGRAPH[:50], PARAGRAPH[-50:]]]
)
def test_text_that_is_not_wrapped_keeps_its_lines(extract, lines):
    assert extract(stdin="\n".join(lines)) == lines


def test_copied_text_is_repaired_or_said_to_be_beyond_it(run):
    result = run("sita-extract", stdin="ඔහු ෙකෝට්ෙට් සිට මාතෙල් ගියා.\nශ් රී ලංකාව, ප්&zwj;රධාන, 5 ක් රැස් විය.\n")
    assert (result.stdout, result.stderr) == ("ඔහු කෝට්ටේ සිට මාතලේ ගියා.\nශ්‍රී ලංකාව, ප්‍රධාන, 5 ක් රැස් විය.\n", "")
    assert "beyond repair" in run("sita-extract", stdin="රාජඳක්\u0dbf මශතා").stderr


def test_short_lines_are_joined_when_asked(extract):
    assert extract("--unwrap", stdin="මෙය නුවර\nඑළිය වෙත යවන ලදී.\nඔහු ගියේය.") == [
        "මෙය නුවර එළිය වෙත යවන ලදී.",
        "ඔහු ගියේය.",
    ]


def test_a_sound_pdf_needs_no_ocr_and_loses_its_running_heads(extract, tmp_path, without_tesseract):
    pages = [
        [(70, 40, f"වාර්ෂික වාර්තාව 2024 {number}"), (290, 810, f"- {number} -")]
        + [(70, 150 + 14 * i, line) for i, line in enumerate(lines)]
        for number, lines in enumerate((WRAPPED[:8], WRAPPED[8:]), 11)
    ]
    assert extract(write_pdf(tmp_path / "a.pdf", [*pages, []]), env=without_tesseract) == LETTER


def test_a_tables_cells_and_a_legacy_font_are_read_from_the_text_layer(extract, tmp_path, without_tesseract):
    page = [
        *[(70, 200, "nfhOk;G", "Bamini"), (110, 200, "Port"), (200, 200, "25")],
        *[(70, 230, "මාවට්ට"), (70, 242, "කාර්යාලය"), (200, 230, "ලේකම්"), (200, 242, "මහතා")],
        *[(70, 280, "2024"), "93 550 m 93 580 l S", (96, 280, "50")],
    ]
    expected = ["கொழும்பு Port\t25", "මාවට්ට කාර්යාලය\tලේකම් මහතා", "2024\t50"]
    assert extract(write_pdf(tmp_path / "a.pdf", [page]), env=without_tesseract) == expected


def test_a_scan_and_a_page_with_the_wrong_letters_are_read_by_ocr(run, tmp_path):
    font = shutil.which("fc-match") and subprocess.getoutput("fc-match -f '%{file}' 'Noto Sans Sinhala'")
    if not shutil.which("tesseract") or "Sinhala" not in (font or ""):
        pytest.skip("needs Tesseract and the Noto fonts")
    # Words with no sign that a shaping engine would have to move.
    printed = "රජය මගින් පාසල සහ නගරය සඳහා වාහන 25 ලබා දී ඇත"
    picture = Image.new("L", (1500, 300), "white")
    ImageDraw.Draw(picture).text((100, 120), printed, font=ImageFont.truetype(font, 46))
    picture.rotate(1.5, fillcolor="white").save(tmp_path / "scan.pdf", resolution=300)
    document = PdfDocument(
        write_pdf(tmp_path / "text.pdf", [[(70, 200, ADDRESS[0])], [(70, 200, "රාජඳක්\u0dbf")]])
    )
    document.import_pages(PdfDocument(tmp_path / "scan.pdf"))
    document.save(tmp_path / "all.pdf")
    result = run("sita-extract", "--jobs", "2", tmp_path / "all.pdf")
    first, *between, last = result.stdout.splitlines()
    assert (first, last) == (ADDRESS[0], printed)
    assert "රාජඳ" not in "".join(between)
    assert "done 2 of 2" in result.stderr and "read by OCR: 2-3" in result.stderr


def test_words_are_mended_but_names_and_figures_only_pointed_out():
    text = "ජනාධිපති චසන්ත පෙරේරා මහතා චාරිමාර්ග සඳහා 25 අනිරේක මුදල් ලබා දුන්නේය"
    (words,) = mended([[Word(word, 0, 0, is_sure=False, by_ocr=True) for word in text.split()]])
    assert [word.text for word in words] == text.replace("චාරි", "වාරි").replace("අනිරේ", "අතිරේ").split()
    unsure = {word.text for word in words if not word.is_sure}
    assert {"චසන්ත", "පෙරේරා", "25"} <= unsure and "ලබා" not in unsure


ENCRYPTED = (
    f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -1 /O <{'11' * 32}> /U <{'22' * 32}>>> /ID [<00> <00>]"
)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: write_pdf(path, [["9 9 50 50 re f"]]), "install tesseract-ocr-sin"),
        (lambda path: write_pdf(path, [[]] * (MOST_PAGES + 1)), f"the limit is {MOST_PAGES}"),
        (lambda path: write_pdf(path, [[]], ENCRYPTED), "is encrypted"),
        (lambda path: path.write_bytes(write_pdf(path, [[]]).read_bytes()[:-200]), "cut short"),
        (lambda path: path.write_text("%PDF-1.4\n%%EOF"), "is damaged"),
        (lambda path: path.write_text("<html>Not found</html>"), "not a PDF"),
        (lambda path: None, "No such file"),
    ],
)
def test_a_bad_pdf_gets_one_line_and_nothing_is_written(run, tmp_path, without_tesseract, make, message):
    make(tmp_path / "a.pdf")
    result = run("sita-extract", "a.pdf", "-o", "out", cwd=tmp_path, env=without_tesseract, check=False)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "a.pdf" in result.stderr and message in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_damaged_text_layer_lends_ocr_its_figures():
    def page(*texts):
        return Page([Row([Word(text, 50 * i, 50 * i + 40) for i, text in enumerate(texts)], 100, 10)])

    reading = with_layer_figures(
        page("111", "පන්තිය", "2005.11.05", "25"), page("III", "12", "2005.11.03", "ප\x07")
    )
    assert reading.text == "III පන්තිය 2005.11.03 25"


def test_a_stretched_space_is_no_cell(extract, tmp_path):
    first, second = textwrap.wrap(PARAGRAPH, 90)
    start, rest = first.split(" ", 1)
    page = [(70, 200, start), (110, 200, rest), (70, 214, second)]
    assert extract(write_pdf(tmp_path / "a.pdf", [page])) == [PARAGRAPH]
