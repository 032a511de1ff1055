"""Systems as people have them, through the real Moses. The toy tables are model-written."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from sitafilters.api import Pipeline, SitaError, Translator
from sitafilters.decoding.clauses import LONGEST, clauses
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.morphology.fragments import Fragments

WORDS = {"ඔහු": "அவர்", "ගියා": "சென்றார்", "පාසල": "பாடசாலை", "පාසලට": "பாடசாலைக்கு", "ලිපිය": "கடிதம்", ".": "."}
SOURCE, TARGET = "ඔහු කොළඹට ගියා", "அவர் கொழும்புக்கு சென்றார்"
INI = """[input-factors]
0
[mapping]
0 T 0
[distortion-limit]
0
[feature]
UnknownWordPenalty
WordPenalty
PhraseDictionaryMemory name=T num-features=4 input-factor=0 output-factor=0 path=table
[weight]
UnknownWordPenalty0= 1
WordPenalty0= 0
T= 0.2 0.2 0.2 0.2
"""
UNIGRAMS = "-1\t<unk>\t0\n-99\t<s>\t0\n-1\t</s>\t0\n-1\tN\t0"
ARPA = f"\\data\\\nngram 1=4\nngram 2=1\n\n\\1-grams:\n{UNIGRAMS}\n\n\\2-grams:\n-1\t<s> N\n\n\\end\\\n"


@pytest.fixture
def system(tmp_path, monkeypatch):
    """system(pairs, ini) makes one in a folder that is not the current one, and gives its moses.ini."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def system(pairs=WORDS, ini=INI, name="model", scores=None):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        lines = (
            f"{a} ||| {b} ||| {(scores or {}).get(a, '0.5 0.5 0.5 0.5')} |||  ||| 20 20 20\n"
            for a, b in pairs.items()
        )
        (folder / "table").write_text("".join(lines), encoding="utf-8")
        (folder / "moses.ini").write_text(ini)
        return folder / "moses.ini"

    return system


def folders(tmp_path):
    return [each for each in (tmp_path / "cache" / "sitafilters").iterdir() if each.is_dir()]


def test_the_folder_is_made_once_and_again_when_the_table_changes(run, system, tmp_path):
    annotate = ["sita-annotate-xml", "-f", system()]
    with ThreadPoolExecutor() as threads:
        results = list(threads.map(lambda _: run(*annotate, stdin="ලිපියට|O").stdout, range(2)))
    assert results[0] == results[1] and "கடித" in results[0] and len(folders(tmp_path)) == 1
    system(WORDS | {"ලිපියට": "மடலுக்கு"})
    assert run(*annotate, stdin="ලිපියට|O").stdout == "ලිපියට\n" and len(folders(tmp_path)) == 2


def test_a_folder_of_other_tables_is_refused_and_the_wrong_language_pointed_out(run, system, tmp_path):
    run("sita-train", "system", "--moses-ini", system(), "--out", tmp_path / "folder")
    options = ["--system", tmp_path / "folder", "-f"]
    assert "translates into" in run("sita-annotate-xml", *options, system(), stdin="கண்டி|O").stderr
    result = run("sita-annotate-xml", *options, system({"අද": "இன்று"}, name="other"), check=False)
    assert result.returncode == 1 and "not made from the tables" in result.stderr


@pytest.mark.parametrize(
    ("addition", "message"), [("[input-factors]\n0\n1\n", "factored input"), ("[inputtype]\n2\n", "lattices")]
)
def test_a_system_that_takes_no_words_is_refused(system, addition, message):
    with pytest.raises(SitaError, match=message):
        Pipeline(moses_ini=system(ini=INI + addition))


def test_tables_that_draw_on_others_are_not_called_binarised(system):
    ini = system(ini=INI.replace("[weight]", "PhraseDictionaryMultiModel components=T\n[weight]"))
    assert MosesIni(ini).phrase_tables() == [ini.with_name("table")]


def test_a_table_without_lexical_scores_is_read_from_its_second_column(system):
    ini = system()
    ini.with_name("table").write_text(
        "ලිපිය ||| கடிதம் ||| 0.1 0.9\nලිපිය ||| மடல் ||| 0.9 0.1\n", encoding="utf-8"
    )
    assert next(iter(Pipeline(moses_ini=ini).annotator.system.translate("ලිපිය").options)) == "கடிதம்"


def test_moses2_can_have_one_translation():
    assert "||" in Pipeline().annotate(SOURCE) and "||" not in Pipeline(one_translation=True).annotate(SOURCE)


def test_a_word_whose_only_phrase_the_markup_takes_is_translated_too(system):
    pipeline = Pipeline(moses_ini=system(WORDS | {"2019 පාසලේ": "2019 பாடசாலையில்"}))
    assert "பாடசாலை" in pipeline.annotate("2019 පාසලේ")


def test_a_long_sentence_is_cut_at_commas_and_outside_names():
    pipeline = Pipeline()
    sentences = pipeline.annotator.look_up(pipeline.sentences(["කමල් පෙරේරා මහතා කොළඹට ගොස් ලිපිය දී , " * 100]))
    parts = list(clauses(sentences[0]))
    assert [token for each in parts for token in each.tokens] == sentences[0].tokens
    assert all(len(each.tokens) <= LONGEST and each.tokens[-1] == "," for each in parts)
    assert {each.tokens[segment.start] for each in parts for segment in each.segments} == {"කමල්", "කොළඹට"}


@pytest.mark.parametrize("line", ["ප්\u200dරදේශයේ කමල් පෙරේරා එම්.ඒ. පදිංචිය", "அவர்கள் பக்கம் கமல் பெரேரா வந்தார்"])
def test_words_that_tokenizer_perl_cuts_are_joined_again(line):
    fragments = Fragments()
    cut = " ".join(piece for word in line.split() for piece in fragments.split(word))
    assert cut != line == fragments.join_line(cut)


@pytest.mark.usefixtures("moses_home")
class TestThroughMoses:
    def test_relative_paths_work_from_anywhere(self, run, system):
        assert run("sita-translate", "-f", system(), stdin=SOURCE).stdout == TARGET + "\n"

    def test_a_folder_with_a_space_works_from_inside(self, run, system):
        folder = system(name="my model").parent
        assert run("sita-moses", "-f", "moses.ini", stdin=SOURCE, cwd=folder).stdout.strip() == TARGET

    def test_factored_output(self, run, system):
        ini = INI.replace("output-factor=0", "output-factor=0,1").replace(
            "[weight]", "KENLM name=L factor=1 path=lm\n[weight]\nL= 0.1"
        )
        path = system({source: f"{target}|N" for source, target in WORDS.items()}, ini)
        path.with_name("lm").write_text(ARPA)
        assert run("sita-translate", "-f", path, stdin=SOURCE).stdout == TARGET + "\n"

    def test_a_hierarchical_system(self, run, system):
        glue_table = "PhraseDictionaryMemory name=G num-features=1 input-factor=0 output-factor=0 path=glue"
        ini = INI.replace("0 T 0", "0 T 0\n1 T 1").replace(
            "[weight]",
            f"{glue_table}\n[weight]\nG= 1",
        )
        ini += "[search-algorithm]\n3\n[inputtype]\n3\n[non-terminals]\nX\n[max-chart-span]\n20\n1000\n"
        path = system({f"{source} [X]": f"{target} [X]" for source, target in WORDS.items()}, ini)
        glue = [
            "<s> [X] ||| <s> [S] ||| 1 ||| ",
            "[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0",
            "[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2 ||| 0-0 1-1",
        ]
        path.with_name("glue").write_text("".join(f"{rule} ||| 0\n" for rule in glue))
        assert run("sita-translate", "-f", path, stdin=SOURCE).stdout == TARGET + "\n"

    def test_a_system_of_tokenizer_perls_fragments(self, run, system):
        pairs = {"ඔහු": "அவர ்", "ගියා": "சென ் றார ்", "කාන ් තාව": "பெண ்"}
        ini = system(pairs)
        assert run("sita-translate", "-f", ini, stdin="කාන්තාව ත්\u200dරිකුණාමලයට ගියා").stdout.startswith(
            "பெண் திருகோணமலை"
        )
        assert run("sita-moses", "-f", ini, stdin="ඔහු ත ් \u200d රිකුණාමලයට\n").stdout.startswith(
            "அவர ் திருகோணமலைக ் கு"
        )

    def test_the_users_options_win(self, run, system):
        result = run("sita-translate", "-f", system(), "--", "-xi", "ignore", stdin=SOURCE)
        assert "කොළඹට" in result.stdout and "lost name" not in result.stdout

    def test_a_phrase_that_adds_a_figure_is_kept_out(self, run, system):
        pairs = WORDS | {"ඔහු ගියා": "அவர் 2013 சென்றார்", "ලිපිය පාසල": "கடிதம் 1999 பாடசாலை"}
        ini = system(pairs, scores={"ඔහු ගියා": "1 1 1 1", "ලිපිය පාසල": "1 1 0.09 1"})
        # The folder marks a word of the likely pair. The other is found by the check, and decoded again.
        assert "translation=" in run("sita-annotate-xml", "-f", ini, stdin="ඔහු|O ගියා|O").stdout
        assert "1999" in run("sita-moses", "-f", ini, stdin="ලිපිය පාසල\n").stdout
        result = run("sita-translate", "-f", ini, stdin="ඔහු ගියා\nලිපිය පාසල\n")
        assert (result.stdout, result.stderr) == ("அவர் சென்றார்\nகடிதம் பாடசாலை\n", "")

    def test_a_factored_phrase_that_adds_a_figure_is_kept_out_too(self, run, system):
        pairs = {"ලිපිය": "கடிதம்|N", "පාසල": "பாடசாலை|N", "ලිපිය පාසල": "கடிதம்|N 1999|D பாடசாலை|N"}
        factored = INI.replace("output-factor=0", "output-factor=0,1")
        ini = system(pairs, factored, scores={"ලිපිය පාසල": "1 1 0.09 1"})
        assert run("sita-translate", "-f", ini, stdin="ලිපිය පාසල\n").stdout == "கடிதம் பாடசாலை\n"

    def test_a_name_that_the_decoder_loses_is_forced_in_a_second_try(self, run, system):
        ini = system(WORDS | {"කොළඹට": "அங்கு"})
        assert "அங்கு" in run("sita-moses", "-f", ini, stdin=SOURCE + "\n").stdout
        assert run("sita-translate", "-f", ini, stdin=SOURCE).stdout == TARGET + "\n"

    def test_the_api_keeps_one_decoder_and_reports_findings(self, system):
        with Translator(system()) as translator:
            assert translator.translate(SOURCE) == (TARGET, (), "")
            process = translator._decoder._lasting
            assert [str(each) for each in translator.translate([SOURCE, f"{SOURCE}\n\nඔහු"])] == [
                TARGET,
                f"{TARGET}\n\nஅவர்",
            ]
            assert translator._decoder._lasting is process and process.is_alive
        assert not process.is_alive
        with Translator(system(), moses_options=["-xml-input", "ignore", "-drop-unknown"]) as translator:
            assert [str(each) for each in translator.translate(SOURCE).findings] == ["lost name: කොළඹට"]

    def test_sita_moses_takes_the_arguments_of_moses(self, run, system, tmp_path):
        (tmp_path / "in").write_text(f"{SOURCE}\nඔහු\n", encoding="utf-8")
        moses = ["sita-moses", "-config", system()]
        assert "T= 0.2" in run(*moses, "-show-weights").stdout
        result = run(*moses, "-n-best-list", "best", "2", "-input-file", "in", cwd=tmp_path)
        assert result.stdout.split() == [*TARGET.split(), "அவர்"]
        assert [line[0] for line in (tmp_path / "best").read_text("utf-8").splitlines()] == ["0", "0", "1"]
        assert run(*moses, "-no-such-option", check=False).returncode == 1

    def test_sita_moses_under_mert_moses(self, system, moses_home, tmp_path):
        ini = system(ini=INI.replace("path=table", f"path={tmp_path}/model/table"))
        (tmp_path / "si").write_text(f"{SOURCE} පාසලට .\n" * 3, encoding="utf-8")
        (tmp_path / "ta").write_text(f"{TARGET} பாடசாலைக்கு .\n" * 3, encoding="utf-8")
        decoder = subprocess.check_output(["which", "sita-moses"], text=True).strip()
        tune = [
            moses_home / "scripts/training/mert-moses.pl",
            "si",
            "ta",
            decoder,
            ini,
            "--maximum-iterations=1",
        ]
        environment = {**os.environ, "MOSES_HOME": str(moses_home), "PWD": str(tmp_path)}
        subprocess.run(
            [*tune, f"--mertdir={moses_home}/bin"],
            cwd=tmp_path,
            env=environment,
            check=True,
            capture_output=True,
        )
        assert "கொழும்ப" in (tmp_path / "mert-work" / "run1.out").read_text("utf-8")
        assert len(folders(tmp_path)) == 1
