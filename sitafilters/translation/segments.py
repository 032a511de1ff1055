"""A mention's parts put together as segments: inflected, in order, and with their titles in place."""

from collections.abc import Sequence

from sitafilters.figures.writer import FigureWriter
from sitafilters.formats.moses_xml import EVERYDAY, GLOSSARY, LONGEST_SPAN
from sitafilters.formats.stream import Candidate, Part, Segment
from sitafilters.text.nbest import NBest, best, joined, summed
from sitafilters.translation.inflect import Inflection
from sitafilters.translation.mentions import Mention
from sitafilters.translation.names import BY_SOUND
from sitafilters.translation.system import System
from sitafilters.translation.titles import TITLE, Styling, Titles
from sitafilters.translation.words import Words
from sitafilters.transliteration.speller import Speller

_CLOSE_RIVAL = 0.5  # of the likeliest spelling
_SECOND_READING = 0.4


class SegmentWriter:
    def __init__(
        self,
        words: Words,
        inflection: Inflection,
        titles: Titles,
        figures: FigureWriter,
        speller: Speller,
        system: System | None,
    ) -> None:
        self._words, self._inflection, self._titles = words, inflection, titles
        self._figures, self._speller, self._system = figures, speller, system

    def figure(self, mention: Mention) -> list[Segment]:
        return [
            Segment(
                0,
                len(mention.tokens),
                self._candidates("figure", self._figures.write(mention.tokens, mention.goes_on)),
            )
        ]

    def name(self, mention: Mention, parts: list[Part], forced: list[bool], unforced: bool) -> list[Segment]:
        """A segment for each run of forced parts, so that the decoder keeps a name together and in order."""
        runs: list[tuple[bool, list[Part]]] = []
        for part, is_forced in zip(parts, forced, strict=True):
            run = runs[-1][1] if runs and is_forced and runs[-1][0] else []
            if run and run[-1].end == part.start and part.end - run[0].start < LONGEST_SPAN:
                run.append(part)
            elif is_forced or unforced:
                runs.append((is_forced, [part]))
        return [segment for is_forced, run in runs if (segment := self._segment(mention, run, is_forced))]

    def _segment(self, mention: Mention, run: list[Part], is_forced: bool) -> Segment | None:
        start, end = run[0].start, run[-1].end
        names = [part for part in run if part.origin != TITLE]
        if not names or not names[0].options:
            return Segment(start, end, ()) if names else None  # What is never to be marked keeps guesses off.
        last = names[-1]._replace(ending=run[-1].ending)
        particle = mention.following if end == len(mention.tokens) else ""
        if particle in self._words.endings.particles and self._inflection.can_carry(
            f"{last.ending} {particle}", last.kind
        ):
            last, end = last._replace(ending=f"{last.ending} {particle}"), end + 1
        heads = [self._inflected(part) for part in names[:-1]]
        if len(names) == len(run):
            options = joined([*heads, self._inflected(last) | self._other_reading(mention, last)])
        else:
            stylings = self._titles.stylings(
                [part for part in run if part.origin == TITLE], names, mention.after_post
            )
            options = summed(each for styling in stylings for each in self._styled(heads, last, styling))
        if not options:
            return None
        origins = [part.origin for part in names]
        origin = (
            next(each for each in (BY_SOUND, GLOSSARY, origins[0]) if each in origins)
            if is_forced
            else EVERYDAY
        )
        if heads and GLOSSARY not in origins:
            options = self._inflection.with_fused(options)
        parts = (
            tuple(part._replace(start=part.start - start, end=part.end - start) for part in names)
            if start
            else tuple(names)
        )
        return Segment(start, end, self._candidates(origin, options, GLOSSARY in origins), parts)

    def _inflected(self, part: Part) -> NBest:
        is_sure = part.origin == GLOSSARY or part.kind == "PERSON"
        carry = self._inflection.carry_surely if is_sure else self._inflection.carry
        # The language model prefers any common name to a rare one, so it is given only close rivals.
        least = _CLOSE_RIVAL * part.options[0][1] if part.origin == BY_SOUND else 0
        return carry({text: p for text, p in part.options if p >= least}, part.ending, part.kind)

    def _other_reading(self, mention: Mention, last: Part) -> NBest:
        """බණ්ඩාරගේ is both a surname and "Bandara's", so the reading not chosen is offered too."""
        endings, word = self._words.endings, self._words.key(mention.tokens[last.end - 1])
        genitive = endings.genitive
        if (last.origin, last.kind, last.end) != (BY_SOUND, "PERSON", len(mention.tokens)):
            return {}
        if (
            endings.persons_change
            or not word.endswith(genitive)
            or len(word) <= 4
            or last.ending not in ("", genitive)
        ):
            return {}
        root, ending = (word, "") if last.ending else (word.removesuffix(genitive), genitive)
        forms = self._inflection.carry(self._speller.spell(root, "PERSON").options, ending, "PERSON")
        return {form: _SECOND_READING * p for form, p in forms.items()}

    def _styled(self, heads: Sequence[NBest], last: Part, styling: Styling) -> list[tuple[str, float]]:
        """The case ending goes on whatever comes last."""
        before = [{styling.before: 1.0}] * bool(styling.before)
        if styling.after:
            title = self._inflection.carry_surely({styling.after: 1.0}, last.ending, "PERSON")
            tails = [self._inflected(last._replace(ending="")), title]
        else:
            tails = [self._inflected(last)]
        return [(text, styling.weight * p) for text, p in joined([*before, *heads, *tails]).items()]

    def _candidates(self, origin: str, options: NBest, is_users: bool = False) -> tuple[Candidate, ...]:
        """As the system's corpus spells them, unless the spelling is the user's."""
        if self._system and not is_users:
            options = summed((self._system.spell(text), p) for text, p in options.items())
        return tuple(Candidate(origin, p, text) for text, p in best(options).items() if text)
