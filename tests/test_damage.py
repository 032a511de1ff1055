import pytest

from sitafilters.formats.files import read_lines
from sitafilters.text.damage import find_damage


@pytest.mark.parametrize(
    ("line", "problem"),
    [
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
    ],
)
def test_damage_is_named(line, problem):
    assert [problem in damage.problem for damage in find_damage(line)] == [True]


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
