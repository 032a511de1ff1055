"""The shipped taggers, and the parts that run them."""

import itertools
import random

import numpy as np
import pytest
from seqeval.metrics import classification_report

from sitafilters.errors import SitaError
from sitafilters.evaluation.entities import ALL_TYPES, in_types, score_entities
from sitafilters.formats.bio import Span, spans_of, tags_of
from sitafilters.formats.conll import Labelled, read_conll, types_of, write_conll
from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.tagging import bilstm
from sitafilters.tagging.entities import EntityTagger
from sitafilters.tagging.rules.refine import refine
from sitafilters.tagging.rules.word_classes import WordClasses
from sitafilters.tagging.viterbi import Viterbi, allowed_transitions
from sitafilters.text.tokenize import tokenize

LABELS = ["O", "B-A", "I-A", "B-B", "I-B"]


@pytest.fixture(scope="module")
def tagger():
    return EntityTagger()


@pytest.fixture(scope="module")
def entities(tagger):
    def entities(line):
        tokens = tokenize(line)
        return [(" ".join(tokens[start:end]), kind) for start, end, kind in spans_of(tagger.tag([tokens])[0])]

    return entities


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("ශ්‍රී ලංකා මහ බැංකුව නව නිවේදනයක් නිකුත් කළේය.", [("ශ්‍රී ලංකා මහ බැංකුව", "ORGANIZATION")]),
        ("ශ්රී ලංකා මහ බැංකුව නව නිවේදනයක් නිකුත් කළේය.", [("ශ්රී ලංකා මහ බැංකුව", "ORGANIZATION")]),
        ("මල්රාජ් මහතා පැමිණියේය.", [("මල්රාජ්", "PERSON")]),
        ("ඩබ්ලිව්.එම්. සමන්පාල මහතා අත්සන් කළේය.", [("ඩබ්ලිව්.එම්. සමන්පාල", "PERSON")]),
        ("ඒ. ජී. නිලන්ති පෙරේරා මහත්මියට ලිපිය යවන්න.", [("ඒ. ජී. නිලන්ති පෙරේරා", "PERSON")]),
        ("திரு. கே. மலரவன் அவர்களுக்கு அனுப்பவும்.", [("கே. மலரவன்", "PERSON")]),
        ("திருமதி எஸ்.ஆர். கமலினி கையொப்பமிட்டார்.", [("எஸ்.ஆர். கமலினி", "PERSON")]),
        ("மீனாக்ஷி கையொப்பமிட்டார்.", [("மீனாக்ஷி", "PERSON")]),
        ("லக்\u200cஷ்மன் நேற்று வந்தார்.", [("லக்\u200cஷ்மன்", "PERSON")]),
        ("කොළඹ සහ හෝමාගම අතර බස් සේවාව", [("කොළඹ", "LOCATION"), ("හෝමාගම", "LOCATION")]),
        ("යාපනය, මඩකලපුව සහ මහනුවර", [(town, "LOCATION") for town in ("යාපනය", "මඩකලපුව", "මහනුවර")]),
        ("கண்டி, காலி, மாத்தறை", [(town, "LOCATION") for town in ("கண்டி", "காலி", "மாத்தறை")]),
        (
            "ගාල්ලේ සිට හම්බන්තොටට සහ හම්බන්තොට සිට කොළඹට",
            [(town, "LOCATION") for town in ("ගාල්ලේ", "හම්බන්තොටට", "හම්බන්තොට", "කොළඹට")],
        ),
        (
            "யாழ்ப்பாணத்திலிருந்து மன்னாருக்கும் கொழும்பிற்கும்",
            [(town, "LOCATION") for town in ("யாழ்ப்பாணத்திலிருந்து", "மன்னாருக்கும்", "கொழும்பிற்கும்")],
        ),
        ("் ா கண்டி ◌ே", [("கண்டி", "LOCATION")]),
        ("කොළඹ", [("කොළඹ", "LOCATION")]),
        ("ලේකම්", [("ලේකම්", "DESIGNATION")]),
        ("செயலாளர்", [("செயலாளர்", "DESIGNATION")]),
        (
            "ජනාධිපති අනුර කුමාර දිසානායක මහතා පැමිණියේය.",
            [("ජනාධිපති", "DESIGNATION"), ("අනුර කුමාර දිසානායක", "PERSON")],
        ),
        (
            "மாவட்டச் செயலாளர் எஸ். முரளிதரன் தெரிவித்தார்.",
            [("மாவட்டச் செயலாளர்", "DESIGNATION"), ("எஸ். முரளிதரன்", "PERSON")],
        ),
        ("fld<U k.rh", []),
        ("The Secretary came to Colombo on 2024.03.05.", []),
    ],
)
def test_entities(entities, line, wanted):
    assert entities(line) == wanted


@pytest.mark.parametrize(
    ("line", "beginnings"),
    [
        ("2024.03.05 දිනැති ලිපිය හා 2024/03/05 හා 2024-03-05", ["2024.03.05", "2024/03/05", "2024-03-05"]),
        ("2024 මාර්තු මස 05 වැනි දින සිට", ["2024 මාර්තු මස 05"]),
        ("ජූනි 3 වැනිදා සිට ජූලි 14 දක්වා වසා තැබේ.", ["ජූනි 3", "ජූලි 14"]),
        (
            "05.03.2024 ஆம் திகதி மற்றும் 2024 ஆம் ஆண்டு மார்ச் மாதம் 5ஆம் திகதி",
            ["05.03.2024", "2024 ஆம் ஆண்டு மார்ச் மாதம் 5ஆம்"],
        ),
        ("3.2.10 වගන්තිය පෙ.ව. 9.30 ට සලකා බැලේ.", ["පෙ.ව. 9.30"]),
        ("கூட்டம் பி.ப. 2.30 மணிக்கு நடைபெறும்.", ["பி.ப. 2.30"]),
        ("රු. 1,500.00 ක් හා රු.2,500/= ක් හා රුපියල් මිලියන 2.5ක්", []),
        ("රුපියල් 2000 ක් හා රු. 12.30 ක් ගෙවන්න.", []),
        ("මගේ අංකය: XY/අආ/07/2024(II), ගැසට් අංක 9999/12", []),
        ("தொலைபேசி: 011-0000000, +94 11 000 0000", []),
        ("பிரிவு 4.12.3 இன் கீழ் 2000 பேர் உள்ளனர்.", []),
    ],
)
def test_dates(entities, line, beginnings):
    dates = [text for text, kind in entities(line) if kind == "TEMPORAL"]
    assert len(dates) == len(beginnings)
    assert all(map(str.startswith, dates, beginnings))
    assert not any(date.endswith(("සිට", "දක්වා")) for date in dates)


@pytest.mark.parametrize(
    ("line", "found", "wanted"),
    [
        ("திரு. கே. மலரவன் அவர்கள்", [(0, 4, "PERSON")], [(1, 3, "PERSON")]),
        ("කේ. සිල්වා මහතාට", [(1, 3, "PERSON")], [(0, 2, "PERSON")]),
        ("ඒ. කේ. සිල්වා", [(2, 3, "PERSON")], [(0, 3, "PERSON")]),
        ("ඒ. කේ. සිල්වා", [(0, 1, "OTHER"), (2, 3, "PERSON")], [(0, 1, "OTHER"), (1, 3, "PERSON")]),
        ("මහතා", [(0, 1, "PERSON")], []),
        ("ගාල්ල , මාතර ,", [(0, 4, "LOCATION")], [(0, 1, "LOCATION"), (2, 3, "LOCATION")]),
        ("ඉඩම් , ජල අමාත්‍යාංශය ,", [(0, 5, "ORGANIZATION")], [(0, 4, "ORGANIZATION")]),
        ("් කොළඹ", [(0, 2, "LOCATION")], [(1, 2, "LOCATION")]),
        ("2024 මාර්තු 05 සිට", [(0, 1, "OTHER"), (2, 4, "OTHER")], [(0, 3, "TEMPORAL")]),
        ("2024 මාර්තු 05 වැනි දින", [], [(0, 5, "TEMPORAL")]),
        ("1983 ஆம் ஆண்டின் பணிக்கொடைச் சட்டம்", [(0, 5, "OTHER")], [(0, 5, "OTHER")]),
        ("සහකාර ලේකම් ( පාලන )", [(0, 5, "OTHER")], [(0, 5, "DESIGNATION")]),
        ("ලේකම් කාර්යාලය", [(0, 2, "OTHER")], [(0, 2, "OTHER")]),
    ],
)
def test_spans_are_refined(line, found, wanted):
    clues = WordClasses({"ලේකම්": "H"}).of(line.split())
    tags = tags_of([Span(*span) for span in found], len(clues))
    refine(tags, clues)
    assert spans_of(tags) == wanted


@pytest.mark.parametrize("language", ["si", "ta"])
def test_scores_do_not_depend_on_the_batch_or_the_cache(language, monkeypatch):
    folder = ModelFolder(shipped(f"tagger-{language}"), "tagger")
    chance = random.Random(0)
    letters = {"si": "කමරනලසාිු්", "ta": "கமரனலசாிு்"}[language]
    words = ["".join(chance.choices(letters, k=chance.randint(1, 30))) for _ in range(900)]
    sentences = [chance.choices(words, k=chance.randint(1, 40)) for _ in range(150)]
    together = bilstm.BiLstmScorer(folder).emissions(sentences, np.array(list(map(len, sentences))))
    monkeypatch.setattr(bilstm, "_TABLE_BYTES", 1 << 13)
    forgetful = bilstm.BiLstmScorer(folder)
    alone = [forgetful.emissions([tokens], np.array([len(tokens)])) for tokens in sentences]
    assert np.array_equal(together, np.concatenate(alone))


def test_very_long_lines_and_words(tagger):
    sentence = tokenize("සමන් පෙරේරා මහතා කොළඹට පැමිණියේය.")
    long_line, long_word, empty = tagger.tag([sentence * 2000, ["ක" * 100_000], []])
    assert long_line.count("B-PERSON") == 2000
    assert (len(long_line), len(long_word), empty) == (len(sentence) * 2000, 1, [])


def test_viterbi_finds_the_best_valid_path():
    chance = np.random.default_rng(0)
    transitions = chance.normal(size=(6, 6)).astype(np.float32)
    lengths = np.array([3, 1, 5, 2, 5, 4])
    emissions = chance.normal(size=(lengths.sum(), 5)).astype(np.float32)
    valid = np.where(allowed_transitions(LABELS), transitions, -np.inf)
    wanted = []
    for rows in np.split(emissions, np.cumsum(lengths)[:-1]):
        paths = list(itertools.product(range(5), repeat=len(rows)))
        scores = [valid[(5, *path), (*path, 5)].sum() + rows[range(len(rows)), path].sum() for path in paths]
        wanted += paths[np.argmax(scores)]
    assert Viterbi(LABELS, transitions).decode(emissions, lengths).tolist() == wanted
    assert not valid[5, 2] > -np.inf and not valid[1, 4] > -np.inf


def test_a_tag_that_only_looks_like_bio_may_stand_anywhere():
    assert allowed_transitions(["NN", "I--------"]).all()


def test_the_scorer_equals_seqeval():
    chance = random.Random(0)
    gold, predicted = ([chance.choices(LABELS, k=7) for _ in range(200)] for _ in range(2))
    report = classification_report(gold, predicted, output_dict=True)
    for kind, score in score_entities(gold, predicted).items():
        row = report["micro avg" if kind == ALL_TYPES else kind]
        wanted = [100 * row[name] for name in ("precision", "recall", "f1-score")]
        assert [score.precision, score.recall, score.f1] == pytest.approx(wanted)


def test_types_take_the_names_of_the_corpus():
    tags = ["B-PERSON", "B-TEMPORAL", "I-TEMPORAL", "B-DESIGNATION", "B-LOCATION"]
    assert in_types(tags, {"PER", "MISC"}) == ["B-PER", "B-MISC", "I-MISC", "B-MISC", "O"]
    assert in_types(tags, {"TEMPORAL"}) == ["O", "B-TEMPORAL", "I-TEMPORAL", "O", "O"]


def test_corpora_are_read_as_people_save_them(tmp_path):
    path = tmp_path / "corpus.conll"
    path.write_text("\ufeff-DOCSTART- O\r\n\r\na  N B-A\r\nb N\tO \r\n\t\t\r\n\r\nc\tO\n\tO", newline="")
    assert read_conll(path) == [Labelled(["a", "b"], ["B-A", "O"], ["N", "N"]), Labelled(["c"], ["O"])]
    write_conll(tmp_path / "copy", read_conll(path))
    assert read_conll(tmp_path / "copy") == read_conll(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\tB-A\nb\n", "corpus:2: expected a token"),
        ("a\tB-A\nb\t-A\n", "corpus:2: the tag '-A'"),
        ("\n", "no sent"),
    ],
)
def test_a_broken_corpus_is_named(tmp_path, content, message):
    (tmp_path / "corpus").write_text(content)
    with pytest.raises(SitaError, match=message):
        read_conll(tmp_path / "corpus")


def test_the_filter_keeps_lines_and_users_tokens(run):
    output = run("sita-tag-ner", "--tokenized", stdin="\ufeffකොළඹ &amp; ගාල්ල.\r\n\nகண்டி").stdout
    first, empty, last = output.removesuffix("\n").split("\n")
    assert [token.split("|")[0] for token in first.split()] == ["කොළඹ", "&amp;", "ගාල්ල."]
    assert (empty, last) == ("", "கண்டி|B-LOCATION")


def test_the_filter_warns_once_of_text_it_cannot_tag(run):
    process = run("sita-tag-ner", "--lang", "si", stdin="கொழும்பு\nகண்டி\nfld<U k.rh\n2024.03.05\n")
    assert process.stdout.count("|B-") == 1
    assert process.stdout.endswith("2024.03.05|B-TEMPORAL\n")
    assert ["Tamil" in line or "legacy" in line for line in process.stderr.splitlines()] == [True, True]


def test_the_score_command_reads_the_stream_and_checks_it(run, tmp_path):
    (tmp_path / "gold").write_text("a\tB-PER\nb\tO\n\nc\tB-MISC\n")
    (tmp_path / "good").write_text("a|B-PERSON b|B-LOCATION\nc|O\n")
    (tmp_path / "short").write_text("a|O\nc|O\n")
    assert (
        "all\t100.00\t50.00\t66.67\t2" in run("sita-score", "entities", "gold", "good", cwd=tmp_path).stdout
    )
    assert "sentence 1" in run("sita-score", "entities", "gold", "short", cwd=tmp_path, check=False).stderr


@pytest.mark.parametrize(
    ("corpus", "kind", "floor"),
    [
        ("multiner/test.si", ALL_TYPES, 70.3),
        ("multiner/test.ta", ALL_TYPES, 59.4),
        ("ananya/test.si", "PER", 75),
    ],
)
def test_the_shipped_models_keep_their_accuracy(tagger, data_dir, corpus, kind, floor):
    gold = read_conll(data_dir / f"ner/{corpus}.conll")
    types = types_of(gold)
    predicted = [in_types(tags, types) for tags in tagger.tag([sentence.tokens for sentence in gold])]
    assert score_entities([sentence.tags for sentence in gold], predicted)[kind].f1 >= floor
