"""Labelling text from a seed, end to end."""

import numpy as np
import pytest
from test_tagger_training import PEOPLE, encoder, folder, language_model, sentence, toy_corpus  # noqa: F401

from sitafilters.errors import SitaError
from sitafilters.formats.bio import valid_tags
from sitafilters.formats.conll import read_conll, write_conll
from sitafilters.training.gssl.contextual import EncoderStates, LanguageModelStates
from sitafilters.training.gssl.labeller import TokenGraph
from sitafilters.training.gssl.representations import WordVectors
from sitafilters.training.gssl.settings import NODE_FORMS, PROJECTIONS, PROPAGATORS, Settings
from sitafilters.training.vectors.table import Vectors, write_vectors

CORPUS = toy_corpus(60, 5)
# The seed meets only two of the people, so the others' tags have to come through the graph.
SEED = [one for one in toy_corpus(40, 6) if set(PEOPLE[2:]).isdisjoint(one.tokens)]


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    """Words with the same tag lie near each other."""
    tags = {token: tag for one in CORPUS for token, tag in zip(one.tokens, one.tags, strict=True)}
    chance = np.random.default_rng(1)
    centres = {tag: chance.standard_normal(8) for tag in sorted(set(tags.values()))}
    matrix = np.array([centres[tag] + 0.1 * chance.standard_normal(8) for tag in tags.values()])
    path = tmp_path_factory.mktemp("vectors") / "toy.vec"
    write_vectors(path, Vectors(list(tags), matrix))
    return path


def labelled(parts, text, seed=SEED, **changes):
    settings = Settings(**changes)
    return list(TokenGraph(seed, text, parts, settings).label(settings.propagator))


@pytest.mark.parametrize(
    "changes",
    [
        *({"nodes": form, "projection": name} for form in NODE_FORMS for name in PROJECTIONS),
        *({"propagator": name} for name in PROPAGATORS),
    ],
    ids=str,
)
def test_tags_reach_words_that_the_seed_lacks(vectors, changes):
    found = labelled([WordVectors(vectors)], [one.tokens for one in CORPUS], neighbours=3, **changes)
    assert [one.tags for one in found] == [one.tags for one in CORPUS]


def test_tags_are_valid_on_jumbled_text_and_the_seed_keeps_its_own(vectors):
    jumbled = [one.tokens[::-1] for one in CORPUS] + [["පෙරේරා"], ["නාඳුනන"], ["පෙරේරා"]]
    *found, own = labelled([WordVectors(vectors)], [*jumbled, SEED[0].tokens])
    assert [list(one.tokens) for one in found] == jumbled
    assert all(one.tags == valid_tags(one.tags) for one in found)
    assert all(0 <= float(note) <= 1 for one in found for note in one.notes)
    assert (own.tags, set(own.notes)) == (SEED[0].tags, {"1.00"})


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_the_smallest_seed_will_do(vectors, projection):
    seed = [sentence("සමන්/NNP ගියේය/VFM")]
    (found,) = labelled([WordVectors(vectors)], [["නිමල්", "ගියේය"]], seed, projection=projection)
    assert found.tags == ["NNP", "VFM"]


def test_a_seed_with_one_tag_is_refused(vectors):
    with pytest.raises(SitaError, match="two different tags"):
        labelled([WordVectors(vectors)], [["අද"]], [sentence("අද ගියේය")])


def test_an_inflected_word_takes_the_vector_of_its_stem(vectors):
    stem, inflected, unknown = WordVectors(vectors)([["කොළඹ", "කොළඹට", "නාඳුනන"]])
    assert (stem == inflected).all() and (stem != unknown).any()


def test_contextual_states_follow_their_tokens_whatever_the_batch(language_model, encoder):  # noqa: F811
    sentences = [one.tokens for one in CORPUS[:20]]
    sentences.insert(3, [token for one in CORPUS for token in one.tokens])  # longer than a window
    for states in LanguageModelStates(language_model, "cpu"), EncoderStates(encoder, "cpu"):
        alone = np.concatenate([states([tokens]) for tokens in sentences])
        assert len(alone) == sum(map(len, sentences))
        np.testing.assert_allclose(states(sentences), alone, atol=0.05)


def test_the_command_labels_raw_text(run, vectors, language_model, tmp_path):  # noqa: F811
    write_conll(tmp_path / "seed", SEED)
    write_conll(tmp_path / "dev", CORPUS)
    (tmp_path / "text").write_text("\nඅද & කමල් පෙරේරා මහතා සිට මාතර වෙත ගියේය.\n")
    command = ["sita-train", "gssl", "text", "--train", "seed", "--vectors", vectors, "--out"]
    done = run(*command, "out", "--dev", "dev", "--language-model", language_model, cwd=tmp_path)
    assert done.stdout == "out\t100.00\n"
    (found,) = read_conll(tmp_path / "out")
    assert (found.tokens[1], found.tokens[-1]) == ("&", ".")
    assert found.tags[2:7] == ["B-PER", "I-PER", "O", "O", "B-LOC"]
    assert "is also an input" in run(*command, "seed", cwd=tmp_path, check=False).stderr

    write_conll(tmp_path / "seed", [sentence("கொழும்பு/B-LOC சென்றார்")])
    assert "another language" in run(*command, "other", cwd=tmp_path, check=False).stderr
    write_conll(tmp_path / "dev", [sentence("கொழும்பு/NNP")])
    assert "shares no tag" in run(*command, "other", "--dev", "dev", cwd=tmp_path, check=False).stderr
