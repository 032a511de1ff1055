"""The classical taggers and sita-tag, on toy languages."""

import itertools
import random
import shutil
import sys

import numpy as np
import pycrfsuite
import pytest
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from sitafilters.errors import SitaError
from sitafilters.formats.conll import Labelled, Reading, with_inputs, write_conll
from sitafilters.tagging.sequence import SequenceTagger
from sitafilters.training.epochs import Schedule
from sitafilters.training.tagging.classical import ClassicalModel, train_classical
from sitafilters.training.tagging.ensemble import _log_sum_of_paths, train_ensemble
from sitafilters.training.tagging.matrices import Matrices, Weights
from sitafilters.training.tagging.settings import FEATURES, METHODS, Data, Design
from sitafilters.training.tagging.trainer import Trainer
from sitafilters.training.vectors.table import Vectors, write_vectors

CLASSICAL = [name for name, method in METHODS.items() if method.is_classical]
WORDS = {
    "PRP$": ["his", "her", "our"],
    "N_NN": ["dog", "පොත", "புத்தகம்", "किताब"],
    "VB": ["sees", "takes"],
    "CD": ["12", "३४", "5.6"],
    "''": ['"'],
    "|": ["|"],
}
CHUNKS = {"PRP$": "B-NP", "N_NN": "I-NP", "VB": "B-VP", "CD": "B-NP"}


def toy_corpus(size, seed):
    """Chunks, with the parts of speech as notes."""
    chance = random.Random(seed)
    phrases = [["PRP$", "N_NN"], ["CD", "N_NN"], ["VB"], ["''"], ["|"]]
    shapes = [[tag for phrase in chance.choices(phrases, k=5) for tag in phrase] for _ in range(size)]
    return [
        Labelled([chance.choice(WORDS[tag]) for tag in tags], [CHUNKS.get(tag, "O") for tag in tags], tags)
        for tags in shapes
    ]


def emissions(model, sentences):
    return model.scorer().emissions(sentences, np.array(list(map(len, sentences))))


def tagged(design, corpus, *sentences):
    corpus = [Labelled(text.split(), tags.split()) for text, tags in corpus]
    model = train_classical(corpus * 5, design, Schedule(100))
    return [" ".join(tags) for tags in model.tagger().tag([text.split() for text in sentences])]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    write_conll(folder / "train", toy_corpus(80, 0))
    write_conll(folder / "dev", toy_corpus(20, 1))
    chance = np.random.default_rng(0)
    rows = [
        4 * np.eye(8)[n] + chance.normal(size=8) / 3 for n, words in enumerate(WORDS.values()) for _ in words
    ]
    write_vectors(
        folder / "vec", Vectors([word for words in WORDS.values() for word in words], np.array(rows))
    )
    return folder


@pytest.mark.parametrize("has_vectors", [False, True])
@pytest.mark.parametrize("method", CLASSICAL)
def test_each_method_learns_and_a_line_does_not_depend_on_its_batch(folder, tmp_path, method, has_vectors):
    trainer = Trainer(Data([folder / "train"], [folder / "dev"]))
    design = Design(method, vectors=[folder / "vec"] * has_vectors)
    schedule = Schedule(METHODS[method].epochs)
    model, score = trainer.train(design, schedule)
    assert score > 95
    trainer.write(model, design, schedule, score, tmp_path / "model")
    sentences = [one.tokens for one in toy_corpus(30, 2)] + [["unseen"], ["\u200d", "x" * 500]]
    assert SequenceTagger.load(tmp_path / "model").tag([*sentences, []]) == [
        *model.tagger().tag(sentences),
        [],
    ]
    alone = np.concatenate([emissions(model, [tokens]) for tokens in sentences])
    assert np.array_equal(alone, emissions(model, sentences))


def test_tagging_computes_what_training_does(folder, tmp_path):
    (tmp_path / "names").write_text("his dog\nපොත\tபுத்தகம்\n")
    design = Design(
        "mlp", features=FEATURES, context=2, vectors=[folder / "vec"], gazetteers=[tmp_path / "names"]
    )
    sentences = [with_inputs(one.tokens, one.notes, one.tags) for one in toy_corpus(20, 0)]
    matrices = Matrices(sentences, design, inputs=2, rarest=1)
    shapes = [(matrices.cues.shape[1], 5), (24, 5), 5, (24, 5), (5, 3), 3]
    cues, vectors, bias, squares, output, last = map(np.random.default_rng(0).standard_normal, shapes)
    model = ClassicalModel(matrices, Weights(cues, vectors, bias, squares, (output, last)), ["a", "b", "c"])
    hidden = matrices.cues @ cues + matrices.vectors @ vectors + matrices.vectors**2 @ squares + bias
    np.testing.assert_allclose(emissions(model, sentences), hidden.clip(min=0) @ output + last, atol=0.02)


def test_the_crf_tags_as_crfsuite_does(tmp_path):
    chance = random.Random(0)
    corpus = [Labelled(chance.sample("abcdefg", k=6), chance.choices("XYZ", k=6)) for _ in range(30)]
    items = [[["bias", token] for token in one.tokens] for one in corpus]
    trainer = pycrfsuite.Trainer(params={"c2": 0.1, "feature.possible_transitions": True}, verbose=False)
    for item, one in zip(items, corpus, strict=True):
        trainer.append(item, one.tags)
    trainer.train(str(tmp_path / "model"))
    theirs = pycrfsuite.Tagger()
    theirs.open(str(tmp_path / "model"))
    ours = train_classical(corpus, Design("crf", features=["words"], context=0, l1=0, l2=0.1), Schedule(200))
    assert ours.tagger().tag([one.tokens for one in corpus]) == list(map(theirs.tag, items))


def test_naive_bayes_is_scikit_learns(folder):
    corpus = [Labelled(one.tokens, one.notes) for one in toy_corpus(30, 0)]
    sentences, tags = [one.tokens for one in corpus], [tag for one in corpus for tag in one.tags]
    design = Design("naive-bayes", features=["words"], vectors=[folder / "vec"])
    matrices = Matrices(sentences, design, inputs=0, rarest=1)
    counted = MultinomialNB(alpha=0.5).fit(matrices.cues, tags)
    normal = GaussianNB(var_smoothing=0.3).fit(matrices.vectors, tags)
    of_vectors = normal.predict_joint_log_proba(matrices.vectors) - np.log(normal.class_prior_)
    wanted = counted.predict_joint_log_proba(matrices.cues) + 0.15 * of_vectors
    found = emissions(train_classical(corpus, design, Schedule(1)), sentences)
    np.testing.assert_allclose(found - found[:, :1], wanted - wanted[:, :1], atol=0.05)


def test_vectors_are_enough_but_nothing_is_not(folder):
    corpus = [("his dog", "A B"), ("her dog", "A B")]
    assert tagged(Design("naive-bayes", context=0, vectors=[folder / "vec"]), corpus, "පොත our") == ["B A"]
    with pytest.raises(SitaError, match="none of the chosen features"):
        tagged(Design("svm", context=0, features=["digits"]), corpus)


def test_a_clue_word_marks_an_unseen_name_even_when_inflected():
    corpus = [("අද සමන් මහතා ආවා", "O B-PER O O"), ("අද වැස්ස තදින් ආවා", "O O O O")]
    found = tagged(Design("crf", features=["clues"]), corpus, "ඊයේ නිමල් මහතාට දුන්නා", "ඊයේ කමලා මිය ආවා")
    assert found == ["O B-PER O O"] * 2


def test_a_gazetteer_marks_names_that_training_never_saw(tmp_path):
    (tmp_path / "towns").write_text("\ufeffනුවර එළිය\r\nමහ ඔය\r\n", newline="")
    corpus = [("අද නුවර එළිය ගියා", "O B-LOC I-LOC O"), ("අද අපි ගෙදර ගියා", "O O O O")]
    design = Design("maxent", features=["digits"], gazetteers=[tmp_path / "towns"])
    assert tagged(design, corpus, "මහ ඔයට ගියා", "මහ වැස්ස ආවා") == ["B-LOC I-LOC O", "O O O"]


@pytest.mark.parametrize("method", ["naive-bayes", "svm"])
def test_digits_of_any_script_are_recognised(method):
    corpus = [("on 12 May", "O B-NUM O"), ("1.5 or so", "B-NUM O O"), ("on my 7 own", "O O B-NUM O")] * 5
    assert tagged(Design(method), corpus, "on ४२ May", "on ౭.౫ May") == ["O B-NUM O"] * 2


@pytest.fixture(scope="module")
def models(run, folder):
    for name, flags in (("pos", ["--tag-column", 2]), ("chunk", ["--input-column", 2])):
        train = ["sita-train", "tagger", "--method", "crf", "--train", "train", "--dev", "dev"]
        run(*train, "--out", name, *flags, cwd=folder)
    return folder


def test_a_chunker_reads_what_a_pos_tagger_writes(run, models):
    pos = run("sita-tag", "--model", models / "pos", stdin='her dog sees "|\n\nour පොත').stdout
    assert run("sita-tag", "--model", models / "chunk", stdin=pos).stdout.splitlines() == [
        "her|PRP$|B-NP dog|N_NN|I-NP sees|VB|B-VP &quot;|&apos;&apos;|O &#124;|&#124;|O",
        "",
        "our|PRP$|B-NP පොත|N_NN|I-NP",
    ]
    refused = run("sita-tag", "--model", models / "chunk", stdin="her|PRP$\nher dog", check=False)
    assert (refused.returncode, refused.stdout) == (1, "her|PRP$|B-NP\n")
    assert "<stdin>:2:" in refused.stderr
    assert "run it with" in run("sita-tag-ner", "--model", models / "chunk", stdin="her", check=False).stderr


def test_a_chunker_is_scored_with_its_input_column(run, models):
    score = ["sita-score", "tags", "dev", "--model", "chunk"]
    assert "all\t100.00" in run(*score, "--input-column", 2, cwd=models).stdout
    assert "--input-column" in run(*score, cwd=models, check=False).stderr


def test_an_ensemble_trusts_the_better_model_and_stands_alone(folder, models, tmp_path):
    chance = random.Random(0)
    shuffled = [Labelled(one.tokens, chance.sample(one.tags, len(one.tags))) for one in toy_corpus(80, 0)]
    write_conll(tmp_path / "noise", shuffled)
    trainer, design = Trainer(Data([tmp_path / "noise"], [folder / "dev"])), Design("svm")
    model, poor = trainer.train(design, Schedule(50))
    trainer.write(model, design, Schedule(50), poor, tmp_path / "poor")
    reading, out = Reading(input_columns=[2]), tmp_path / "both"
    assert poor < 80 < train_ensemble([tmp_path / "poor", models / "chunk"], folder / "dev", reading, out)
    shutil.rmtree(tmp_path / "poor")
    assert SequenceTagger.load(out).tag([["her|PRP$", "cat|N_NN"]]) == [["B-NP", "I-NP"]]
    with pytest.raises(SitaError, match="which another of the models lacks"):
        train_ensemble([out, models / "pos"], folder / "dev", reading, tmp_path / "mixed")
    with pytest.raises(SitaError, match="--input-column"):
        train_ensemble([out, out], folder / "dev", Reading(), tmp_path / "mixed")


def test_the_forward_algorithm_sums_over_every_path():
    chance = np.random.default_rng(0)
    emissions, steps = chance.random((4, 2)), chance.random((3, 3))

    def total(rows):
        paths = itertools.product(range(2), repeat=len(rows))
        return sum(
            rows[range(len(rows)), path].prod() * steps[(-1, *path), (*path, -1)].prod() for path in paths
        )

    wanted = np.log(total(emissions[:1]) * total(emissions[1:]))
    assert _log_sum_of_paths(emissions, steps, np.array([1, 3])) == pytest.approx(wanted)


def test_tagging_needs_no_learning_library(run, models):
    imports = run(sys.executable, "-Ximporttime", "-c", "from sitafilters.cli.tag import command; command()",
                  "--model", models / "pos", stdin="her dog").stderr  # fmt: skip
    loaded = {line.split()[-1] for line in imports.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"torch", "sklearn", "scipy", "pycrfsuite"}


@pytest.mark.parametrize(
    "flags",
    [["--gazetteer", "dev"], ["--input-column", 2], ["--method", "svm", "--l1", 1], ["--features", "x"]],
)
def test_an_option_that_the_method_cannot_use_is_refused(run, folder, flags):
    train = ["sita-train", "tagger", "--train", "train", "--dev", "dev", "--out", "refused"]
    process = run(*train, *flags, cwd=folder, check=False)
    assert process.returncode == 2
    assert flags[-2] in process.stderr
