"""What must hold for any input. test_properties.py tries seeded inputs, and fuzz/run.py searches for more.

Each check takes a text, strung mostly from its own pieces, and a folder for its files.
A reader may refuse its input with SitaError, in one line; any other exception is a failure.
"""

import re
from contextlib import contextmanager
from functools import cache
from math import isfinite

from test_markup import check_markup

from sitafilters.api import Pipeline
from sitafilters.api.jsonl import format_json, parse_line
from sitafilters.errors import InputError, SitaError
from sitafilters.formats.conll import read_conll, write_conll
from sitafilters.formats.files import decode_lines
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.formats.moses_model import read_entries
from sitafilters.formats.moses_xml import STAND_INS, MarkupWriter
from sitafilters.formats.stream import Sentence, format_sentence, parse_sentence
from sitafilters.lexicon.glossary import Glossary
from sitafilters.lexicon.keys import phrase_key
from sitafilters.text.detokenize import detokenize
from sitafilters.text.escape import DECODER_SYNTAX, unescape
from sitafilters.text.graphemes import join_spelled, spell_out
from sitafilters.text.normalize import normalize
from sitafilters.text.offsets import token_offsets
from sitafilters.text.scripts import LANGUAGES
from sitafilters.text.sentences import split_sentences
from sitafilters.text.tokenize import split_tokens, tokenize
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings

BAD_BYTE = "\udcff"  # as `saved` writes it
WORDS = [
    *"කොළඹ යාපනය කමල් පෙරේරා මහතා එම්. රු. ශ්\u200dරී ලංකා ගියේය ට ගේ යි ය අ ක ් ා ෙ ේ ි".split(),
    *"கண்டி கொழும்பு திரு. கே. மலரவன் மாகாணம் வந்தார் யில் க்கு இன் ம் க அ ் ா ெ ி ு".split(),
]
MARKS = [*"\u200d\u200c\u200b\ufeff\xa0\x85\u2028\0\r\t▁.,/-=()&;:%@<>|[]'\"\\?+", "&amp;", "www.", "12", "A"]
FILE = ["\n", "\n", "\n", "\r\n", "\r", "\ufeff", " ", "\t", "\0", BAD_BYTE]
TEXT = [*WORDS, *MARKS, *" " * 15]

CHECKS = {}


def strung_from(*pieces):
    def register(check):
        CHECKS[check.__name__] = check, pieces
        return check

    return register


@contextmanager
def may_refuse():
    try:
        yield
    except SitaError as error:
        assert "\n" not in str(error)


def saved(text, path):
    path.unlink(missing_ok=True)  # Some file systems wait for the disk when a file is overwritten.
    path.write_bytes(text.encode(errors="surrogateescape"))
    return path


def letters(text):
    return "".join(text.split())


@strung_from(*TEXT)
def tokenizer(text, folder):
    line = text.replace("\n", " ")
    tokens = tokenize(line)
    assert " ".join(tokens).split() == tokens
    assert "".join(map(unescape, tokens)) == letters(" ".join(map(normalize, line.split())))
    assert not DECODER_SYNTAX.search("".join(tokens + split_tokens(line)))
    assert letters(detokenize(tokens)) == "".join(map(unescape, tokens))
    assert join_spelled(spell_out(line)).split() == line.split()
    assert letters("".join(split_sentences(line))) == letters(line)
    offsets = token_offsets(line)
    assert len(offsets) == len(tokens) and offsets == sorted(offsets)
    assert all(0 <= start < end <= len(line) for start, end in offsets)


@strung_from(*FILE, "a", "ක", "😀")
def lines(text, folder):
    def read(size):
        found = []
        try:
            for group in decode_lines((data[i : i + size] for i in range(0, len(data), size)), "text"):
                found += group
        except InputError as error:
            assert str(error).startswith(f"text:{len(found) + 1}: ")
        return found

    data = text.encode(errors="surrogateescape")
    good, bad, _ = text.partition(BAD_BYTE)
    *expected, last = good.split("\n" if "\n" in good else "\r")
    expected += [last] if last.strip("\ufeff") and not bad else []
    assert read(1) == read(3) == read(1 << 20)
    assert read(1) == [line.removeprefix("\ufeff").removesuffix("\r") for line in expected]


@strung_from(
    *["a|O ", "කොළඹට|B-LOCATION ", "b|I-ne ", "a|O|a|- ", "கண்டியில்|B-LOCATION|கண்டி|:யில் "] * 3,
    *["\t0-0|lexicon|0.5|x", "\t0-1|root|1|x y", "\t1-1|everyday|0.0|x", "\t-"] * 2,
    *["|O", "span=", "-", "0", "9", " ", *'\t\r|<["\\'],
)
def stream(text, folder):
    with may_refuse():
        sentence = parse_sentence(line := text.replace("\n", " "))
        assert len(sentence.tokens) == len(re.findall("[^ ]+", line.partition("\t")[0]))
        written = format_sentence(sentence)
        assert format_sentence(parse_sentence(written)) == written
        if STAND_INS.isdisjoint(
            each.origin for choice in sentence.segments or () for each in choice.candidates
        ):
            source = re.sub(
                r'<\w+ translation="[^"]+" prob="[^"]+">|</\w+>', "", MarkupWriter().write(sentence)
            )
            assert source == " ".join(sentence.tokens)


_TOKEN = '{"start": 0, "end": 1, "text": "a", "tag": "B-PERSON"}'


@strung_from(
    *'0-9,:"[]{} |\\', "null", "1e999", "\\ud800", "\\t", "\\n", '"text"', '"tag"', '"start"', _TOKEN
)
def json_line(text, folder):
    """A good line with one part replaced."""
    good = f'{{"text": "a", "language": "si", "tokens": [{_TOKEN}]}}'
    for part in ('"si"', "si", '"a"', "a", "0", "1", "PERSON", _TOKEN):
        with may_refuse():
            line, sentence = parse_line(text.replace("\n", " ").join(good.rsplit(part, 1)))
            assert b"\n" not in (format_json(line) + format_sentence(sentence)).encode()


@cache
def _annotator():
    return Annotator(Settings())


_TAGS = ["O", *(f"{place}-{kind}" for place in "BI" for kind in ("PERSON", "LOCATION", "ORGANIZATION"))]


@strung_from(*TEXT, *WORDS)
def annotator(text, folder):
    tokens = tokenize(text)
    for shift in range(0, len(_TAGS), 2):
        tags = [_TAGS[(len(token) + shift) % len(_TAGS)] for token in tokens]
        (sentence,) = _annotator().look_up(_annotator().strip([Sentence(tokens, tags)]))
        assert check_markup(MarkupWriter().write(parse_sentence(format_sentence(sentence)))).split() == tokens


@strung_from(
    *["a\tO\n", "කොළඹ B-LOC\n", "b NN I-LOC\n", "\n"] * 5,
    *["1\tஅவர்\t_\tPRON\t_\t_\t0\troot\t_\t_\n", "1-2", "1.1", "# text = ", "-DOCSTART-", "_"],
    *["O", "B-", "I-", "E-", "S-", "PER", "a", "\xa0", *FILE],
)
def corpus(text, folder):
    with may_refuse():
        sentences = read_conll(saved(text, folder / "corpus.conll"))
        for sentence in sentences:
            assert len(sentence.tokens) == len(sentence.tags) > 0 and all(sentence.tokens)
        assert sum(len(sentence.tokens) for sentence in sentences) <= text.count("\n") + 1


@strung_from(*TEXT, *"\n\n\n#_")
def whole_corpus(text, folder):
    """No word of a well-formed corpus is lost."""
    if sentences := [tokens for part in text.split("\n") if (tokens := tokenize(part))]:
        path = folder / "corpus.conll"
        saved("\n".join("".join(f"{token}\tO\n" for token in tokens) for tokens in sentences), path)
        write_conll(path, read_conll(path))
        assert [list(sentence.tokens) for sentence in read_conll(path)] == sentences


@strung_from(
    *["කොළඹ\tகொழும்பு\n", "கண்டி,මහනුවර\n", '"එම්. පෙරේරා";"எம். பெரேரா";PERSON\n'] * 3,
    *["Sinhala", "Tamil", "type", "never", "PERSON", *'\t\t,,;""|-<&', *WORDS, *FILE],
)
def glossary(text, folder):
    with may_refuse():
        entries = Glossary([saved(text, folder / "glossary.csv")], warn=lambda message: None)
        for language in LANGUAGES:
            terms = entries.terms(language)
            for cell in re.split('[\t,;|"\r\n]', text):
                if (key := phrase_key(cell)) in terms.rows:
                    assert not DECODER_SYNTAX.search(terms[key].translation)


@strung_from(*TEXT, *WORDS)
def glossary_markup(text, folder):
    """Whatever an entry holds, the markup of a sentence with it is safe."""
    middle = len(text) // 2
    sides = [re.sub('["\t\r\n]', " ", half) for half in (f"කොළඹ{text[:middle]}", f"கண்டி{text[middle:]}")]
    with may_refuse():
        path = saved("\t".join(sides), folder / "glossary.tsv")
        pipeline = Pipeline(glossaries=path, warn=lambda message: None)
        for line in (f"{sides[0]} {sides[0]}ට", f"{sides[1]} {sides[1]}யில்"):
            assert check_markup(pipeline.annotate(line)).split() == tokenize(line)


@strung_from(
    *["[feature]\n", "[ttable-file]\n", "PhraseDictionaryMemory path=table\n", "0 0 0 4 table\n"] * 3,
    *["PhraseDictionaryMemory ", "ProbingPT ", "path=", "table", "x" * 300, *"[]#=0.", *FILE],
)
def moses_ini(text, folder):
    (folder / "table").touch()
    with may_refuse():
        tables = MosesIni(saved(text, folder / "moses.ini")).phrase_tables()
        assert tables and all(table.is_file() for table in tables)


@strung_from(
    *["a ||| x ||| 0.1 0.2 0.3 0.4 ||| 0-0 ||| 1 2 1\n", " ||| ", " 0.5 "] * 3,
    *["a", "|", "0-0", "nan", "inf", "-1", "1e999", *FILE],
)
def phrase_table(text, folder):
    with may_refuse():
        for phrase in (each.scored() for each in read_entries(saved(text, folder / "phrases"))):
            assert isfinite(phrase.probability) and isfinite(phrase.occurrences)
