"""A mention's parts, and the translations of their roots: listed, by letter names, or by sound."""

from collections.abc import Iterator
from functools import lru_cache

from sitafilters.formats.stream import Options, Part
from sitafilters.languages.grammar import grammar_of, translations
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.morphology.compounds import seams
from sitafilters.morphology.rules import LONGEST_WORD, SHORTEST_STEM
from sitafilters.text.nbest import NBest, best, joined
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word, other
from sitafilters.translation.listed import ORIGIN as LISTED
from sitafilters.translation.listed import ListedNames
from sitafilters.translation.mentions import Mention
from sitafilters.translation.titles import INITIALS, TITLE
from sitafilters.translation.words import Words, spelt_like
from sitafilters.transliteration.likeness import likeness, sound_of
from sitafilters.transliteration.speller import Speller

BY_SOUND = "transliteration"
WHOLE_KINDS = ("ORGANIZATION", "DESIGNATION")
LONG_NAME = 5  # words. The decoder has a shorter name as one phrase, and fits that to its context better.

_MOST_INITIALS = 12
_LEAST_CHANCE = 0.3
_EVERYDAY = 50  # occurrences in the news


class NameTranslator:
    def __init__(
        self, words: Words, listed: ListedNames, whole: ListedNames | None, speller: Speller
    ) -> None:
        self._words, self._listed, self._whole, self._speller = words, listed, whole, speller
        self._language = words.grammar.language
        self._word = lru_cache(12_000)(self._unlisted_word)
        self._letters = translations(words.grammar.letters, grammar_of(other(self._language)).letters)

    def translate(self, mentions: list[Mention]) -> list[list[Part]]:
        """The parts of each mention that can be translated with confidence."""
        found = [list(self._parts(mention)) for mention in mentions]
        self._speller.prepare(
            (self._words.key(part.root), part.kind) for parts in found for part in parts if _is_unspelt(part)
        )
        return [self._spelt(mention, parts) for mention, parts in zip(mentions, found, strict=True)]

    def letters(self, key: str) -> str:
        """The translation of some letters inside a reference number, or beside a hyphen."""
        options = self._piece(key, "LOCATION")
        if self._words.is_listed(key):
            return next(iter(options), key)
        # They stand for no word, however like one they are.
        return max(options, key=lambda text: likeness(sound_of(key), sound_of(lookup_key(text))), default=key)

    def _parts(self, mention: Mention) -> Iterator[Part]:
        terms = {term.start: term for term in mention.terms}
        start = 0
        while start < len(mention.tokens):
            tokens = (
                mention.tokens[: min((each for each in terms if each > start), default=None)]
                if terms
                else mention.tokens
            )
            part = (
                terms.get(start)
                or (mention.kind == "PERSON" and self._personal(mention, start))
                or self._entry(mention, tokens, start)
                or self._unlisted(mention, start)
            )
            if part:
                yield part
            start = part.end if part else start + 1

    def _personal(self, mention: Mention, start: int) -> Part | None:
        """A title, or initials with any dot that stands apart from them."""
        tokens = mention.tokens
        key = self._words.key(tokens[start])
        has_dot = tokens[start + 1 : start + 2] == (".",)
        if title := self._words.grammar.title_forms.get(key):
            return (
                Part(start, start + 1 + has_dot, TITLE, TITLE, key, (), title.ending) if tokens[1:] else None
            )
        letters = key.removesuffix(".").split(".")
        if "." in key or (key in self._letters and start + 1 < len(tokens)):
            if len(letters) <= _MOST_INITIALS and all(is_word(each, self._language) for each in letters):
                names = [
                    self._letters.get(each) or self._speller.spell(each, "PERSON").options for each in letters
                ]
            elif key.isascii() and all(len(each) == 1 and each.isalpha() for each in letters):
                names = [{each: 1.0} for each in letters]
            else:
                return None
            dot = "." * (has_dot or key.endswith("."))
            options = tuple((text + dot, p) for text, p in best(joined(names, ".", 4)).items())
            return Part(start, start + 1 + has_dot, INITIALS, "PERSON", tokens[start], options)
        return None

    def _entry(self, mention: Mention, tokens: tuple[str, ...], start: int) -> Part | None:
        if self._whole and not start and mention.kind in WHOLE_KINDS and len(tokens) >= LONG_NAME:
            whole = self._whole.at(tokens, start, mention.kind, mention.following)
            if whole and whole.end == len(tokens):
                return whole._replace(kind=mention.kind)
        part = self._listed.at(tokens, start, mention.kind, mention.following)
        if (
            part
            and part.kind == "LOCATION"
            and start
            and self._words.key(part.root) in self._words.grammar.homographs
        ):
            # After a name it is the ordinary word, if the lexicon has that: Tokyo city, not Tokyo Kandy.
            is_after_name = is_word(tokens[start - 1], self._language)
            return self._listed.at(tokens, start, "WORD", mention.following) if is_after_name else part
        return part

    def _unlisted(self, mention: Mention, start: int) -> Part | None:
        kind, tokens, token = mention.kind, mention.tokens, mention.tokens[start]
        if kind not in (*NAME_KINDS, "ORGANIZATION") or len(token) > LONGEST_WORD:
            return None
        if "-" in token.strip("-"):
            return self._hyphenated(mention, start)
        last = None
        if start + 1 == len(tokens) and not mention.in_address:
            last = mention.edited or self._words.analysis(token, kind, mention.following)
        rest = self._word(token, kind, *((last.root, last.ending) if last else (self._words.key(token), "")))
        return Part(start, start + 1, *rest) if rest else None

    def _unlisted_word(
        self, token: str, kind: str, root: str, ending: str
    ) -> tuple[str, str, str, Options, str] | None:
        """Its part, less the place."""
        if not is_word(root, self._language) or not is_word(self._words.key(token), self._language):
            return None
        if kind != "PERSON" and (compound := self._two_listed(root)):
            return LISTED, "LOCATION", root, tuple(compound.items()), ending
        if kind == "ORGANIZATION" and not self._words.is_name(root) and self._is_everyday(root):
            return None
        return BY_SOUND, kind, spelt_like(root, token), (), ending

    def _two_listed(self, root: str) -> NBest:
        """Places written as one word: வடகொரிய is "North" and "Korean"."""
        if self._speller.usage(root).person:
            return {}
        for halves in seams(root, self._words.grammar, shortest=SHORTEST_STEM):
            if not self._words.is_listed(halves[0]):
                continue
            entries = [
                [each for each in self._listed.entries(half) if each.kind == "LOCATION"] for half in halves
            ]
            if all(entries):
                return joined([{each.text: each.weight for each in own} for own in entries])
        return {}

    def _is_own_word(self, token: str, part: Part) -> bool:
        """Whether the token is a common word that only looks like a form of this name."""
        own = self._words.analyser.record(self._words.key(token)).occurrences
        return own > _EVERYDAY + self._speller.sightings(self._words.key(part.root))

    def _is_everyday(self, root: str) -> bool:
        return self._speller.usage(root).total >= _EVERYDAY or self._words.is_derived(root)

    def _hyphenated(self, mention: Mention, start: int) -> Part | None:
        token, kind = mention.tokens[start], mention.kind
        *first, last = token.split("-")
        root, _, ending, _ = self._words.analysis(last, kind, mention.following)
        options = joined([self._piece(each, kind) for each in (*first, root)], "-")
        is_sure = kind in NAME_KINDS and any(is_word(each, self._language) for each in (*first, last))
        text = "-".join([*first, spelt_like(root, last)])
        return (
            Part(start, start + 1, BY_SOUND, kind, text, tuple(best(options).items()), ending)
            if is_sure and options
            else None
        )

    def _piece(self, word: str, kind: str) -> NBest:
        if not is_word(word, self._language):
            return {word: 1.0}
        if (part := self._listed.at([word], 0, kind)) and not part.ending:
            return dict(part.options)
        return self._speller.spell(self._words.key(word), kind).options

    def _spelt(self, mention: Mention, parts: list[Part]) -> list[Part]:
        """With spellings for the words that go by sound. In a person every word does, if any is a name."""
        spelt = {
            part: self._speller.spell(self._words.key(part.root), part.kind)
            for part in parts
            if _is_unspelt(part)
        }
        if not spelt:
            return parts
        is_name = {
            part: (each.chance >= _LEAST_CHANCE or self._words.is_name(self._words.key(part.root)))
            and not (part.ending and self._is_own_word(mention.tokens[part.start], part))
            for part, each in spelt.items()
        }
        is_person = mention.kind == "PERSON" and (
            any(is_name.values()) or any(part not in spelt for part in parts)
        )
        is_company = any(token.startswith(self._words.company_stems) for token in mention.tokens)
        return [
            part._replace(options=tuple(spelt[part].options.items())) if part in spelt else part
            for part in parts
            if part not in spelt
            or (spelt[part].options and (is_person or is_company or mention.in_address or is_name[part]))
        ]


def _is_unspelt(part: Part) -> bool:
    return part.origin == BY_SOUND and not part.options
