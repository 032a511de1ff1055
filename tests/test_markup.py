"""No text can make markup that harms the decoder, or lose a word on the way."""

import random
import re
from pathlib import Path

import pytest

from sitafilters.formats.bio import ENTITY_TYPES
from sitafilters.formats.moses_xml import MarkupWriter
from sitafilters.formats.stream import Candidate, Segment, Sentence

DEMO = Path(__file__).parent.parent / "demo"
ELEMENT = re.compile(r'<(\w+) translation="([^"]*)" prob="([^"]*)">([^<>]+)</\1>')
PARTS = [
    *"කොළඹට යාපනය සිට කමල් පෙරේරා මහතාට එම්. ශ්\u200dරී ලංකා கண்டியில் திரு. கே. மலரவனின் மாகாணம்".split(),
    *"| || ||| < > [ ] [X] \" ' \\ & &amp; = prob= span= / . , - + 12 3.5 5ஆம் A www.".split(),
    *[
        '<ne translation="x">',
        "</ne>",
        "<wall/>",
        "<seg id=1>",
        "\t",
        "\r",
        "\0",
        "\u2028",
        "\u200d",
        "්",
        "ெ",
        "\ufeff",
    ],
]


def hostile_text(lines):
    generator = random.Random(2)
    return "".join(
        "".join(
            generator.choice(PARTS) + generator.choice(["", " ", " "]) for _ in range(generator.randrange(14))
        )
        + "\n"
        for _ in range(lines)
    )


def retagged(stream):
    """Random tags, reserved names among them, reach paths that the tagger seldom does."""
    generator = random.Random(3)
    tags = [
        "O",
        *(f"{place}-{kind}" for place in "BII" for kind in ("PERSON", "LOCATION", "ORGANIZATION", "ne")),
    ]
    return re.sub(r"\|[^ \n]+", lambda _: "|" + generator.choice(tags), stream)


def check_markup(line):
    """The line's source words, if its markup is safe."""
    for tag, translations, probabilities, _ in ELEMENT.findall(line):
        assert tag in (*ENTITY_TYPES, "WORD")
        texts, probabilities = translations.split("||"), probabilities.split("||")
        assert len(texts) == len(probabilities)
        assert all(0 < float(probability) <= 1 for probability in probabilities)
        assert all(re.fullmatch(r"[^\s|<>\[\]\\]+( [^\s|<>\[\]\\]+)*", text) for text in texts), line
        assert not translations.endswith(("prob=", "span=", "english="))
    assert re.fullmatch("(<zone></zone>)*", "".join(re.findall("</?zone>", line))), line
    words = re.sub("<zone> | </zone>| <wall/>", "", ELEMENT.sub(r"\4", line))
    assert not re.search(r"[|<>\[\]\t\r]", words), line
    return words


@pytest.mark.parametrize("tag_options", [[], ["--tokenized"]])
@pytest.mark.parametrize("retag", [str, retagged])
def test_markup_is_safe_and_keeps_every_word(run, tag_options, retag):
    text = hostile_text(2000)
    stream = retag(run("sita-tag-ner", *tag_options, stdin=text).stdout)
    markup = run("sita-annotate-xml", stdin=stream).stdout
    assert markup.count("\n") == 2000 and markup.count("translation=") > 300
    words = "\n".join(map(check_markup, markup.split("\n")))
    assert words == re.sub(r"\|[^ \n]+", "", stream)
    assert tag_options or words == run("sita-tokenize", stdin=text).stdout


@pytest.mark.parametrize("text", ["X\\", 'X" prob="1', "span="])
def test_a_translation_that_would_break_its_attribute_is_dropped(text):
    sentence = Sentence(
        ["a"],
        ["B-ne"],
        segments=[Segment(0, 1, tuple(Candidate("lexicon", 0.5, each) for each in (text, "Y")))],
    )
    assert MarkupWriter().write(sentence) == '<WORD translation="Y" prob="0.5">a</WORD>'


def test_the_short_pipe_equals_the_long_one_in_any_order(run):
    text = hostile_text(500) + "".join(path.read_text(encoding="utf-8") for path in DEMO.glob("letter.*"))
    check_pipes_agree(run, text)


def check_pipes_agree(run, text, *options):
    def pipe(text, *commands):
        text = run("sita-tag-ner", stdin=text).stdout
        for command in commands:
            text = run(command, *options, stdin=text).stdout
        return text.split("\n")[:-1]

    short = pipe(text, "sita-annotate-xml")
    assert short == pipe(text, "sita-strip-morph", "sita-lookup-ne", "sita-annotate-xml")
    assert short == pipe("\n".join(text.split("\n")[-2::-1]) + "\n", "sita-annotate-xml")[::-1]


def decode(run, moses_home, markup):
    process = run(
        moses_home / "bin/moses", *"-xml-input exclusive -v 0 -f moses.ini".split(), stdin=markup, cwd=DEMO
    )
    assert not re.search("ERROR|WARNING|XML", process.stderr), process.stderr
    assert process.stdout.count("\n") == markup.count("\n") and "<" not in process.stdout
    return process.stdout


def test_the_decoder_accepts_the_markup_of_hostile_text(run, moses_home):
    markup = run(
        "sita-annotate-xml", stdin=retagged(run("sita-tag-ner", stdin=hostile_text(2000)).stdout)
    ).stdout
    for source, output in zip(markup.split("\n"), decode(run, moses_home, markup).split("\n"), strict=True):
        assert re.findall(r"\d+|&\w+;", ELEMENT.sub(r"\4", source)) == re.findall(r"\d+|&\w+;", output)


@pytest.mark.parametrize("language", ["si", "ta"])
def test_real_text_goes_through_the_decoder(run, data_dir, moses_home, language):
    text = (data_dir / f"parallel/test.{language}").read_bytes().decode()
    check_pipes_agree(run, text)
    markup = run("sita-annotate-xml", stdin=run("sita-tag-ner", stdin=text).stdout).stdout
    assert decode(run, moses_home, markup).count("\n") == text.count("\n")


def test_the_demo_translates_its_names(run, moses_home):
    output = run(DEMO / "run").stdout.split("sita-detokenize")
    assert "கொழும்புக்கு வந்தார்." in output[1] and "ඊයේ යාපනයෙන් පැමිණියේය." in output[2]
