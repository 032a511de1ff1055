"""The four published treatments of an unknown word in an entity (Mokanarangan 2018), alone or combined."""

from sitafilters.formats.model_folder import ModelFolder
from sitafilters.formats.moses_xml import STAND_INS
from sitafilters.formats.stream import Candidate, Sentence
from sitafilters.formats.word_table import WordTable
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.text.nbest import best, summed
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.settings import Settings
from sitafilters.translation.system import System
from sitafilters.translation.words import Words
from sitafilters.transliteration.speller import Speller

NEIGHBOURS = "neighbours"


class PublishedTreatments:
    """Tried in this order: E1's lexicon, E2's root, E4's or E3's neighbour, E1's transliteration."""

    def __init__(
        self, settings: Settings, system: System, lexicon: Lexicon, words: Words, speller: Speller
    ) -> None:
        self._chosen = settings.treatments
        self._system = system
        self._lexicon = lexicon
        self._words = words
        self._speller = speller
        self._neighbours = None
        if self._chosen & {"E3", "E4"} and settings.neighbours:
            self._neighbours = WordTable(ModelFolder(settings.neighbours, NEIGHBOURS), NEIGHBOURS)

    def treat(self, sentence: Sentence, position: int) -> tuple[Candidate, ...]:
        return tuple(
            each if each.origin in STAND_INS else each._replace(text=self._system.spell(each.text))
            for each in self._candidates(sentence, position)
        )

    def _candidates(self, sentence: Sentence, position: int) -> list[Candidate]:
        word, kind = lookup_key(sentence.tokens[position]), sentence.tags[position][2:]
        if not kind or not is_word(word, self._system.language):
            return []
        root = lookup_key(self._words.factors(sentence, position)[0])
        listed = summed(
            (entry.text, entry.weight) for entry in self._lexicon.lookup(root)
        ) or self._system.name(root)
        known_root = self._system.variant(root)
        if listed and "E1" in self._chosen:
            return [Candidate("lexicon", p, text) for text, p in best(listed).items()]
        if known_root and "E2" in self._chosen:
            return [Candidate("root", 1.0, known_root)]
        if self._neighbours and not listed and not known_root:
            neighbour = self._neighbours.get(word) or self._neighbours.get(root)
            if neighbour and self._system.knows(neighbour):
                translations = self._transliterated(word, kind) if "E4" in self._chosen else []
                return [Candidate("neighbour", 1.0, neighbour), *translations]
        return self._transliterated(root, kind) if "E1" in self._chosen else []

    def _transliterated(self, word: str, kind: str) -> list[Candidate]:
        return [
            Candidate("transliteration", p, text)
            for text, p in self._speller.spell(word, kind).options.items()
        ]
