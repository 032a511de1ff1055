"""Checks a translation against its source."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from itertools import zip_longest
from typing import NamedTuple

from sitafilters.checking.counterparts import Counterparts
from sitafilters.checking.facts import INITIAL, FactReader
from sitafilters.checking.figures import Figures, Place, differences, figures_in
from sitafilters.formats.moses_xml import GLOSSARY
from sitafilters.formats.stream import Part, Sentence
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.scripts import LANGUAGES, Language, language_of, other
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.names import BY_SOUND
from sitafilters.translation.titles import INITIALS

FIGURE, NAME = "figure", "name"

_SURE = 2
_WELL_KNOWN = 5  # sightings. A translator may add a rarer word for good reason.


class Fault(NamedTuple):
    """A fact that only the source has, or only the translation, or that they have differently."""

    kind: str
    source: Place | None
    translation: Place | None


class Reader:
    """The facts of one language."""

    def __init__(self, annotator: Annotator, language: Language) -> None:
        translator = annotator.translator(language)
        self._finder, self.key = translator.figures, translator.words.key
        self.facts = FactReader(translator.words)
        self.names = Counterparts(translator.words, annotator.lexicon, translator.speller)

    def states_a_fact(self, word: str) -> bool:
        return bool(self.facts.facts(word) or self.names.name_in(word))

    def figures(self, tokens: list[str]) -> Figures:
        return figures_in(tokens, self._finder, self.facts)


class Checker:
    """The annotator must have no system folder and no one language, so that it finds every name."""

    def __init__(self, annotator: Annotator) -> None:
        self._annotator = annotator
        self.reader: Callable[[Language], Reader] = cache(lambda language: Reader(annotator, language))

    @cached_property
    def _tagger(self) -> EntityTagger:
        return EntityTagger()

    def states_a_fact(self, word: str) -> bool:
        return self.reader(language_of(word) or LANGUAGES[0]).states_a_fact(word)

    def check(self, sources: list[Sentence], translations: list[list[str]]) -> Iterator[list[Fault]]:
        tagged = list(map(Sentence, translations, self._tagger.tag(translations)))
        for source, translation in zip(*map(self._annotator.look_up, (sources, tagged)), strict=True):
            language = _language(source) or other(_language(translation) or LANGUAGES[0])
            own, theirs = self.reader(language), self.reader(other(language))
            figures = differences(own.figures(source.tokens), theirs.figures(translation.tokens))
            lost = dict(_unmatched(source, translation, own, theirs))
            added = dict(_unmatched(translation, source, theirs, own, _WELL_KNOWN))
            # The tagger errs, but seldom on both sides at once.
            names = zip_longest(
                sorted(lost, key=lambda place: -lost[place]), sorted(added, key=lambda place: -added[place])
            )
            yield [
                *(Fault(FIGURE, *places) for places in figures),
                *(Fault(NAME, a, b) for a, b in names if lost.get(a, 0) + added.get(b, 0) >= _SURE),
            ]


def _language(sentence: Sentence) -> Language | None:
    return language_of(" ".join(sentence.tokens))


def _unmatched(
    sentence: Sentence, other_side: Sentence, own: Reader, theirs: Reader, least: int = 0
) -> Iterator[tuple[Place, int]]:
    """The names that the other side lacks, and how sure each is. A sure one has `least` sightings."""
    # Its own names' translations count as well: a list may pair two names in one direction only.
    listed = (
        part.options[0][0]
        for each in other_side.segments or ()
        for part in each.parts
        if part.origin != BY_SOUND
    )
    words = [*other_side.tokens, *" ".join(listed).split()]
    letters = {
        fact.value for word in other_side.tokens for fact in theirs.facts.facts(word) if fact.kind == INITIAL
    }

    def weight(part: Part) -> int:
        root, spellings = own.key(part.root), [text for text, _ in part.options]
        if part.origin == INITIALS:
            return _SURE * any(fact.is_sure and fact.value not in letters for fact in own.facts.facts(root))
        if (part.origin != GLOSSARY and part.kind not in NAME_KINDS) or own.names.is_among(
            root, words, spellings
        ):
            return 0
        return _SURE if part.origin == GLOSSARY or own.names.is_sure(root, least) else 1

    for start, end, _, parts in sentence.segments or ():
        if sureness := max(map(weight, parts), default=0):
            yield (start, end), sureness
