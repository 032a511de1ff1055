"""Reading labelled corpora as they really are."""

import pytest

from sitafilters.errors import SitaError
from sitafilters.formats.conll import Labelled, Reading, read_conll, types_of

CONLLU = """\
# sent_id = 1
# a remark
1\tNew York\tNew York\tPROPN\tNNP\t_\t0\troot\t_\t_
2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
2\tdo\tdo\tAUX\tVBP\t_\t1\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t1\tadvmod\t_\t_
3.1\tgo\tgo\tVERB\tVB\t_\t_\t_\t_\t_

# text = #
1\t#\t#\tSYM\t#\t_\t0\troot\t_\t_
"""


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "corpus").write_text(content, newline="")
        return read_conll(tmp_path / "corpus", Reading(**options))

    return read


def one_sentence(tags):
    return "".join(f"word\t{tag}\n" for tag in tags.split())


@pytest.mark.parametrize(
    ("tags", "wanted"),
    [
        ("B-A I-A B-A O I-B", "B-A I-A B-A O I-B"),
        ("I-A I-A I-B O I-B", "B-A I-A B-B O B-B"),
        ("PER PER LOC O LOC", "B-PER I-PER B-LOC O B-LOC"),
        ("B-A E-A S-A S-A O B-A I-A E-A", "B-A I-A B-A B-A O B-A I-A I-A"),
        ("B-A L-A U-A I-A", "B-A I-A B-A B-A"),
    ],
)
def test_every_scheme_is_read_as_bio(read, tags, wanted):
    assert read(one_sentence(tags))[0].tags == wanted.split()


def test_parts_of_speech_are_never_taken_for_spans(read):
    tags = "PRP$ | '' N_NN -LRB- O I-------- S-ABB # , : . NN VB JJ RB"
    corpus = read(one_sentence(tags))
    assert corpus[0].tags == tags.split()
    assert not types_of(corpus)


def test_conllu_gives_its_syntactic_words(read):
    assert read(CONLLU) == [
        Labelled(["New York", "do", "n't"], ["PROPN", "AUX", "PART"]),
        Labelled(["#"], ["SYM"]),
    ]
    assert read(CONLLU, tag_column=5)[0].tags == ["NNP", "VBP", "RB"]


@pytest.mark.parametrize(
    "content",
    [
        "# B-A\n1 O\n",
        "\ufeff-DOCSTART- -X- O\r\n\r\n#\tB-A\r\n1\tO\t\t\r\n\t\t\r\n",
        "token\ttag\n#\tB-A\n1\t\tO",
        '"#"\t"B-A"\n"1"\t"O"\n',
        "# id 7\n1\t#\tB-A\n2\t1\tO\n",
        "# text = # 1\n#   B-A\n1   O\n",
    ],
)
def test_layouts_give_the_same_sentence(read, content):
    assert read(content) == [Labelled(["#", "1"], ["B-A", "O"])]


def test_columns_can_be_chosen(read):
    content = "x a|b '' B-NP\ny c NN I-NP\n"
    assert read(content, token_column=2, tag_column=3) == [Labelled(["a|b", "c"], ["''", "NN"])]
    assert read(content, token_column=2, input_columns=[3])[0].tokens == ["a&#124;b|&apos;&apos;", "c|NN"]
    with pytest.raises(SitaError, match="corpus:1: there is no column 7"):
        read(content, input_columns=[7])
    with pytest.raises(SitaError, match="corpus:1: there is no tag in column 7"):
        read(content, tag_column=7, broken_tags="repair")


@pytest.mark.parametrize("column", [{"input_columns": [3]}, {"input_columns": [2], "tag_column": 2}])
def test_the_tags_cannot_be_an_input(read, column):
    with pytest.raises(SitaError, match="holds the tags"):
        read("a NN B-NP\n", **column)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("B-A a\nO b\n", "column 1 looks"),
        ("a B-A ok\nb O ok\n", "column 2 looks"),
        ("a B-A\rb O\r\n", "bare CR"),
    ],
)
def test_a_layout_that_would_be_misread_is_refused(read, content, message):
    with pytest.raises(SitaError, match=message):
        read(content)


def test_broken_tags_stop_or_are_repaired_or_skipped_and_counted(read):
    content = "a\tB-LOC\nb\tO\n\nc\t-LOC\nd\tLOC\ne\tb_loc\nf\t-doubt\ng\n\nh\tO\n"
    with pytest.raises(SitaError, match=r"corpus:4: the tag '-LOC' .* --broken-tags"):
        read(content)
    reports = []
    repaired = read(content, broken_tags="repair", report=reports.append)
    assert repaired[1].tags == ["B-LOC", "I-LOC", "B-LOC", "O", "O"]
    assert read(content, broken_tags="skip", report=reports.append) == [repaired[0], repaired[2]]
    assert [report.partition(": ")[2] for report in reports] == [
        "repaired 5 broken tags, the first on line 4",
        "skipped 1 of 3 sentences for 5 broken tags, the first on line 4",
    ]


def test_a_missing_part_of_speech_cannot_be_repaired(read):
    assert read("a\tNN\nb\n\nc\tVB\n", broken_tags="repair") == [Labelled(["c"], ["VB"])]


def test_every_labelled_set_loads(data_dir):
    paths = [path for kind in ("ner", "pos", "chunk") for path in (data_dir / kind).glob("*/*")]
    for path in paths:
        if path.suffix != ".aligned":
            is_flawed = path.parent.name in ("bengali", "ilner-hi-te")
            corpus = read_conll(path, Reading(broken_tags="repair" if is_flawed else "stop"))
            assert len(corpus) >= 80
            assert len(types_of(corpus)) in ([0] if path.parent.parent.name == "pos" else range(3, 12)), path
    assert len(paths) > 30
