import gzip
import math
import os
import shutil

import pytest
import toy_corpus
from conftest import BIN, ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is absent")


@pytest.fixture(scope="module")
def make(run):
    environment = {
        name: value for name, value in os.environ.items() if name not in ("MOSES_HOME", "MAKEFLAGS")
    }

    def make(*goals, check=True, inherited=(), **variables):
        settings = [f"{name}={value}" for name, value in {"BIN": BIN, **variables}.items()]
        return run("make", "-sC", ROOT, *goals, *settings, check=check, env=environment | dict(inherited))

    return make


@pytest.fixture(scope="module")
def settings(tmp_path_factory, moses_home):
    folder = tmp_path_factory.mktemp("moses")
    (folder / "lists").mkdir()
    (folder / "lists" / "towns.csv").write_text("මහනුවර,கண்டி\n", encoding="utf-8")
    mono = toy_corpus.write(folder / "mono", toy_corpus.sentences(100, seed=4)).with_suffix(".ta")
    mono.with_suffix(".ta.gz").write_bytes(gzip.compress(mono.read_bytes()))
    mono.unlink()
    unseen = ["ඇමති අද මහනුවරට ගියේය.", "அமைச்சர் இன்று கண்டிக்கு சென்றார்."]
    return {
        "MOSES_HOME": moses_home,
        "WORK": folder / "work",
        "TRAIN": toy_corpus.write(folder / "train", [*toy_corpus.sentences(200, seed=1), ["", "வெறுமை"]]),
        "DEV": toy_corpus.write(folder / "dev", toy_corpus.sentences(10, seed=2)),
        "TEST": toy_corpus.write(folder / "letters", [unseen, ["", ""], *toy_corpus.sentences(10, seed=3)]),
        "MONO": folder / "mono",
        "LISTS": folder / "lists",
        "TUNE_ITERATIONS": 2,
        "THREADS": 1,
    }


@pytest.fixture(scope="module")
def report(make, settings):
    return make("bleu", **settings).stdout


def made(result):
    return [line.split("/work/")[-1] for line in result.stderr.splitlines() if line.startswith("making")]


def test_a_missing_moses_is_explained(make, tmp_path):
    assert "MOSES_HOME is not set" in make("bleu", check=False).stderr
    assert "bin/moses is missing" in make("system", MOSES_HOME=tmp_path, check=False).stderr


def test_a_path_that_the_shell_would_read_is_refused(make, tmp_path):
    result = make("system", WORK=f"{tmp_path}/a b;touch {tmp_path}/ran", check=False)
    assert "spaces or shell characters" in result.stderr
    assert not any(tmp_path.iterdir())


def test_a_users_files_in_work_are_never_replaced(make, tmp_path):
    (tmp_path / "text").mkdir()
    train = toy_corpus.write(tmp_path / "text" / "train", [("අද", "இன்று")])
    assert "already holds text" in make("system", WORK=tmp_path, TRAIN=train, check=False).stderr
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings" / "SRC").touch()
    (tmp_path / "link").symlink_to(tmp_path / "text")
    assert (
        "make overwrites" in make("system", WORK=tmp_path, TRAIN=tmp_path / "link/train", check=False).stderr
    )


def test_a_corpus_that_is_missing_or_not_parallel_is_explained(make, moses_home, tmp_path):
    variables = {"MOSES_HOME": moses_home, "WORK": tmp_path / "work", "TRAIN": tmp_path / "train"}
    assert "there is no" in make("system", check=False, **variables).stderr
    toy_corpus.write(tmp_path / "train", [("අද", "இன்று\nநேற்று")])
    assert "1 Sinhala lines, 2 Tamil" in make("system", check=False, **variables).stderr


def test_bleu_translates_and_scores_three_systems(report, settings):
    rows = {line.split()[0]: line.split() for line in report.splitlines() if line}
    for system in ("baseline", "filtered", "retrained"):
        lines = (settings["WORK"] / f"letters.{system}").read_text(encoding="utf-8").splitlines()
        assert len(lines) == 12
        assert ("මහනුවරට" if system == "baseline" else "கண்டி") in lines[0]
        assert lines[1] == ""
        assert "+" not in "".join(lines)
        assert float(rows[f"letters.{system}"][1]) > 70


def test_a_finished_run_is_not_repeated(make, report, settings):
    again = make("bleu", **settings)
    assert (made(again), again.stdout) == ([], report)
    assert "making" not in make("--dry-run", "bleu", **settings).stdout


def test_another_direction_redoes_everything(make, report, settings):
    steps = make("--dry-run", "bleu", SRC="ta", **settings).stdout
    assert all(f"{name}.part" in steps for name in ["clean.pairs", "lists.pairs", "dev.input", "tuned.ini"])


def test_the_environment_changes_nothing(make, report, settings, tmp_path):
    (tmp_path / "ours.csv").write_text("මහනුවර,மாநுவரை\n", encoding="utf-8")
    markup = settings["WORK"] / "bare" / "test.input"
    process = make(markup, inherited={"SITA_GLOSSARY": str(tmp_path / "ours.csv"), "SRC": "ta"}, **settings)
    assert made(process) == ["bare/test.input"] and "SRC in the environment is not used" in process.stderr
    assert "கண்டிக்கு" in markup.read_text(encoding="utf-8")


def test_interrupted_tuning_goes_on_from_its_last_iteration(make, report, settings):
    folder = settings["WORK"] / "filtered"
    (folder / "tuned.ini").rename(folder / "tuned.ini.part")
    (folder / "tuning" / "moses.ini").unlink()
    (folder / "tuning" / "finished_step.txt").write_text("1\n")
    first_iteration = (folder / "tuning" / "run1.out").stat().st_mtime_ns
    assert made(make("tune", **settings)) == ["filtered/tuned.ini"]
    assert (folder / "tuning" / "run1.out").stat().st_mtime_ns == first_iteration


@pytest.mark.parametrize(("tuner", "program"), [("mira", "bin/kbmira"), ("mert", "bin/mert ")])
def test_another_tuner_redoes_only_the_tuning(make, report, settings, tuner, program):
    tuned = settings["WORK"] / "retrained" / "tuned.ini"
    assert made(make(tuned, TUNER=tuner, **settings)) == ["retrained/tuned.ini"]
    assert program in tuned.with_suffix(".ini.log").read_text(encoding="utf-8")


def test_the_retrained_table_tells_where_a_phrase_was_seen(report, settings):
    with gzip.open(settings["WORK"] / "retrained" / "phrase-table.gz", "rt", encoding="utf-8") as table:
        origins = {line.split(" ||| ")[0]: line.split(" ||| ")[2].split()[4:7] for line in table}
    assert (origins["ඇමති"], origins["මහනුවර"]) == (["2.718", "1", "1"], ["1", "1", "2.718"])


def test_a_phrases_endings_and_unaligned_pieces_are_counted(run):
    table = "a +b c ||| +x + y +z ||| 0.5 ||| 0-2 2-2 ||| 1\na ||| y ||| 0.5 ||| 0-0 ||| 1\n"
    lines = run("awk", "-f", ROOT / "moses" / "count-pieces.awk", stdin=table).stdout.splitlines()
    counts = [[round(math.log(float(score))) for score in line.split("|||")[2].split()[1:]] for line in lines]
    assert counts == [[2, 0, 1, 1, 2], [0, 0, 0, 0, 0]]


def test_marked_translations_have_the_tails_that_the_tables_words_get(report, settings):
    folder = settings["WORK"] / "retrained"
    tails = dict(line.split("\t") for line in (folder / "tails").read_text(encoding="utf-8").splitlines())
    assert (tails["அம்பாறை"], tails["+க்கு"]) == ("பாறை", "க்கு")
    assert '"அம்பாறை|பாறை +க்கு|க்கு"' in (folder / "test.input").read_text(encoding="utf-8")


@pytest.mark.parametrize("system", ["filtered", "retrained"])
def test_translate_takes_raw_text_to_plain_text(run, report, settings, system):
    folder = settings["WORK"] / system
    options = [
        "-f",
        folder / "tuned.ini",
        settings["TEST"].with_suffix(".si"),
    ]
    environment = {**os.environ, "MOSES_HOME": str(settings["MOSES_HOME"])}
    lines = run("sita-translate", *options, env=environment).stdout.splitlines()
    assert len(lines) == 12
    assert lines[0].startswith("அமைச்சர் இன்று கண்டி")
    assert lines[0].endswith("சென்றார்.")


def test_a_list_of_names_has_all_its_factors(run, report, settings):
    environment = {**os.environ, "MOSES_HOME": str(settings["MOSES_HOME"])}
    ini = settings["WORK"] / "retrained" / "tuned.ini"
    result = run("sita-translate", "-f", ini, stdin="යාපනය, වවුනියාව\n", env=environment)
    assert result.stdout == "யாழ்ப்பாணம், வவுனியா\n"


def test_translate_refuses_a_split_system_without_its_folder(run, report, settings, tmp_path):
    ini = shutil.copy(settings["WORK"] / "retrained" / "tuned.ini", tmp_path)
    result = run("sita-translate", "-f", ini, stdin="අද\n", check=False)
    assert "--system" in result.stderr
    assert (result.returncode, result.stdout) == (1, "")
