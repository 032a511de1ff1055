"""Scores of translations against one reference: BLEU, chrF, NIST, names produced, words left untranslated."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import exp, log, log2
from pathlib import Path
from typing import Any, NamedTuple

from sitafilters.errors import SitaError
from sitafilters.evaluation.facts import GROUPS, FigureScorer, names_right, read_labels
from sitafilters.formats.bio import spans_of
from sitafilters.formats.files import read_parallel
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.escape import unescape
from sitafilters.text.normalize import lookup_key, visible
from sitafilters.text.scripts import Language, language_of, other
from sitafilters.text.tokenize import tokenize

_NAME_TYPES = ("PERSON", "LOCATION", "ORGANIZATION")

_NIST_ORDER = 5
# NIST's length penalty is one half for a translation two thirds as long as the reference.
_NIST_BETA = log(0.5) / log(2 / 3) ** 2


class Tested(NamedTuple):
    score: float
    p_value: float | None  # of the difference from the first system, by paired bootstrap


class Scores(NamedTuple):
    bleu: Tested
    chrf: Tested
    nist: float
    names_produced: int
    untranslated: int
    facts: dict[str, str]  # those that were asked for, by heading


class Comparison(NamedTuple):
    systems: list[Scores]
    names: int  # in the reference
    signatures: dict[str, str]  # sacrebleu's, by metric


def compare(
    translations: Sequence[Path], reference_file: Path, source: Path | None = None, labels: Path | None = None
) -> Comparison:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF
    from sacrebleu.significance import PairedTest

    logging.getLogger("sacrebleu").setLevel(logging.ERROR)
    rows = list(read_parallel(reference_file, *translations))
    if not (language := language_of(" ".join(row[0] for row in rows))):
        raise SitaError(f"{reference_file}: holds no Sinhala or Tamil text")
    reference, *systems = (list(map(comparable, lines)) for lines in zip(*rows, strict=True))
    names = _names([row[0] for row in rows], language)
    bleu = BLEU(tokenize="intl", references=[reference])
    metrics = {"BLEU": bleu, "chrF": CHRF(references=[reference])}
    signatures, results = PairedTest([("", lines) for lines in systems], metrics, None, test_type="bs")()

    def tested(results: Sequence[Any]) -> list[Tested]:
        # sacrebleu counts the samples that differ by more than the scores do, so a tie looks significant.
        first, *others = results
        later = [Tested(each.score, 1.0 if each.score == first.score else each.p_value) for each in others]
        return [Tested(first.score, None), *later]

    def words(lines: Sequence[str]) -> list[list[str]]:
        return [bleu.tokenizer(line).split() for line in lines]

    labelled = list(read_labels(labels, language, len(rows))) if labels else []
    sources = [line for line, _ in read_parallel(source, reference_file)] if source else []

    def facts(lines: Sequence[str]) -> dict[str, str]:
        right = names_right(labelled, lines)
        found = {group: f"{right[group]:.1f}%" for group in GROUPS if group in right}
        return found | (
            {"wrong figures": str(sum(map(FigureScorer().is_wrong, sources, lines)))} if source else {}
        )

    scores = [
        Scores(
            bleu_result,
            chrf_result,
            nist(words(lines), words(reference)),
            sum(map(names_produced, lines, names)),
            sum(language_of(token) == other(language) for line in lines for token in tokenize(line)),
            facts(lines),
        )
        for lines, bleu_result, chrf_result in zip(
            systems, tested(results["BLEU"]), tested(results["chrF2"]), strict=True
        )
    ]
    return Comparison(scores, sum(map(len, names)), {name: str(text) for name, text in signatures.items()})


def comparable(line: str) -> str:
    """The line unescaped, in NFC and without format characters, which no reader can see."""
    return visible(unescape(line))


def _names(lines: Sequence[str], language: Language) -> list[list[str]]:
    sentences = list(map(tokenize, lines))
    return [
        [" ".join(tokens[start:end]) for start, end, kind in spans_of(tags) if kind in _NAME_TYPES]
        for tokens, tags in zip(sentences, EntityTagger(language=language).tag(sentences), strict=True)
    ]


def names_produced(line: str, names: Sequence[str]) -> int:
    """How many of the names stand in the line, word for word, each occurrence counting once."""

    def padded(text: str) -> str:
        return "".join(f" {lookup_key(token)} " for token in text.split())

    produced = padded(" ".join(tokenize(line)))
    return sum(min(count, produced.count(name)) for name, count in Counter(map(padded, names)).items())


def nist(translations: Sequence[list[str]], reference: Sequence[list[str]]) -> float:
    """Doddington's (2002) score: n-gram precision in which a match counts by how informative it is."""
    reference_length = sum(map(len, reference))
    length = sum(map(len, translations))
    if not length or not reference_length:
        return 0.0
    score = 0.0
    contexts: Counter[tuple[str, ...]] = Counter({(): reference_length})
    for order in range(1, _NIST_ORDER + 1):
        wanted = [_ngrams(words, order) for words in reference]
        produced = [_ngrams(words, order) for words in translations]
        counts = Counter(chain.from_iterable(ngrams.elements() for ngrams in wanted))
        information = sum(
            matches * log2(contexts[ngram[:-1]] / counts[ngram])
            for ours, theirs in zip(produced, wanted, strict=True)
            for ngram, matches in (ours & theirs).items()
        )
        score += information / max(1, sum(ngrams.total() for ngrams in produced))
        contexts = counts
    return score * exp(_NIST_BETA * log(min(1, length / reference_length)) ** 2)


def _ngrams(words: list[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[start:] for start in range(order)), strict=False))
