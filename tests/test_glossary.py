import csv
import io

import openpyxl
import pytest

from sitafilters.api import Pipeline, SitaError

ROWS = [
    ["රනිල්", "ரனீல்", "person"],
    ["කොළඹ", "கொளும்பு", "place"],
    ["ගාල්ල", "never", ""],
    ["ජල සම්පත් මණ්ඩලය, බස්නාහිර", "நீர்வளச் சபை, மேற்கு", ""],
    ["ඩී. එස්. සේනානායක", "டீ.எஸ். சேனாநாயக்கா", "person"],
]
TEXT = [
    "රනිල්ට කොළඹ සිට ගාල්ලට යාමට ඩී.එස්. සේනානායකගේ ජල සම්පත් මණ්ඩලය, බස්නාහිර උදව් කළේය.",
    "ரனீலின் கடிதம் கொளும்பில் உள்ளது.",
]


def written(path, rows, separator=",", encoding="utf-8", **options):
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(path)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator, **options).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
    return path


@pytest.fixture
def pipeline_with(tmp_path):
    def pipeline_with(*rows, **options):
        return Pipeline(glossaries=written(tmp_path / "ours.csv", rows), **options)

    return pipeline_with


def official(pipeline, text):
    names = pipeline.translate_names(text).names
    return {name.text: name.translations[0].text for name in names if name.origin == "glossary"}


def test_entries_are_matched_and_written_inflected_in_both_directions(pipeline_with):
    pipeline = pipeline_with(*ROWS)
    assert official(pipeline, TEXT[0]) == {
        "රනිල්ට": "ரனீலுக்கு",
        "කොළඹ සිට": "கொளும்பிலிருந்து",
        "ඩී.එස්. සේනානායකගේ": "டீ.எஸ். சேனாநாயக்காவின்",
        "ජල සම්පත් මණ්ඩලය, බස්නාහිර": "நீர்வளச் சபை, மேற்கு",
    }
    assert official(pipeline, TEXT[1]) == {"ரனீலின்": "රනිල්ගේ", "கொளும்பில்": "කොළඹදී"}


SAVED = {
    "tabs": (ROWS, {"separator": "\t", "lineterminator": "\n"}),
    "semicolons and a BOM": (ROWS, {"separator": ";", "encoding": "utf-8-sig"}),
    "all quoted": (ROWS, {"quoting": csv.QUOTE_ALL}),
    "headings": ([["Sinhala", "Tamil", "Type"], *ROWS], {}),
    "native headings": ([["සිංහල නම", "தமிழ் பெயர்", "වර්ගය"], *ROWS], {}),
    "plain headings": ([["නම", "பெயர்"], *ROWS], {}),
    "title and gaps": ([["නිල නාම 2027"], [], ["si", "ta"], ROWS[0], ["", "", ""], *ROWS[1:], []], {}),
    "tamil first": ([[ta, si, kind] for si, ta, kind in ROWS], {}),
    "spaces": ([[f" {cell.replace(' ', '  ')}\xa0" for cell in row] for row in ROWS], {}),
    "more columns": (
        [[n, "-", si, "English", ta, kind, "සටහන"] for n, (si, ta, kind) in enumerate(ROWS)],
        {},
    ),
    "other spellings": (
        [
            [cell.replace("ො", "\u0dd9\u0dcf") + "\u200b" * (i == 0) for i, cell in enumerate(row)]
            for row in ROWS
        ],
        {},
    ),
    "a category first": ([["ආයතන", *row] for row in ROWS], {}),
    "a headed note first": (
        [["සටහන", "si", "ta", "type"], *([f"සටහන {n}", *row] for n, row in enumerate(ROWS))],
        {},
    ),
    "repeated rows": (ROWS + ROWS, {}),
}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_every_way_of_saving_gives_the_same_output(tmp_path, suffix):
    text = [*TEXT, "නම සිංහල"]
    expected = list(Pipeline(glossaries=written(tmp_path / "clean.csv", ROWS)).annotate(text))
    for way, (rows, options) in SAVED.items():
        path = written(tmp_path / f"{way}{suffix}", rows, **options)
        assert list(Pipeline(glossaries=path, warn=pytest.fail).annotate(text)) == expected, way


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    workbook.create_sheet("people").append(ROWS[0])
    workbook.create_sheet("places").append(ROWS[1])
    workbook.save(tmp_path / "ours.xlsx")
    assert len(official(Pipeline(glossaries=tmp_path / "ours.xlsx"), TEXT[1])) == 2


def test_a_term_wins_whatever_its_tags_and_candidates(run, tmp_path):
    option = f"--glossary={written(tmp_path / 'ours.csv', ROWS)}"
    stream = "කොළඹට|O\nකොළඹට|B-PERSON\nකොළඹට|B-LOCATION\t0-0|lexicon|1|கொழும்புக்கு\n"
    markup = run("sita-annotate-xml", option, stdin=stream).stdout
    assert markup.count('translation="கொளும்புக்கு|') == 3 and "கொழும்" not in markup


def test_the_rest_of_a_name_is_still_translated_however_late_the_glossary_comes(run, tmp_path):
    option = f"--glossary={written(tmp_path / 'ours.csv', ROWS)}"
    stream = "රනිල්|B-PERSON පෙරේරාට|I-PERSON\n"
    markup = run("sita-annotate-xml", option, stdin=stream).stdout
    assert '"ரனீல் பெரேராவுக்கு|' in markup
    for early in ([], [option]):
        assert (
            run("sita-annotate-xml", option, stdin=run("sita-lookup-ne", *early, stdin=stream).stdout).stdout
            == markup
        )


@pytest.mark.parametrize("row", [["ගාල්ල", "never"], ["-", "ගාල්ල"], ["ගාල්ල", "காலி", "Never mark"]])
def test_an_entry_can_say_never(pipeline_with, row):
    assert Pipeline().annotate("ඔහු ගාල්ලට ගියා").count("<LOCATION") == 1
    assert pipeline_with(row).annotate("ඔහු ගාල්ලට ගියා") == "ඔහු ගාල්ලට ගියා"


@pytest.mark.parametrize(
    ("row", "text"),
    [
        (["කමල්", "கமால்"], "කමල සහ කමලා සහ කමලට"),
        (["අජි", "அஜி"], "අජිත් පෙරේරා"),
        (["මාල්", "மால்"], "இன்று மாலை"),
        (["ඒකල", "ஏக்கலை"], "ඒ කල"),
    ],
)
def test_another_word_is_not_taken_for_a_form_of_an_entry(pipeline_with, row, text):
    assert official(pipeline_with(row), text) == {}


def test_the_longest_entry_wins(pipeline_with):
    pipeline = pipeline_with(["නුවර", "கண்டி"], ["නුවර එළිය", "நுவரேலியா"])
    assert official(pipeline, "නුවර එළියට සහ නුවරට") == {"නුවර එළියට": "நுவரேலியாவுக்கு", "නුවරට": "கண்டிக்கு"}


def test_an_ending_that_cannot_join_the_spelling_follows_it(pipeline_with):
    assert official(pipeline_with(["සතොස", "ச.தொ.ச."]), "සතොසට") == {"සතොසට": "ச.தொ.ச. க்கு"}


def test_conflicting_rows_stop_the_run_with_both_numbers(run, tmp_path):
    path = written(tmp_path / "ours.csv", [["si", "ta"], ROWS[0], [], ROWS[1], ["රනිල්", "ரணில்"]])
    process = run("sita-annotate-xml", "--glossary", path, stdin="කොළඹ|O\n", check=False)
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (1, "", 1)
    assert f"{path}:5:" in process.stderr and f"{path}:2" in process.stderr


def test_two_spellings_may_share_a_translation(pipeline_with):
    warnings = []
    pipeline = pipeline_with(["ධම්මික", "தம்மிக"], ["දම්මික", "தம்மிக"], warn=warnings.append)
    assert len(official(pipeline, "ධම්මික සහ දම්මික")) == 2 and not warnings
    assert official(pipeline, "தம்மிக") == {"தம்மிக": "ධම්මික"}
    assert "ours.csv:2:" in warnings[0] and "ours.csv:1;" in warnings[0]


def test_the_environment_comes_first_and_the_last_file_wins(run, tmp_path, monkeypatch):
    monkeypatch.setenv("SITA_GLOSSARY", str(written(tmp_path / "office.csv", ROWS)))
    today = written(tmp_path / "today.csv", [["රනිල්", "ரணீல்"]])
    process = run("sita-lookup-ne", "--glossary", today, stdin="රනිල්|O කොළඹ|O\n")
    assert process.stdout.split("\t")[1:] == ["0-0|glossary|1|ரணீல்", "1-1|glossary|1|கொளும்பு\n"]
    assert "today.csv:1:" in process.stderr and "office.csv:1;" in process.stderr


def test_a_row_without_a_translation_is_reported(pipeline_with):
    with pytest.warns(match="ours.csv:2: the row lacks"):
        assert official(pipeline_with(ROWS[0], ["කොළඹ", "TODO"]), "රනිල් කොළඹ") == {"රනිල්": "ரனீல்"}


@pytest.mark.parametrize("rows", [[], [["sinhala", "tamil", "type"]]])
def test_an_empty_glossary_changes_nothing(pipeline_with, rows):
    assert pipeline_with(*rows).annotate(TEXT[0]) == Pipeline().annotate(TEXT[0])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("ours.xlsx", b"not a workbook", "not a readable workbook"), ("ours.csv", b"????,?????\r\n", "UTF-8")],
)
def test_an_unreadable_glossary_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SitaError, match=message):
        Pipeline(glossaries=tmp_path / name).annotate("කොළඹ")


OFFICE = [
    ["සංවර්ධන නිලධාරී", "அபிவிருத்தி உத்தியோகத்தர்", "designation"],
    ["දිස්ත්\u200dරික් ලේකම් කාර්යාලය", "மாவட்டச் செயலகம்", ""],
    ["ගුජරාට්", "குஜராத்", "place"],
]


@pytest.mark.parametrize(
    ("form", "translation"),
    [
        ("සංවර්ධන නිලධාරියාට", "அபிவிருத்தி உத்தியோகத்தருக்கு"),
        ("සංවර්ධන නිලධාරීවරුන්ගේ", "அபிவிருத்தி உத்தியோகத்தர்களின்"),
        ("அபிவிருத்தி உத்தியோகத்தர்களுக்கு", "සංවර්ධන නිලධාරීවරුන්ට"),
        ("அபிவிருத்தி உத்தியோகத்தராக", "සංවර්ධන නිලධාරී ලෙස"),
        ("மாவட்ட செயலகத்தில்", "දිස්ත්\u200dරික් ලේකම් කාර්යාලයේ"),
        ("குஜராத்தில்", "ගුජරාට්හි"),
    ],
)
def test_an_entry_is_matched_and_written_in_every_form(pipeline_with, form, translation):
    (name,) = pipeline_with(*OFFICE).translate_names(form).names
    assert (name.text, name.origin) == (form, "glossary")
    assert translation in [each.text for each in name.translations]


def test_a_person_applies_only_where_the_word_is_that_name(pipeline_with):
    rows = [["සම්පත්", "சம்பத்", "person"], ["ශ්\u200dරී", "ஸ்ரீ", "person"]]
    ordinary = "ශ්\u200dරී ලංකාවේ මානව සම්පත් දියුණු කළ යුතුය."
    assert official(pipeline_with(*rows), ordinary) == {}
    assert official(pipeline_with(*rows), "සම්පත් මහතා පැමිණියේය.") == {"සම්පත් මහතා": "திரு. சம்பத்"}
    assert official(pipeline_with(["සම්පත්", "வளங்கள்"]), ordinary) == {"සම්පත්": "வளங்கள்"}


def test_a_running_pipeline_sees_an_edit(pipeline_with, tmp_path):
    pipeline = pipeline_with(["කොළඹ", "கொளும்பு"])
    assert official(pipeline, "කොළඹ") == {"කොළඹ": "கொளும்பு"}
    written(tmp_path / "ours.csv", [["කොළඹ", "கொலம்போ"]])
    assert official(pipeline, "කොළඹ") == {"කොළඹ": "கொலம்போ"}
