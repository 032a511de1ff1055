"""sita-train glossary."""

import csv

import pytest

from sitafilters.errors import SitaWarning
from sitafilters.formats.lists import read_pairs

PAIRS = [
    ("නිමල් පෙරේරා මහතා ඊයේ මාතරට පැමිණියේය.", "திரு. நிமல் பெரேரா நேற்று மாத்தறைக்கு வந்தார்."),
    ("ඔහු මාතර පදිංචි නිමල් පෙරේරා මහතාට ලිපියක් යැවීය.", "அவர் மாத்தறையில் வசிக்கும் நிமல் பெரேராவுக்கு கடிதம் அனுப்பினார்."),
    ("එය නිමල් පෙරේරා මහතා විසින් භාර ගන්නා ලදී.", "அதனை திரு. நிமால் பெரேரா பொறுப்பேற்றார்."),
    ("=1+1 මුදල් අමාත්‍යාංශය විසින් මුදල් ලබා දෙන ලදී.", "=1+1 நிதி அமைச்சு பணத்தை வழங்கியது."),
    ("+ එම ලිපිය මුදල් අමාත්‍යාංශයට යවන ලදී.", "+ அந்தக் கடிதம் நிதி அமைச்சுக்கு அனுப்பப்பட்டது."),
    *((f"ඔහු {day} වන දින ගාල්ලට ගියේය.", f"அவர் {day} ஆம் திகதி கண்டிக்கு சென்றார்.") for day in (3, 4)),
]  # fmt: skip


@pytest.fixture(scope="module")
def mined(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mining")
    (folder / "pairs.tsv").write_text("".join(f"{si}\t{ta}\t0.9\n" for si, ta in PAIRS * 2), encoding="utf-8")
    run("sita-train", "glossary", folder / "pairs.tsv", "--out", folder / "mined.csv")
    return folder / "mined.csv"


@pytest.fixture(scope="module")
def rows(mined):
    with mined.open(encoding="utf-8-sig", newline="") as file:
        return {row["Sinhala"]: row for row in csv.DictReader(file)}


def test_names_that_translate_each_other_are_listed_without_titles_or_endings(rows):
    assert {si: (row["Tamil"], row["type"], row["count"]) for si, row in rows.items()} == {
        "නිමල් පෙරේරා": ("நிமல் பெரேரா", "person", "2"),
        "මාතර": ("மாத்தறை", "place", "2"),
        "මුදල් අමාත්‍යාංශය": ("நிதி அமைச்சு", "organisation", "2"),
    }


def test_a_row_shows_other_spellings_and_an_example(rows):
    row = rows["නිමල් පෙරේරා"]
    assert row["other spellings"] == "நிமால் பெரேரா (1)"
    assert (row["example"], row["its translation"]) in PAIRS[:2]


def test_a_row_is_used_only_once_it_is_approved(mined, tmp_path):
    text = mined.read_text(encoding="utf-8")
    (tmp_path / "seen.csv").write_text(text.replace('"place","not approved"', '"place",""'), encoding="utf-8")
    with pytest.warns(SitaWarning, match="not approved yet"):
        assert read_pairs(mined) == []
        assert read_pairs(tmp_path / "seen.csv") == [("මාතර", "மாத்தறை", "place")]


def test_no_cell_is_a_formula(rows):
    assert rows["මුදල් අමාත්‍යාංශය"]["example"][:2] in ("\u2060=", "\u2060+")


@pytest.mark.parametrize(
    ("text", "problem"), [("si\tta\nඅද\n", "pairs:2: expected Sinhala, a tab"), ("අද\tஇன்று\n", "no name")]
)
def test_bad_pairs_are_explained(run, tmp_path, text, problem):
    (tmp_path / "pairs").write_text(text, encoding="utf-8")
    process = run("sita-train", "glossary", tmp_path / "pairs", "--out", tmp_path / "out.csv", check=False)
    assert process.returncode == 1 and problem in process.stderr and not (tmp_path / "out.csv").exists()
