import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitafilters.formats.files import read_lines
from sitafilters.text.damage import find_damage, is_damaged
from sitafilters.text.screening import DAMAGED, MISREAD, MIXED, damaged_lines

DAMAGE = [
    ("fld<U k.rh", "legacy font"),
    ("Y%S ,xld uy nexl=j", "legacy font"),
    (",yq;if kj;jpa tq;fp", "legacy font"),
    ("ශ් රී ලංකාව", "joiner"),
    ("කොළඹ දිස්ත් රික්කය", "joiner"),
    ("ෙකාළඹ නගරය", "before its consonant"),
    ("இலங்ைக வங்கி", "before its consonant"),
    ("கொழும்ப ு நகரம்", "cut off"),
    ("කොළ\ufffd නගරය", "lost"),
    ("කොළඹ (cid:127)ගරය", "lost"),
    ("කො\uf0a7ඹ", "private font"),
    ("«Å÷ §¿üÚ ¦ºýÈ¡÷", "legacy font"),
    ("ඔහු ගියා".encode().decode("cp1252", "ignore"), "Windows-1252"),
    ("அவர் கொᾨம்ᾗக்கு", "foreign characters"),
    ("රාජඳක්\u0dbf මශතා", "foreign characters"),
    ("ශ්&zwj;රී ලංකාව", "HTML entity"),
    ("ඔහු ලංහෙට ලංගමට ලංයයි ලංකියා", "wrong letters"),
    ("අය කර ප ස ර තකා", "wrong letters"),
    ("பகொழும்பு மவத்தியசொலலக்கு பசன்றொர்", "wrong letters"),
    ("වාර්ාේ් කළා", "belongs to no letter"),
]
SOUND = "ඔහු කොළඹට ගියා."


@pytest.mark.parametrize(("line", "problem"), DAMAGE)
def test_damage_is_named(line, problem):
    assert [problem in damage.problem for damage in find_damage(line)] == [True]


@pytest.mark.parametrize(
    ("line", "problem"), [case for case in DAMAGE if "before its" not in case[1] and "ත් ර" not in case[0]]
)
def test_a_damaged_line_is_picked_out_wherever_it_stands(line, problem):
    said = []
    assert damaged_lines([line, SOUND, "", line, SOUND, line], said.append, False) == {0, 3, 5}
    assert set(said) == {MISREAD if problem == "Windows-1252" else DAMAGED}


def test_a_line_that_normalising_mends_or_that_has_one_typo_is_tagged():
    lines = ["ගරු නිමල් ෙපෙර්රා මහතා", "ශ්‍රී ලංංකාාවේ සිටී", f"{SOUND} " * 4 + "වගකිීම", "ඔහු ෙකෝට්ෙට් සිට මාතෙල් ගියා"]
    assert damaged_lines(lines, print, False) == {3}


@pytest.mark.parametrize(("one_language", "expected"), [(False, [MIXED]), (True, [])])
def test_a_line_in_both_scripts_is_pointed_out(one_language, expected):
    said = []
    assert not damaged_lines(["නිමල් පෙරේරා (நிமல் பெரேரா)"], said.append, one_language)
    assert said == expected


@pytest.mark.parametrize(
    "line",
    [
        "ශ්‍රී ලංකාවේ නිලධාරීන් යාපනයේදී රුපියල් 500ක් රැස් කළහ; 20 ක් යොදවා ඇත.",
        "ශ්රී ලංකාව",
        "\uf0b7 இலங்கை வங்கி",
        "Send it by 5 p.m.; see www.example.gov.lk; ask info@example.lk; thanks.",
        "YouTube සහ WhatsApp මගින් pH අගය සහ pH මීටරය",
    ],
)
def test_sound_text_raises_no_alarm(line):
    assert find_damage(line) == []


@pytest.mark.parametrize("language", ["si", "ta"])
def test_real_text_raises_few_alarms(data_dir, language):
    lines = list(read_lines(data_dir / "parallel" / f"dev.{language}"))
    assert sum(bool(find_damage(line)) for line in lines) < 0.005 * len(lines)
    assert len(damaged_lines(lines, print, True)) < 0.005 * len(lines)


@given(st.lists(st.lists(st.sampled_from([*"  කල්ාෙர்ொ(a\n\t", "\U0001f600", "\udcff"])).map("".join)))
def test_screening_takes_any_lines_and_picks_only_damaged_ones(lines):
    assert all(find_damage(lines[i]) or is_damaged(lines[i]) for i in damaged_lines(lines, print, True))
