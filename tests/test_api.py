import doctest
import json
import re
from itertools import count, islice

import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from sitafilters.api import Pipeline, SitaError
from sitafilters.formats.conll import read_conll
from sitafilters.text.escape import unescape
from sitafilters.text.normalize import normalize
from sitafilters.text.offsets import token_offsets
from sitafilters.text.tokenize import tokenize

LETTERS = "".join(path.read_text(encoding="utf-8") for path in sorted((ROOT / "demo").glob("letter.*")))
UNTIDY = '😀  "ක\u0dd9\u0dcfළඹට\u200b," <කමල්\tපෙරේරා> මහතා\u2028ගියා.'
BROKEN_LINE = json.dumps({"text": "a", "tokens": [{"start": 0, "end": 1, "text": "a\nb", "tag": "O"}]})


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline()


def test_the_documented_examples_hold():
    examples = "\n".join(re.findall("```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S))
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "docs", None, 0)
    )
    assert tried and not failed


def test_the_api_equals_the_pipe(run, pipeline):
    markup = run("sita-annotate-xml", stdin=run("sita-tag-ner", stdin=LETTERS).stdout).stdout.splitlines()
    assert list(pipeline.annotate(LETTERS.splitlines(keepends=True))) == markup
    assert [pipeline.annotate(line) for line in LETTERS.splitlines()] == markup


def test_a_stream_is_read_as_it_is_needed(pipeline):
    lines = pipeline.tag(f"කොළඹ {number}" for number in count())
    assert [line.tokens[1].text for line in islice(lines, 2)] == ["0", "1"]


def test_offsets_are_into_the_raw_line(pipeline):
    line = pipeline.translate_names(UNTIDY)
    assert [UNTIDY[name.start : name.end] for name in line.names] == [
        "ක\u0dd9\u0dcfළඹට\u200b",
        "කමල්",
        "පෙරේරා",
    ]
    assert [[part.root for part in name.parts] for name in line.names] == [["කොළඹ"], ["කමල්"], ["පෙරේරා"]]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text('කරයොේ්ිෙா்கெரe\u0301\u200d\u200b\xad\x01 .,("&5😀', max_size=14))
def test_each_token_has_its_own_place(line):
    offsets, tokens = token_offsets(line), tokenize(line)
    assert len(offsets) == len(tokens)
    assert all(0 <= start < end <= len(line) for start, end in offsets) and offsets == sorted(offsets)
    if normalize(line) == line:
        assert [line[start:end] for start, end in offsets] == list(map(unescape, tokens))


def test_jsonl_carries_the_raw_line_through_the_pipe(run, pipeline):
    tagged = run("sita-tag-ner", "--format", "jsonl", stdin=f"{UNTIDY}\n\n").stdout
    record, empty = map(
        json.loads, run("sita-lookup-ne", "--format", "jsonl", stdin=tagged).stdout.splitlines()
    )
    line = pipeline.translate_names(UNTIDY)
    assert (record["text"], empty["tokens"]) == (UNTIDY, [])
    assert record["entities"] == [entity._asdict() for entity in line.entities]
    assert [(name["start"], name["translations"][0]["text"]) for name in record["names"]] == [
        (name.start, name.translations[0].text) for name in line.names
    ]
    assert run("sita-annotate-xml", stdin=tagged).stdout == pipeline.annotate(UNTIDY) + "\n\n"


@pytest.mark.parametrize("line", ['{"text": "a"}', '{"text": 1, "tokens": [1]}', "{]}", BROKEN_LINE])
def test_other_json_is_refused(run, line):
    process = run("sita-lookup-ne", stdin=line, check=False)
    assert process.returncode == 1 and "<stdin>:1: this is not a line from sita-tag-ner" in process.stderr


def test_conll_output_reads_back_as_a_corpus(run, pipeline, tmp_path):
    path = tmp_path / "tagged.conll"
    path.write_text(run("sita-tag-ner", "--format", "conll", stdin=LETTERS).stdout, encoding="utf-8")
    assert [list(sentence.tags) for sentence in read_conll(path)] == [
        [token.tag for token in line.tokens] for line in pipeline.tag(LETTERS.splitlines())
    ]


def test_a_bad_setting_raises_the_one_error(tmp_path):
    with pytest.raises(SitaError, match="si or ta"):
        Pipeline(language="sinhala")
    with pytest.raises(SitaError, match="No such file"):
        Pipeline(glossaries=tmp_path / "absent.xlsx").annotate("කොළඹ")
