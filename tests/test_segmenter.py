import pytest
import toy_corpus
from hypothesis import given, settings
from hypothesis import strategies as st

from sitafilters.morphology.segmenter import Segmenter
from sitafilters.training.segmenter import train_segmenter

ROOTS = "காலி பதுளை கேகாலை அம்பாறை மாத்தறை கண்டி".split()
IN_M = "மாவட்டம் நகரம் கிராமம் திட்டம் மாகாணம் அலுவலகம்".split()


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    tamil = [*ROOTS * 9, *IN_M * 9, *["அறிக்கை ஒன்று ஜகத்"] * 9, "கிளிநொச்சி கிளிநொச்சி பாடசாலை பாடசாலை"]
    tamil += [root + "யில்" for root in ROOTS] + [root[:-2] + "த்தில்" for root in IN_M]
    towns = [town for town, _ in toy_corpus.TOWNS]
    sinhala = towns * 9 + [town + "ට" for town in towns] + ["කොලඹ"]
    return toy_corpus.write(
        tmp_path_factory.mktemp("corpus") / "words", [(" ".join(sinhala), " ".join(tamil))]
    )


def trained(corpus, source, target):
    out = corpus.with_name(f"{source}-{target}")
    train_segmenter(corpus.with_suffix(f".{source}"), corpus.with_suffix(f".{target}"), [], 5, out)
    return Segmenter(out)


@pytest.fixture(scope="module")
def into_tamil(corpus):
    return trained(corpus, "si", "ta")


@pytest.fixture(scope="module")
def from_tamil(corpus):
    return trained(corpus, "ta", "si")


@pytest.mark.parametrize(
    ("word", "pieces"),
    [
        ("காலியில்", "காலி +ில்"),
        ("நகரத்தில்", "நகரம் +ில்"),
        ("கிளிநொச்சியில்", "கிளிநொச்சி +ில்"),
        ("பாடசாலைக்", "பாடசாலை +க்"),
        ("ජාතිකට", "ජාතිකට"),
        ("මාතරට", "මාතර +ට"),
        ("ஜகத்", "ஜகத்"),
        ("C++ +94 &amp;", "C++ +94 &amp;"),
    ],
)
def test_rare_words_split_into_a_known_root_and_join_again(into_tamil, word, pieces):
    assert into_tamil.split_line(word) == pieces
    assert into_tamil.join_line(pieces) == word


def test_only_the_source_is_regularised(into_tamil, from_tamil):
    assert from_tamil.split("பாடசாலைக்") == ["பாடசாலை"]
    assert from_tamil.split("அறிக்கையொன்று") == ["அறிக்கை", "ஒன்று"]
    assert into_tamil.split("அறிக்கையொன்று") == ["அறிக்கையொன்று"]
    assert into_tamil.split("කොලඹ") == ["කොළඹ"]
    assert from_tamil.split("කොලඹ") == ["කොලඹ"]


@pytest.mark.parametrize(
    ("decoded", "joined"),
    [
        ("யாழ்ப்பாணம் +ில்", "யாழ்ப்பாணத்தில்"),
        ("2013 +ில்", "2013 இல்"),
        ("වව්නියා +ில்", "වව්නියා இல்"),
        ("மாத்தறை +ට", "மாத்தறை ට"),
        ("காலி , +ில் கண்டி", "காலி , கண்டி"),
        ("+ில் காலி", " காலி"),
        ("0 ||| காலி +ில்  ||| LM= -1 ||| -2", "0 ||| காலியில்  ||| LM= -1 ||| -2"),
    ],
)
def test_whatever_the_decoder_writes_is_joined(into_tamil, decoded, joined):
    assert into_tamil.join_line(decoded) == joined


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*ROOTS, *IN_M, "ஜகத்", "5", "(", "කොළඹ", "+ில்", "+க்", "+ට", "+கள்"])))
def test_no_mark_is_left_and_no_root_is_lost(into_tamil, pieces):
    joined = into_tamil.join_line(" ".join(pieces))
    assert "+" not in joined
    for root in {piece for piece in pieces if piece[0] != "+"}:
        assert joined.count(root.removesuffix("ம்").removesuffix("்")) >= pieces.count(root)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(ROOTS + IN_M), st.lists(st.sampled_from(["யில்", "த்தில்", "ில்", "க்", "ப்", "ம்"])))
def test_target_words_come_back_exactly(into_tamil, root, endings):
    word = root + "".join(endings)
    assert into_tamil.join_line(into_tamil.split_line(word)) == word


def test_commands(run, corpus, tmp_path):
    sides = ["--source", corpus.with_suffix(".si"), "--target", corpus.with_suffix(".ta")]
    run("sita-train", "segmenter", *sides, "--out", tmp_path / "model")
    split = run("sita-segment", "--model", tmp_path / "model", stdin="காலியில் .\n\n").stdout
    assert split == "காலி +ில் .\n\n"
    assert (
        run("sita-segment", "--model", tmp_path / "model", "--reverse", stdin=split).stdout == "காலியில் .\n\n"
    )


def test_a_corpus_in_one_language_is_refused(run, corpus, tmp_path):
    side = corpus.with_suffix(".si")
    result = run(
        "sita-train", "segmenter", "--source", side, "--target", side, "--out", tmp_path, check=False
    )
    assert "one must be Sinhala and the other Tamil" in result.stderr
