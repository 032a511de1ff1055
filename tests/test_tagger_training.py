"""The trainers, on a toy language that they learn in a moment."""

import itertools
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from sitafilters.errors import SitaError
from sitafilters.formats.conll import Labelled, read_conll, write_conll
from sitafilters.formats.model_folder import ModelFolder
from sitafilters.tagging.bilstm import BiLstmScorer
from sitafilters.tagging.entities import EntityTagger
from sitafilters.tagging.rules.designations import designation_classes
from sitafilters.tagging.sequence import SequenceTagger
from sitafilters.tagging.transformer import TransformerScorer
from sitafilters.training.epochs import Schedule, descend
from sitafilters.training.tagging.back_translate import back_translate
from sitafilters.training.tagging.crf import Crf
from sitafilters.training.tagging.designations import train_designations
from sitafilters.training.tagging.distil import Ensemble
from sitafilters.training.tagging.project import align, project
from sitafilters.training.tagging.search import search
from sitafilters.training.tagging.settings import Data, Design
from sitafilters.training.tagging.swap import NameSwapper
from sitafilters.training.tagging.targets import Targets, is_soft
from sitafilters.training.tagging.trainer import Trainer
from sitafilters.training.tagging.weak import weak_labels
from sitafilters.training.vectors.elmo import train_language_model
from sitafilters.training.vectors.table import read_vectors, write_vectors
from sitafilters.training.vectors.text import RawText
from sitafilters.training.vectors.wang2vec import train_wang2vec

PEOPLE = ["සමන්", "නිමල්", "කමල්", "සුනිල්"]
TOWNS = ["කොළඹ", "ගාල්ල", "මාතර", "කුරුණෑගල"]
FILLERS = ["අද", "ඊයේ", "නැවත", "ඉක්මනින්"]
SMALL = Design(width=16, hidden=16, dropout=0.1, learning_rate=0.02, batch_tokens=100)

torch.set_num_threads(1)


def sentence(text):
    """`word` or `word/TAG`, with spaces between."""
    pairs = [word.partition("/") for word in text.split()]
    return Labelled([token for token, _, _ in pairs], [tag or "O" for _, _, tag in pairs])


def toy_corpus(size, seed):
    chance = random.Random(seed)
    return [
        sentence(
            f"{' '.join(chance.choices(FILLERS, k=chance.randint(0, 4)))} {chance.choice(PEOPLE)}/B-PER "
            f"පෙරේරා/I-PER මහතා සිට {chance.choice(TOWNS)}/B-LOC වෙත ගියේය ."
        )
        for _ in range(size)
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    write_conll(folder / "train", toy_corpus(100, 0))
    write_conll(folder / "dev", toy_corpus(20, 1))
    (folder / "text").write_text("".join(" ".join(one.tokens) + "\n" for one in toy_corpus(400, 2)))
    return folder


@pytest.fixture(scope="module")
def language_model(folder):
    train_language_model([folder / "text"], 16, Schedule(8), folder / "elmo")
    return folder / "elmo"


@pytest.fixture(scope="module")
def encoder(folder):
    letters = sorted(set((folder / "text").read_text()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *PEOPLE, *TOWNS, *letters, *(f"##{one}" for one in letters)]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder / "bert")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder / "bert")
    return str(folder / "bert")


def trained(folder, design, out, train="train", epochs=12):
    trainer = Trainer(Data([folder / train], [folder / "dev"]))
    network, score = trainer.train(design, Schedule(epochs))
    trainer.write(network, design, Schedule(epochs), score, out)
    assert score > 95
    return network


def assert_exported(network, out, scorer, tolerance=1e-3):
    sentences = [one.tokens for one in toy_corpus(9, 3)]
    sentences += [["නාඳුනන"], [token for tokens in sentences for token in tokens]]
    lengths = np.array(list(map(len, sentences)))
    exported = scorer(ModelFolder(out, "tagger")).emissions(sentences, lengths)
    np.testing.assert_allclose(exported, network.emissions(sentences, lengths), atol=tolerance)
    by_pytorch_crf = [
        network.crf.decode(rows[:, None])[0] for rows in torch.tensor(exported).split(lengths.tolist())
    ]
    assert SequenceTagger.load(out).tag(sentences) == [
        [network.labels[n] for n in one] for one in by_pytorch_crf
    ]


@pytest.mark.parametrize("changes", [{}, {"graphemes": "lstm", "layers": 2}])
def test_the_export_tags_as_the_torch_model_does(folder, tmp_path, changes):
    network = trained(folder, replace(SMALL, **changes), tmp_path / "model")
    assert_exported(network, tmp_path / "model", BiLstmScorer, tolerance=0.2)  # this graph works on bytes


@pytest.mark.parametrize("method", ["bilstm-crf", "elmo"])
def test_a_language_model_as_features_and_fine_tuned(folder, language_model, tmp_path, method):
    network = trained(
        folder, replace(SMALL, method=method, language_model=language_model), tmp_path / "model"
    )
    assert_exported(network, tmp_path / "model", BiLstmScorer)


def test_a_transformer_reads_long_sentences_in_windows_and_teaches_a_student(folder, encoder, tmp_path):
    design = replace(SMALL, method="transformer", encoder=encoder, window=24, learning_rate=0.01)
    network = trained(folder, design, tmp_path / "teacher", epochs=30)
    assert_exported(network, tmp_path / "teacher", TransformerScorer)
    assert EntityTagger(tmp_path / "teacher").tag([toy_corpus(1, 4)[0].tokens])[0].count("B-LOCATION") == 1

    teachers = Ensemble([tmp_path / "teacher"] * 2, temperature=1.5, device="cpu")
    write_conll(folder / "soft", teachers.label(one.tokens for one in toy_corpus(100, 5)))
    assert all(map(is_soft, read_conll(folder / "soft")))
    trained(folder, SMALL, tmp_path / "student", train="soft")


def test_the_command_needs_no_further_flags(run, folder, tmp_path):
    run(
        "sita-train",
        "tagger",
        "--train",
        folder / "train",
        "--dev",
        folder / "dev",
        "--out",
        tmp_path / "model",
    )
    assert "මාතර|B-LOCATION" in run("sita-tag-ner", "--model", tmp_path / "model", folder / "text").stdout
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_type_that_a_corpus_never_labels_is_left_open():
    targets = Targets(["O", "B-LOC", "I-LOC", "B-MISC", "I-MISC"])
    (example,) = targets.examples([sentence("a b/I-LOC")])
    assert targets.table()[example.targets].tolist() == [[1, 0, 0, 1, 1], [0, 1, 0, 0, 0]]


def test_the_crf_sums_over_the_allowed_paths():
    torch.manual_seed(0)
    crf = Crf(["O", "B-A", "I-A"])
    crf.transitions.data += torch.randn(3, 3)
    emissions, mask = torch.randn(3, 1, 3), torch.ones(3, 1, dtype=torch.bool)
    paths = {
        path: crf(emissions, torch.tensor(path)[:, None]).exp().item()
        for path in itertools.product(range(3), repeat=3)
    }
    allowed = torch.tensor([[[1, 1, 0]], [[1, 1, 1]], [[0, 0, 1]]]).bool()
    wanted = sum(share for path, share in paths.items() if path[0] != 2 and path[2] == 2)
    assert crf.loss(emissions, allowed, mask).neg().exp().item() == pytest.approx(wanted, rel=1e-3)
    middle = sum(share for path, share in paths.items() if path[1] == 1)
    assert crf.marginals(emissions, mask)[1, 0, 1].item() == pytest.approx(middle, rel=1e-3)


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path):
    def final_weights(stop_at):
        torch.manual_seed(0)
        network = torch.nn.Linear(3, 1)

        def batches(epoch, _chance):
            if epoch == stop_at:
                raise KeyboardInterrupt
            seen.append(epoch)
            return torch.randn(4, 5, 3)

        def loss(batch):
            return network(batch).square().mean()

        schedule = Schedule(5, checkpoint=tmp_path / "checkpoint", checkpoint_minutes=0)
        groups = [{"params": network.parameters(), "lr": 0.01}]
        descend(network, groups, batches, loss, lambda: -loss(torch.eye(3)).item(), schedule)
        return network.weight.tolist()

    seen = []
    unbroken = final_weights(None)
    with pytest.raises(KeyboardInterrupt):
        final_weights(3)
    assert final_weights(None) == unbroken
    assert seen == [0, 1, 2, 3, 4] * 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("sampler", ["bayesian", "random", "grid"])
def test_the_search_keeps_the_best_model(folder, tmp_path, sampler):
    trainer = Trainer(Data([folder / "train"], [folder / "dev"]))
    schedule = Schedule(4).resumable(tmp_path / "best", [], sampler)
    results = search(trainer, SMALL, schedule, {"learning_rate": [1e-6, 0.03]}, sampler, 5, tmp_path / "best")
    assert results[0][0] > results[-1][0]
    assert ModelFolder(tmp_path / "best", "tagger").settings["learning_rate"] == 0.03


@pytest.mark.parametrize("method", ["cbow", "skipgram", "fasttext", "wang2vec"])
def test_vectors_group_words_by_use(folder, tmp_path, method):
    text = RawText.read([folder / "text"] * (1 if method == "wang2vec" else 20))
    if method == "wang2vec":
        vectors = train_wang2vec(text, 16, 100, Schedule(1))
    else:
        word2vec = pytest.importorskip("sitafilters.training.vectors.word2vec")
        vectors = word2vec.train_word2vec(text, method, 16, 100, Schedule(3))
    write_vectors(tmp_path / "toy.vec", vectors)
    words, matrix = read_vectors(tmp_path / "toy.vec", 100)
    matrix -= matrix.mean(axis=0)
    rows = dict(zip(words, matrix / np.linalg.norm(matrix, axis=1, keepdims=True), strict=True))
    assert rows["කොළඹ"] @ rows["මාතර"] > rows["කොළඹ"] @ rows["සමන්"]


def test_standard_vector_files_load_and_concatenate(folder, tmp_path):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    model = fasttext.FastText(
        [one.tokens for one in toy_corpus(50, 0)], vector_size=8, min_count=1, bucket=50, workers=1
    )
    fasttext.save_facebook_model(model, str(tmp_path / "fasttext.bin"))
    model.wv.save_word2vec_format(tmp_path / "word2vec.bin", binary=True)
    model.wv.save_word2vec_format(tmp_path / "plain.vec.gz", write_header=False)
    paths = sorted(tmp_path.iterdir())
    for path in paths:
        words, matrix = read_vectors(path, 100)
        np.testing.assert_allclose(matrix[words.index("කොළඹ")], model.wv["කොළඹ"], atol=1e-5)
    trained(folder, replace(SMALL, vectors=paths), tmp_path / "model")
    (tmp_path / "ragged.vec").write_text("a 1 2\nb 1\n")
    with pytest.raises(SitaError, match=r"ragged\.vec:2"):
        read_vectors(tmp_path / "ragged.vec", 100)


def test_weak_labels_take_the_longest_match_on_roots():
    names = {"LOC": [("கொழும்பு",)], "ORG": [("கொழும்பு", "மாநகர", "சபை")]}
    wanted = sentence("கொழும்பு/B-ORG மாநகர/I-ORG சபையில்/I-ORG இருந்து கொழும்புக்கு/B-LOC")
    assert list(weak_labels([wanted.tokens, ["இல்லை"]], names, "ta")) == [wanted]


@pytest.mark.parametrize(
    ("language", "kind", "name", "text", "wanted"),
    [
        ("ta", "LOC", "வவுனியா", "யாழ்ப்பாணத்தில்/B-LOC மழை", "வவுனியாவில்/B-LOC மழை"),
        ("si", "LOC", "මාතර", "කොළඹට/B-LOC ගියා", "මාතරට/B-LOC ගියා"),
        ("si", "PER", "සුමනා", "ඔහුට දෙන්න", "සුමනාට/B-PER දෙන්න"),
        ("si", "PER", "සුමනා", "සිල්වා/B-PER මහතාට දෙන්න", "සුමනාට/B-PER දෙන්න"),
        ("si", "PER", "සුමනා", "සිල්වා/B-PER මහතාට දෙන්න", "සුමනා/B-PER මහතාට දෙන්න"),
        ("ta", "PER", "கமலா", "திரு. ரவி/B-PER அவர்களுக்கு அனுப்பு", "கமலாவுக்கு/B-PER அனுப்பு"),
    ],
)
def test_swapped_names_keep_the_case_ending(language, kind, name, text, wanted):
    assert sentence(wanted) in NameSwapper({kind: [(name,)]}, language, 0).sentences([sentence(text)], 60)


def test_labels_are_projected_only_onto_compact_spans():
    source = sentence("a/B-ORG b/I-ORG c")
    links = [{(0, 2), (1, 1), (2, 0)}, {(0, 0), (2, 1), (1, 2)}, {(2, 0)}]
    assert list(project([source] * 3, [["x", "y", "z"]] * 3, links)) == [sentence("x y/B-ORG z/I-ORG")]


def test_words_are_aligned_when_no_links_are_given():
    chance = random.Random(0)
    sources = [chance.sample(PEOPLE + TOWNS + FILLERS, 4) for _ in range(300)]
    links = align(sources, [[token[::-1] for token in tokens] for tokens in sources])
    assert sum(source == target for pairs in links for source, target in pairs) > 0.8 * sum(map(len, sources))


def test_back_translation_protects_the_entities():
    def translator(change):
        return [sys.executable, "-Xutf8", "-c", f"import sys\nfor line in sys.stdin: print({change})"]

    corpus = [sentence("one ගාල්ල/B-LOC නගරය/I-LOC two 2015/B-MISC"), sentence("lost/B-LOC")]
    there, back = translator("*line.split()[::-1]"), translator("line.upper().strip() * (' ' in line)")
    wanted = sentence("2015/B-MISC TWO ගාල්ල/B-LOC නගරය/I-LOC ONE")
    assert list(back_translate(corpus, there, back)) == [wanted]
    with pytest.raises(SitaError, match="wrote 4 lines for 2"):
        list(back_translate(corpus, translator("line"), back))


def test_designations_are_learned_from_the_list_and_from_use(tmp_path):
    (tmp_path / "list.tsv").write_text("සහකාර ලේකම්\tஉதவிச் செயலாளர்\nරේගු කාර්යාලය\tசுங்க அலுவலகம்\n")
    text = [sentence("ජනාධිපති/B-MISC සමන්/B-PER ලේකම් කාර්යාලය/B-MISC")] * 10
    write_conll(tmp_path / "text", text)
    train_designations([tmp_path / "list.tsv"], [tmp_path / "text"], tmp_path / "model")
    assert designation_classes(tmp_path / "model") == {"ජනාධිපති": "S", "ලේකම්": "H"}


def test_a_token_of_joiners_alone_is_no_word(tmp_path):
    (tmp_path / "text").write_text("කොළඹ –\u200d නගරය\n" * 20)
    assert "" not in RawText.read([tmp_path / "text"]).counts
