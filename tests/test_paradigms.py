"""Each title and kind of root in each case, in both directions. The right forms are model-written."""

import pytest

from sitafilters.formats.stream import parse_sentence
from sitafilters.languages.grammar import AFTER, BEFORE, grammar_of
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.inflector import Inflector
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings

# Bare, "to", "in" and "from".
PLACES = [
    ("ගාල්ල ගාල්ලට ගාල්ලේ ගාල්ලෙන්", "காலி காலிக்கு காலியில் காலியிலிருந்து"),
    ("යාපනය යාපනයට යාපනයේ යාපනයෙන්", "யாழ்ப்பாணம் யாழ்ப்பாணத்திற்கு யாழ்ப்பாணத்தில் யாழ்ப்பாணத்திலிருந்து"),
    ("මඩකලපුව මඩකලපුවට මඩකලපුවේ මඩකලපුවෙන්", "மட்டக்களப்பு மட்டக்களப்புக்கு மட்டக்களப்பில் மட்டக்களப்பிலிருந்து"),
    ("මන්නාරම මන්නාරමට මන්නාරමේ මන්නාරමෙන්", "மன்னார் மன்னாருக்கு மன்னாரில் மன்னாரிலிருந்து"),
    ("වවුනියාව වවුනියාවට වවුනියාවේ වවුනියාවෙන්", "வவுனியா வவுனியாவுக்கு வவுனியாவில் வவுனியாவிலிருந்து"),
    ("අම්පාර අම්පාරට අම්පාරේ අම්පාරෙන්", "அம்பாறை அம்பாறைக்கு அம்பாறையில் அம்பாறையிலிருந்து"),
]
# Bare, "to", "of", "from" and "also to".
PERSONS = [
    ("නිමල් නිමල්ට නිමල්ගේ නිමල්ගෙන් නිමල්ටත්", "நிமல் நிமலுக்கு நிமலின் நிமலிடமிருந்து நிமலுக்கும்"),
    ("පෙරේරා පෙරේරාට පෙරේරාගේ පෙරේරාගෙන් පෙරේරාටත්", "பெரேரா பெரேராவுக்கு பெரேராவின் பெரேராவிடமிருந்து பெரேராவுக்கும்"),
    ("රවී රවීට රවීගේ රවීගෙන් රවීටත්", "ரவி ரவிக்கு ரவியின் ரவியிடமிருந்து ரவிக்கும்"),
    ("මහින්ද මහින්දට මහින්දගේ මහින්දගෙන් මහින්දටත්", "மஹிந்த மஹிந்தவுக்கு மஹிந்தவின் மஹிந்தவிடமிருந்து மஹிந்தவுக்கும்"),
]
FORMS = [
    (kind, *pair[::step])
    for kind, rows in (("LOCATION", PLACES), ("PERSON", PERSONS))
    for si, ta in rows
    for pair in zip(si.split(), ta.split(), strict=True)
    for step in (1, -1)
]
ENDINGS = {"": ("",), "ට": ("க்கு", "ற்கு"), "ගේ": ("ின்",), "ගෙන්": ("ிடமிருந்து", "ிடம்")}


def titles(language, place):
    return [
        (key, each.meanings)
        for each in grammar_of(language).titles
        if each.kind == place
        for key in each.keys
    ]


def written(language, meanings):
    return [
        text
        for each in grammar_of(language).titles
        if {*each.meanings} & {*meanings}
        for text in each.written
    ]


@pytest.fixture(scope="module")
def translations():
    annotator = Annotator(Settings())

    def translations(line):
        """Those of the one segment, which must take in the whole line."""
        (segment,) = annotator.look_up([parse_sentence(line)])[0].segments
        assert (segment.start, segment.end) == (0, len(line.split()))
        return [each.text for each in segment.candidates]

    return translations


@pytest.mark.parametrize(("kind", "source", "target"), FORMS)
def test_each_kind_of_root_in_each_case(translations, kind, source, target):
    assert target in translations(f"{source}|B-{kind}")[:3]


@pytest.mark.parametrize(("title", "meanings"), titles("si", AFTER))
def test_a_sinhala_title_after_a_name_carries_each_case(translations, title, meanings):
    for ending, counterparts in ENDINGS.items():
        first = translations(f"කමල්|B-PERSON {title}{ending}|O")[0]
        assert first.endswith(counterparts) and "கமல" in first
        assert any(text[:-1] in first for text in written("ta", meanings))


@pytest.mark.parametrize(
    ("language", "title", "meanings"), [(each, *row) for each in ("si", "ta") for row in titles(each, BEFORE)]
)
def test_a_title_before_a_name_is_kept_and_the_case_goes_last(translations, language, title, meanings):
    name, target, dative = {"si": ("කමල්ට", "ta", "க்கு"), "ta": ("கமலுக்கு", "si", "ට")}[language]
    first = translations(f"{title}|O {name}|B-PERSON")[0]
    assert first.endswith(dative)
    assert any(text.rstrip("்.") in first for text in written(target, meanings))


@pytest.mark.parametrize(
    ("line", "translation"),
    [
        ("கமல்|B-PERSON அவர்களுக்கு|O", "කමල් මහතාට"),
        ("திருமதி|O கமலாவின்|B-PERSON", "කමලා මහත්මියගේ"),
        ("රන්|B-PERSON බණ්ඩා|I-PERSON මහතා|O", "திரு. ரன் பண்டா"),
        ("ආර්.|O කේ.|O ජයවීර|B-PERSON", "ஆர். கே. ஜயவீர"),
        ("උඩ|O ගෙදර|O නිමල්|B-PERSON", "உட கெதர நிமல்"),
        ("அகர்வால்|B-PERSON", "අගර්වාල්"),
        ("ட்ரம்ப்|B-PERSON", "ට්\u200dරම්ප්"),
        ("அநுரகுமார|B-PERSON", "අනුර කුමාර"),
        ("வடகொரிய|B-LOCATION", "උතුරු කොරියානු"),
        ("හොංකොං|B-LOCATION", "ஹொங்கொங்"),
        ("රෝමයට|B-LOCATION", "ரோமுக்கு"),
    ],
)
def test_a_name_is_one_unit_in_its_usual_spelling(translations, line, translation):
    assert translation in translations(line)[:2]


@pytest.mark.parametrize(("name", "other"), [("සමන්ත", "வசந்த"), ("බණ්ඩා", "பண்டார"), ("நந்தனி", "නන්දන")])
def test_another_name_is_never_offered(translations, name, other):
    assert other not in translations(f"{name}|B-PERSON")


def test_the_verb_that_looks_like_a_monks_title_takes_no_ones_case():
    (segment,) = Annotator(Settings()).look_up([parse_sentence("කමල්ට|B-PERSON හිමි|O විය|O")])[0].segments
    assert (segment.end, segment.candidates[0].text) == (1, "கமலுக்கு")


def test_the_inflector_prefers_the_form_that_text_has():
    def first(counts):
        forms = Inflector(Analyser.load("ta"), lambda word: counts.get(word, 0)).inflect("கொழும்பு", "க்கு")
        return max(forms, key=forms.get)

    assert first({"கொழும்பு": 99, "கொழும்பிற்கு": 50, "கொழும்புக்கு": 1}) == "கொழும்பிற்கு"
    assert first({"கொழும்பு": 99, "கொழும்பிற்கு": 1, "கொழும்புக்கு": 50}) == first({}) == "கொழும்புக்கு"
