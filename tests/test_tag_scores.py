"""sita-score tags, and the report that sita-score entities shares with it."""

import json
import random

import pytest
from seqeval import metrics

from sitafilters.evaluation.report import report, span_errors
from sitafilters.formats.bio import spans_of
from sitafilters.formats.conll import Labelled, write_conll


@pytest.mark.parametrize("prefixes", ["BI", "I", "BIES"])
def test_the_command_equals_seqeval(run, tmp_path, prefixes):
    chance = random.Random(0)
    tags = ["O", "O", *(f"{prefix}-{kind}" for prefix in prefixes for kind in "XY")]
    gold, predicted = ([chance.choices(labels, k=7) for _ in range(200)] for labels in (tags, [*tags, "I-Z"]))
    for name, sentences in (("gold", gold), ("predicted", predicted)):
        write_conll(tmp_path / name, (Labelled(list("abcdefg"), one) for one in sentences))
    result = json.loads(run("sita-score", "tags", "gold", "predicted", "--json", cwd=tmp_path).stdout)
    wanted = metrics.classification_report(gold, predicted, output_dict=True, zero_division=0)
    assert list(result["types"]) == ["X", "Y", "Z", "all"]
    for kind, score in result["types"].items():
        row = wanted["micro avg" if kind == "all" else kind]
        assert [score["precision"], score["recall"], score["f1"], score["gold"]] == pytest.approx(
            [100 * row["precision"], 100 * row["recall"], 100 * row["f1-score"], row["support"]]
        )
    if prefixes == "BI":
        assert result["accuracy"] == pytest.approx(100 * metrics.accuracy_score(gold, predicted))


@pytest.mark.parametrize(
    ("predicted", "errors"),
    [
        ("B-A I-A O B-B", []),
        ("B-B I-B B-A O", ["wrong type", "spurious", "missed"]),
        ("B-A B-B O B-B", ["wrong boundary"] * 2),
        ("B-A I-A I-A I-A", ["wrong boundary"]),
    ],
)
def test_errors_are_told_apart(predicted, errors):
    assert list(span_errors(spans_of("B-A I-A O B-B".split()), spans_of(predicted.split()))) == errors


def test_the_interval_is_the_binomial_one_for_sentences_of_one_token():
    result = report([["A"]] * 2500, [["A"], ["B"]] * 1250, has_spans=False)
    assert result["intervals"]["accuracy"] == pytest.approx([50 - 1.96, 50 + 1.96], abs=0.25)


def test_parts_of_speech_are_scored_from_the_stream(run, tmp_path):
    (tmp_path / "gold").write_text("a '' B-NP\n| NN O\n\nc NN O\n")
    (tmp_path / "tagged").write_text("a|X|&apos;&apos; &#124;|X|NN\nc|X|&apos;&apos;\n")
    score = ["sita-score", "tags", "gold", "tagged"]
    lines = run(*score, "--tag-column", 2, "--details", cwd=tmp_path).stdout.splitlines()
    assert lines[1:4] == ["''\t50.00\t100.00\t66.67\t1", "NN\t100.00\t50.00\t66.67\t2", "accuracy\t66.67"]
    assert lines[-3:] == ["gold\\predicted\t''\tNN", "''\t1\t0", "NN\t1\t1"]
    assert "the corpus marks spans" in run(*score, cwd=tmp_path, check=False).stderr
