import sys
from collections import defaultdict
from pathlib import Path

import pytest

from sitafilters.formats.kinds import KINDS
from sitafilters.formats.lists import read_pairs
from sitafilters.lexicon.lexicon import Entry, Lexicon, key_of
from sitafilters.text.scripts import language_of, other
from sitafilters.text.tokenize import tokenize

CORE = Lexicon()
BUILDER = Path(__file__).parent.parent / "train" / "core_lexicon.py"


def entries(text, lexicon=CORE):
    return lexicon.lookup(key_of(tokenize(text)))


@pytest.mark.parametrize(
    ("si", "ta", "kind"),
    [
        ("යාපනය", "யாழ்ப்பாணம்", "LOCATION"),
        ("මඩකලපුව", "மட்டக்களப்பு", "LOCATION"),
        ("මහනුවර", "கண்டி", "LOCATION"),
        ("ශ්‍රී ලංකාව", "இலங்கை", "LOCATION"),
        ("ඕස්ට්‍රේලියාව", "அவுஸ்திரேலியா", "LOCATION"),
        ("ඊජිප්තුව", "எகிப்து", "LOCATION"),
        ("ශ්‍රී ලංකා මහ බැංකුව", "இலங்கை மத்திய வங்கி", "ORGANIZATION"),
        ("ප්‍රාදේශීය ලේකම්", "பிரதேச செயலாளர்", "DESIGNATION"),
        ("මාර්තු", "மார்ச்", "TEMPORAL"),
        ("මැයි", "மே", "TEMPORAL"),
        ("රු.", "ரூ.", "OTHER"),
        ("මහාචාර්ය", "பேராசிரியர்", "TITLE"),
        ("ඩබ්ලිව්", "டபிள்யூ", "LETTER"),
        ("දෙපාර්තමේන්තුව", "திணைக்களம்", "WORD"),
    ],
)
def test_translates_both_ways(si, ta, kind):
    assert entries(si)[0][:2] == (ta, kind)
    assert entries(ta)[0][:2] == (si, kind)


def test_joiners_do_not_matter_to_a_lookup():
    assert entries("ශ්රී ලංකා මහ බැංකුව") == entries("ශ්‍රී ලංකා මහ බැංකුව") != []


def test_a_short_form_is_recognised_but_not_offered():
    assert entries("யாழ்.") == [Entry("යාපනය", "LOCATION", 1.0)]
    assert entries("යාපනය") == [Entry("யாழ்ப்பாணம்", "LOCATION", 1.0)]


def test_only_whole_keys_are_found():
    assert CORE.lookup("යාප") == CORE.lookup("") == []


def test_every_entry_is_in_the_other_script_and_the_weights_of_a_kind_sum_to_one():
    for key in CORE.all_keys():
        totals = defaultdict(float)
        for text, kind, weight in CORE.lookup(key):
            assert {language_of(letter) for letter in text} - {None} == {other(language_of(key))}
            assert kind in KINDS
            totals[kind] += weight
        assert list(totals.values()) == pytest.approx([1] * len(totals))


def test_every_district_is_known_in_its_official_spelling(data_dir):
    districts = [pair for pair in read_pairs(data_dir / "lists/divisions.tsv") if pair.kind == "district"]
    assert len(districts) == 25
    assert [pair.si for pair in districts if not entries(pair.si)] == []


def test_the_shipped_lexicon_holds_what_its_sources_say(run, tmp_path):
    run(sys.executable, BUILDER, "build", tmp_path / "core")
    built = Lexicon(tmp_path / "core")
    for path in (BUILDER.parent / "lexicon").glob("*.tsv"):
        for line in path.read_text("utf-8").splitlines():
            if "\t" in line:
                for spelling in line.replace("\t", " | ").split(" | "):
                    assert entries(spelling.strip("()")) == entries(spelling.strip("()"), built) != []


@pytest.mark.parametrize(
    "saved",
    [
        "si\tta\ttype\nකොළඹ\tகொளும்பு\tcity\nසමන්ගම\tசமன்கம\t\n",
        '\ufeffOur places;;\r\n\r\nType;Tamil;Sinhala\r\nLOC;"கொளும்பு"; කොළඹ\r\n;;\r\n;சமன்கம;සමන්ගම',
    ],
)
def test_a_list_goes_on_top_of_the_core(run, tmp_path, saved):
    (tmp_path / "list.csv").write_bytes(saved.encode())
    run("sita-train", "lexicon", "--out", tmp_path / "ours", tmp_path / "list.csv")
    ours = Lexicon(tmp_path / "ours")
    assert [entry[:2] for entry in entries("කොළඹ", ours)] == [
        ("கொளும்பு", "LOCATION"),
        ("கொழும்பு", "LOCATION"),
    ]
    assert entries("சமன்கம", ours) == [Entry("සමන්ගම", kind, 1.0) for kind in ("LOCATION", "PERSON")]
    assert entries("கண்டி", ours) == entries("கண்டி")


def test_repeated_rows_outvote_and_untyped_rows_take_the_given_type(run, tmp_path):
    (tmp_path / "list.tsv").write_text("ප්‍රියා\tபிரியா\nප්‍රියා\tப்ரியா\nප්රියා\tப்ரியா\n", "utf-8")
    run("sita-train", "lexicon", "--type", "person", "--out", tmp_path / "ours", tmp_path / "list.tsv")
    ours = Lexicon(tmp_path / "ours")
    assert [entry.text for entry in entries("ප්‍රියා", ours)] == ["ப்ரியா", "பிரியா"]
    assert entries("ப்ரியா", ours) == [Entry("ප්‍රියා", "PERSON", 1.0)]


def test_a_list_in_one_language_is_refused_and_nothing_is_written(run, tmp_path):
    (tmp_path / "list.tsv").write_text("කොළඹ\tColombo\n", "utf-8")
    result = run("sita-train", "lexicon", "--out", tmp_path / "ours", tmp_path / "list.tsv", check=False)
    assert result.returncode == 1 and "Tamil column" in result.stderr
    assert not (tmp_path / "ours").exists()
