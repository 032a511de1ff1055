"""Make a system folder from a trained Moses system."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from tqdm import tqdm

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_lines
from sitafilters.formats.lists import list_files, read_all_pairs
from sitafilters.formats.model_folder import digest_of, write_model
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.formats.moses_model import AlignedSentence, read_aligned
from sitafilters.formats.table_index import pack_index
from sitafilters.formats.word_table import pack_table
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import FILE as CASES_FILE
from sitafilters.morphology.cases import Correspondence
from sitafilters.morphology.segmenter import Segmenter
from sitafilters.morphology.spelling import loose_key
from sitafilters.morphology.suffix_model import count_levels
from sitafilters.systems.correspondences import mine_cases
from sitafilters.systems.name_pairs import NamePair, mine_names
from sitafilters.systems.tables import read_tables, unsafe_words
from sitafilters.systems.whole_names import aligned_names, count_wordings
from sitafilters.systems.word_translations import (
    corpus_sightings,
    count_translations,
    function_words,
)
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import DECODER_SYNTAX
from sitafilters.text.nbest import best
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, ZWJ, Language, is_word, language_of, other
from sitafilters.text.tokenize import tokenize
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.inflect import load_language_model
from sitafilters.translation.settings import Settings
from sitafilters.translation.system import KIND, SEGMENTER, WHOLE_NAMES, Translations
from sitafilters.translation.unknown.candidates import TAIL
from sitafilters.translation.unknown.related_forms import take_apart

_SUFFIX_LENGTHS = range(13)
_LEAST_WORDS_PER_SUFFIX = 3
_LISTED_SIGHTINGS = 1.5


@dataclass(frozen=True)
class SystemInputs:
    moses_ini: Path | None
    tables: Sequence[Path] = ()
    corpus: tuple[Path, Path, Path] | None = None  # source, target, alignment
    mono: Sequence[Path] = ()
    lists: Sequence[Path] = ()
    language_model: Path | None = None
    segmenter: Path | None = None


def build_system(inputs: SystemInputs, out: Path) -> None:
    if inputs.segmenter and not inputs.corpus:
        raise SitaError(
            "a table of pieces teaches no whole words: give --source, --target and --alignment too"
        )
    if inputs.language_model:
        load_language_model(inputs.language_model)
    segmenter_files = _segmenter_files(inputs.segmenter) if inputs.segmenter else {}
    ini = MosesIni(inputs.moses_ini) if inputs.moses_ini else None
    tables = ini.phrase_tables() if ini and not inputs.tables else inputs.tables
    corpus = list(read_aligned(*inputs.corpus)) if inputs.corpus else []
    source, known, phrases, word_pairs, fragments = read_tables(tables)
    if fragments:
        corpus = []  # Its links are between fragments.
    sightings = [
        (each.source, each.target, each.probability * each.occurrences)
        for each in word_pairs
        if each.tight and each.target and each.probability > 0
    ]
    if (
        inputs.corpus
        and corpus
        and language_of(" ".join(chain.from_iterable(each.source for each in corpus[:1000]))) != source
    ):
        raise SitaError(f"{inputs.corpus[0]}: not in the language that the phrase table translates from")

    # The alignments also explain the words that the table holds only within longer phrases.
    if corpus:
        sightings = list(corpus_sightings(corpus))
    listed = [
        (tokenize(pair.side(source)), tokenize(pair.side(other(source))))
        for pair in read_all_pairs(inputs.lists)
    ]
    sightings_in_lists = (
        (own[0], " ".join(theirs), _LISTED_SIGHTINGS) for own, theirs in listed if len(own) == 1
    )
    translations = count_translations(chain(sightings, sightings_in_lists), source, other(source))
    particles = function_words(translations)
    annotator = Annotator(Settings())
    words = annotator.translator(source).words, annotator.translator(other(source)).words
    tags = EntityTagger(language=source).tag([each.source for each in corpus]) if corpus else []
    names = mine_names(corpus, tags, *words)
    target_text = chain(
        (each.target for each in corpus) if corpus else (text.split() for _, text, _ in sightings),
        (
            (fragments.join_line(line) if fragments else line).split()
            for path in inputs.mono
            for line in read_lines(path)
        ),
    )
    vocabulary = _target_vocabulary(target_text, particles)
    conjunct = grammar_of(other(source)).section("spelling")("needs_joiner", str)
    joined = sum(ZWJ in spelling for _, *spellings in vocabulary.values() for spelling in spellings)

    write_model(
        out,
        KIND,
        {
            **pack_table("known", dict.fromkeys(chain(known, phrases), 1)),
            **pack_table("variants", _variants(known, source)),
            **pack_table("translations", translations),
            **pack_table("names", _name_table(names)),
            **pack_table(WHOLE_NAMES, count_wordings(aligned_names(corpus, tags), listed, *words)),
            **pack_table("target", vocabulary),
            **_suffix_tables(translations, source, particles),
            CASES_FILE: json.dumps(_cases(corpus, names, source), ensure_ascii=False).encode(),
            **segmenter_files,
            **pack_table(
                "unsafe", {} if inputs.segmenter or fragments else unsafe_words(tables, source, word_pairs)
            ),
            **{
                name: content
                for table in tqdm(
                    ini.tables_by_source() if ini else [], "indexing the tables", disable=None, leave=False
                )
                for name, content in pack_index(table, digest_of(table)).items()
            },
        },
        description="What one Moses system can translate, and its corpus's names, endings and spellings.",
        settings={
            "source": source,
            "function_words": particles,
            "drops_joiners": not joined and bool(conjunct) and any(conjunct in key for key in vocabulary),
            "language_model": inputs.language_model and str(inputs.language_model.resolve()),
            "segmented": bool(inputs.segmenter),
            "has_tails": bool(ini and ini.has_tails),
            "fragmented": bool(fragments),
        },
        sources=credited([*tables, *(inputs.corpus or ()), *inputs.mono, *list_files(inputs.lists)]),
        scores={"known words": len(known), "name pairs": len(names)},
    )


def _variants(known: Mapping[str, float], source: Language) -> dict[str, str]:
    variants = {}
    for token in sorted(known, key=known.__getitem__):  # the commonest comes last, and stays
        if is_word(key := lookup_key(token), source) and not DECODER_SYNTAX.search(token):
            variants[key] = variants[loose_key(key)] = token
    return variants


def _name_table(names: Counter[NamePair]) -> dict[str, dict[str, float]]:
    table: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (root, translation, _), count in names.items():
        table[root][translation] += count
    return {root: best(options, 4) for root, options in table.items()}


def _cases(
    corpus: Sequence[AlignedSentence], names: Iterable[NamePair], source: Language
) -> list[Correspondence]:
    pairs = {(root, lookup_key(translation)): kind for root, translation, kind in names}
    step = 1 if source == LANGUAGES[0] else -1  # The miner takes Sinhala first.
    anchors = {(pair[::step][0], pair[::step][1]): kind for pair, kind in pairs.items()}
    return mine_cases(((each[:2][::step][0], each[:2][::step][1]) for each in corpus), anchors)


def _target_vocabulary(text: Iterable[list[str]], particles: Collection[str]) -> dict[str, list[Any]]:
    """The count of each key, then its commonest spelling if that differs. Pairs end in a function word."""
    particles = set(particles)
    counts: Counter[str] = Counter()
    for words in text:
        counts.update(words)
        counts.update([f"{a} {b}" for a, b in pairwise(words) if b in particles])
    vocabulary: dict[str, list[Any]] = {}
    for spelling, count in counts.most_common():
        key = lookup_key(spelling)
        if key in vocabulary:
            vocabulary[key][0] += count
        elif language_of(key) and not DECODER_SYNTAX.search(spelling):
            vocabulary[key] = [count] if spelling == key or " " in key else [count, spelling]
    return vocabulary


def _suffix_tables(
    translations: Mapping[str, Translations], source: Language, particles: list[str]
) -> dict[str, bytes]:
    """How the end of a source word predicts its translation's ending and last letters."""
    analyser = Analyser.load(other(source))
    endings = WordCache(lambda text: take_apart(text, analyser, particles).ending)
    pairs = [
        (grammar_of(source).endings.without_link(key), text, probability * min(occurrences, 1))
        for key, (occurrences, options) in translations.items()
        if is_word(key, source)
        for text, probability in options.items()
        if probability >= 0.1
    ]
    files: dict[str, bytes] = {}
    for name, outcome in (("endings", endings.__getitem__), ("tails", lambda text: text[-TAIL:])):
        observations = ((key, outcome(text), weight) for key, text, weight in pairs)
        files |= pack_table(name, count_levels(observations, _SUFFIX_LENGTHS, _LEAST_WORDS_PER_SUFFIX))
    return files


def _segmenter_files(folder: Path) -> dict[str, bytes]:
    Segmenter(folder)  # refuses a folder that is not one
    return {f"{SEGMENTER}/{file.name}": file.read_bytes() for file in sorted(folder.iterdir())}
