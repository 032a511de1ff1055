"""The usual spellings of a name's words. Every source's candidates are pooled, and one model ranks them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from math import log, log1p
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sitafilters.formats.model_folder import ModelFolder, shipped
from sitafilters.formats.word_table import WordTable
from sitafilters.languages.grammar import both_grammars, grammar_of
from sitafilters.text.cache import BatchCache, WordCache
from sitafilters.text.nbest import NBest, best, summed
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, language_of, other
from sitafilters.transliteration.likeness import consonants_of, is_alike, likeness, outline_of, sound_of

if TYPE_CHECKING:
    from sitafilters.formats.ranker import Ranker
    from sitafilters.transliteration.transliterator import Transliterator

KIND = "spellings"

Sound = tuple[str, str]  # a root's lookup key, and PERSON or LOCATION

_AT_ONCE = 500  # words, whose candidates take much memory
_HYPOTHESES = 8
_MOST_ALIKE = 6
_LEAST_LIKENESS = 0.6
_SHORTEST_STEM = 2
_SHORT_SOUND = 4
_DISTINCT_SOUND = 6  # letters. A shorter one is shared by chance.
_MOST_SPELLINGS = 4
_LEAST_SHARE = 0.04  # of the likeliest spelling
_RARE = 3
_NAME_SHARE = 0.4
_SURE_SHARE = 0.6
_SELDOM = 30
_VOWEL = re.compile("[aeiou]")
_FLOOR = 1e-4


_key = lru_cache(10_000)(lookup_key)


class Usage(NamedTuple):
    """How often the news has a root: in all, in persons, in places, and with a man's or a woman's title."""

    total: int = 0
    person: int = 0
    place: int = 0
    man: int = 0
    woman: int = 0

    @property
    def as_name(self) -> int:
        return self.person + self.place

    @property
    def name_share(self) -> float:
        return self.as_name / (self.total + 1)

    def sure_kind(self, goes_by_sound: bool) -> str:
        """PERSON or LOCATION, if the root is mostly that, or is rare and parallel text spells it by sound."""
        if self.name_share >= _SURE_SHARE or (goes_by_sound and self.total < _SELDOM):
            return "PERSON" if self.person > self.place else "LOCATION"
        return ""


class Features(NamedTuple):
    """The evidence for one spelling. Counts and probabilities are logarithms."""

    by_transliterator: float
    behind_its_first: float
    by_transliterator_as_person: float
    like_its_first: float
    like_the_source: float
    stems_alike: float
    outlines_alike: float
    same_vowels: bool
    begins_alike: bool
    ends_alike: bool
    longer_by: float
    in_news: float
    in_news_as_name: float
    in_news_as_this_kind: float
    behind_the_commonest: float
    unlike_in_frequency: float
    in_parallel_text: float
    share_in_parallel_text: float
    source_in_parallel_text: float
    source_in_news: float
    source_name_share: float
    source_length: float
    is_person: bool


class Spelt(NamedTuple):
    options: NBest
    chance: float  # that a translator would write one of them


def nothing_known(key: str) -> None:
    return None


class Evidence(NamedTuple):
    """The tables of a spellings model, as functions of a key."""

    usage: Callable[[str], Any]  # a Usage
    alike: Callable[[str], Any]  # by language and outline: the names, commonest first
    pairs: Callable[[str], Any]  # how often parallel text has each translation
    # These two are worked out beforehand, from those above.
    ranked: Callable[[str], Any] = nothing_known  # by kind and root: a Spelt
    sure: Callable[[str], Any] = nothing_known  # a Usage's sure kind


def read_evidence(model: Path | None) -> tuple[Evidence, ModelFolder]:
    folder = ModelFolder(model or shipped(KIND), KIND)
    return Evidence(*(WordTable(folder, name).get for name in Evidence._fields)), folder


class Speller:
    """`own_pairs` gives how often a user's corpus has each translation of a root."""

    def __init__(
        self,
        source: Language,
        evidence: Evidence,
        folder: ModelFolder | None = None,
        own_pairs: Callable[[str], NBest] | None = None,
    ) -> None:
        self.source, self._target = source, other(source)
        self._evidence, self._folder, self._own_pairs = evidence, folder, own_pairs or (lambda root: {})
        self._nominatives = {each.language: each.endings.nominative for each in both_grammars()}
        self.usage = WordCache(lambda root: Usage(*evidence.usage(root) or ()), 20_000).__getitem__
        self._cache = BatchCache(self._spell, 12_000)

    def is_name(self, root: str) -> bool:
        """Whether the news has the root mostly in names, or so seldom that it is no ordinary word."""
        usage = self.usage(root)
        return usage.total <= _RARE or usage.name_share >= _NAME_SHARE

    def sightings(self, root: str) -> int:
        """How often the news has the root as a name, in this language or as it sounds in the other."""
        if (own := self.usage(root).as_name) or len(sound := sound_of(root)) < _DISTINCT_SOUND:
            return own
        return _RARE * any(
            each == sound for _, each in self._evidence.alike(self._target + outline_of(sound)) or ()
        )

    def attested(self, root: str) -> NBest:
        """How often parallel text has each translation that sounds like the root."""
        sound = sound_of(root)
        own = {text: n for text, n in self._own_pairs(root).items() if is_alike(sound, sound_of(_key(text)))}
        return {**(self._evidence.pairs(root) or {}), **own}

    def sure_kind(self, root: str) -> str:
        if own := self._own_pairs(root):
            return self.usage(root).sure_kind(max(own, key=own.__getitem__) in self.attested(root))
        return self._evidence.sure(root) or ""

    def prepare(self, sounds: Iterable[Sound]) -> None:
        """Spell these in one batch, which is far quicker than asking for each in turn."""
        self._cache.covering((root, _style(kind)) for root, kind in sounds)

    def spell(self, root: str, kind: str) -> Spelt:
        return self._cache.get((root, _style(kind)))

    def pools(self, sounds: list[Sound]) -> Iterator[tuple[Sound, dict[str, Features]]]:
        for kind in {kind for _, kind in sounds}:
            roots = [root for root, own in sounds if own == kind]
            found = self._transliterator.transliterate(roots, kind, _HYPOTHESES)
            # Many a place is named after a person, and the lists of places have few foreign ones.
            others = (
                found
                if kind == "PERSON"
                else self._transliterator.transliterate(
                    [self._stem(root, kind) for root in roots], "PERSON", 2
                )
            )
            for root, own, other_way in zip(roots, found, others, strict=True):
                yield (root, kind), self._pool(root, kind, *map(self._assimilated, (own, other_way)))

    def _assimilated(self, spellings: list[tuple[str, float]]) -> NBest:
        for pattern, replacement in grammar_of(self._target).section("spelling")("assimilated", list):
            spellings = [(re.sub(pattern, replacement, text), p) for text, p in spellings]
        return summed(spellings)

    def _stem(self, root: str, kind: str) -> str:
        """A place without the nominative that only one language gives it: රෝමය is Rome."""
        stems = (root.removesuffix(each) for each in self._nominatives[language_of(root) or self.source])
        return min(
            (each for each in stems if kind != "PERSON" and len(each) > _SHORTEST_STEM), key=len, default=root
        )

    def _spell(self, sounds: list[Sound]) -> list[Spelt]:
        spelt = {
            (root, kind): Spelt(*stored)
            for root, kind in sounds
            if (stored := self._evidence.ranked(kind[0] + root)) and not self._own_pairs(root)
        }
        new = [sound for sound in sounds if sound not in spelt]
        for start in range(0, len(new), _AT_ONCE):
            pools = dict(self.pools(new[start : start + _AT_ONCE]))
            spelt |= zip(pools, rank(self._ranker, list(pools.values())), strict=True)
        return [_with_its_vowels(root, spelt[root, kind]) for root, kind in sounds]

    def _pool(self, root: str, kind: str, hypotheses: NBest, as_person: NBest) -> dict[str, Features]:
        if not hypotheses:
            return {}
        sound, stem_sound = sound_of(root), sound_of(self._stem(root, kind))
        first, likeliest = next(iter(hypotheses.items()))
        pairs = self.attested(root)
        names = self._evidence.alike(self._target + outline_of(stem_sound)) or ()
        alike = sorted(((likeness(stem_sound, own), text) for text, own in names), reverse=True)[:_MOST_ALIKE]
        attested = (each for each in self._homophones(first) if self._evidence.usage(_key(each)))
        near = (text for like, text in alike if like >= _LEAST_LIKENESS)
        found = (text for text in (*near, *pairs) if not _is_another_name(sound, sound_of(_key(text)), kind))
        texts = {_key(text): text for text in (*attested, *as_person, *hypotheses, *found)}
        probabilities = {_key(text): p for text, p in reversed(hypotheses.items())}
        seen = {_key(text): n for text, n in pairs.items()}
        usages = {key: self.usage(key) for key in texts}
        own = self.usage(root)
        commonest = max(log1p(usage.as_name) for usage in usages.values())
        shared = (
            log1p(sum(seen.values())),
            log1p(own.total),
            own.name_share,
            log(len(sound) + 1),
            kind == "PERSON",
        )
        outline, vowels, pool = outline_of(sound), _vowels(sound), {}
        for key, text in texts.items():
            usage, its_sound = usages[key], sound_of(key)
            as_name = log1p(usage.as_name)
            pool[text] = Features(
                log(probabilities.get(key, 0) + _FLOOR),
                log(probabilities.get(key, 0) / likeliest + _FLOOR),
                as_person.get(text, 0),
                likeness(text, first),
                likeness(sound, its_sound),
                likeness(stem_sound, sound_of(self._stem(key, kind))),
                likeness(outline, outline_of(its_sound)),
                vowels == _vowels(its_sound),
                sound[:2] == its_sound[:2],
                sound[-1:] == its_sound[-1:],
                len(its_sound) - len(sound),
                log1p(usage.total),
                as_name,
                log1p(usage.person if kind == "PERSON" else usage.place),
                commonest - as_name,
                abs(as_name - log1p(own.as_name)),
                log1p(seen.get(key, 0)),
                seen.get(key, 0) / (sum(seen.values()) + 0.5),
                *shared,
            )
        return pool

    def _homophones(self, text: str) -> Iterator[str]:
        for i, letter in enumerate(text):
            for alternative in self._alike_letters.get(letter, ""):
                yield text[:i] + alternative + text[i + 1 :]

    @cached_property
    def _alike_letters(self) -> dict[str, str]:
        return dict(grammar_of(self._target).section("spelling")("homophones", dict))

    @cached_property
    def _transliterator(self) -> "Transliterator":
        # Importing onnxruntime takes longer than all else, and many a line has no new name to spell.
        from sitafilters.transliteration.transliterator import Transliterator

        return Transliterator(self._target)

    @cached_property
    def _ranker(self) -> "Ranker":
        from sitafilters.formats.ranker import Ranker  # and with it numpy

        assert self._folder
        return Ranker(self._folder, f"ranker-{self.source}.json", Features._fields)


def rank(ranker: "Ranker", pools: list[dict[str, Features]]) -> Iterator[Spelt]:
    chances = iter(ranker.chances([row for pool in pools for row in pool.values()]))
    for pool in pools:
        own = {text: chance for text, (chance,) in zip(pool, chances, strict=False)}
        least = _LEAST_SHARE * max(own.values(), default=0)
        options = best({text: chance for text, chance in own.items() if chance >= least}, _MOST_SPELLINGS)
        yield Spelt({text: round(p, 2) for text, p in options.items()}, round(min(sum(own.values()), 1), 2))


def _style(kind: str) -> str:
    return "PERSON" if kind == "PERSON" else "LOCATION"


def _with_its_vowels(root: str, spelt: Spelt) -> Spelt:
    """Some common word is near any short one, and the news would always speak for it."""
    if len(root) >= _SHORT_SOUND or len(sound := sound_of(root)) >= _SHORT_SOUND:
        return spelt
    own = {text: p for text, p in spelt.options.items() if _vowels(sound_of(text)) == _vowels(sound)}
    return spelt._replace(options=best(own) or spelt.options)


def _is_another_name(sound: str, other: str, kind: str) -> bool:
    """A short name is told by its vowels, and a person's by its end: Banda is not Bandara."""
    if len(sound) < _SHORT_SOUND:
        return _vowels(sound) != _vowels(other)
    return kind == "PERSON" and consonants_of(sound)[-1:] != consonants_of(other)[-1:]


def _vowels(sound: str) -> list[str]:
    return _VOWEL.findall(sound)
