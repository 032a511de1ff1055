"""What each source word translates to, counted from alignments, phrase tables and lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from sitafilters.formats.moses_model import AlignedSentence
from sitafilters.text.cache import WordCache
from sitafilters.text.escape import DECODER_SYNTAX
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word
from sitafilters.translation.system import Translations

_LONGEST_TRANSLATION = 4
_MOST_TRANSLATIONS = 6
_STEM = 6  # letters
_FULL_AGREEMENT = 0.3
_MOST_BITS = 1 << 16  # the sentences of a larger corpus share bits, which bounds the memory
_FUNCTION_WORDS = 60
_SOURCES_PER_FUNCTION_WORD = 20

# A source token, a translation of it, and how many sightings that counts as.
Sighting = tuple[str, str, float]


def aligned_words(sentence: AlignedSentence) -> Iterator[tuple[int, list[str]]]:
    """Each source position with its translation: a short run of target words that are all aligned to it."""
    positions = defaultdict(set)
    for i, j in sentence.links:
        positions[i].add(j)
    for i, aligned in positions.items():
        if max(aligned) - min(aligned) + 1 == len(aligned) <= _LONGEST_TRANSLATION:
            yield i, sentence.target[min(aligned) : max(aligned) + 1]


def corpus_sightings(corpus: Sequence[AlignedSentence]) -> Iterator[Sighting]:
    """The aligned words, each weighed by how well the whole corpus agrees that the two stems go together.

    An aligner links a rare word to whatever is left over, but the word's other forms expose the error.
    """
    sources = _sentences_by_stem(sentence.source for sentence in corpus)
    targets = _sentences_by_stem(sentence.target for sentence in corpus)

    @cache
    def dice(source_stem: str, target_stem: str) -> float:
        with_source, with_target = sources[source_stem], targets[target_stem]
        return (
            2 * (with_source & with_target).bit_count() / (with_source.bit_count() + with_target.bit_count())
        )

    for sentence in corpus:
        for i, words in aligned_words(sentence):
            token = sentence.source[i]
            agreement = (
                1.0 if token[0].isascii() else max(dice(token[:_STEM], word[:_STEM]) for word in words)
            )
            yield token, " ".join(words), min(1.0, agreement / _FULL_AGREEMENT)


def _sentences_by_stem(sentences: Iterable[list[str]]) -> dict[str, int]:
    """For each stem, the sentences that have it, as the bits of a number."""
    found: defaultdict[str, int] = defaultdict(int)
    for number, words in enumerate(sentences):
        bit = 1 << (number % _MOST_BITS)
        for stem in {word[:_STEM] for word in words}:
            found[stem] |= bit
    return found


def count_translations(
    sightings: Iterable[Sighting], source: Language, target: Language
) -> dict[str, Translations]:
    """The likeliest translations of each lookup key."""
    keys = WordCache(lookup_key)
    counts: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for token, text, weight in sightings:
        key = keys[token]
        if not key or DECODER_SYNTAX.search(text):
            continue
        if is_word(key, source) and all(is_word(word, target) for word in text.split(" ")):
            counts[key][text] += weight
    totals: defaultdict[str, float] = defaultdict(float)
    for texts in counts.values():
        for text, count in texts.items():
            totals[text] += count
    return {key: _likeliest(texts, totals) for key, texts in counts.items()}


def _likeliest(counts: Mapping[str, float], totals: Mapping[str, float]) -> Translations:
    # A common word that turns up as a rare word's translation is usually an alignment error.
    weights = {text: n * (n / totals[text]) ** 0.25 for text, n in counts.items()}
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda text: (-weights[text], text))[:_MOST_TRANSLATIONS]
    options = {text: round(weights[text] / total, 3) for text in ranked if weights[text] > 0.02 * total}
    return Translations(round(total, 2), options)


def function_words(translations: Mapping[str, Translations]) -> list[str]:
    """The target words that follow another in the translations of many words: they do an ending's work."""
    counts = Counter(
        word
        for _, options in translations.values()
        for word in {w for text in options for w in text.split(" ")[1:]}
    )
    ranked = sorted(counts, key=lambda word: (-counts[word], word))[:_FUNCTION_WORDS]
    return [word for word in ranked if counts[word] >= _SOURCES_PER_FUNCTION_WORD]
