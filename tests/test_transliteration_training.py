import random
from itertools import product

import numpy as np
import pytest
import torch
import toy_corpus

from sitafilters.api import Pipeline
from sitafilters.formats.graph import open_graph
from sitafilters.formats.lists import Pair
from sitafilters.training.transliteration.examples import Inventory, aligned_examples
from sitafilters.training.transliteration.export import export
from sitafilters.training.transliteration.network import Network
from sitafilters.transliteration.sounds import script_of

SYLLABLES = {"ක": ["க"], "මා": ["மா", "ம"], "ලි": ["லி", "ளி"], "පු": ["பு", "ப்பு"], "රන්": ["ரன்"], "වෙ": ["வெ"]}


def made_up_names(count):
    chance = random.Random(3)
    words = [chance.choices(list(SYLLABLES), k=chance.randint(2, 4)) for _ in range(count)]
    return [Pair("".join(word), "".join(chance.choice(SYLLABLES[part]) for part in word)) for word in words]


def test_alignment_gives_each_sound_its_chunk_and_drops_translations():
    pairs = [*made_up_names(300), Pair("කපුරන් මාලි", "கப்புரன் மாளி"), Pair("කකවෙමාලි", "தெற்குத்தோட்டம்")]
    examples = aligned_examples({"PERSON": pairs}, "ta")
    chunks = {"".join(example.chunks): example.chunks for example in examples}
    assert chunks["கaபபுரaன"] == ["க", "a", "பப", "ு", "ர", "a", "ன", ""]
    assert not any("ோ" in spelling for spelling in chunks)


def test_the_exported_search_finds_the_networks_most_probable_spellings():
    source = script_of("si")
    inventory = Inventory(
        aligned_examples({"PERSON": made_up_names(300)}, "ta"), source.vowel_sounds + source.virama
    )
    torch.manual_seed(0)
    network = Network(inventory, 16).eval()
    for embedding in (network.kind, network.syllable):
        torch.nn.init.normal_(embedding.weight)
    word = source.read("මාලිපු")
    sounds = torch.tensor([[inventory.sounds.index(sound)] for sound in word])
    paths = torch.tensor(list(product(*(range(len(inventory.options[sound])) for sound in word)))).T
    count = paths.shape[1]
    assert count >= 8
    with torch.no_grad():
        expected = network(sounds.expand(-1, count), paths, torch.ones(count, dtype=torch.long))

    start = np.array([[0] + [-np.inf] * (count - 1)], np.float32)
    inputs = {"sounds": sounds.numpy(), "kinds": np.array([1]), "start": start}
    chunks, scores = open_graph(export(network)).run(None, inputs)
    found = dict(zip(map(tuple, chunks[:, 0].T.tolist()), scores[0].tolist(), strict=True))
    by_enumeration = zip(
        map(tuple, network.options[sounds, paths].T.tolist()), expected.tolist(), strict=True
    )
    assert found == pytest.approx(dict(by_enumeration), abs=0.01)


def test_a_trained_model_runs_and_spells_only_the_letters_it_has_seen(run, tmp_path):
    (tmp_path / "names.csv").write_text("".join(f"{ta},{si}\n" for si, ta, _ in made_up_names(400)), "utf-8")
    options = [
        "--to",
        "si",
        "--persons",
        tmp_path / "names.csv",
        "--epochs",
        "3",
        "--out",
        tmp_path / "model",
    ]
    run("sita-train", "transliterator", *options)
    result = run("sita-transliterate", "--to", "si", "--model", tmp_path / "model", stdin="வெளிப்புரன்\nஜோசப்\n")
    assert result.stdout == "වෙලිපුරන්\n\n"


def test_too_short_a_list_is_refused(run, tmp_path):
    (tmp_path / "names.tsv").write_text("කමල්\tகமல்\n", "utf-8")
    options = ["--to", "ta", "--places", tmp_path / "names.tsv", "--out", tmp_path / "model"]
    result = run("sita-train", "transliterator", *options, check=False)
    assert result.returncode == 1 and "training needs 50" in result.stderr
    assert not (tmp_path / "model").exists()


def test_a_spellings_model_spells_a_name_as_its_text_did(run, tmp_path):
    usual = "விஜயசுந்தர"
    pairs = [
        [f"{si[:-1]}, විජේසුන්දර මහතා.", f"{ta[:-1]}, திரு. {usual}."]
        for si, ta in toy_corpus.sentences(60, seed=1)
    ]
    text = [toy_corpus.write(tmp_path / "text", pairs).with_suffix(suffix) for suffix in (".si", ".ta")]
    run("sita-train", "spellings", *text, *(f"--news={path}" for path in text), "--out", tmp_path / "model")

    def first_spelling(**models):
        return Pipeline(**models).annotate("අද නිමල් විජේසුන්දර පැමිණියේය.").partition("||")[0]

    assert usual in first_spelling(spellings=tmp_path / "model")
    assert usual not in first_spelling()
