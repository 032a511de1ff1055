"""Words as sounds, and back.

Both scripts write syllables. Here every syllable is two characters, an onset and a vowel,
including the parts that the script leaves unwritten: මල් is ම + INHERENT, ල + virama, and
ඉ is NO_ONSET + the sign of i. The model reads and writes these, and `Script.write` turns
them into syllables again, so no choice of the model can put a sign in the wrong place.
"""

import re
from functools import cache

from sitafilters.text.scripts import JOINERS, SINHALA, TAMIL, ZWJ, Language

NO_ONSET = "_"
INHERENT = "a"

_AFTER_BACKSPACE = re.compile("\b(.)")


class Script:
    """One script's letters, and the conversion of its words to sounds and back."""

    def __init__(
        self,
        *,
        block: str,
        consonants: str,
        vowels: str,
        signs: str,
        virama: str,
        coda: str,
        respellings: dict[str, str],
        impossible: str,
        joined: str | None = None,
    ) -> None:
        """`vowels` are the inherent one and then those of `signs`. A `coda` takes no vowel."""
        self.virama = virama
        self.vowel_sounds = INHERENT + signs
        self.runs = re.compile(f"([{block}][{block}{JOINERS}]*)")
        self.letters = frozenset(consonants + vowels + signs + virama + coda).union(respellings)

        # Both ways, a letter is first given its unwritten part, which a backspace after it takes away.
        sounds_of_letter = str.maketrans(
            {consonant: consonant + INHERENT for consonant in consonants}
            | {letter: NO_ONSET + v for letter, v in zip(vowels, self.vowel_sounds, strict=True)}
            | {sign: "\b" + sign for sign in signs + virama}
            | {coda: coda + virama}
        )
        self._sounds_of_letter = sounds_of_letter | {
            ord(letter): text.translate(sounds_of_letter) for letter, text in respellings.items()
        }
        self._drafts = str.maketrans(
            {consonant: consonant + virama for consonant in consonants}
            | {vowel: "\b" + vowel for vowel in self.vowel_sounds}
        )
        self._letter_of_vowel = dict(zip(self.vowel_sounds, vowels, strict=True))
        self._joined = re.compile(joined) if joined else None
        self._impossible = re.compile(impossible)

    def read(self, run: str) -> str:
        """The sounds of a run of letters, as `lookup_key` leaves it. Stray signs are dropped."""
        sounds = run.translate(self._sounds_of_letter).replace(INHERENT + "\b", "")
        return _AFTER_BACKSPACE.sub("", sounds) if "\b" in sounds else sounds

    def draft(self, sounds: str) -> str:
        """The part of writing that needs no context, for sounds that have no viramas."""
        return sounds.translate(self._drafts)

    def write(self, drafts: str) -> list[str]:
        """The word for each line of drafts. An impossible word is left empty."""
        text = drafts.replace(self.virama + "\b", "")
        text = _AFTER_BACKSPACE.sub(lambda vowel: self._letter_of_vowel[vowel[1]], text)
        text = self._impossible.sub("!", text.replace(INHERENT, "").replace(NO_ONSET, ""))
        if self._joined:
            text = self._joined.sub(self.virama + ZWJ, text)
        return ["" if "!" in word else word for word in text.split("\n")]


@cache
def script_of(language: Language) -> Script:
    """The script that a language is written in."""
    if language == "ta":
        return Script(
            block=TAMIL,
            consonants="கஙசஜஞடணதநனபமயரறலளழவஷஸஹ",
            vowels="அஆஇஈஉஊஎஏஐஒஓஔ",
            signs="ாிீுூெேைொோௌ",
            virama="்",
            coda="ஃ",
            respellings={"ஂ": "்", "ௐ": "ஓம்", "\u0bd7": ""},
            impossible="ஃஃ",
        )
    return Script(
        block=SINHALA,
        consonants="කඛගඝඟචජඤඥටඨඩණඬතථදධනඳපබභමඹයරලවශෂසහළෆ",
        vowels="අආඇඈඉඊඋඌඍඑඒඓඔඕඖ",
        signs="ාැෑිීුූෘෙේෛොෝෞ",
        virama="්",
        coda="ං",
        # Letters too rare to learn are read as what they sound like. ඞ is a slip for ඩ.
        respellings={"ඡ": "ච", "ඣ": "ජ", "ඦ": "ංජ", "ඪ": "ඩ", "ඵ": "ප", "ඞ": "ඩ", "ඃ": "හ්"}
        | {"ඍ": "රි", "ඎ": "රී", "ඏ": "ලි", "ඐ": "ලී", "ෲ": "්රූ", "ෟ": "", "ෳ": "", "ඁ": "ං"},
        # The anusvara needs a vowel before it, and a prenasalised consonant needs one on each side.
        impossible="[ංඟඬඳඹ](?:්|(?<![^්ං\\n].))",
        # ර and ය join the consonant before them at the start of a word, and inside it unless
        # that consonant normally closes a syllable (මල්රාජ්, ඉම්රාන්, නස්රින්).
        joined="(?m)්(?:(?<=^.්)(?=[රය])|(?<=[කඛගඝටඩතථදධපබභශෆ]්)(?=ර)|(?<=[කඛගඝචජණතථදධනපභමලවශෂහළ]්)(?=ය))",
    )
