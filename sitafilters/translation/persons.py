"""A person as one span: titles, initials and names, however the tagger and the tokenizer have cut them."""

import re

from sitafilters.formats.bio import OUTSIDE, Span
from sitafilters.formats.stream import Sentence
from sitafilters.languages.grammar import AFTER, BEFORE
from sitafilters.text.abbreviations import initial_pattern
from sitafilters.text.cache import WordCache
from sitafilters.text.scripts import is_word
from sitafilters.translation.words import Words
from sitafilters.transliteration.speller import Speller

# A title alone on a line is a salutation.
# N is a word of a tagged person, n another that may be a name, and H one of a house name. i is initials, l a
# letter's name without its dot, and L one that is tagged. t and u are titles, before and after.
_INITIALS = r"(?:i\.?|[lL]\.|L|(?<=[i.])l(?=[iNn]))"
_TAGGED = rf"[NH](?:{_INITIALS}*[NH])*(?:{_INITIALS}+n)?"
_NAMES = rf"{_INITIALS}*(?:{_TAGGED}|(?<=[it])n+|(?<=[lL]\.)n+)(?:n(?=u))?|n{{1,3}}(?=u)"
_PERSON = re.compile(rf"(?:t\.?)*(?:{_NAMES})u{{0,2}}|^t(?=,?$)")


class PersonFinder:
    def __init__(self, words: Words, speller: Speller) -> None:
        self._words, self._speller = words, speller
        grammar = words.grammar
        self._letters = {key for entry in grammar.letters for key in entry.keys}
        self._not_initials = {key for entry in (*grammar.units, *grammar.calendar) for key in entry.keys}
        self._ends_a_person = WordCache(self._has_also, 30_000).__getitem__
        self._houses = tuple(grammar.names.houses)
        self._is_dotted = re.compile(rf"(?:{initial_pattern()}\.)+(?:{initial_pattern()})?").fullmatch

    def is_personal(self, key: str) -> bool:
        """Whether the token can stand with a name, as a title, an initial or a house name."""
        return (
            key in self._words.grammar.title_forms
            or key in self._letters
            or self.is_initials(key)
            or key.endswith(self._houses)
        )

    def is_initials(self, key: str) -> bool:
        return "." in key and key not in self._not_initials and self._is_dotted(key) is not None

    def _has_two_in_one(self, tokens: list[str], spans: list[Span]) -> bool:
        inner = (token for start, end, kind in spans if kind == "PERSON" for token in tokens[start : end - 1])
        return any(map(self._ends_a_person, inner))

    def whole(self, sentence: Sentence, spans: list[Span], personal: list[int]) -> list[Span]:
        """The spans, with each person's joined up. `personal` are the places that `is_personal` picks."""
        tokens, tags = sentence.tokens, sentence.tags
        # Most letter names are also words, and are initials only beside a dot or a name.
        if not any(self._may_join(sentence, position) for position in personal) and not self._has_two_in_one(
            tokens, spans
        ):
            return spans
        shape = [
            "N" if tag.endswith("PERSON") else token if token in ".," else "_"
            for token, tag in zip(tokens, tags, strict=True)
        ]
        for position in personal:
            shape[position] = self._letter(sentence, position) or shape[position]
        for position in personal:
            if shape[position] == "h":
                self._find_house(sentence, shape, position)
            elif step := {"t": 1, "i": 1, "l": 2, "L": 2, "u": -1}.get(shape[position]):
                self._find_names(sentence, shape, position + step, 1 if step > 0 else -1)
        persons: list[Span] = []
        for match in _PERSON.finditer("".join(shape)):
            # Two names with nothing between them are two persons only if the tagger says so.
            cuts = [
                i
                for i in range(match.start() + 1, match.end())
                if shape[i - 1] == "N"
                and (tags[i] == "B-PERSON" or (shape[i] == "N" and self._ends_a_person(tokens[i - 1])))
            ]
            persons += map(Span, [match.start(), *cuts], [*cuts, match.end()], ["PERSON"] * (len(cuts) + 1))
        if all(person in spans for person in persons):
            return spans
        for person in persons:
            rests = (
                (
                    span._replace(end=min(span.end, person.start)),
                    span._replace(start=max(span.start, person.end)),
                )
                for span in spans
            )
            spans = [rest for pair in rests for rest in pair if rest.start < rest.end]
        return sorted(spans + persons)

    def _has_also(self, token: str) -> bool:
        """Whether a well-known name has "and" on it. Other endings may be those of a house name."""
        if not self._words.endings.split_also(token)[1]:
            return False
        root, _, ending, _ = self._words.analysis(token, "PERSON")
        return self._words.endings.split_also(ending)[1] and self._speller.sightings(
            root
        ) > self._speller.sightings(self._words.key(token))

    def _may_join(self, sentence: Sentence, position: int) -> bool:
        beside = slice(max(position - 1, 0), position + 2)
        is_plain = (
            self._words.key(sentence.tokens[position]) in self._letters and "." not in sentence.tokens[beside]
        )
        return not is_plain or any(tag.endswith("PERSON") for tag in sentence.tags[beside])

    def _letter(self, sentence: Sentence, position: int) -> str:
        key, is_tagged = (
            self._words.key(sentence.tokens[position]),
            sentence.tags[position].endswith("PERSON"),
        )
        if key in self._words.grammar.title_forms:
            return {BEFORE: "t", AFTER: "u"}.get(self._words.title_place(sentence.tokens, position), "")
        if key in self._letters:
            return "L" if is_tagged else "l"
        return "i" if "." in key else "h"

    def _find_house(self, sentence: Sentence, shape: list[str], position: int) -> None:
        """A house name before a person is part of it, whatever its words mean: පහල ගෙදර, "lower house"."""
        tokens, language = sentence.tokens, self._words.grammar.language
        is_tagged = sentence.tags[position].endswith("PERSON")
        # A word of its own has one more before it, and before the two comes another name or no word.
        first = position - (self._words.key(tokens[position]) in self._houses)
        opens = first == 0 or (
            first > 0 and (shape[first - 1] == "N" or not is_word(tokens[first - 1], language))
        )
        shape[position] = "N" if is_tagged else "_"
        if opens and is_word(tokens[first], language) and shape[position + 1 : position + 2] == ["N"]:
            shape[first : position + 1] = "H" * (position + 1 - first)

    def _find_names(self, sentence: Sentence, shape: list[str], position: int, step: int) -> None:
        """Mark the words beside a title or initial that the tagger passed over, or took for a place."""
        while 0 <= position < len(shape) and shape[position] == "_":
            token, tag = sentence.tokens[position], sentence.tags[position]
            if not (tag == OUTSIDE or tag.endswith("LOCATION")) or not is_word(
                token, self._words.grammar.language
            ):
                return
            root, _, ending, _ = self._words.analysis(token, "PERSON")
            # Before a title, the name leaves its ending to that.
            if not self._words.is_name(root) or (ending and step < 0):
                return
            shape[position] = "n"
            position += step
