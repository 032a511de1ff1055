import pytest

from sitafilters.formats.lists import read_pairs
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import read_correspondences
from sitafilters.morphology.rules import Rule
from sitafilters.morphology.suffix_model import SuffixModel, count_levels
from sitafilters.systems.correspondences import mine_cases

STRIPPED = [
    ("කොළඹට|B-LOCATION", "කොළඹ|:ට"),
    ("ගාල්ලේ|B-LOCATION", "ගාල්ල|:ේ"),
    ("හම්බන්තොට|B-LOCATION", "හම්බන්තොට|-"),
    ("හම්බන්තොටට|B-LOCATION", "හම්බන්තොට|:ට"),
    ("කල්තොට|B-LOCATION", "කල්තොට|-"),
    ("මාතලේ|B-LOCATION", "මාතලේ|-"),
    ("ප්\u200dරියන්තට|B-PERSON", "ප්\u200dරියන්ත|:ට"),
    ("අජිත්|B-PERSON", "අජිත්|-"),
    ("යාපනයෙන්|O", "යාපනය|:ෙන්"),
    ("யாழ்ப்பாணத்திலிருந்து|B-LOCATION", "யாழ்ப்பாணம்|ம்:த்திலிருந்து"),
    ("மன்னாருக்கும்|B-LOCATION", "மன்னார்|்:ுக்கும்"),
    ("கொழும்பிற்கும்|B-LOCATION", "கொழும்பு|ு:ிற்கும்"),
    ("கொழும்புத்|B-LOCATION துறைமுகம்|O", "கொழும்பு|:த்"),
    ("கண்டிக்குச்|B-LOCATION சென்றார்|O", "கண்டி|:க்குச்"),
    ("மாவட்டச்|O செயலகம்|O", "மாவட்டம்|ம்:ச்"),
    ("அசோக்|B-PERSON வந்தார்|O", "அசோக்|-"),
    ("இஸ்மாயில்|B-PERSON", "இஸ்மாயில்|-"),
    ("මුදියන්සේලාගේ|B-PERSON නිමල්|I-PERSON", "මුදියන්සේලාගේ|-"),
    ("ගමගේ|B-PERSON මහතාට|O", "ගමගේ|-"),
    ("2,500/=|B-OTHER", "2,500/=|-"),
]


def test_roots_and_endings(run):
    lines = run("sita-strip-morph", stdin="\n".join(line for line, _ in STRIPPED)).stdout.splitlines()
    assert [line.split()[0].split("|", 2)[2] for line in lines] == [factors for _, factors in STRIPPED]


def test_rules_that_differ_only_in_their_joint_spell_one_ending():
    si, ta = grammar_of("si").endings, grammar_of("ta").endings
    assert {ta.named(Rule.parse(rule).add) for rule in ("ம்:த்தில்", "ு:ில்", ":யில்", "ு:்டில்")} == {"ில்"}
    assert {si.named(Rule.parse(rule).add) for rule in (":ෙන්", ":ින්", ":යෙන්")} == {"ෙන්"}
    assert [ta.split_also(ending) for ending in ("க்கும்", "ிலும்", "ையும்", "ும்", "ில்")] == [
        ("க்கு", True),
        ("ில்", True),
        ("ை", True),
        ("", True),
        ("ில்", False),
    ]


def test_a_longer_suffix_outweighs_a_shorter_one():
    observations = [("xa", "A", 1)] * 9 + [("ya", "B", 1)] * 30
    model = SuffixModel(count_levels(observations, range(3), least=1).get)
    assert [model.likeliest(context, 1)[0][0] for context in ("xa", "za")] == ["A", "B"]
    assert model.probability("A", "xa") == dict(model.likeliest("xa", 2))["A"]


def test_rules_are_induced_without_labels(run, tmp_path):
    roots = [f"ම{a}{b}ලම" for a in "කගචජ" for b in "තදනපබර"]
    (tmp_path / "roots.tsv").write_text("".join(f"{root}\tகண்டி\n" for root in roots[:-1]), encoding="utf-8")
    words = [root + ending for root in roots for ending in ("", "ට", "ෙන්")] + [
        root + "කය" for root in roots[:2]
    ]
    (tmp_path / "text").write_text(" ".join(words * 2), encoding="utf-8")
    run(*"sita-train morphology --lang si --roots roots.tsv --text text --out model".split(), cwd=tmp_path)
    analyser = Analyser.load("si", tmp_path / "model")
    assert set(map(str, analyser.rules)) == {":", ":ට", ":ෙන්"}
    assert analyser.split(roots[-1] + "ට")[:2] == (roots[-1], Rule("", "ට"))


def test_correspondences_are_counted_where_both_roots_occur():
    sentences = [(["කොළඹට"], ["கொழும்புக்கு"]), (["ගාල්ලට", "කොළඹ"], ["காலிக்கு"]), (["කොළඹ", "සිට"], ["கண்டி"])]
    anchors = {("කොළඹ", "கொழும்பு"): "LOCATION", ("ගාල්ල", "காலி"): "LOCATION"}
    assert mine_cases(sentences, anchors) == [("LOCATION", "ට", "க்கு", 2)]


def test_the_shipped_correspondences_pair_the_datives():
    datives = [row for row in read_correspondences() if row.kind == "LOCATION" and row.si == "ට"]
    assert max(datives, key=lambda row: row.sightings).ta == "க்கு"


@pytest.mark.parametrize("language", ["si", "ta"])
def test_unseen_place_names_are_not_cut(run, data_dir, language):
    names = [pair.side(language) for pair in read_pairs(data_dir / "names/places.dev.tsv")]
    stream = "".join(f"{name}|B-LOCATION\n" for name in names if " " not in name)
    lines = run("sita-strip-morph", stdin=stream).stdout.splitlines()
    assert sum(line.endswith("|-") for line in lines) > 0.95 * len(lines)
