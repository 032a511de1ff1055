"""Amounts, measures, dates and reference numbers. The sentences and the right forms are model-written."""

import pytest

from sitafilters.api import Pipeline


@pytest.fixture(scope="module")
def figures():
    pipeline = Pipeline()

    def figures(text):
        names = pipeline.translate_names(text).names
        return {
            name.text: [each.text for each in name.translations] for name in names if name.origin == "figure"
        }

    return figures


@pytest.mark.parametrize(
    ("figure", "translation"),
    [
        ("රුපියල් ලක්ෂ 35 ක්", "35 இலட்சம் ரூபா"),
        ("රු. 7,250 ක", "ரூ. 7,250"),
        ("ඇ.ඩො. මිලියන 60ක්", "60 மில்லியன் அமெரிக்க டொலர்"),
        ("මාස 8ක් ඇතුළත", "8 மாதங்களுக்குள்"),
        ("අක්කර 415ක්", "415 ஏக்கர்"),
        ("2024 මාර්තු 05", "2024 மார்ச் 05"),
        ("ප.ව. 3.30ට", "பி.ப. 3.30 மணிக்கு"),
        ("7(2)(ආ)", "7(2)(ஆ)"),
        ("56/බී", "56/பி"),
        ("RDA/කොළ/17", "RDA/கொல/17"),
        ("රු.මි . 12.5ක්", "ரூ. 12.5 மில்லியன்"),
        ("2010 සිට", "2010 இலிருந்து"),
        ("රුපියල් 500 සිට", "500 ரூபாவிலிருந்து"),
        ("දහසක්", "ஆயிரம்"),
        ("45 இலட்சம் ரூபா", "රුපියල් ලක්ෂ 45 ක්"),
        ("3 கோடி ரூபாவுக்கு", "රුපියල් කෝටි 3 කට"),
        ("6 பில்லியனாகவே", "බිලියන 6 ක් දක්වා"),
        ("40ஆயிரம் ரூபா", "රුපියල් දහස් 40 ක්"),
        ("100ரூபாவுக்கு", "රුපියල් 100 කට"),
        ("IV இற்கு", "IV ට"),
        ("27ஆம்", "27 වන"),
        ("12.5 கி.மீ.", "කි.මී. 12.5 ක්"),
    ],
)
def test_a_figure_is_translated_whole_with_its_ending(figures, figure, translation):
    assert figures(figure)[figure][0] == translation


def test_a_number_may_gain_an_ending_only_before_a_word(figures):
    assert figures("2019 වර්ෂයේ")["2019"] == ["2019", "2019 ஆம்"]
    assert "14 ක්" in figures("14 வாகனங்கள்")["14"]
    assert figures("கொழும்பு 14")["14"] == ["14"]


def test_a_year_before_a_month_may_be_written_out(figures):
    assert "2019 ஆம் ஆண்டு ஜூன்" in figures("2019 ජූනි මාසයේ")["2019 ජූනි"]


def test_a_label_is_part_of_a_number_only_where_that_stands_alone(figures):
    assert figures("අංක 18, කොළඹ") == {"අංක 18": ["இல. 18"]}
    assert list(figures("අංක 18 දරන පනත")) == ["18"]


def test_a_day_of_the_month_is_no_count_of_days(figures):
    assert list(figures("දින 9ක් නිවාඩු")) == ["දින 9ක්"]
    assert list(figures("එම දින 9 වන වාරය")) == ["9"]


@pytest.mark.parametrize("million", ["மில்.", "மில் ."])
def test_a_shortened_scale_is_found_however_its_dot_is_spaced(figures, million):
    assert figures(f"ரூ 7.5 {million} உள்ளது")[f"ரூ 7.5 {million}"][0] == "රු. මිලියන 7.5 ක්"


def test_a_word_is_no_form_of_an_abbreviation(figures):
    assert list(figures("10 மின் நிலையங்கள்")) == ["10"]


def test_a_day_of_the_month_is_no_count_of_things(figures):
    assert figures("2024 மார்ச் 05 அன்று")["2024 மார்ச் 05"] == ["2024 මාර්තු 05"]


@pytest.mark.parametrize("text", ["1998ஆம் ஆண்டில்", "3ஆம் மாதம்", "1998ஆண்டு"])
def test_a_date_is_no_length_of_time(figures, text):
    [translations] = figures(f"{text} வந்தார்").values()
    assert all(each[0].isdigit() for each in translations)  # "1998 years" has its unit first.


@pytest.mark.parametrize("scale", ["கோடியல்ல", "மில்லியனல்ல", "இலட்சமில்லை"])
def test_a_figure_never_swallows_a_negation(figures, scale):
    assert list(figures(f"அது 3 {scale}")) == ["3"]
