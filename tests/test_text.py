import random
import unicodedata

import pytest

from sitafilters.text.detokenize import detokenize
from sitafilters.text.escape import escape, unescape
from sitafilters.text.graphemes import graphemes, join_spelled, spell_out
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import language_of
from sitafilters.text.tokenize import split_tokens, tokenize

SRI = "ශ්\u200dරී"


@pytest.mark.parametrize(
    "text", [SRI, "ක්\u200dෂ", "ර්\u200dය", "ද\u200d්ධ", "න්\u200dද්\u200dර", "මල්රාජ්", "லக்\u200cஷ்மன்", "👩\u200d💻"]
)
def test_correct_spellings_are_left_alone(text):
    assert normalize(text) == text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\u0dd9ක\u0dcfළඹ", "කොළඹ"),
        ("ක\u0dcf\u0dd9ළඹ", "කොළඹ"),
        ("\u0dd9ප\u0dd9ර්රා", "පෙරේරා"),
        ("වි\u0dd9ජ්සිංහ", "විජේසිංහ"),
        ("\u0dd9ක\u0dddට්\u0dd9ට්", "කෝට්ටේ"),
        ("\u0dd9\u0dd9වද්\u200dය", "වෛද්\u200dය"),
        ("இலங்\u0bc8கயில்", "இலங்கையில்"),
        ("\u0bc6சன்\u0bc8ன", "சென்னை"),
        ("\u0bc6சன்னை", "சென்னை"),
        ("ලංංකාාව", "ලංකාව"),
        ("2031\u201104\u201018", "2031-04-18"),
        ("ශ\u0dd3\u0dca\u200dර", SRI),
        ("ප\u200d\u0dca\u200dරධාන", "ප්\u200dරධාන"),
        ("ප\u0dda\u200d\u0dca\u200dරම", "ප්\u200dරේම"),
        ("අ\u0dcfයතනය", "ආයතනය"),
        ("ව\u0dd9\u0dd9ද්\u200dය", "වෛද්\u200dය"),
        ("ක\u0dd2\u0dd2රීම", "කිරීම"),
        ("ඒ\u0dca", "ඒ"),
        ("\u200dල\u200d\u0dd9ස\u200c", "ලෙස"),
        ("\u0bc6க\u0bbeழும்பு", "கொழும்பு"),
        ("க\u0bbe\u0bc6ழும்பு", "கொழும்பு"),
        ("அவ\u0bbe\u0bcdகள்", "அவர்கள்"),
        ("வ\u0bcc\u0bbfநாடு", "வெளிநாடு"),
        ("\ufeffகொழும்\xadபு\u200b", "கொழும்பு"),
        (unicodedata.normalize("NFD", "හෝමාගම"), "හෝමාගම"),
    ],
)
def test_mistyped_text_is_mended(typed, meant):
    assert normalize(typed) == meant


@pytest.mark.parametrize(("one", "another"), [(SRI, "ශ්රී"), ("ஸ்ரீ", "ஶ்ரீ"), ("லக்\u200cஷ்மன்", "லக்ஷ்மன்")])
def test_lookups_ignore_joiners(one, another):
    assert lookup_key(one) == lookup_key(another)


@pytest.mark.parametrize(
    "unit", [SRI, "ක්\u200dෂ", "ර්\u200dය", "ක්\u200dරෝ", "ද\u200d්ධ", "න්\u200dද්\u200dර", "ஸ்ரீ", "ஶ்ரீ", "க்ஷி", "कि"]
)
def test_a_conjunct_is_one_grapheme(unit):
    assert graphemes(unit) == [unit]


def test_a_virama_without_a_joiner_ends_the_grapheme():
    assert spell_out("මල්රාජ් கண்டி") == "ම ල් රා ජ් ▁ க ண் டி"


@pytest.mark.parametrize("line", [f"{SRI} ලංකා", "a▁b ▁ \\▁ \\", "் ா கண்டி ◌ே", ""])
def test_spelling_out_is_reversible(line):
    assert join_spelled(spell_out(line)) == line


@pytest.mark.parametrize(
    "token",
    """2024.03.05 2024/03/05 2024-03-05 3.2.10 9.30 1,500.00 2,500/= 1,000/- 2.5ක් 5ஆம் 50% +94
    011-0000000 9999/12
    XY/අආ/07/2024(II) 12(1)(අ) ඩබ්ලිව්.එම්. පෙ.ව. අ.පො.ස. රු. கே. திரு. ஜே.வி.பி.யின் U.S.A. COVID-19 GPSஐப்
    info@example.org www.example.org/a_b""".split(),
)
def test_these_stay_whole(token):
    assert tokenize(f"({token}),") == ["(", token, ")", ","]


@pytest.mark.parametrize(
    ("raw", "tokens"),
    [
        ("කළේය.", "කළේය ."),
        ("හැකි ය.", "හැකි ය ."),
        ("ඇත.නමුත්", "ඇත . නමුත්"),
        ("රු.2,500/=", "රු. 2,500/="),
        ("திரு.எம்.ஏ.மலரவன்", "திரு. எம்.ஏ. மலரவன்"),
        ("සහ/හෝ", "සහ / හෝ"),
        ("https://example.org/a?x=1&y=2.", "https://example.org/a?x=1&amp;y=2 ."),
        ("[අ] | 5<7", "&#91; අ &#93; &#124; 5 &lt; 7"),
        ("&quot;කොළඹ&#124;", "&amp;quot; කොළඹ &amp;#124;"),
        ("கொழும்பு\rகண்டி\u2028காலி\xa0x\x00y", "கொழும்பு கண்டி காலி x y"),
        ("\u200d \u200b \t", ""),
    ],
)
def test_tokenize(raw, tokens):
    assert tokenize(raw) == tokens.split()


def test_a_users_tokens_are_kept_unless_they_would_break_the_decoder():
    assert split_tokens("\u0dd9ක\u0dcf  &amp; it's\xa0x\ta|b") == [
        "\u0dd9ක\u0dcf",
        "&amp;",
        "it's\xa0x",
        "a&#124;b",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "මගේ අංකය: XY/අආ/07/2024(II), ගැසට් අංක 9999/12.",
        'அவர் "கண்டி" (காலி) என்றார்... சரி!',
        "“කොළඹ” සහ/හෝ [ගාල්ල] & 'මාතර'?",
        "https://example.org/a?x=1&y=2 බලන්න.",
    ],
)
def test_detokenizing_restores_ordinary_punctuation(line):
    assert detokenize(tokenize(line)) == line


def test_escapes_are_undone_once():
    assert unescape(escape("&amp; &lt; <|>")) == "&amp; &lt; <|>"


def test_tokenizing_loses_no_character():
    alphabet = [*"කයරඒමகரஎ්ාෙி்ொ.,/-=()&;:%@<>|[]'\"aZ019 ", "\u200d", "http://", "www."]
    generator = random.Random(1)
    for _ in range(5000):
        line = "".join(generator.choices(alphabet, k=generator.randrange(20)))
        assert "".join(map(unescape, tokenize(line))) == "".join(map(normalize, line.split()))


def test_a_million_combining_marks_do_not_stall_normalising():
    assert sorted(normalize("x" + "\u0301\u0316" * 500_000)) == sorted("x" + "\u0301\u0316" * 500_000)


def test_a_letter_of_a_neighbouring_script_is_neither_language():
    assert [language_of(text) for text in ("മ", "କ", "മ କ", "മ க", "କ ක")] == [None, None, None, "ta", "si"]


def test_the_language_is_that_of_most_of_the_line():
    assert [language_of(text) for text in ("කොළඹ නගරය கண்டி", "ICTA கண்டி", "fld<U 12")] == ["si", "ta", None]
