"""Learn which endings correspond, from sentence pairs in which both sides of a listed pair occur."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_parallel
from sitafilters.formats.lists import list_files, read_all_pairs
from sitafilters.formats.model_folder import write_model
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import FILE, KIND, Correspondence
from sitafilters.morphology.endings import PARTICLES, ending_of, is_linked, is_title, split_also
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word
from sitafilters.text.tokenize import tokenize

# The kind of each pair of Sinhala and Tamil roots.
Anchors = Mapping[tuple[str, str], str]


def train_cases(sinhala: Path, tamil: Path, lists: Mapping[str, Sequence[Path]], out: Path) -> None:
    """`lists` holds the lists of each kind. A pair keeps the first kind that it is found under."""
    anchors = lexicon_anchors(Lexicon())
    for kind, paths in lists.items():
        for pair in read_all_pairs(paths):
            anchors.setdefault((lookup_key(pair.si), lookup_key(pair.ta)), kind)
    sentences = ((tokenize(si), tokenize(ta)) for si, ta in read_parallel(sinhala, tamil))
    correspondences = mine_cases(sentences, anchors)
    if not correspondences:
        raise SitaError(f"no listed pair occurs in both {sinhala} and {tamil}; is Sinhala given first?")
    rows = ",\n".join(json.dumps(row, ensure_ascii=False) for row in correspondences)
    write_model(
        out,
        KIND,
        {FILE: f"[{rows}]\n".encode()},
        description="How often each Sinhala ending met each Tamil one, on persons, places and other nouns.",
        sources=credited([sinhala, tamil, *list_files(path for paths in lists.values() for path in paths)]),
        scores={"correspondences": len(correspondences)},
    )


def lexicon_anchors(lexicon: Lexicon) -> dict[tuple[str, str], str]:
    # Office holders take the endings that persons do, and carry them more often than bare names.
    kinds = {"LOCATION": "LOCATION", "PERSON": "PERSON", "DESIGNATION": "PERSON"}
    return {
        (key, lookup_key(entry.text)): kinds.get(entry.kind, "WORD")
        for key in sorted(lexicon.all_keys())
        for entry in lexicon.lookup(key)
        if is_word(key, "si") and entry.kind not in ("LETTER", "TITLE")
    }


def mine_cases(sentences: Iterable[tuple[list[str], list[str]]], anchors: Anchors) -> list[Correspondence]:
    """The endings that met at least twice. Each sentence pair is its Sinhala tokens, then its Tamil ones."""
    partners = defaultdict(list)
    for si_root, ta_root in anchors:
        partners[si_root].append(ta_root)
    sinhala, tamil = _RootFinder("si", set(partners)), _RootFinder("ta", {ta for _, ta in anchors})
    counts: Counter[tuple[tuple[str, str], str, str]] = Counter()
    for si_tokens, ta_tokens in sentences:
        ta_endings = tamil.endings(ta_tokens)
        for si_root, si_ending in sinhala.endings(si_tokens).items():
            found = [root for root in partners[si_root] if root in ta_endings]
            if len(found) == 1:
                counts[(si_root, found[0]), si_ending, ta_endings[found[0]]] += 1
    # A few names make up most of the text. The square root lets the others be heard.
    sightings: defaultdict[tuple[str, str, str], float] = defaultdict(float)
    for (roots, si_ending, ta_ending), count in counts.items():
        sightings[anchors[roots], si_ending, ta_ending] += count**0.5
    return [Correspondence(*key, round(total)) for key, total in sorted(sightings.items()) if total > 1]


class _RootFinder:
    def __init__(self, language: Language, roots: set[str]) -> None:
        self._language = language
        self._roots = roots
        self._analyser = Analyser.load(language)
        self._keys = WordCache(lookup_key)
        self._found = lru_cache(maxsize=None)(self._find)

    def endings(self, tokens: list[str]) -> dict[str, str]:
        """The ending of each root that occurs once, and not before a title that would take the ending."""
        found = list(self._occurrences([self._keys[token] for token in tokens]))
        counts = Counter(root for root, _ in found)
        return {root: ending for root, ending in found if counts[root] == 1}

    def _occurrences(self, words: list[str]) -> Iterator[tuple[str, str]]:
        for word, following in zip(words, [*words[1:], ""], strict=False):
            found = self._found(word, is_linked(word, following))
            if found and not is_title(following):
                root, ending = found
                yield root, f"{ending} {following}" if following in PARTICLES[self._language] else ending

    def _find(self, word: str, linked: bool) -> tuple[str, str] | None:
        if not is_word(word, self._language):
            return None
        root, rule = self._analyser.split(word, linked)
        if root not in self._roots:
            return (word, "") if word in self._roots else None
        return root, split_also(ending_of(rule, self._language), self._language)[0]
