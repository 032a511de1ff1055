"""Which endings correspond, counted in sentence pairs in which both sides of a known pair occur."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from sitafilters.languages.grammar import AFTER
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import Correspondence
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word

# The kind of each pair of Sinhala and Tamil roots.
Anchors = Mapping[tuple[str, str], str]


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
        self._endings = self._analyser.grammar.endings
        self._titles = self._analyser.grammar.title_forms
        self._keys = WordCache(lookup_key)
        self._found = lru_cache(maxsize=None)(self._find)

    def endings(self, tokens: list[str]) -> dict[str, str]:
        """The ending of each root that occurs once, and not before a title that would take the ending."""
        found = list(self._occurrences([self._keys[token] for token in tokens]))
        counts = Counter(root for root, _ in found)
        return {root: ending for root, ending in found if counts[root] == 1}

    def _occurrences(self, words: list[str]) -> Iterator[tuple[str, str]]:
        for word, following in zip(words, [*words[1:], ""], strict=False):
            found = self._found(word, self._endings.is_linked(word, following))
            if found and not (following in self._titles and self._titles[following].place == AFTER):
                root, ending = found
                yield root, f"{ending} {following}" if following in self._endings.particles else ending

    def _find(self, word: str, linked: bool) -> tuple[str, str] | None:
        if not is_word(word, self._language):
            return None
        root, _, ending, _ = self._analyser.split(word, linked)
        if root not in self._roots:
            return (word, "") if word in self._roots else None
        return root, self._endings.split_also(ending)[0]
