"""Looking names up, from lines that are already tagged."""

from collections import namedtuple

import pytest

from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.formats.stream import parse_sentence
from sitafilters.text.scripts import language_of
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings

Found = namedtuple("Found", "start end origin probability text")


@pytest.fixture(scope="module")
def look_up():
    annotator = Annotator(Settings())

    def look_up(words, kind="LOCATION", after=""):
        tagged = [f"{word}|{'I' if i else 'B'}-{kind}" for i, word in enumerate(words.split())]
        line = " ".join(tagged + [f"{word}|O" for word in after.split()])
        segments = annotator.look_up([parse_sentence(line)])[0].segments
        return [
            Found(start, end, *candidate)
            for start, end, candidates, _ in segments
            for candidate in candidates
        ]

    return look_up


@pytest.mark.parametrize(
    ("name", "translation"),
    [
        ("මහනුවර", "கண்டி"),
        ("යාපනය", "யாழ்ப்பாணம்"),
        ("හම්බන්තොට", "ஹம்பாந்தோட்டை"),
        ("ශ්රී ලංකාවට", "இலங்கைக்கு"),
        ("කොළඹට", "கொழும்புக்கு"),
        ("මාතලෙන්", "மாத்தளையிலிருந்து"),
        ("ගාල්ලේ", "காலியில்"),
        ("යාපනයෙන්", "யாழ்ப்பாணத்திலிருந்து"),
        ("බස්නාහිර පළාතේ", "மேல் மாகாணத்தில்"),
        ("யாழ்ப்பாணத்திலிருந்து", "යාපනයෙන්"),
        ("மட்டக்களப்பில்", "මඩකලපුවේ"),
        ("கண்டியில்", "මහනුවරදී"),
        ("கொழும்பிற்கும்", "කොළඹටත්"),
        ("வட மாகாணத்திற்கு", "උතුරු පළාතට"),
        ("ஶ்ரீ ஜயவர்தனபுர", "ශ්\u200dරී ජයවර්ධනපුර"),
    ],
)
def test_listed_places_keep_their_case(look_up, name, translation):
    first = look_up(name)[0]
    assert (first.text, first.origin, first.end) == (translation, "lexicon", len(name.split()))


@pytest.mark.parametrize(
    ("name", "translation"),
    [
        ("ඩබ්ලිව්.එම්. සමන්පාලට", "டபிள்யூ.எம். சமன்பாலவுக்கு"),
        ("කමල් පෙරේරාගෙන්", "கமல் பெரேராவிடமிருந்து"),
        ("கே. மலரவனின்", "කේ. මලරවන්ගේ"),
        ("லக்\u200cஷ்மன்", "ලක්\u200dෂ්මන්"),
    ],
)
def test_persons_are_transliterated_and_inflected_on_the_last_word(look_up, name, translation):
    candidates = look_up(name, "PERSON")
    assert translation in [candidate.text for candidate in candidates[:2]]
    assert sum(candidate.probability for candidate in candidates) == pytest.approx(1)
    assert all(language_of(char) != language_of(name) for each in candidates for char in each.text)


def test_a_particle_or_an_inflected_title_gives_the_name_its_case(look_up):
    assert look_up("කොළඹ", after="සිට")[0][1::3] in [(2, "கொழும்பிலிருந்து"), (2, "கொழும்பில் இருந்து")]
    texts = [candidate.text for candidate in look_up("කමල්", "PERSON", after="මහතාට")]
    assert {"திரு. கமலுக்கு", "கமல் அவர்களுக்கு"} <= set(texts)
    assert look_up("කමල්", "PERSON", after="මහතා")[0][1::3] == (2, "திரு. கமல்")


def test_a_name_that_may_be_a_genitive_is_offered_both_ways(look_up):
    texts = [candidate.text for candidate in look_up("බණ්ඩාරගේ", "PERSON")]
    assert {"பண்டாரகே", "பண்டாரவின்"} <= set(texts)


@pytest.mark.parametrize(
    ("name", "bare"), [("කොළඹට", "கொழும்பு"), ("காலிக்கு", "ගාල්ල"), ("கொழும்பிலிருந்து", "කොළඹ")]
)
def test_an_inflected_name_is_never_offered_bare(look_up, name, bare):
    assert bare not in [candidate.text for candidate in look_up(name)]


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("කොළඹයි", "LOCATION"),  # an ending with no counterpart
        ("பாடசாலை மாணவர்கள்", "PERSON"),  # ordinary words, wrongly tagged
        ("2024.03.05", "TEMPORAL"),
        ("ICTA A9", "LOCATION"),
        ("් ා ◌ே", "PERSON"),
        ("\u200d සහ", "LOCATION"),  # a token of the user's that is only a joiner
    ],
)
def test_what_is_unsure_is_left_to_the_decoder(look_up, words, kind):
    assert [each for each in look_up(words, kind) if each.origin not in (EVERYDAY, "figure")] == []


def test_office_words_are_looked_up_but_not_forced(run):
    line = "ජනාධිපති|B-DESIGNATION\n"
    assert "|everyday|1|ஜனாதிபதி" in run("sita-lookup-ne", stdin=line).stdout
    assert run("sita-annotate-xml", stdin=line).stdout == "ජනාධිපති\n"


def test_months_and_institutions_named_after_a_place_are_translated(look_up):
    assert look_up("2024 මාර්තු 05", "TEMPORAL")[0][::2] == (0, "figure", "2024 மார்ச் 05")
    assert look_up("கொழும்பு மாநகர சபை", "ORGANIZATION")[0].text == "කොළඹ මහ නගර සභාව"
    assert look_up("ශ්රී ලංකා මහ බැංකුව", "ORGANIZATION")[0][2::2] == ("lexicon", "இலங்கை மத்திய வங்கி")


def test_a_line_in_the_other_language_is_left_alone(run):
    assert (
        run("sita-annotate-xml", "--lang", "si", stdin="மலரவன்|B-PERSON கொழும்பு|B-LOCATION").stdout.count("<")
        == 0
    )


def test_a_listed_name_is_matched_whole_where_the_tagger_cut_it(look_up):
    assert look_up("නුවර", after="එළියට")[0].text.startswith("நுவரெலியா")
    assert look_up("வட", after="மேல் மாகாணத்தில்")[0][1::3] == (3, "වයඹ පළාතේ")


def test_a_users_untyped_list_wins_where_it_should(run, tmp_path):
    rows = ["කොළඹ\tகொளும்பு", "සමන්පාල\tசமண்பாலா", "කුමාර\tஇளவரசர்", "නව පාසල් මණ්ඩලය\tபுதிய பள்ளிச் சபை"]
    (tmp_path / "list").write_text("\n".join(rows), encoding="utf-8")
    run("sita-train", "lexicon", "--out", tmp_path / "ours", tmp_path / "list")
    lines = ["කොළඹ|B-LOCATION", "සමන්පාලට|B-PERSON", "කුමාර|B-PERSON", "නව|B-OTHER පාසල්|I-OTHER මණ්ඩලය|I-OTHER"]
    stream = run("sita-lookup-ne", "--lexicon", tmp_path / "ours", stdin="\n".join(lines)).stdout
    assert [parse_sentence(line).segments[0].candidates[0][::2] for line in stream.splitlines()] == [
        ("lexicon", "கொளும்பு"),
        ("lexicon", "சமண்பாலாவுக்கு"),
        ("transliteration", "குமார"),
        ("lexicon", "புதிய பள்ளிச் சபை"),
    ]


def test_a_missed_place_is_marked_only_if_it_can_be_nothing_else(run):
    lines = ["சிலாபத்திலிருந்து|O", "மேல்|O மாகாணத்துக்கு|O", "மேல்|O மடுவில்|O", "ஒரு|O காலி|B-LOCATION அறை|O"]
    markup = run("sita-annotate-xml", stdin="\n".join(lines)).stdout
    assert ["translation=" in line for line in markup.splitlines()] == [True, True, False, False]


def test_a_place_case_shows_a_place(run):
    markup = run("sita-annotate-xml", stdin="හපුතලෙන්|O\nහක්මනෙන්|B-PERSON\nපදවියෙන්|O\nස්ටීවෙන්|B-PERSON").stdout
    assert ["ிலிருந்து" in line for line in markup.splitlines()] == [True, True, False, False]


def test_odd_tokens_and_edited_roots_make_no_markup(run):
    lines = "\u200d|B-PERSON ගියා|O\nකකක|B-LOCATION|\x00|-\n"
    assert run("sita-annotate-xml", stdin=lines).stdout == "\u200d ගියා\nකකක\n"


def test_a_name_in_ge_is_a_genitive_unless_it_is_a_usual_surname(look_up):
    firsts = [look_up(name, "PERSON")[0].text[-3:] for name in ("බණ්ඩාරගේ", "තෙන්නකෝන්ගේ", "ගමගේ", "අලුත්ගමගේ")]
    assert firsts == ["ின்", "ின்", "மகே", "மகே"]
