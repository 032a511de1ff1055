from math import log2

import pytest
import toy_corpus

from sitafilters.evaluation.translation import comparable, compare, names_produced, nist

REFERENCE = [tamil for _, tamil in toy_corpus.sentences(40, seed=1)]


def saved(path, lines):
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def test_nist_weighs_a_match_by_its_rarity():
    reference = [["a", "b"], ["a", "c"]]
    unigrams = (2 * log2(4 / 2) + log2(4 / 1)) / 4
    bigrams = log2(2 / 1) / 2
    assert nist([["a", "b"], ["a", "x"]], reference) == pytest.approx(unigrams + bigrams)


def test_nist_halves_the_score_at_two_thirds_of_the_length():
    assert nist([["a", "x"]], [["a", "b", "c"]]) == pytest.approx(log2(3) / 2 / 2)
    assert nist([[]], [["a"]]) == 0


def test_invisible_differences_do_not_count():
    assert comparable("ශ්\u200dරී &amp; க\u0bc6\u0bbe") == "ශ්රී & க\u0bca"


def test_a_name_counts_as_whole_words_and_once_per_occurrence():
    assert names_produced("காலி, காலியில் கொழும்பு நகர்", ["காலி", "காலி", "கொழும்பு நகர்", "கண்டி"]) == 2


def test_systems_are_tested_against_the_first(tmp_path):
    reference = saved(tmp_path / "reference", REFERENCE)
    worse = saved(tmp_path / "worse", [line.replace("திகதி", "දින") for line in REFERENCE])
    first, second = compare([worse, reference], reference).systems
    assert (first.untranslated, second.untranslated) == (40, 0)
    assert first.bleu.p_value is None
    assert second.bleu.score == pytest.approx(100)
    assert second.bleu.p_value < 0.01
    assert second.nist > first.nist


def test_the_command_prints_scores_and_signatures(run, tmp_path):
    reference = saved(tmp_path / "reference", REFERENCE)
    lines = run("sita-score", "translation", "--reference", reference, reference).stdout.splitlines()
    assert lines[1].split()[:3] == ["reference", "100.00", "100.00"]
    assert "tok:intl" in lines[-2]


def test_a_translation_with_lines_missing_is_refused(run, tmp_path):
    files = saved(tmp_path / "reference", REFERENCE), saved(tmp_path / "short", REFERENCE[:3])
    result = run("sita-score", "translation", "--reference", *files, check=False)
    assert result.returncode == 1
    assert "short" in result.stderr


def test_a_tie_is_not_significant(tmp_path):
    reference = saved(tmp_path / "reference", REFERENCE)
    tie = compare([reference, reference], reference).systems[1]
    assert (tie.bleu.p_value, tie.chrf.p_value) == (1, 1)


def test_labelled_names_and_wrong_figures_are_counted(run, tmp_path):
    source = saved(tmp_path / "source", ["කොළඹට 5", "ලක්ෂ 1,000", "මහ බැංකුව"])
    reference = saved(tmp_path / "reference", ["கொழும்புக்கு 5", "1000 இலட்சம்", "மத்திய வங்கி"])
    ours = saved(tmp_path / "ours", ["கொளும்பில் 05", "1000 மில்லியன்", "வங்கி"])
    names = saved(
        tmp_path / "names",
        ["1\tLOCATION\tlk\tකොළඹ|ට\tகொழும்ப|ுக்கு", "3\tORGANIZATION\tlk\tමහ බැංකු|ව\tமத்திய வங்கி|"],
    )
    options = ["--reference", reference, "--source", source, "--names", names]
    assert run("sita-score", "translation", *options, ours).stdout.splitlines()[1].split()[-4:] == [
        "50.0%",
        "100.0%",
        "0.0%",
        "1",
    ]
