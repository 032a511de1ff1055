import random

import numpy as np
import pytest
import toy_corpus
from sacrebleu import corpus_bleu, corpus_chrf

from sitafilters.formats.moses_ini import MosesIni
from sitafilters.training.tuning.metric import NgramCounter, bleu, chrf
from sitafilters.training.tuning.weights import train_weights

INI = """# ours
[feature]
PhraseDictionaryMemory name=TM num-features=2 path=table
[weight]
UnknownWordPenalty0= 1
LM= 0.5  # as it was
TM= 0.1 0.4
"""
REFERENCES = [ta for _, ta in toy_corpus.sentences(500, seed=1)]


def write_lists(folder, better, worse):
    """The ini prefers each sentence's worse translation. Only TM's first score knows better."""
    noise = random.Random(1).random
    rows = [
        f"{number} ||| {change(line)} ||| LM= {lm - noise():.3f} TM= {tm} -3 ||| 0\n"
        for number, line in enumerate(REFERENCES)
        for change, lm, tm in [(worse, -1, -2), (better, -2, -1)]
    ]
    files = {"moses.ini": INI, "list": "".join(rows), "reference": "\n".join(REFERENCES) + "\n"}
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


def tune(folder, segmenter=None):
    return train_weights(
        folder / "moses.ini", [folder / "list"], folder / "reference", segmenter, folder / "new.ini"
    )


def backwards(line):
    return " ".join(line.split()[::-1])


def test_the_scores_are_sacrebleus():
    others = [ta for _, ta in toy_corpus.sentences(500, seed=2)]
    others[:3] = ["", "இன்று இன்று இன்று இன்று", 'அவர் "இன்று", 3.5% (கண்டி)']
    counter = NgramCounter()
    counts = sum(
        counter.counts(wanted, ["x", own])[1] for wanted, own in zip(REFERENCES, others, strict=True)
    )
    assert bleu(counts) == pytest.approx(corpus_bleu(others, [REFERENCES], tokenize="intl").score)
    assert chrf(counts) == pytest.approx(corpus_chrf(others, [REFERENCES]).score)


def test_an_empty_reference_has_finite_scores():
    counts = NgramCounter().counts("", ["", "இன்று"])
    assert np.isfinite([score(row) for row in counts for score in (bleu, chrf)]).all()


def test_the_weights_move_to_the_better_translations(tmp_path):
    write_lists(tmp_path, str, backwards)
    scores = tune(tmp_path)
    assert scores["before"][0] < 20 and scores["after"] == pytest.approx((100, 100))
    weights = MosesIni(tmp_path / "new.ini").weights()
    assert weights["UnknownWordPenalty0"] == [1]
    assert weights["TM"][1] > 0  # The lists say nothing of it.
    assert sum(map(abs, weights["LM"] + weights["TM"])) == pytest.approx(1, abs=1e-3)
    assert (tmp_path / "new.ini").read_text(encoding="utf-8").startswith(INI.partition("LM=")[0])


def test_the_right_word_with_another_ending_beats_another_word(tmp_path):
    write_lists(
        tmp_path, lambda line: line.replace(" ", "ஐ ", 1), lambda line: "அவர் " + line.partition(" ")[2]
    )
    (old_bleu, old_chrf), (new_bleu, new_chrf) = tune(tmp_path).values()
    assert new_bleu == pytest.approx(old_bleu) and new_chrf > old_chrf + 2


def test_files_from_windows_with_an_empty_last_line_give_the_same_weights(tmp_path):
    write_lists(tmp_path, str, backwards)
    tune(tmp_path)
    clean = (tmp_path / "new.ini").read_bytes()
    for file in list(tmp_path.iterdir()):
        file.write_text(file.read_text(encoding="utf-8") + "\n", encoding="utf-8-sig", newline="\r\n")
    tune(tmp_path)
    assert (tmp_path / "new.ini").read_bytes().strip() == clean.strip()


@pytest.mark.parametrize(
    ("file", "addition", "message"),
    [
        ("list", "0 ||| அவர்\n", "list:1001: expected NUMBER"),
        ("list", "0 ||| அவர் ||| LM= nan TM= 1 1 ||| 0\n", "list:1001: expected NUMBER"),
        ("list", "0 ||| அவர் ||| LM= 1 TM= 1 ||| 0\n", "list:1001: these features are not"),
        ("list", "500 ||| அவர் ||| LM= 1 TM= 1 1 ||| 0\n", "list:1001: the reference has no line 501"),
        ("reference", "அவர்\n", "reference:501: the lists have no translation"),
        ("moses.ini", "LM 1\n", "moses.ini:8: expected NAME="),
    ],
)
def test_files_that_do_not_belong_together_are_explained(run, tmp_path, file, addition, message):
    write_lists(tmp_path, str, backwards)
    with (tmp_path / file).open("a", encoding="utf-8") as stream:
        stream.write(addition)
    options = ["--moses-ini=moses.ini", "--reference=reference", "--out=new.ini", "list"]
    result = run("sita-train", "weights", *options, cwd=tmp_path, check=False)
    assert message in result.stderr and result.returncode and not (tmp_path / "new.ini").exists()
