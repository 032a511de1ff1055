import csv
from zipfile import ZipFile

import openpyxl
import pytest

from sitafilters.errors import SitaError, SitaWarning
from sitafilters.formats.lists import Pair, list_files, read_pairs


@pytest.mark.parametrize(
    "text",
    [
        "කොළඹ\tகொழும்பு\nමහනුවර\tகண்டி",
        "කොළඹ\tகொழும்பு\rමහනුවර\tகண்டி\r",
        '"කොළඹ\n",கொழும்பு,"a note\non two lines"\nමහනුවර,கண்டி',
        'කොළඹ,கொழும்பு,"stray\nමහනුවර,கண்டி,quotes"',
        "\ufeffsi,ta\r\nකොළඹ,கொழும்பு\r\n,\r\nමහනුවර,கண்டி\r\n",
        'නගර ලැයිස්තුව\n\nதமிழ்;සිංහල;en\n"கொழும்பு"; කොළඹ ;Colombo, West\nகண்டி;මහනුවර;Kandy\n',
        "1\tක\u0dd9\u0dcfළඹ\t\u200bகொழும்பு\tසටහන\n2\tகண்டி\tමහනුවර\n3\tගාල්ල\t\n",
    ],
)
@pytest.mark.filterwarnings("ignore:.*the row lacks")
def test_every_way_of_saving_a_list_reads_alike(tmp_path, text):
    (tmp_path / "list").write_bytes(text.encode())
    assert read_pairs(tmp_path / "list") == [Pair("කොළඹ", "கொழும்பு"), Pair("මහනුවර", "கண்டி")]


def test_the_type_column_is_found_by_its_heading(tmp_path):
    (tmp_path / "list").write_bytes("si\tta\tType\nකොළඹ\tகொழும்பு\tcity\n".encode())
    assert read_pairs(tmp_path / "list")[0].kind == "city"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("කොළඹ\tColombo\n".encode(), "no Sinhala and Tamil columns"),
        ("කොළඹ\tகண்டி\n".encode("utf-16"), "list:1: .* not valid utf-8"),
    ],
)
def test_an_unusable_list_is_explained(tmp_path, content, message):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(SitaError, match=message):
        read_pairs(tmp_path / "list")


CLEAN = [("තෙන්නකෝන්", "தென்னக்கோன்"), ("කොළඹ", "கொழும்பு")]


def workbook(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def first_pairs(path):
    return list({pair.si: pair.ta for pair in reversed(read_pairs(path))}.items())[::-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rows",
    [
        *([("තෙන්නකෝන්", f"தென்னக்கோன்{mark}தென்னகோன்"), CLEAN[1]] for mark in [" / ", "/", "; ", ";", " | ", "\n"]),
        [("තෙන්නකෝන් (Tennakoon)", "தென்னக்கோன்"), ("කොළඹ", "கொழும்பு [நகரம்]")],
        [("1. තෙන්නකෝන්", "1) தென்னக்கோன்"), ("(2) කොළඹ", "• கொழும்பு")],
        [("Sinhala", "Tamil", "", "Sinhala", "Tamil"), (*CLEAN[0], "", *CLEAN[1])],
        [(*CLEAN[0], *CLEAN[1])],
        [("Sinhala", "Tamil", "Example", "Example"), (*CLEAN[0], "උදාහරණය", "உதாரணம்"), CLEAN[1]],
        [("si", "ta"), CLEAN[0], CLEAN[0], CLEAN[0], ("", "", *CLEAN[1])],
        [("si", "ta"), CLEAN[0], CLEAN[0], CLEAN[0], ("", *CLEAN[1])],
        [(" - ".join(pair),) for pair in CLEAN],
    ],
)
def test_a_list_as_an_office_types_it(tmp_path, rows):
    workbook(tmp_path / "list.xlsx", {"list": rows})
    with (tmp_path / "list.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    assert (
        sorted(first_pairs(tmp_path / "list.xlsx"))
        == sorted(first_pairs(tmp_path / "list.csv"))
        == sorted(CLEAN)
    )


@pytest.mark.parametrize(
    "pair",
    [
        ("සී/ස නිමල් (පෞද්) සමාගම", "நிமல் நிறுவனம்"),
        ("ලේකම් (පාලන)", "செயலாளர் (நிர்வாகம்)"),
        ("ඔහු/ඇයගේ", "அவன்/அவள்"),
        ("ලිපිකරු (II)", "எழுதுநர் 2"),
        ("යුනිසෙෆ්", "UNICEF"),
    ],
)
def test_what_only_looks_like_a_note_or_an_alternative_is_kept(tmp_path, pair):
    workbook(tmp_path / "list.xlsx", {"list": [("Sinhala", "Tamil"), pair]})
    assert first_pairs(tmp_path / "list.xlsx") == [pair]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("ගාල්ල", "TBD"), r"\[list\]:3: the row lacks"),
        (("ගාල්ල", "Galle", "காலி"), r"\[list\]:3: the row lacks"),
        (("", "", "ගාල්ල", "", "காலி"), ":3: the row's words are not in the list's columns"),
        (("ප්‍රාදේශීය ලේකම් කාර්යාලය", "பிரதேச\nசெயலகம்"), ":3: the lines of a cell"),
    ],
)
def test_a_doubtful_row_is_named(tmp_path, row, message):
    workbook(tmp_path / "list.xlsx", {"list": [*CLEAN, row], "other": []})
    with pytest.warns(SitaWarning, match=message):
        read_pairs(tmp_path / "list.xlsx")


def test_merged_cells_count_for_each_row_and_hidden_sheets_for_nothing(tmp_path):
    book = workbook(tmp_path / "list.xlsx", {"old": [("ගාල්ල", "காலி")], "now": [CLEAN[0], ("තෙන්නකෝන",)]})
    book.active = 1
    book["old"].sheet_state = "hidden"
    book["now"].merge_cells("B1:B2")
    book.save(tmp_path / "list.xlsx")
    assert first_pairs(tmp_path / "list.xlsx") == [CLEAN[0], ("තෙන්නකෝන", "தென்னக்கோன்")]


def test_a_far_cell_is_refused_before_the_sheet_is_read(tmp_path, monkeypatch):
    book = workbook(tmp_path / "list.xlsx", {"list": CLEAN})
    book["list"]["XFD5000"] = " "
    book.save(tmp_path / "list.xlsx")
    with ZipFile(tmp_path / "list.ods", "w") as archive:
        row = '<table:table-row table:number-rows-repeated="4999"/><table:table-row>'
        archive.writestr("content.xml", row + '<table:table-cell table:number-columns-repeated="16384">')
    monkeypatch.setattr("sitafilters.formats.workbooks.CalamineWorkbook", None)
    for name in ("list.xlsx", "list.ods"):
        with pytest.raises(SitaError, match="row 5,000 and column 16,384"):
            read_pairs(tmp_path / name)


def test_a_folder_stands_for_its_lists_and_not_their_leavings(tmp_path):
    for name in ["TOWNS.TSV", "a.csv.gz", "b.tsv.bak", "~$a.xlsx", "._a.csv", "a.csv~"]:
        (tmp_path / name).touch()
    assert [file.name for file in list_files([tmp_path])] == ["TOWNS.TSV", "a.csv.gz"]
