"""The parts that translate from one language, put together."""

from collections.abc import Iterator
from functools import partial

from sitafilters.formats.moses_xml import EVERYDAY
from sitafilters.formats.stream import Candidate, Choice, Sentence
from sitafilters.lexicon.glossary import Terms
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import CaseMap, shipped_correspondences
from sitafilters.text.cache import BatchCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, other
from sitafilters.translation.entity import Entity, Part, Piece
from sitafilters.translation.finder import EntityFinder
from sitafilters.translation.matcher import LexiconMatcher
from sitafilters.translation.names import NameTranslator
from sitafilters.translation.official import TermFinder
from sitafilters.translation.options import joined
from sitafilters.translation.roots import RootFinder
from sitafilters.translation.settings import Settings
from sitafilters.translation.sounds import Sounds
from sitafilters.translation.spans import SpanFinder
from sitafilters.translation.system import System
from sitafilters.translation.target import Target

_LONGEST_RUN = 7  # tokens of a name that are joined into one piece of markup


class Direction:
    def __init__(
        self,
        language: Language,
        lexicon: Lexicon,
        terms: Terms | None,
        system: System | None,
        settings: Settings,
    ) -> None:
        source = Analyser.load(language)
        cases = CaseMap(language, shipped_correspondences() + (system.correspondences if system else []))
        self.roots = RootFinder(source, lexicon, cases)
        self._target = Target(other(language), cases, system, settings.language_model)
        self._sounds = Sounds(source, self._target)
        matcher = LexiconMatcher(source, self._target, lexicon)
        self.finder = EntityFinder(
            language,
            self.roots,
            None if settings.treatments else SpanFinder(source, matcher, lexicon),
            TermFinder(terms, source, self._target) if terms else None,
        )
        self._names = NameTranslator(matcher, self._target, lexicon, self._sounds, system)
        self._choices = {
            everyday: BatchCache(partial(self._translate, everyday), 25_000) for everyday in (False, True)
        }
        self.gaps = None
        if system:
            # Imported here to keep start-up short for those who have no system.
            from sitafilters.translation.gaps import GapFiller

            self.gaps = GapFiller(system, settings, lexicon, source, self.roots, self._target, self._sounds)

    def choices(self, sentences: list[Sentence], everyday: bool) -> list[list[Choice]]:
        """Each sentence's choices, in order; those for everyday words too if asked for."""
        entities = list(map(self.finder.entities, sentences))
        own = self._choices[everyday].covering(entity for placed in entities for _, entity in placed)
        found = [
            [
                Choice(offset + start, offset + end, candidates)
                for offset, entity in placed
                for start, end, candidates in own[entity]
            ]
            for placed in entities
        ]
        if self.gaps:
            self.gaps.fill(sentences, found)
        # What is never to be marked had an empty choice so far, to keep the guesses off it.
        return [[choice for choice in choices if choice.candidates] for choices in found]

    def parts(self, sentence: Sentence) -> list[Part]:
        """What the sentence's candidates are made of, in order."""
        parts = {
            offset + part.start: part._replace(start=offset + part.start, end=offset + part.end)
            for offset, entity in self.finder.entities(sentence)
            for part in self._names.parts(entity)
        }
        for start, _, ((origin, _, _), *_) in sentence.choices or ():
            if origin == "transliteration" and start not in parts:  # an unknown word, taken for a name
                kind = sentence.tags[start][2:] or "WORD"
                root = self.roots.analysis(sentence, start, "LOCATION").root
                parts[start] = Part(
                    start, start + 1, origin, kind, root, self._sounds.spell(lookup_key(root), kind)
                )
        return sorted(parts.values())

    def _translate(self, everyday: bool, entities: list[Entity]) -> list[tuple[Choice, ...]]:
        translated = self._names.translate(entities, everyday or self.gaps is not None)
        return [
            tuple(self._marked(entity, pieces)) if pieces else ()
            for entity, pieces in zip(entities, translated, strict=True)
        ]

    def _marked(self, entity: Entity, pieces: list[Piece]) -> Iterator[Choice]:
        marked = self.gaps.needed(entity, pieces) if self.gaps else map(self._joined, _runs(pieces))
        for start, end, origin, options in marked:
            candidates = [Candidate(origin, p, text) for text, p in options.items() if text]
            yield Choice(start, end, self.gaps.spelt(candidates) if self.gaps else tuple(candidates))

    def _joined(self, run: list[Piece]) -> Piece:
        """One piece for the run, so that the decoder keeps a name together and in order."""
        if len(run) == 1:
            return run[0]
        origins = [piece.origin for piece in run]
        origin = "transliteration" if "transliteration" in origins else origins[0]
        options = self._target.with_fused(joined(piece.options for piece in run))
        return Piece(run[0].start, run[-1].end, origin, options)


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    """The pieces that touch, in groups. Everyday words stand alone, since they are not marked."""
    runs: list[list[Piece]] = []
    for piece in pieces:
        touches = (
            runs and runs[-1][-1].end == piece.start and EVERYDAY not in (runs[-1][-1].origin, piece.origin)
        )
        if touches and piece.end - runs[-1][0].start <= _LONGEST_RUN:
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs
