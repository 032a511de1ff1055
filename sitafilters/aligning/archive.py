"""The sentence pairs of many files, which are paired by name or else by content."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from math import hypot, log
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zlib import crc32

from sitafilters.aligning.aligner import LEAST_SCORE, align
from sitafilters.aligning.sentences import read_sentences
from sitafilters.aligning.terms import terms_of
from sitafilters.aligning.translations import shipped_translations
from sitafilters.documents.reading import Options
from sitafilters.errors import SitaError
from sitafilters.formats.sentence_pairs import SentencePair
from sitafilters.text.scripts import LANGUAGES, Language, language_of

_LANGUAGE_MARK = re.compile(r"(?<![a-z])(?:s|si|sin|sinhala|sinhalese|t|ta|tam|tamil)(?![a-z])")
_BETWEEN_WORDS = re.compile(r"[\s/_.,()\[\]-]+")
_SKETCH = 2000  # terms
_TRIES = 3  # documents that one is aligned with, in search of its translation
# How much of the shorter document must be in pairs. Reports of one kind share many a sentence.
_LEAST_SHARE_BY_NAME, _LEAST_SHARE_BY_CONTENT = 0.07, 0.25


class _Document(NamedTuple):
    path: Path
    language: Language
    place: int  # of its sentences in the scratch file


def align_archive(files: Iterable[Path], options: Options) -> Iterator[SentencePair]:
    """Each file is read once, and two are in memory at a time. Those left over go to `options.warn`."""
    with TemporaryFile() as scratch:
        yield from _Archive(scratch, options).pairs(files)


class _Archive:
    def __init__(self, scratch: IO[bytes], options: Options) -> None:
        self._scratch, self._options = scratch, options
        self._unpaired: dict[Path, _Document] = {}
        self._warned_of: defaultdict[str, set[Path]] = defaultdict(set)

    def pairs(self, files: Iterable[Path]) -> Iterator[SentencePair]:
        for path in files:
            try:
                self._store(path)
            except SitaError as error:
                self._options.warn(f"left over: {error}")
        for problem, paths in self._warned_of.items():
            if len(paths) > 1:
                self._options.warn(f"{len(paths)} files in all: {problem}")
        for sinhala, tamil in _namesakes(self._unpaired.values()):
            yield from self._paired(sinhala, tamil, _LEAST_SHARE_BY_NAME)
        sketches = {each: _sketch(self._sentences(each), each.language) for each in self._unpaired.values()}
        for sinhala, tamil in _most_alike(sketches):
            if pairs := self._paired(sinhala, tamil, _LEAST_SHARE_BY_CONTENT):
                self._options.warn(f"paired by content: {sinhala.path} and {tamil.path}")
                yield from pairs
        for path in self._unpaired:
            self._options.warn(f"left over: {path}: no other file is its translation")

    def _store(self, path: Path) -> None:
        def warn(message: str) -> None:
            files = self._warned_of[problem := message.removeprefix(f"{path}: ")]
            if not files:
                self._options.warn(f"{path}: {problem}")
            files.add(path)

        language, sentences = read_sentences(path, self._options._replace(warn=warn))
        self._unpaired[path] = _Document(path, language, self._scratch.tell())
        self._scratch.write(json.dumps(sentences).encode() + b"\n")

    def _sentences(self, document: _Document) -> list[str]:
        self._scratch.seek(document.place)
        sentences: list[str] = json.loads(self._scratch.readline())
        return sentences

    def _paired(self, sinhala: _Document, tamil: _Document, least_share: float) -> list[SentencePair]:
        """Nothing, unless both are still free and prove to be translations."""
        if not self._unpaired.keys() >= {sinhala.path, tamil.path}:
            return []
        sides = self._sentences(sinhala), self._sentences(tamil)
        pairs = align(*sides, str(sinhala.path))
        in_pairs = sum(len(pair.si) + len(pair.ta) for pair in pairs if pair.score >= LEAST_SCORE) / 2
        if in_pairs < least_share * min(sum(map(len, side)) for side in sides):
            return []
        del self._unpaired[sinhala.path], self._unpaired[tamil.path]
        return pairs


def _namesakes(documents: Iterable[_Document]) -> list[tuple[_Document, _Document]]:
    """Those whose paths differ only in their suffixes and in a word for the language."""
    groups: defaultdict[str, list[_Document]] = defaultdict(list)
    for document in documents:
        name = re.sub(r"(?:\.[a-z][a-z0-9]{1,3})+$", "", str(document.path).lower())
        groups[_BETWEEN_WORDS.sub(" ", _LANGUAGE_MARK.sub("", name)).strip()].append(document)
    return [
        (first, second)
        for group in groups.values()
        for first in group
        for second in group
        if (first.language, second.language) == LANGUAGES
    ]


def _sketch(sentences: list[str], language: Language) -> list[str]:
    """A sample of the terms, in Tamil. It goes by their hashes, so that like documents give like samples."""
    terms = {term for sentence in sentences for term in terms_of(sentence)}
    if language != LANGUAGES[1]:
        table = shipped_translations()
        terms = {max(own, key=own.__getitem__) if (own := table.get(term)) else term for term in terms}
    shared = (term for term in terms if language_of(term) != LANGUAGES[0])
    return nsmallest(_SKETCH, shared, key=lambda term: crc32(term.encode()))


def _most_alike(sketches: dict[_Document, list[str]]) -> list[tuple[_Document, _Document]]:
    """For each Sinhala document, the Tamil ones that share most of its rare terms; the likeliest first."""
    spread = Counter(term for sketch in sketches.values() for term in sketch)
    weight = {term: log(1 + len(sketches) / count) for term, count in spread.items()}
    norms = {document: hypot(*map(weight.__getitem__, sketch)) for document, sketch in sketches.items()}
    holders: defaultdict[str, list[_Document]] = defaultdict(list)
    for tamil in (each for each in sketches if each.language == LANGUAGES[1]):
        for term in sketches[tamil]:
            holders[term].append(tamil)
    ranked = []
    for sinhala in (each for each in sketches if each.language == LANGUAGES[0]):
        cosines: defaultdict[_Document, float] = defaultdict(float)
        for term in sketches[sinhala]:
            for tamil in holders[term]:
                cosines[tamil] += weight[term] ** 2 / (norms[sinhala] * norms[tamil])
        ranked += nsmallest(_TRIES, ((-cosine, sinhala, tamil) for tamil, cosine in cosines.items()))
    return [(sinhala, tamil) for _, sinhala, tamil in sorted(ranked)]
