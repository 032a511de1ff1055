"""Initials go by the names of the Latin letters; a native syllable used as one goes by its sound."""

from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.text.scripts import Language, is_word
from sitafilters.translation.options import Options, joined
from sitafilters.translation.sounds import Sounds

_MOST_INITIALS = 12


def translate_initials(token: str, language: Language, lexicon: Lexicon, sounds: Sounds) -> Options:
    letters = token.removesuffix(".").split(".")
    if len(letters) > _MOST_INITIALS or not all(is_word(letter, language) for letter in letters):
        return {}
    spellings = [dict(lexicon.letter_names(letter)) or sounds.spell(letter, "PERSON") for letter in letters]
    dot = "." if token.endswith(".") else ""
    return {text + dot: p for text, p in joined(spellings, ".", limit=4).items()}
