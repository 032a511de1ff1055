"""What stands round the sentences of a line, or of a text file, comes back in its place."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitafilters.documents.layout import Layout, translate_lines
from sitafilters.documents.reading import Options
from sitafilters.documents.translating import translate_file
from sitafilters.errors import InputError
from sitafilters.text.detokenize import detokenize
from sitafilters.text.tokenize import tokenize

WORDS = {"ඔහු": "அவர்", "ඇය": "அவள்", "ගියා": "சென்றார்", "කොළඹ": "கொழும்பு", "ආ": "ஆ", "ඍණ": "-"}


def word_for_word(sentences):
    """Like Moses, it knows nothing of the spacing that it was given."""
    return (detokenize(WORDS.get(token, token) for token in tokenize(sentence)) for sentence in sentences)


def translated(line, translate=word_for_word):
    return translate_lines([line], translate, "si")[0]


@pytest.mark.parametrize(
    "line",
    [
        "\t ඔහු ගියා.  ඇය ගියා.\t\t25\tකොළඹ \t",
        "    02. ඔහු ගියා:          කොළඹ",
        "2.1 කොළඹ ගියා",
        "ii) (ආ) කොළඹ",
        "• කොළඹ .5 ගියා",
        "gov.lk/forms?id=12&lang=si ගියා",
        "ඔහු https://example.lk/a_b?x=1, C:\\forms\\a.doc ගියා",
        'ඔහු "ඇය ගියා. ඔහු ගියා." කොළඹ ගියා.',
        '"ඇය ගියා. ඔහු ගියා."',
        "<i>ඔහු ගියා.</i> <b>ඇය</b> ගියා.",
        'ඔහු <g id="1">කොළඹ</g> <x id="2"/> ගියා<a href="a.html" title="කි. x">.</a>',
        "<td>ඔහු</td><td>ඇය<br/>ගියා</td>",
        "%s කොළඹ %1$d {name} {{ user.id }} ගියා",
        "ඔහු&nbsp;ගියා &amp; ඇය",
        "ඔහු ........ ගියා ______",
        "00:00:04,641 --> 00:00:09,846",
        "Dear  Sir , it's ( 5 ) .",
        "ඔහු (The Hon. Nimal Perera) ගියා",
        "ඔහු XQ123Z ගියා",
    ],
)
def test_only_the_words_change(line):
    assert translated(line) == re.sub("[\u0d80-\u0dff]+", lambda word: WORDS.get(word[0], word[0]), line)


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("1. ඔහු ගියා. ඇය ගියා.\tකොළඹ   25\tUNDP", ["ඔහු ගියා.", "ඇය ගියා.", "කොළඹ"]),
        ("(ආ) ඔහු  ගියා", ["(ආ)", "ඔහු ගියා"]),
        ("2.5 ක් ගියා", ["2.5 ක් ගියා"]),
        ("2.5 මිලියනයක් ගියා", ["2.5 මිලියනයක් ගියා"]),
        ("15. 03. 2024 දින", ["15. 03. 2024 දින"]),
        ("<b>කොළඹ</b>ට", ["කොළඹට"]),
        ("ශ්&zwj;රී ලංකාව", ["ශ්\u200dරී ලංකාව"]),
        ("ඔහු ගියා. அவர் சென்றார். He went.", ["ඔහු ගියා."]),
        ("RDA/NP/2024/17 ට", ["RDA/NP/2024/17 ට"]),
    ],
)
def test_the_engine_is_given_plain_sentences(line, sentences):
    assert Layout(line, "si").sentences == sentences


def test_the_other_language_is_hidden_from_the_engine():
    layout = Layout("ඔහු (அவர் சென்றார்) ගියා", "si")
    assert "அவர்" not in layout.sentences[0]
    assert layout.fill(word_for_word(layout.sentences)) == "அவர் (அவர் சென்றார்) சென்றார்"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda words: words[::-1], "ගියා %s <b>ඇය</b> ඔහු"),
        (lambda words: [word for word in words if not word.isascii()], "ඔහු ඇය ගියා %s <b></b>"),
        (lambda words: words + words[1:5:2], "ඔහු <b>ඇය</b> %s ගියා"),
        (lambda words: [word.lower() for word in words], "ඔහු <b>ඇය</b> %s ගියා"),
    ],
)
def test_tags_nest_and_come_once_whatever_the_engine_does(change, expected):
    assert (
        translated("ඔහු <b>ඇය</b> %s ගියා", lambda own: (" ".join(change(s.split())) for s in own)) == expected
    )


PIECES = [*'.\t"() 1', " ", " ", " ඔහු ", " ගියා. ", "அவர்", "a", "%s", "{x}", "<x/>", "....", "&amp;", "XQ1Z"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_an_engine_that_copies_loses_nothing(line):
    assert translated(line, iter).replace(" ", "") == line.replace(" ", "")


def saved_and_translated(path, text):
    path.write_bytes(text.encode())
    return translate_file(path, None, word_for_word, "si", Options()).decode()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "\ufeff ඔහු\r\n\r\nඇය\rකොළඹ", "\ufeff அவர்\r\n\r\nஅவள்\rகொழும்பு"),
        ("legacy.txt", "Tyq .sfhah\nfld<U\n", "அவர் ගියේය\nகொழும்பு\n"),
        (
            "a.csv",
            '\ufeffඔහු,"ඇය, කොළඹ",007\r\n,"ඔහු\nගියා",\r\n',
            '\ufeffஅவர்,"அவள், கொழும்பு",007\r\n,"அவர்\nசென்றார்",\r\n',
        ),
        ("a.CSV", "ඔහු;ඇය, කොළඹ\nඇය;1,5\n", "அவர்;அவள், கொழும்பு\nஅவள்;1,5\n"),
        ("a.csv", "ඍණ 1+1,-5\n", "\u2060- 1 + 1,-5\n"),
        ("a.tsv", '"ඔහු\t\tඍණ 5\n', '"அவர்\t\t\u2060- 5\n'),
    ],
)
def test_a_file_keeps_its_cells_and_line_ends(tmp_path, name, text, expected):
    assert saved_and_translated(tmp_path / name, text) == expected


def test_an_open_quote_in_a_table_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv:2: .*quotes"):
        saved_and_translated(tmp_path / "a.csv", 'ඔහු,1\n"ඇය,2\nඔහු,3\n')
