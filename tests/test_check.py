"""sita-check, and the same test of the pairs of a phrase table. All text is model-written."""

import json

import pytest

from sitafilters.api import Pipeline

SOURCE = "කමල් පෙරේරා මහතා කොළඹට ගොස් රුපියල් ලක්ෂ 25 ක් ගෙවීය."
RIGHT = "திரு. கமல் பெரேரா கொழும்புக்குச் சென்று 25 இலட்சம் ரூபா செலுத்தினார்."


@pytest.fixture(scope="module")
def check():
    pipeline = Pipeline()
    return lambda source, translation: [each[:4] for each in pipeline.check(source, translation)]


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        (SOURCE, RIGHT),
        (RIGHT, SOURCE),
        (SOURCE, RIGHT.replace("25 இலட்சம்", "2.5 மில்லியன்")),
        ("2024.03.05 දින රු. 1,500.00 ගෙවීය.", "05.03.2024 அன்று ரூ. 1500 செலுத்தினார்."),
        ("අනුර කුමාර පැමිණියේය.", "அநுரகுமார வந்தார்."),
        ("කිලෝමීටර 4ක් දුරයි.", "4 கிலோ மீற்றர் தூரம்."),
        ("විදුලි බලාගාර 10ක්", "10 மின் நிலையங்கள்"),
        ("", ""),
    ],
)
def test_a_faithful_translation_passes(check, source, translation):
    assert check(source, translation) == []


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("25", "52", ("changed", "figure", "රුපියල් ලක්ෂ 25 ක්", "52 இலட்சம் ரூபா")),
        ("இலட்சம்", "மில்லியன்", ("changed", "figure", "රුපියල් ලක්ෂ 25 ක්", "25 மில்லியன் ரூபா")),
        ("ரூபா", "டொலர்", ("changed", "figure", "රුපියල් ලක්ෂ 25 ක්", "25 இலட்சம் டொலர்")),
        ("25 இலட்சம் ரூபா", "பணம்", ("lost", "figure", "රුපියල් ලක්ෂ 25 ක්", "")),
        ("சென்று", "சென்று 2019", ("added", "figure", "", "2019")),
        ("கொழும்புக்குச்", "கண்டிக்குச்", ("changed", "name", "කොළඹට", "கண்டிக்குச்")),
        ("கொழும்புக்குச்", "அங்கு", ("lost", "name", "කොළඹට", "")),
        ("பெரேரா", "சில்வா", ("changed", "name", "කමල් පෙරේරා මහතා", "திரு. கமல் சில்வா")),
    ],
)
def test_each_fault_is_found(check, old, new, finding):
    assert check(SOURCE, RIGHT.replace(old, new)) == [finding]


def test_a_changed_initial_is_found(check):
    assert check("ආර්. කේ. ජයවීර පැමිණියේය.", "ஆர். எம். ஜயவீர வந்தார்.")[0][:2] == ("changed", "name")


def test_the_command_lists_by_line_and_its_status_tells(run, tmp_path):
    for name, lines in {
        "si": [SOURCE] * 2,
        "right": [RIGHT] * 2,
        "wrong": [RIGHT, RIGHT.replace("25", "26")],
    }.items():
        (tmp_path / name).write_text("\r\n".join(lines), encoding="utf-8-sig")
    with (tmp_path / "right").open("a") as file:
        file.write("\n\n \n")
    assert run("sita-check", "si", "right", cwd=tmp_path).stdout == ""
    result = run("sita-check", "si", "wrong", cwd=tmp_path, check=False)
    assert (result.returncode, result.stdout) == (
        1,
        "wrong:2: changed figure: රුපියල් ලක්ෂ 25 ක් -> 26 இலட்சம் ரூபா\n",
    )
    found = json.loads(run("sita-check", "--format=jsonl", "si", "wrong", cwd=tmp_path, check=False).stdout)
    assert (found["line"], SOURCE[found["start"] : found["end"]]) == (2, found["source"])
    (tmp_path / "short").write_text(RIGHT, encoding="utf-8")
    assert "short:2:" in run("sita-check", "si", "short", cwd=tmp_path, check=False).stderr


PAIRS = {
    "ලිපිය ||| கடிதம்": True,
    "2013 වර්ෂයේ ||| 2013 ஆம் ஆண்டு": True,
    "කොළඹට ||| கொழும்புக்கு": True,
    "ශ්\u200dරී ලංකාවේ ||| இலங்கையின்": True,
    "පෙරේරා මහතා ||| பெரேரா": True,
    "එම්. පෙරේරා ||| எம். பெரேரா": True,
    "උදේ ||| காலை": True,  # "In the morning" looks like a form of the name Udaya.
    "වර්ෂයේ ||| 2013 ஆம் ஆண்டு": False,
    "මාස 6 ||| சில மாதங்கள்": False,
    "ලක්ෂ ||| மில்லியன்": False,
    "මාස ||| ஆண்டுகள்": False,
    "රුපියල් ||| டொலர்": False,
    "නගරය ||| கண்டி நகரம்": False,
    "කොළඹ නගරය ||| நகரம்": False,
    "පෙරේරා ||| கே. பெரேரா": False,
    "එම්. පෙරේරා ||| கே. பெரேரா": False,
    "ලේකම් ||| செயலாளர் திரு": False,
    "පෙරේරා මහත්මිය ||| பெரேரா": False,
}


def test_cleaning_drops_the_pairs_that_change_a_fact(run, tmp_path):
    lines = {f"{pair} ||| 1 1 1 1 ||| 0-0 ||| 1 1 1\n": is_kept for pair, is_kept in PAIRS.items()}
    (tmp_path / "table").write_text("".join(lines), encoding="utf-8")
    report = run("sita-train", "clean-table", "table", "--out", "clean", cwd=tmp_path).stdout
    assert (tmp_path / "clean").read_text(encoding="utf-8") == "".join(filter(lines.get, lines))
    assert report.startswith("kept\t7\n")


@pytest.mark.parametrize(("sightings", "verdict"), [(1, "name"), (9, "kept")])
def test_a_usual_pair_is_kept_though_a_word_looks_like_a_form_of_a_name(run, tmp_path, sightings, verdict):
    pair = "ශ්\u200dරවණාගාරය ||| கேட்போர் கூடம்"  # "Auditorium" begins like Kate.
    (tmp_path / "table").write_text(f"{pair} ||| 1 1 1 1 ||| 0-0 0-1 ||| 1 {sightings} 1\n", encoding="utf-8")
    assert run("sita-train", "clean-table", "table", "--out=clean", cwd=tmp_path).stdout == f"{verdict}\t1\n"


@pytest.mark.parametrize("amount", ["40ஆயிரம்", "40 ஆயிரமாகவும்"])
def test_a_lost_scale_is_found_however_it_was_written(check, amount):
    assert check(f"செலவு {amount} இருந்தது.", "වියදම දහස් 40 ක් විය.") == []
    assert check(f"செலவு {amount} இருந்தது.", "වියදම 40 ක් විය.")[0][:2] == ("changed", "figure")
