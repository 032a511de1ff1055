"""Whether a word of a name has a counterpart among some words of the other language."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.words import Words
from sitafilters.transliteration.likeness import likeness, sound_of
from sitafilters.transliteration.speller import Speller

_SURE_SHARE = 0.75
_AS_A_WORD = 3  # A word that is this much commoner than the name is not a form of it.
_SHORTEST_NAME = 3  # letters
_LIKENESS = 0.7
_LONG_SOUND = 4  # One that is no longer is nearly heard in other words by chance.
_VOWELS = "aeiou"

_sound = WordCache(lambda word: sound_of(lookup_key(word))).__getitem__


class Counterparts:
    """For the names of one language."""

    def __init__(self, words: Words, lexicon: Lexicon, speller: Speller) -> None:
        self._words, self._lexicon, self._speller = words, lexicon, speller
        # Word by word, since a listed name need not have as many words in each language.
        self._listed: defaultdict[str, set[str]] = defaultdict(set)
        for key in lexicon.all_keys():
            for word in key.split(" "):
                self._listed[word].update(w for entry in lexicon.lookup(key) for w in entry.text.split(" "))
        grammar = words.grammar
        self._never_names = {*grammar.title_forms, *(key for entry in grammar.calendar for key in entry.keys)}
        self.name_in = WordCache(self._name_in).__getitem__
        self._sounds = WordCache(self._possible_sounds).__getitem__

    def is_among(self, root: str, words: Sequence[str], spellings: Iterable[str] = ()) -> bool:
        """`spellings` are any further translations of the root."""
        sounds = list(map(_sound, words))
        # Two names may be written together on one side only.
        heard = [first + second for first, second in pairwise([*sounds, ""])]

        def has(sound: str) -> bool:
            return any(_is_heard(sound, each) for each in heard)

        return any(map(has, self._sounds(root))) or any(
            all(has(_sound(word)) for word in text.split(" ")) for text in spellings
        )

    def is_sure(self, root: str, least_sightings: int) -> bool:
        """Whether what was tagged as a name can be trusted to be one."""
        usage = self._speller.usage(root)
        is_known = (
            self._lexicon.has(root)
            or usage.name_share >= _SURE_SHARE
            or not self._words.analyser.record(root).occurrences
        )
        return is_known and usage.as_name >= least_sightings and root not in self._words.grammar.homographs

    def _name_in(self, token: str) -> str:
        """The token's root, if it is a name wherever it stands; otherwise nothing."""
        grammar, key = self._words.grammar, self._words.key(token)
        if len(key) < _SHORTEST_NAME or not is_word(key, grammar.language) or key in self._never_names:
            return ""
        for root in (self._words.analysis(token, "LOCATION").root, key):
            kinds = {entry.kind for entry in self._lexicon.lookup(root)}
            if (
                root in grammar.homographs
                or kinds - {"LOCATION", "PERSON"}
                or self._words.analyser.record(key).occurrences
                > _AS_A_WORD * (self._speller.usage(root).total + 1)
            ):
                return ""
            if (usage := self._speller.usage(root)).total:
                return root if usage.name_share >= _SURE_SHARE / (2 if kinds else 1) else ""
        return ""

    def _possible_sounds(self, root: str) -> list[str]:
        stems = {root, *map(root.removesuffix, self._words.endings.nominative)}
        texts = stems | {text for stem in stems for text in self._listed.get(stem, ())}
        texts |= self._speller.attested(root).keys()
        return [sound for text in texts if (sound := _sound(text.replace(" ", "")))]


@lru_cache(200_000)
def _is_heard(name: str, word: str) -> bool:
    """Whether the word begins with the name, or has it after another that is written together with it."""
    if len(name) <= _LONG_SOUND:
        return word.startswith(name.rstrip(_VOWELS) if len(name) > _SHORTEST_NAME else name)
    lengths = range(len(name) - 2, len(name) + 3)
    return name[:-1] in word or any(likeness(name, word[:length]) >= _LIKENESS for length in lengths)
