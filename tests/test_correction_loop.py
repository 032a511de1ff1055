"""Picking sentences, their trip through Label Studio or an editor, and agreement."""

import json
import random
from collections import Counter
from xml.etree import ElementTree

import pytest
from sklearn.metrics import cohen_kappa_score

from sitafilters.errors import SitaError
from sitafilters.evaluation.agreement import agreement, cohens_kappa
from sitafilters.formats.conll import Labelled, read_conll, write_conll
from sitafilters.formats.label_studio import read_export, write_tasks
from sitafilters.training.gssl.picking import pick


def labelled(tokens, tags=None, notes=None):
    count = len(tokens.split())
    return Labelled(tokens.split(), (tags or "O " * count).split(), (notes or "0.50 " * count).split())


NAMES = labelled("🙂 ශ්‍රී ලංකා 𑇡 සමන් නිමල් &", "O B-LOC I-LOC O B-PER B-PER O")
WORDS = labelled("සමන් ගෙදර ගියා .", "NNP NNC VFM .")


def exported(path, sentence, change=lambda task: None):
    """As Label Studio exports a task whose prediction was submitted as it stood."""
    write_tasks(path, [sentence], Counter(sentence.tags))
    (task,) = json.loads(path.read_text())
    result = task.pop("predictions")[0]["result"]
    task |= {"id": 7, "annotations": [{"result": result, "was_cancelled": False, "completed_by": 1}]}
    change(task)
    path.write_text(json.dumps([task]))
    return path


def regions(task):
    return task["annotations"][0]["result"]


def test_doubtful_sentences_come_first_and_a_word_is_not_asked_about_twice():
    sure = labelled("a b", notes="1.00 0.99")
    first, again = labelled("x a", notes="0.20 1.00"), labelled("x b", notes="0.25 1.00")
    other, done = labelled("y a", notes="0.50 1.00"), labelled("z z", notes="0.00 0.00")
    assert pick([sure, again, first, first, other, done], [done], 9) == [first, other, again, sure]


def test_offsets_mean_the_same_in_code_points_and_in_utf16(tmp_path):
    write_tasks(tmp_path / "tasks.json", [NAMES], Counter([*NAMES.tags, "B-R&D"]))
    interface = tmp_path / "tasks.xml"
    (task,) = json.loads((tmp_path / "tasks.json").read_text())
    text, values = task["data"]["text"], [one["value"] for one in task["predictions"][0]["result"]]
    wanted = ["ශ්‍රී ලංකා", "සමන්", "නිමල්"]
    assert [text[value["start"] : value["end"]] for value in values] == wanted
    units = text.encode("utf-16-le")
    assert [units[2 * value["start"] : 2 * value["end"]].decode("utf-16-le") for value in values] == wanted
    assert [label.get("value") for label in ElementTree.parse(interface).iter("Label")] == [
        "LOC",
        "PER",
        "R&D",
    ]


@pytest.mark.parametrize("sentence", [NAMES, WORDS, labelled("no names")])
def test_an_untouched_task_comes_back_as_it_went(tmp_path, sentence):
    assert read_export(exported(tmp_path / "t.json", sentence), None, pytest.fail) == [
        Labelled(*sentence[:2])
    ]


def test_a_rough_selection_means_the_words_that_it_touches(tmp_path):
    def roughen(task):
        regions(task)[0]["value"]["start"] -= 1  # the space before
        regions(task)[0]["value"]["end"] -= 1  # without the vowel sign
        regions(task)[1]["value"]["end"] += 1
        regions(task).append({"type": "relation", "from_id": "r1", "to_id": "r4"})

    assert read_export(exported(tmp_path / "t.json", NAMES, roughen), None, pytest.fail)[0].tags == NAMES.tags


def test_the_latest_submitted_annotation_counts_unless_a_user_is_named(tmp_path):
    def add(task):
        task["annotations"][0]["updated_at"] = "2025-01-01T10:00:00Z"
        task["annotations"][:0] = [
            {"result": [], "completed_by": {"id": 2}, "updated_at": "2025-01-02T10:00:00Z"},
            {"result": regions(task), "was_cancelled": True, "updated_at": "2025-01-03T10:00:00Z"},
        ]

    path = exported(tmp_path / "t.json", NAMES, add)
    assert set(read_export(path, None, pytest.fail)[0].tags) == {"O"}
    assert read_export(path, 1, pytest.fail)[0].tags == NAMES.tags
    assert set(read_export(path, 2, pytest.fail)[0].tags) == {"O"}


@pytest.mark.parametrize(
    ("sentence", "change", "message"),
    [
        (NAMES, lambda task: regions(task).append(regions(task)[1]), "task 7: සමන් is in two regions"),
        (WORDS, lambda task: regions(task).pop(1), "task 7: ගෙදර has no label"),
        (NAMES, lambda task: regions(task)[0]["value"].update(labels=[]), "needs a word, and one label"),
        (NAMES, lambda task: task["data"].update(text="new"), "its text has been changed"),
        (NAMES, lambda task: task.pop("annotations"), "no task has an annotation"),
        (NAMES, lambda task: task.update(task.pop("data")), "not JSON-MIN"),
    ],
)
def test_what_cannot_be_read_back_is_named(tmp_path, sentence, change, message):
    with pytest.raises(SitaError, match=message):
        read_export(exported(tmp_path / "t.json", sentence, change), None, pytest.fail)


def test_kappa_equals_scikit_learns():
    chance = random.Random(1)
    first = chance.choices("abc", [6, 2, 1], k=300)
    second = [tag if chance.random() < 0.7 else chance.choice("abcd") for tag in first]
    assert cohens_kappa(list(zip(first, second, strict=True))) == pytest.approx(
        cohen_kappa_score(first, second)
    )
    assert cohens_kappa([("O", "O")]) is None


def test_agreement_is_over_shared_sentences_in_any_order():
    first = [labelled("a b", "B-X O"), labelled("c d", "B-X B-Y"), labelled("e")]
    second = [labelled("c d", "I-X O"), labelled("a b", "B-X O")]
    wanted = {"sentences": 2, "tokens": 4, "same tag": 75, "kappa": 0.6, "kappa in spans": 0.4, "span F1": 80}
    assert agreement(first, second) == pytest.approx(wanted)
    with pytest.raises(SitaError, match="no sentence in common"):
        agreement(first[2:], second)


def test_a_round_through_an_editor(run, tmp_path):
    names, picked, out = (tmp_path / name for name in ("labelled", "picked", "corrected"))
    write_conll(names, [NAMES, labelled("sure", notes="1.00")])
    run("sita-train", "pick", names, "--count", 1, "--out", picked)

    text = picked.read_text()
    picked.write_text(text.replace("B-LOC", "B-LCO"))
    assert "will not replace" in run("sita-train", "pick", names, "--out", picked, check=False).stderr
    refused = run("sita-train", "corrections", picked, "--train", names, "--out", out, check=False)
    assert "ශ්‍රී has B-LCO" in refused.stderr and not out.exists()

    picked.write_text(text.replace("B-LOC", "O"), encoding="utf-8-sig", newline="\r\n")
    run("sita-train", "corrections", picked, "--train", names, "--out", out)
    assert read_conll(out) == [Labelled(NAMES.tokens, "O O B-LOC O B-PER B-PER O".split())]
    assert "same tag\t71.43\n" in run("sita-score", "agreement", names, out).stdout
    assert (
        "expected a confidence" in run("sita-train", "pick", out, "--out", tmp_path / "x", check=False).stderr
    )


def test_a_round_through_label_studio(run, tmp_path):
    write_conll(tmp_path / "labelled", [NAMES, labelled("skipped", notes="0.90")])
    run("sita-train", "pick", "labelled", "--out", "tasks.json", cwd=tmp_path)
    tasks = json.loads((tmp_path / "tasks.json").read_text())
    tasks[0]["annotations"] = [{"result": tasks[0]["predictions"][0]["result"][:1]}]
    (tmp_path / "export.json").write_text(json.dumps(tasks))
    done = run("sita-train", "corrections", "export.json", "--out", "corrected", cwd=tmp_path)
    assert "left out 1 of 2 tasks" in done.stderr
    assert read_conll(tmp_path / "corrected") == [Labelled(NAMES.tokens, "O B-LOC I-LOC O O O O".split())]
