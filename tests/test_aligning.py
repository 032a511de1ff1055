"""sita-align, TMX, and the documents that are held out."""

import random
from itertools import pairwise
from xml.etree import ElementTree

import docx
import pytest
import toy_corpus
from conftest import BIN, ROOT

from sitafilters.aligning.aligner import LEAST_SCORE, align
from sitafilters.aligning.cleaning import cleaned
from sitafilters.errors import SitaError
from sitafilters.formats.sentence_pairs import SentencePair, read_tsv
from sitafilters.formats.tmx import format_tmx, read_tmx

REPORT = [
    ("ජනාධිපති අද කොළඹ නව රෝහල විවෘත කළේය.", "ஜனாதிபதி இன்று கொழும்பில் புதிய வைத்தியசாலையை திறந்து வைத்தார்."),
    ("ඒ සඳහා රජය රුපියල් මිලියන 450 ක් වෙන් කර ඇත.", "அதற்காக அரசாங்கம் 450 மில்லியன் ரூபாவை ஒதுக்கியுள்ளது."),
    ("ගොවීන්ට පොහොර සහනාධාරය ලබා දීමට තීරණය විය.", "விவசாயிகளுக்கு உர மானியம் வழங்க தீர்மானிக்கப்பட்டது."),
    ("පාසල් සිසුන්ගේ අධ්‍යාපනය ඉතා වැදගත් වේ.", "பாடசாலை மாணவர்களின் கல்வி மிகவும் முக்கியமானது."),
    ("නිමල් පෙරේරා මහතා ලේකම් ලෙස පත් කරන ලදී.", "நிமல் பெரேரா செயலாளராக நியமிக்கப்பட்டார்."),
    ("මැතිවරණය ලබන වසරේ මාර්තු මාසයේ පැවැත්වේ.", "தேர்தல் அடுத்த வருடம் மார்ச் மாதம் நடைபெறும்."),
    ("ඉන්දියාව සහ චීනය සමඟ ගිවිසුම් අත්සන් කෙරිණි.", "இந்தியா மற்றும் சீனாவுடன் ஒப்பந்தங்கள் கைச்சாத்திடப்பட்டன."),
    ("පොලිසිය සැකකරුවන් 12 දෙනෙකු අත්අඩංගුවට ගත්තේය.", "பொலிஸார் 12 சந்தேக நபர்களை கைது செய்தனர்."),
]  # fmt: skip
SINHALA, TAMIL = map(list, zip(*REPORT, strict=True))


def aligned(sinhala, tamil):
    return [(pair.si, pair.ta) for pair in align(sinhala, tamil) if pair.score >= LEAST_SCORE]


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def rows(process):
    return [tuple(line.split("\t")[:2]) for line in process.stdout.splitlines()]


def test_missing_sentences_are_passed_over():
    assert aligned(SINHALA[:2] + SINHALA[3:], TAMIL[:3] + TAMIL[4:]) == REPORT[:2] + REPORT[4:]


def test_merged_sentences_are_one_pair():
    merged = f"{TAMIL[2].rstrip('.')}, {TAMIL[3]}"
    expected = [*REPORT[:2], (" ".join(SINHALA[2:4]), merged), *REPORT[4:]]
    assert aligned(SINHALA, [*TAMIL[:2], merged, *TAMIL[4:]]) == expected


def test_a_moved_section_is_found():
    assert aligned(SINHALA, TAMIL[4:] + TAMIL[:4]) == REPORT


def test_a_typists_missing_stops_lose_no_pair():
    long = [(f"{si[:-1]}, {more[:-1]}", f"{ta[:-1]}, {rest}") for (si, ta), (more, rest) in pairwise(REPORT)][
        ::2
    ]
    assert aligned(*zip(*long, strict=True)) == long


def test_unrelated_text_gives_nothing():
    assert aligned(SINHALA[:4], TAMIL[4:]) == []


def test_words_that_the_table_lacks_are_learnt_from_the_first_pairs():
    chance = random.Random(1)
    words = [(f"ඞ{si}{si}", f"ங{ta}{ta}") for si, ta in zip("කගචජටඩතදපබ", "றழளனணயவமலர", strict=True)]

    def sentence(*numbers):
        own = [*chance.sample(words, 3), *((str(number),) * 2 for number in numbers)]
        return tuple(" ".join(side) + "." for side in zip(*own, strict=True))

    numbered, bare = [sentence(n, n + 500) for n in range(100, 160)], sentence()

    def score(others):
        pairs = align([si for si, _ in [*others, bare]], [ta for _, ta in [*others, bare]])
        return next(pair.score for pair in pairs if pair[:2] == bare)

    assert score(numbered) > score(numbered[:10])


def test_two_documents_may_come_in_either_order_and_any_form(run, tmp_path):
    document = docx.Document()
    document.add_paragraph(" ".join(TAMIL[:6]))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, TAMIL[6:], strict=True):
        cell.text = text
    document.save(tmp_path / "b.docx")
    words = " ".join(SINHALA).split()
    narrow = write(tmp_path / "a.txt", [" ".join(words[i : i + 4]) for i in range(0, len(words), 4)])
    process = run("sita-align", "--unwrap", tmp_path / "b.docx", narrow)
    assert rows(process) == REPORT
    assert all(LEAST_SCORE <= float(line.split("\t")[2]) <= 1 for line in process.stdout.splitlines())


def test_a_folder_is_paired_by_name_then_by_content_and_the_rest_is_listed(run, tmp_path):
    write(tmp_path / "Sinhala" / "plan 2024 (S).txt", SINHALA[:3])
    write(tmp_path / "Tamil" / "plan_2024_T.txt", TAMIL[:3])
    write(tmp_path / "scan1.si", SINHALA[3:])
    write(tmp_path / "scan2.ta", TAMIL[3:])
    write(tmp_path / "scan1.ta", ["மழை பெய்வதால் வீதிகள் மூடப்பட்டுள்ளன."])
    write(tmp_path / "english.txt", ["The annual report."])
    write(tmp_path / ".hidden" / "copy.si", SINHALA)
    (tmp_path / "logo.png").write_bytes(b"\x89PNG")
    process = run("sita-align", ".", cwd=tmp_path)
    assert rows(process) == REPORT
    assert [line.split(": ")[1:3] for line in process.stderr.splitlines()] == [
        ["left over", "english.txt"],
        ["left over", "logo.png"],
        ["paired by content", "scan1.si and scan2.ta"],
        ["left over", "scan1.ta"],
    ]


@pytest.mark.parametrize(
    ("second", "problem"),
    [(SINHALA, "is in Tamil"), ([], "no Sinhala or Tamil"), (TAMIL[4:], "no sentences"), (None, "No such")],
)
def test_bad_input_is_explained_and_nothing_is_written(run, tmp_path, second, problem):
    if second is not None:
        write(tmp_path / "b", second)
    files = write(tmp_path / "a", SINHALA[:4]), tmp_path / "b"
    process = run("sita-align", *files, "-o", tmp_path / "out.tmx", check=False)
    assert process.returncode == 1 and problem in process.stderr and process.stderr.count("\n") == 1
    assert not (tmp_path / "out.tmx").exists()


def test_cleaning_mends_common_words_and_leaves_out_wrong_figures_and_damage():
    si, ta = REPORT[1]
    misread = SentencePair(SINHALA[3].replace("වැදගත්", "වැදගක්"), TAMIL[3])
    faulty = [SentencePair(si.replace("450", "459"), ta), SentencePair(si.replace("වෙන්", "ව\ufffdන්"), ta)]
    assert [pair[:2] for pair in cleaned([SentencePair(si, ta), *faulty, misread])] == [REPORT[1], REPORT[3]]


def test_tmx_keeps_text_as_text(tmp_path):
    pair = SentencePair('<b>අද</b> & "හෙට" &amp;', "இன்று ]]>", 0.875, "a <1>.pdf")
    memory = write(tmp_path / "m.tmx", format_tmx([pair, pair._replace(document="\x01")]))
    assert [seg.text for seg in ElementTree.parse(memory).iter("seg")][:2] == [pair.si, pair.ta]
    assert next(read_tmx(memory)) == pair


def test_a_cat_tools_memory_is_read_without_its_formatting(run, tmp_path):
    (tmp_path / "m.TMX").write_text(
        """<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx version="1.4"><body>
        <tu><note>ours</note><tuv xml:lang="en-GB"><seg>Today</seg></tuv>
          <tuv xml:lang="TA-LK"><prop type="x">1</prop><seg><hi>இன்று</hi>\t<ph>&lt;br/></ph>காலை</seg></tuv>
          <tuv lang="si_LK"><seg><bpt i="1">&lt;b></bpt>අද<ept i="1">&lt;/b></ept>\nඋදේ</seg></tuv></tu>
        <tu><tuv xml:lang="si"><seg>හෙට</seg></tuv><tuv xml:lang="tat"><seg>иртәгә</seg></tuv></tu>
        </body></tmx>""",
        encoding="utf-16",
    )
    assert run("sita-align", tmp_path / "m.TMX").stdout == "අද උදේ\tஇன்று காலை\t1.000\n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('\n<!DOCTYPE tmx [<!ENTITY a "අද">]><tmx>&a;</tmx>', "m.tmx:2: TMX allows no entity"),
        ('<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx>&nbsp;</tmx>', "m.tmx:1: TMX allows no entity"),
        ("<tmx>\n<body></tmx>", "m.tmx:2: this is not sound XML"),
        ('<?xml version="1.0" encoding="other"?><tmx/>', "m.tmx:1: this is not sound XML"),
        ("<tmx><body/></tmx>", "no unit has both"),
    ],
)
def test_a_bad_memory_is_explained(tmp_path, text, problem):
    with pytest.raises(SitaError, match=problem):
        list(read_tmx(write(tmp_path / "m.tmx", [text])))


def test_whole_documents_are_held_out(run, tmp_path):
    sizes = {"a": 50, "b": 4, "c": 30, "d": 5, "e": 6, "f": 7}
    pairs = [SentencePair(f"අද {name}", "இன்று", 1, name) for name, size in sizes.items() for _ in range(size)]
    memory = write(tmp_path / "m.tmx", format_tmx(pairs))
    parts = {}
    for part in ("train", "dev", "test"):
        run("sita-train", "hold-out", memory, "--part", part, "--out", tmp_path / part)
        parts[part] = "".join(pair.si[-1] for pair in read_tsv(tmp_path / part))
    assert parts == {"train": "a" * 50, "dev": "b" * 4 + "c" * 30 + "e" * 6, "test": "d" * 5 + "f" * 7}


def test_a_folder_becomes_a_tuned_system_and_a_memory_may_be_the_corpus(run, moses_home, tmp_path):
    for number in range(4):
        pairs = toy_corpus.sentences(20 + 20 * number, seed=number)
        (tmp_path / "past").mkdir(exist_ok=True)
        toy_corpus.write(tmp_path / "past" / f"letter {number}", pairs)

    def make(goal, work, *settings):
        common = f"BIN={BIN}", f"MOSES_HOME={moses_home}", "TUNE_ITERATIONS=1", "THREADS=1"
        return run("make", "-sC", ROOT, goal, f"WORK={work}", *common, *settings)

    work = tmp_path / "work"
    assert "test.retrained" in make("bleu", work, f"ARCHIVE={tmp_path / 'past'}").stdout
    train, dev, test = (
        set((work / name).read_text(encoding="utf-8").splitlines())
        for name in ("baseline/corpus.si", "text/dev.si", "text/test.si")
    )
    assert len(train) > 100 and dev and test and train.isdisjoint(dev | test)
    assert "making" not in make("bleu", work, f"ARCHIVE={tmp_path / 'past'}").stderr

    corpus = tmp_path / "again" / "baseline" / "corpus.si"
    make(corpus, tmp_path / "again", f"TRAIN={work / 'text/collected/archive.tmx'}")
    assert set(corpus.read_text(encoding="utf-8").splitlines()) == train | dev | test

    origins = work / "retrained" / "origins"
    assert origins.read_text().split()[:4] == [str(len(train)), "main", str(len(train)), "archive"]
    more = toy_corpus.write(tmp_path / "more", [("අද", "இன்று"), ("", "நேற்று")])
    make(origins, work, f"ARCHIVE={tmp_path / 'past'}", f"TRAIN={more}")
    assert origins.read_text().split()[:4] == ["1", "main", str(1 + len(train)), "archive"]
