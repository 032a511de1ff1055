import pytest

from sitafilters.documents.legacy import LegacyFont, legacy_font
from sitafilters.documents.legacy_text import all_to_unicode


@pytest.mark.parametrize(
    ("language", "keys", "text"),
    [
        ("si", "Y%S ,xld m%cd;dka;%sl", "ශ්‍රී ලංකා ප්‍රජාතාන්ත්‍රික"),
        ("si", "fldaÜfÜ ffjoH fm%au f.!rj", "කෝට්ටේ වෛද්‍ය ප්‍රේම ගෞරව"),
        ("si", "wdh;k we;s tal ft;sydisl W!j", "ආයතන ඇති ඒක ඓතිහාසික ඌව"),
        ("si", "re' 1\"500'00 ^25]& i`oyd ldh_h@", "රු. 1,500.00 (25%) සඳහා කාර්‍යය?"),
        ("si", "2024.03.15 කොළඹ. fld<U", "2024.03.15 කොළඹ. කොළඹ"),
        ("ta", "nfhOk;G> Nghh; ntsp nfsut", "கொழும்பு, போர் வெளி கௌரவ"),
        ("ta", "mjpfhhp E}y; g+uz Jhuk; m/J Mk;/,y;iy", "அதிகாரி நூல் பூரண தூரம் அஃது ஆம்/இல்லை"),
        ("ta", "&gh 1,500 = [dhjpgjp", "ரூபா 1,500 ஸ்ரீ ஜனாதிபதி"),
    ],
)
def test_keys_become_letters(language, keys, text):
    assert LegacyFont(language).convert(keys) == text


@pytest.mark.parametrize(
    ("name", "text", "layout"),
    [
        ("FMAbhaya", "x", "FM Abhaya"),
        ("Hemawathy", "x", "Hemawathy"),
        ("Baamini", "x", "Bamini"),
        ("Unheard-of", "khtl;lr; nrayfk; nfhOk;G", "Bamini"),
        ("Times New Roman", "The District Secretariat of Galle", None),
        ("Iskoola Pota", "ඔහු කොළඹට ගියේය. ඇය ආවාය. fld<U", None),
    ],
)
def test_a_font_is_known_by_its_name_or_its_words(name, text, layout):
    assert getattr(legacy_font(name, text), "name", None) == layout


def test_a_variant_of_a_layout_has_its_own_keys():
    assert LegacyFont("si", "Hemawathy").convert("m]Odk f,aluz iZoyd ;`<") == "ප්‍රධාන ලේකම් සඳහා තුළ"


def test_english_among_legacy_text_is_left_alone():
    lines = {
        "  ckdêm;s f,alï ld¾hd,h\tfld<U": "  ජනාධිපති ලේකම් කාර්යාලය\tකොළඹ",
        "1. wud;HdxYh Ministry of Finance úiska info@example.lk fj; PA/CS/6 oekajQ ,smsh'": (
            "1. අමාත්‍යාංශය Ministry of Finance විසින් info@example.lk වෙත PA/CS/6 දැන්වූ ලිපිය."
        ),
        "uy;d": "මහතා",
        "800 plants were grown in this year.": "800 plants were grown in this year.",
        "jpU. fe;ijah (UNDP) nfhOk;Gf;F te;jhh;.": "திரு. கந்தையா (UNDP) கொழும்புக்கு வந்தார்.",
    }
    said = []
    assert all_to_unicode(list(lines), said.append) == list(lines.values())
    assert not said


@pytest.mark.parametrize(
    ("line", "layout"),
    [
        ("«Å÷ §¿üÚ ¦¸¡ØõÒ Á¡¿¸Ã º¨ÀìÌ ¦ºýÈ¡÷", "TSCII"),
        ("Üõó¢ «ïø¢Á ªè£¿ñ¢¹ ñ£ïèó ê¬ðè¢° ªêù¢ø£ó¢", "TAB"),
        ("åæß&Úíùß<Ù à$æ$Ø×æß èùßø×æÚùß ×Ôæßõ", "Thibus"),
    ],
)
def test_other_layouts_are_named_and_left(line, layout):
    said = []
    assert all_to_unicode(["m%dfoaYSh f,alï ld¾hd,h", line], said.append)[1] == line
    assert [f"in {layout} cannot" in message for message in said] == [True]
