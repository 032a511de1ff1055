"""Learn the usual spellings of names, from the news of both languages and from parallel text."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from sitafilters.errors import SitaError
from sitafilters.formats.bio import spans_of
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_lines, read_parallel
from sitafilters.formats.lists import list_files, read_all_pairs
from sitafilters.formats.model_folder import ModelFolder, write_model
from sitafilters.formats.ranker import Ranker
from sitafilters.formats.stream import Sentence
from sitafilters.formats.word_table import pack_table
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import NAME_KINDS, CaseMap, read_correspondences
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, Language, is_word, language_of, other
from sitafilters.text.tokenize import tokenize
from sitafilters.training.ranker import fit_layers
from sitafilters.translation.words import Words, spelt_like
from sitafilters.transliteration.likeness import is_alike, likeness, outline_of, sound_of
from sitafilters.transliteration.speller import (
    KIND,
    Evidence,
    Features,
    Sound,
    Speller,
    Usage,
    nothing_known,
    rank,
)

_BATCH = 4000  # sentences
_FOLDS = 5
_SAMPLE_WEIGHT = 2
_LEAST_PAIR_LIKENESS = 0.6
_LEAST_ORDINARY = 4  # A rarer word that is never a name is left out of the model.
_MOST_WITH_AN_OUTLINE = 40
_LEAST_RANKED = 2
_LEAST_NAME_SHARE = 0.15
_SEXES = {"Mr": "man", "Mrs": "woman", "Miss": "woman", "Madam": "woman"}

Pairs = defaultdict[str, Counter[str]]


class Name(NamedTuple):
    """A word of a tagged name."""

    root: str
    text: str  # the root with its joiners
    kind: str


class Reader:
    """One language's text, as names and roots."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._tagger = EntityTagger(language=language)
        self.words = Words(
            Analyser.load(language),
            Lexicon(),
            CaseMap(language, read_correspondences()),
            Speller(language, Evidence(*[nothing_known] * 3)),
        )

    def sentences(self, lines: Iterable[str]) -> Iterator[Sentence]:
        tokens = map(tokenize, lines)
        while batch := list(islice(tokens, _BATCH)):
            yield from map(Sentence, batch, self._tagger.tag(batch))

    def names(self, sentence: Sentence) -> dict[int, Name]:
        found = {}
        for position, (token, tag) in enumerate(zip(sentence.tokens, sentence.tags, strict=True)):
            if tag[2:] in NAME_KINDS and is_word(token, self.language):
                is_inner = sentence.tags[position + 1 : position + 2] == [f"I{tag[1:]}"]
                text = token if is_inner else self.words.factors(sentence, position)[0]
                found[position] = Name(lookup_key(text), text, tag[2:])
        return found

    def roots(self, sentence: Sentence) -> dict[str, str]:
        """Each word's root as a name, by its key."""
        words = (token for token in sentence.tokens if is_word(token, self.language))
        roots = {
            (root := self.words.analysis(word, "LOCATION").root): spelt_like(root, word) for word in words
        }
        names = self.names(sentence)
        # The other language may write two names as one.
        twos = (f"{names[i - 1].text} {name.text}" for i, name in names.items() if i - 1 in names)
        return (
            roots | {name.root: name.text for name in names.values()} | {lookup_key(two): two for two in twos}
        )


def train_spellings(
    news: Sequence[Path],
    parallel: tuple[Path, Path],
    lists: Sequence[Path],
    samples: Sequence[Path],
    seed: int,
    out: Path,
) -> None:
    readers = {language: Reader(language) for language in LANGUAGES}
    usage: dict[str, Usage] = {}
    alike: dict[str, list[tuple[str, str]]] = {}
    for language, reader in readers.items():
        lines = (line for path in news for line in read_lines(path) if language_of(line) == language)
        counts, texts = _count_usage(reader, tqdm(lines, language, unit=" lines", disable=None))
        usage |= counts
        alike |= _by_outline(language, counts, texts)
    sides = list(zip(*read_parallel(*parallel), strict=True))
    sentences = {
        language: list(readers[language].sentences(side))
        for language, side in zip(LANGUAGES, sides, strict=False)
    }
    if not alike or not sentences:
        raise SitaError("found no names: give news in both languages, and parallel text with Sinhala first")

    listed: Pairs = defaultdict(Counter)
    for pair in read_all_pairs(lists):
        for source in LANGUAGES:
            if is_word(pair.si, "si") and is_word(pair.ta, "ta"):
                listed[lookup_key(pair.side(source))][pair.side(other(source))] = 1
    pairs: dict[str, Counter[str]] = {}
    files = {}
    scores = {"roots": len(usage)}
    for source, reader in readers.items():
        sightings = [
            (list(reader.names(own).values()), theirs)
            for own, theirs in zip(sentences[source], sentences[other(source)], strict=True)
        ]
        examples = [(names, readers[other(source)].roots(theirs)) for names, theirs in sightings if names]
        features, labels = _held_out_examples(source, examples, usage, alike, listed)
        mined = _mine_pairs(examples, listed)
        for row, label in _sample_examples(source, samples, Evidence(usage.get, alike.get, mined.get)):
            features.append(row)
            labels.append(label)
        if len(set(labels)) < 2:
            raise SitaError(f"{parallel[0]}: too few names to learn from")
        files[f"ranker-{source}.json"] = json.dumps(
            fit_layers(np.array(features), np.array(labels), seed)
        ).encode()
        pairs |= mined
        scores[f"{source} candidates"] = len(labels)

    settings = {"features": Features._fields}
    evidence = Evidence(usage.get, alike.get, pairs.get)
    with TemporaryDirectory() as name:
        write_model(folder := Path(name), KIND, files, description="", settings=settings)
        ranked = _ranked(ModelFolder(folder, KIND), evidence, usage)
    sure = {
        root: kind
        for root in {*usage, *pairs}
        if (kind := usage.get(root, Usage()).sure_kind(bool(pairs.get(root))))
    }
    tables: list[Mapping[str, Any]] = [usage, alike, pairs, ranked, sure]
    for table, content in zip(Evidence._fields, tables, strict=True):
        files |= pack_table(table, content)
    write_model(
        out,
        KIND,
        files,
        description="How often the news has each name, which names sound alike or translate each other, "
        "and the weights that rank a name's spellings.",
        settings=settings,
        sources=credited([*news, *parallel, *list_files([*lists, *samples])]),
        seed=seed,
        scores=scores,
    )


def _count_usage(reader: Reader, lines: Iterable[str]) -> tuple[dict[str, Usage], dict[str, str]]:
    """Each root's usage, and the commonest way to write each name."""
    counts: dict[str, Counter[str]] = {field: Counter() for field in Usage._fields}
    spellings: Counter[tuple[str, str]] = Counter()
    ordinary: Counter[str] = Counter()
    titles = reader.words.grammar.title_forms
    for sentence in reader.sentences(lines):
        names = reader.names(sentence)
        ordinary.update(token for position, token in enumerate(sentence.tokens) if position not in names)
        for root, text, kind in names.values():
            counts["total"][root] += 1
            counts["person" if kind == "PERSON" else "place"][root] += 1
            spellings[root, text] += 1
        for start, end, kind in spans_of(sentence.tags):
            beside = (
                titles.get(each) for each in sentence.tokens[max(start - 1, 0) : end + 1] if kind == "PERSON"
            )
            for sex in {
                _SEXES.get(title.meanings[0]) for title in beside if title and len(title.meanings) == 1
            }:
                counts[sex or "total"].update(names[i].root for i in range(start, end) if i in names and sex)
    for token, count in ordinary.items():
        if is_word(key := lookup_key(token), reader.language):
            stored = reader.words.analyser.stored(key)
            counts["total"].update(dict.fromkeys({key, stored.root if stored else key}, count))
    usage = {root: Usage(*(each[root] for each in counts.values())) for root in counts["total"]}
    return (
        {root: each for root, each in usage.items() if each.name_share or each.total >= _LEAST_ORDINARY},
        {root: text for (root, text), _ in reversed(spellings.most_common())},
    )


def _by_outline(
    language: Language, usage: Mapping[str, Usage], texts: Mapping[str, str]
) -> dict[str, list[tuple[str, str]]]:
    alike = defaultdict(list)
    for root in sorted(texts, key=lambda root: (-usage[root].as_name, root)):
        sound = sound_of(root)
        # The tagger's slips make ordinary words look like names.
        if usage[root].name_share >= _LEAST_NAME_SHARE:
            alike[language + outline_of(sound)].append((texts[root], sound))
    return {outline: names[:_MOST_WITH_AN_OUTLINE] for outline, names in alike.items()}


Example = tuple[list[Name], dict[str, str]]  # a sentence's names, and the roots of its translation
_sound = WordCache(sound_of).__getitem__


def _partner(root: str, roots: Iterable[str]) -> str | None:
    """Of a translation's roots, the one that sounds most like this, if any is near enough."""
    like, partner = max(((likeness(_sound(root), _sound(each)), each) for each in roots), default=(0, None))
    return (
        partner
        if partner and like >= _LEAST_PAIR_LIKENESS and is_alike(_sound(root), _sound(partner))
        else None
    )


def _mine_pairs(examples: Iterable[Example], listed: Pairs) -> Pairs:
    pairs: Pairs = defaultdict(Counter)
    for names, roots in examples:
        for root in dict.fromkeys(name.root for name in names):
            if partner := _partner(root, roots):
                pairs[root][roots[partner]] += 1
    for root, translations in listed.items():
        pairs[root] += translations
    return pairs


def _held_out_examples(
    source: Language,
    examples: list[Example],
    usage: Mapping[str, Usage],
    alike: Mapping[str, Any],
    listed: Pairs,
) -> tuple[list[Features], list[bool]]:
    """Each fifth of the text is spelt with the pairs of the rest, as a new text will be."""
    features: list[Features] = []
    labels: list[bool] = []
    size = -(-len(examples) // _FOLDS)
    for start in range(0, len(examples), size or 1):
        pairs = _mine_pairs(chain(examples[:start], examples[start + size :]), listed)
        speller = Speller(source, Evidence(usage.get, alike.get, pairs.get))
        seen: defaultdict[Sound, list[dict[str, str]]] = defaultdict(list)
        for names, roots in examples[start : start + size]:
            for root, _, kind in names:
                seen[root, kind].append(roots)
        for sound, pool in speller.pools(list(seen)):
            # A few names make up most of the text. The square root lets the others be heard.
            for roots in seen[sound][:: round(len(seen[sound]) ** 0.5)]:
                features += pool.values()
                labels += [lookup_key(text) in roots for text in pool]
    return features, labels


def _sample_examples(
    source: Language, samples: Sequence[Path], evidence: Evidence
) -> Iterator[tuple[Features, bool]]:
    """The text's people are mostly famous. These teach that a rare name is not a famous one near it."""
    right: defaultdict[Sound, set[str]] = defaultdict(set)
    for pair in read_all_pairs(samples):
        if is_word(root := lookup_key(pair.side(source)), source):
            right[root, "PERSON"].add(lookup_key(pair.side(other(source))))
    for sound, pool in Speller(source, evidence).pools(list(right)):
        yield from [(row, lookup_key(text) in right[sound]) for text, row in pool.items()] * _SAMPLE_WEIGHT


def _ranked(folder: ModelFolder, evidence: Evidence, usage: Mapping[str, Usage]) -> dict[str, Any]:
    """The spellings of the names that recur in the news, so that few need working out at run time."""
    ranked: dict[str, Any] = {}
    for source in LANGUAGES:
        sounds = [
            (root, kind)
            for root, (_, *counts) in usage.items()
            for kind, count in zip(NAME_KINDS, counts, strict=False)
            if count >= _LEAST_RANKED and is_word(root, source)
        ]
        pools = dict(Speller(source, evidence).pools(sounds))
        spelt = rank(Ranker(folder, f"ranker-{source}.json", Features._fields), list(pools.values()))
        ranked |= {kind[0] + root: each for (root, kind), each in zip(pools, spelt, strict=True)}
    return ranked
