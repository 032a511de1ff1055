"""Word files, which python-docx makes and reads back here."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt
from PIL import Image
from test_layout import word_for_word

from sitafilters.documents.reading import Options, read_document
from sitafilters.documents.translating import translate_file
from sitafilters.documents.word_file import MOST_XML_BYTES
from sitafilters.errors import SitaError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "letter.docx"


def add_runs(document, *runs, style=None):
    """Each run is its text, its font and whether it is bold."""
    paragraph = document.add_paragraph(style=style)
    for text, font, bold in runs:
        run = paragraph.add_run(text)
        run.font.name, run.bold = font, bold
    return paragraph


def translated(path, translate=word_for_word, warn=print):
    return docx.Document(
        io.BytesIO(translate_file(path, path.with_stem("out"), translate, "si", Options(warn=warn)))
    )


def read(path, warn=print):
    return [paragraph.text for paragraph in read_document(path, Options(warn=warn))]


@pytest.fixture
def letter(path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "කොළඹ 07"
    document.sections[0].footer.paragraphs[0].text = "ඇය"
    document.add_heading("ඔහු ගියා")
    add_runs(
        document, ("1.\tඔහු ", None, None), ("කො", None, True), ("ළඹ", "Latha", True), (" ගියා.\nඇය", None, None)
    )
    Image.new("L", (4, 4)).save(picture := io.BytesIO(), "PNG")
    document.add_picture(picture)
    for cell, text in zip(document.add_table(1, 3).rows[0].cells, ("ඔහු\nඇය", "", "Galle"), strict=True):
        cell.text = text
    document.save(path)
    return path


def test_a_letter_is_read_a_paragraph_or_a_row_a_line(letter):
    assert read(letter) == ["කොළඹ 07", "ඔහු ගියා", "1.\tඔහු කොළඹ ගියා.", "ඇය", "ඔහු ඇය\t\tGalle", "ඇය"]


def test_a_translated_letter_keeps_its_look(letter):
    before = letter.read_bytes()
    document = translated(letter)
    heading, body, _ = document.paragraphs
    assert (heading.text, heading.style.name) == ("அவர் சென்றார்", "Heading 1")
    assert body.text == "1.\tஅவர் கொழும்பு சென்றார்.\nஅவள்"
    assert [run.text for run in body.runs if run.bold and run.text] == ["கொழும்பு"]
    assert {run.element.rPr.rFonts.get(qn("w:cs")) for run in body.runs if run.text} == {"Nirmala UI"}
    assert [cell.text for cell in document.tables[0].rows[0].cells] == ["அவர்\nஅவள்", "", "Galle"]
    section = document.sections[0]
    assert [part.paragraphs[0].text for part in (section.header, section.footer)] == ["கொழும்பு 07", "அவள்"]
    assert len(document.inline_shapes) == 1
    assert letter.read_bytes() == before


def test_the_name_of_the_output_chooses_between_text_and_a_word_file(letter):
    assert translate_file(letter, None, word_for_word, "si", Options()).decode().startswith("கொழும்பு 07\n")
    with pytest.raises(SitaError, match="is text"):
        translate_file(letter, letter.with_suffix(".pdf"), word_for_word, "si", Options())


def test_a_filter_that_is_given_a_word_file_says_what_to_run(run, letter):
    assert "sita-extract" in run("sita-tokenize", letter, check=False).stderr


def test_legacy_runs_are_converted_by_their_font_and_english_is_not(path):
    document = docx.Document()
    style = document.styles.add_style("Old", 1)
    style.font.name, style.font.size = "FMAbhaya", Pt(14)
    add_runs(document, ("f", None, True), ("ld<U ", None, True), ("is a city", "Arial", None), style="Old")
    add_runs(document, ("ùèù<$", "Thibus16STru", None), (" Tyq", "FMAbhaya", None))
    document.save(path)
    said = []
    assert read(path, said.append) == ["කොළඹ is a city", "ùèù<$ ඔහු"]
    assert ["Thibus" in message for message in said] == [True]
    first, second = translated(path).paragraphs
    assert [(run.text, run.font.name) for run in first.runs + second.runs if run.text] == [
        ("கொழும்பு ", "Nirmala UI"),
        ("is a city", "Arial"),
        ("ùèù<$", "Thibus16STru"),
        (" அவர்", "Nirmala UI"),
    ]
    assert first.runs[0].font.cs_bold
    assert first.runs[0].element.xpath("w:rPr/w:szCs/@w:val") == ["28"]


def test_a_reference_number_that_changes_its_look_stays_whole(path):
    document = docx.Document()
    add_runs(document, ("ඔහු RD", None, None), ("A/20", None, True), ("24 ගියා", None, None))
    document.save(path)
    assert translated(path).paragraphs[0].text == "அவர் RDA/2024 சென்றார்"


def test_no_word_goes_into_a_page_number_or_a_raised_figure(path):
    document = docx.Document()
    paragraph = add_runs(document, ("ඔහු 10", None, None), ("3", None, None), (" ඇය ", None, None))
    paragraph.runs[1].font.superscript = True
    field = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>7</w:t></w:r></w:fldSimple>'
    paragraph._p.append(parse_xml(field))
    paragraph.add_run(" ගියා")
    document.save(path)
    result = translated(path, lambda sentences: (" ".join(own.split()[::-1]) for own in sentences))
    assert result.element.xpath("//w:t/text()") == ["ගියා", "3", " ඇය ", "7", " 10 ඔහු"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"\xd0\xcf\x11\xe0" + data, "encrypted or old"),
        (lambda data: b"%PDF-1.4", "this is a PDF"),
        (lambda data: b"", "not a Word file"),
    ],
)
def test_a_bad_file_is_explained(letter, spoil, message):
    letter.write_bytes(spoil(letter.read_bytes()))
    with pytest.raises(SitaError, match=message):
        read(letter)


@pytest.mark.parametrize(
    ("member", "size", "message"),
    [
        ("word/document.xml", MOST_XML_BYTES + 1, "more than 50 MB"),
        ("xl/workbook.xml", 1, "no ordinary Word"),
    ],
)
def test_other_archives_are_refused(path, member, size, message):
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(member, b" " * size)
    with pytest.raises(SitaError, match=message):
        read(path)
