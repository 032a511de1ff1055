"""System folders, on a tiny model-written Tamil-to-Sinhala system."""

import gzip
import json
from pathlib import Path

import pytest

from sitafilters.api import Pipeline
from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import write_model
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.formats.moses_model import read_aligned
from sitafilters.formats.stream import parse_sentence

WORDS = {
    "கொழும்பு": "කොළඹ",
    "பாடசாலை": "පාසල",
    "பாடசாலையில்": "පාසලේ",
    "வீதி": "මාර්ගය",
    "வீதிக்கு": "මාර්ගයට",
    "கிராமத்திற்கு": "ගමට",
    "நகரத்திற்கு": "නගරයට",
    "சபைக்கு": "සභාවට",
    "கடிதம்": "ලිපිය",
    "வந்தார்": "පැමිණියේය",
    "மாணவர்கள்": "සිසුන්",
    "அபிவிருத்தியை": "සංවර්ධනය",
    "ஜனாதிபதி": "ජනාධිපති",
    "பிரதேசம்": "ප්රදේශය",  # this corpus has no joiners
    "5ஆம்": "5 වන",
    "1999": "2001",
}
INI = "[feature]\nPhraseDictionaryMemory name=T num-features=4 path=table\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("system")
    rows = [f"{ta} ||| {si} ||| 1 1 1 1 |||  ||| 12 12 12\n" for ta, si in WORDS.items()]
    rows.append("நிதி அமைச்சு ||| මුදල් අමාත්යාංශය ||| 1 1 1 1\n")
    (folder / "table.gz").write_bytes(gzip.compress("".join(rows).encode()))
    (folder / "moses.ini").write_text(INI)
    pairs = [*WORDS.items(), ("மலரவன்", "මලරවන්")] * 12
    (folder / "ta").write_text("".join(f"{ta}\n" for ta, _ in pairs), encoding="utf-8")
    (folder / "si").write_text("".join(f"{si}\n" for _, si in pairs), encoding="utf-8")
    (folder / "links").write_text("".join("0-0 0-1\n" if " " in si else "0-0\n" for _, si in pairs))
    run("sita-train", "system", "--moses-ini", folder / "moses.ini", "--out", folder / "table-only")
    corpus = ("--source", folder / "ta", "--target", folder / "si", "--alignment", folder / "links")
    run("sita-train", "system", "--moses-ini", folder / "moses.ini", *corpus, "--out", folder / "aligned")
    return folder


def first_candidates(run, system, cases, *options):
    stream = run("sita-lookup-ne", "--system", system, *options, stdin="\n".join(cases)).stdout
    found = [parse_sentence(line).segments for line in stream.splitlines()]
    return {
        line: each[0].candidates[0][::2] if each else None for line, each in zip(cases, found, strict=True)
    }


@pytest.mark.parametrize("name", ["table-only", "aligned"])
def test_only_what_the_decoder_would_get_wrong_is_marked(run, folder, name):
    expected = {
        "கொழும்பு|B-LOCATION": None,
        "நிதி|B-ORGANIZATION அமைச்சு|I-ORGANIZATION": None,
        "கொழும்புக்கு|B-LOCATION": ("lexicon", "කොළඹට"),
        "ஜனாதிபதிக்கு|B-DESIGNATION": ("lexicon", "ජනාධිපතිවරයාට"),
        "பிரியந்த|B-PERSON": ("transliteration", "ප්රියන්ත"),
        "அபிவிருத்தியைப்|O": ("respelling", "அபிவிருத்தியை"),
        "மானவர்கள்|O": ("respelling", "மாணவர்கள்"),
        "பாடசாலை-வீதி|O": ("respelling", "பாடசாலை வீதி"),
        "பாடசாலைக்கு|O": ("inflection", "පාසලට"),
        "27ஆம்|O": ("figure", "27 වන"),
        "1999|O": ("figure", "1999"),
        "வரவில்லை|O": None,
        "ICTA|O": None,
    }
    assert first_candidates(run, folder / name, expected) == expected


def test_a_glossary_wins_over_what_the_decoder_knows(run, folder):
    (folder / "ours.tsv").write_text("பிரதேசம்\tප්\u200dරදේශය\nபாடசாலை\tnever\n", encoding="utf-8")
    expected = {"பிரதேசம்|O": ("glossary", "ප්\u200dරදේශය"), "பாடசாலைக்கு|O": None}
    assert first_candidates(run, folder / "aligned", expected, "--glossary", folder / "ours.tsv") == expected


def test_a_word_without_evidence_is_transliterated_only_on_request(run, folder):
    line = "சிந்தித்துக்கொண்டிருந்தார்கள்|O"
    assert first_candidates(run, folder / "aligned", [line])[line] is None
    assert (
        first_candidates(run, folder / "aligned", [line], "--transliterate-unknown")[line][0]
        == "transliteration"
    )


def test_a_respelling_replaces_the_word_and_the_long_pipe_agrees(run, folder, monkeypatch):
    monkeypatch.setenv("SITA_SYSTEM", str(folder / "aligned"))
    line = "அபிவிருத்தியைப்|O பாடசாலைக்கு|O\n"
    markup = run("sita-annotate-xml", stdin=line).stdout
    assert markup.startswith('அபிவிருத்தியை <WORD translation="පාසලට')
    for command in ("sita-strip-morph", "sita-lookup-ne", "sita-annotate-xml"):
        line = run(command, stdin=line).stdout
    assert line == markup


def test_the_published_treatments(run, folder):
    vectors = ["கொழும்பு 1 0", "கடிதம் 0 1", "புத்தூர் 0.9 0.1"]
    (folder / "vec").write_text("\n".join(["3 2", *vectors]), encoding="utf-8")
    system = ("--system", folder / "aligned")
    run("sita-train", "neighbours", *system, "--vectors", folder / "vec", "--out", folder / "near")

    def marked(treatments):
        line = "கொழும்புக்கு|B-LOCATION புத்தூர்|B-LOCATION பாடசாலைக்கு|O"
        options = ("--treatments", treatments, "--neighbours", folder / "near")
        markup = run("sita-annotate-xml", *system, *options, stdin=line).stdout
        assert markup.endswith(" பாடசாலைக்கு\n")
        return markup

    assert marked("E1").startswith(
        '<LOCATION translation="කොළඹ" prob="1">கொழும்புக்கு</LOCATION> <LOCATION translation="පු'
    )
    assert marked("E2").startswith("கொழும்பு புத்தூர் ")
    assert marked("E3").startswith("கொழும்புக்கு கொழும்பு ")
    assert marked("E2+E4").startswith('கொழும்பு <LOCATION translation="පු') and ">கொழும்பு<" in marked("E4")
    assert "--neighbours" in run("sita-lookup-ne", *system, "--treatments", "E3", check=False).stderr
    assert "--system" in run("sita-lookup-ne", "--treatments", "E1", check=False).stderr


def test_a_language_model_ranks_the_forms(run, tmp_path):
    pytest.importorskip("kenlm")
    words = ["<unk>", "<s>", "</s>", "கொழும்பிற்கு"]
    arpa = ["\\data\\", "ngram 1=4", "ngram 2=1", "", "\\1-grams:", *(f"-1\t{word}\t0" for word in words)]
    arpa += ["", "\\2-grams:", "-1\t<s> </s>", "", "\\end\\", ""]
    (tmp_path / "lm").write_text("\n".join(arpa), encoding="utf-8")
    markup = run("sita-annotate-xml", "--lm", tmp_path / "lm", stdin="කොළඹට|B-LOCATION").stdout
    assert markup.startswith('<LOCATION translation="கொழும்பிற்கு')


@pytest.mark.parametrize(
    ("ini", "message"),
    [
        ("[feature]\nPhraseDictionaryCompact path=table\n", r"ini:2: .* binarised.* --phrase-table"),
        (INI.replace("table", "absent"), "ini:2: cannot find"),
        ("[weight]\n", "names no phrase table"),
    ],
)
def test_an_unusable_moses_ini_is_explained(tmp_path, ini, message):
    (tmp_path / "moses.ini").write_text(ini)
    with pytest.raises(SitaError, match=message):
        MosesIni(tmp_path / "moses.ini").phrase_tables()


def test_old_and_windows_moses_inis_are_read(tmp_path):
    (tmp_path / "table").touch()
    (tmp_path / "moses.ini").write_bytes(b"\xef\xbb\xbf# old\r\n[ttable-file]\r\n0 0 0 5 table\r\n")
    assert MosesIni(tmp_path / "moses.ini").phrase_tables() == [tmp_path / "table"]


@pytest.mark.parametrize(
    ("links", "message"), [("0-0\n0-5\n", "links:2: expected"), ("0-0\n", "links:2: ends here")]
)
def test_a_misaligned_corpus_is_explained(tmp_path, links, message):
    (tmp_path / "text").write_text("a\nb\n")
    (tmp_path / "links").write_text(links)
    with pytest.raises(SitaError, match=message):
        list(read_aligned(tmp_path / "text", tmp_path / "text", tmp_path / "links"))


def guesses(folder, word):
    unknown = Pipeline(system=folder / "aligned").annotator.translator("ta").unknown
    return next(unknown.guesses([(word, "")]))[1]


def test_a_form_never_stands_for_its_negation(folder):
    assert "පැමිණියේය" in guesses(folder, "வந்தார்கள்")
    assert "පැමිණියේය" not in guesses(folder, "வந்தாரில்லை")


def test_a_compound_is_guessed_from_its_words(folder):
    guess = guesses(folder, "பாடசாலைமாணவர்கள்")["පාසල සිසුන්"]
    assert guess.origin == "compound" and guess.features.by_grammar


def ranker_of(path, feature, weight):
    """One that looks at a single feature."""
    layers = json.dumps([[[weight]], [0], [[9, 9]], [-4, -4]]).encode()
    write_model(
        path,
        "ranker",
        {"layers.json": layers},
        description="",
        settings={"source": "ta", "features": [feature]},
    )
    return path


def test_the_chosen_ranker_decides_among_the_guesses(run, folder, tmp_path):
    line = "பாடசாலைக்கு|O"
    for feature, text in [("as_transliteration", "පාඩසාල"), ("by_grammar", "පාසලට")]:
        ranker = ranker_of(tmp_path / feature, feature, 1)
        assert first_candidates(
            run, folder / "aligned", [line], "--ranker", ranker, "--transliterate-unknown"
        )[line][1].startswith(text)
    options = ["--system", folder / "aligned", "--ranker", ranker_of(tmp_path / "new", "colour", 1)]
    assert "needs the feature colour" in run("sita-lookup-ne", *options, check=False).stderr


def test_a_long_listed_name_comes_out_whole_however_it_is_spaced(run, folder, tmp_path):
    official = "කාන්තා සහ ළමා කටයුතු අමාත්යාංශය"
    (tmp_path / "list.tsv").write_text(f"{official}\tமகளிர் மற்றும் சிறுவர் விவகாரங்கள் அமைச்சு\n", encoding="utf-8")
    run(
        "sita-train",
        "system",
        "--moses-ini",
        folder / "moses.ini",
        "--lists",
        tmp_path / "list.tsv",
        "--out",
        tmp_path / "out",
    )
    words = ["மகளிர்", ",", "சிறுவர்", "விவகாரங்கல்", "அமைச்சுக்கு"]
    line = " ".join(f"{word}|{'I' if i else 'B'}-ORGANIZATION" for i, word in enumerate(words))
    assert first_candidates(run, tmp_path / "out", [line])[line] == ("corpus", official + "ට")


def test_the_api_validates_what_the_commands_do(folder):
    assert Pipeline(system=folder / "aligned", treatments="E1").annotator.settings.treatments == {"E1"}
    with pytest.raises(SitaError, match="no treatment E9"):
        Pipeline(system=folder / "aligned", treatments="E1,E9")


def test_folders_of_format_1_open_as_before(run):
    stored = Path(__file__).parent / "stored" / "format-1"
    line = "பாடசாலைக்கு|O"
    assert first_candidates(run, stored / "system", [line])[line] == ("inflection", "පාසලට")
    options = ["--system", stored / "system", "--ranker", stored / "ranker"]
    assert "පාසල" in run("sita-lookup-ne", *options, stdin=line).stdout
