import random
import re
import unicodedata

import pytest

from sitafilters.errors import SitaError
from sitafilters.evaluation.transliteration import accuracy, references
from sitafilters.formats.lists import Pair, read_pairs
from sitafilters.formats.model_folder import shipped
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import LANGUAGES, ZWJ, ZWNJ, other
from sitafilters.transliteration.sounds import NO_ONSET, script_of
from sitafilters.transliteration.transliterator import Transliterator

TO = {target: Transliterator(target) for target in LANGUAGES}
WELL_FORMED = {
    "si": re.compile(f"(?:[අ-ඖ]ං?|[ක-ෆ](?:්(?:{ZWJ}(?=[රය]))?|[ා-ෞ]?ං?))+"),
    "ta": re.compile("(?:[ஃஅ-ஔ]|[க-ஹ][ா-்]?)+"),
}


def spellings(word, target, kind="PERSON", nbest=5):
    return [text for text, _ in TO[target].transliterate([word], kind, nbest)[0]]


def random_words(language, count, longest=12):
    chance = random.Random(7)
    letters = sorted(script_of(language).letters)
    return ["".join(chance.choices(letters, k=chance.randint(1, longest))) for _ in range(count)]


@pytest.mark.parametrize(
    ("language", "word"),
    [("si", word) for word in "ශ්‍රී ප්‍රියංකා මල්රාජ් විද්‍යා සූර්යා අබ්දුල්අසීස් ඖෂධ කොළඹ".split()]
    + [("ta", word) for word in "ஸ்ரீ மீனாக்ஷி ஃபாத்திமா ஐயர் கௌரி".split()],
)
def test_sounds_are_written_back_as_the_word_with_its_joiners(language, word):
    script = script_of(language)
    assert script.write(script.draft(script.read(lookup_key(word)).replace(script.virama, ""))) == [word]


@pytest.mark.parametrize("target", LANGUAGES)
def test_any_sequence_of_sounds_is_written_as_well_formed_syllables_or_not_at_all(target):
    script, chance = script_of(target), random.Random(1)
    sounds = sorted(set(script.read("".join(sorted(script.letters))) + script.vowel_sounds) - {script.virama})
    assert NO_ONSET in sounds
    words = ["".join(chance.choices(sounds, k=chance.randint(1, 6))) for _ in range(5000)]
    written = script.write(script.draft("\n".join(words)))
    assert sum(map(bool, written)) > 3000
    for word in filter(None, written):
        assert WELL_FORMED[target].fullmatch(word) and normalize(word) == word, word


@pytest.mark.parametrize(
    ("si", "ta", "kind"),
    [
        ("ප්‍රියන්ත", "பிரியந்த", "PERSON"),
        ("මල්රාජ්", "மல்ராஜ்", "PERSON"),
        ("ශ්‍රී", "ஸ்ரீ", "PERSON"),
        ("මහගම", "மஹகம", "LOCATION"),
    ],
)
def test_spells_names_both_ways(si, ta, kind):
    assert ta in spellings(si, "ta", kind, 2)
    assert si in spellings(ta, "si", kind, 2)


def test_the_aytham_makes_an_f():
    assert spellings("ஃபாத்திமா", "si")[0] == "ෆාතිමා"


def test_the_kind_of_name_matters():
    words = ["කලුවත්ත", "දෙනියගොඩ", "වැලිකුලම"]
    assert TO["ta"].transliterate(words, "PERSON") != TO["ta"].transliterate(words, "LOCATION")


@pytest.mark.parametrize(
    ("target", "word", "variant"),
    [
        ("ta", "ප්‍රේමදාස", "ප්රේමදාස"),
        ("ta", "කෝට්ටේගොඩ", unicodedata.normalize("NFD", "කෝට්ටේගොඩ")),
        ("si", "லக்ஷ்மன்", f"லக்{ZWNJ}ஷ்மன்"),
        ("si", "கோகுலன்", unicodedata.normalize("NFD", "கோகுலன்")),
        ("si", "ஸ்ரீதரன்", "ஶ்ரீதரன்"),
    ],
)
def test_joiners_and_composition_do_not_matter(target, word, variant):
    first, second = TO[target].transliterate([word, variant])
    assert first == second != []


@pytest.mark.parametrize("target", LANGUAGES)
def test_candidates_are_distinct_ranked_and_in_the_target_script(target):
    words = ["மீனாக்ஷி" if target == "si" else "මීනාක්‍ෂි", *random_words(other(target), 500)]
    results = TO[target].transliterate(words)
    assert len(results[0]) == 5 and sum(map(bool, results)) > 400
    for candidates in filter(None, results):
        texts, probabilities = zip(*candidates, strict=True)
        assert all(WELL_FORMED[target].fullmatch(text) for text in texts)
        assert len(set(map(lookup_key, texts))) == len(texts)
        assert list(probabilities) == sorted(probabilities, reverse=True)
        assert probabilities[-1] > 0 and sum(probabilities) < 1.0001


@pytest.mark.parametrize("target", LANGUAGES)
def test_a_word_gets_the_same_bits_alone_and_in_any_batch(target):
    words = random_words(other(target), 700, longest=6)
    together = TO[target].transliterate(words)
    assert together[:200] == [TO[target].transliterate([word])[0] for word in words[:200]]
    assert together == TO[target].transliterate(words[::-1])[::-1]


def test_a_shorter_list_starts_a_longer_one():
    assert spellings("சந்திரசேகரம்", "si", nbest=2) == spellings("சந்திரசேகரம்", "si")[:2]
    assert len(spellings("சந்திரசேகரம்", "si", nbest=20)) == 20


def test_all_but_the_source_script_is_copied():
    assert all(
        re.fullmatch(r"COVID-19 \([ஂ-்]+/2024\)", text) for text in spellings("COVID-19 (කමල්/2024)", "ta")
    )
    assert TO["si"].transliterate(["A9", "ශ්‍රී"]) == [[("A9", 1.0)], [("ශ්‍රී", 1.0)]]


def test_what_has_no_sound_is_not_guessed():
    assert TO["si"].transliterate(["", "்", "௧௨", "கமல்௧"]) == [[], [], [], []]


def test_a_very_long_word_is_spelt_whole():
    ((best, probability),) = TO["ta"].transliterate(["කමලාං" * 20_000], nbest=1)[0]
    assert best.count("ல") == pytest.approx(20_000, rel=0.1) and probability > 0


def test_a_model_for_the_other_direction_is_refused():
    with pytest.raises(SitaError, match="does not write Sinhala"):
        Transliterator("si", shipped("transliterator-si-ta"))


def test_the_command_answers_line_for_line_and_spells_initials_by_letter_name(run):
    names = "ඩබ්ලිව්.එම්. සමන්පාල\n\n ෧ \nA9\t12\r\n"
    lines = run("sita-transliterate", "--to", "ta", "--nbest", "3", stdin=names).stdout.split("\n")
    assert lines[0].split("\t")[0] == "டபிள்யூ.எம். சமன்பால" and lines[0].count("\t") == 2
    assert lines[1:] == ["", "", "A9 12", ""]
    assert run("sita-transliterate", "--to", "si", stdin="கே. மலரவன்").stdout == "කේ. මලරවන්\n"


def test_scoring_takes_any_listed_spelling_of_each_distinct_one_word_name(run, tmp_path):
    rows = ["කමල්\tகாமால்", "කමල්\tகமல்", "නිමල්\tகண்டி", "නිමල් පෙරේරා\tநிமல் பெரேரா"]
    (tmp_path / "names.tsv").write_text("\n".join(rows), "utf-8")
    report = run("sita-score", "transliteration", "--to", "ta", tmp_path / "names.tsv").stdout
    assert report == "top-1\ttop-5\tnames\n50.00\t50.00\t2\n"
    assert references([Pair("ශ්‍රී", "ஸ்ரீ"), Pair("ශ්රී", "சிறி")], "ta") == {"ශ්රී": {"ஸ்ரீ", "சிறி"}}


@pytest.mark.parametrize(
    ("names", "kind", "target", "top_1", "top_5"),
    [
        ("persons", "PERSON", "ta", 65, 88),
        ("persons", "PERSON", "si", 62, 84),
        ("places", "LOCATION", "ta", 57, 78),
        ("places", "LOCATION", "si", 54, 73),
    ],
)
def test_the_shipped_models_keep_their_accuracy(data_dir, names, kind, target, top_1, top_5):
    score = accuracy(TO[target], references(read_pairs(data_dir / f"names/{names}.test.tsv"), target), kind)
    assert score.top_1 >= top_1 and score.top_5 >= top_5
