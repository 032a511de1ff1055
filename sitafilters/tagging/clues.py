"""A letter for each token, saying what it could be part of. The rules are patterns over these letters.

The word lists are model-written.
"""

import re
from collections.abc import Mapping, Sequence

from sitafilters.text.abbreviations import INITIALS
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import SIGNS, SINHALA, TAMIL, TAMIL_CONSONANTS, TAMIL_VOWEL_SIGNS, TAMIL_VOWELS

PLAIN = "_"

# `*` stands for any ending.
_WORDS = {
    # Month
    "M": """ජනවාරි* පෙබරවාරි* මාර්තු* අප්‍රේල්* අප්‍රියෙල්* මැයි ජූනි ජුනි ජූලි ජුලි අගෝස්තු* සැප්තැම්බර* ඔක්තෝබර*
        ඔක්තෝම්බර* නොවැම්බර* දෙසැම්බර* ஜனவரி* சனவரி* பெப்ரவரி* பெப்ருவரி* பிப்ரவரி* பெப்புருவரி* மார்ச்* மாச்சு
        ஏப்ரல* ஏப்பிரல* ஏப்ரில* மே மேயில் ஜூன் ஜுன் யூன் ஜூனில் ஜூலை* ஜுலை* யூலை* ஆகஸ்ட* ஓகஸ்ட* ஓகத்து ஒகஸ்ட*
        செப்டம்பர* செப்டெம்பர* செப்ரெம்பர* செப்ரம்பர* செத்தெம்பர* அக்டோபர* ஒக்டோபர* ஒக்ரோபர* ஒற்றோபர* நவம்பர*
        நவெம்பர* டிசம்பர* டிசெம்பர* திசெம்பர*""",
    # a month of the traditional calendars, most of which are also names or common words
    "L": """දුරුතු නවම් මැදින් බක් වෙසක් පොසොන් ඇසළ නිකිණි බිනර වප් ඉල් උඳුවප්
        தை மாசி பங்குனி சித்திரை வைகாசி ஆனி ஆடி ஆவணி புரட்டாதி ஐப்பசி கார்த்திகை மார்கழி""",
    # Weekday
    "W": """ඉරිදා* සඳුදා* අඟහරුවාදා* බදාදා* බ්‍රහස්පතින්දා* සිකුරාදා* සෙනසුරාදා* ஞாயிற்றுக்கிழமை* திங்கட்கிழமை*
        செவ்வாய்க்கிழமை* செவ்வாய்கிழமை* புதன்கிழமை* வியாழக்கிழமை* வெள்ளிக்கிழமை* சனிக்கிழமை*""",
    # the words for year, month, day and hour, and those that make an ordinal
    "y": "වර්ෂ වර්ෂය* වර්ෂවල* වසර* අවුරුද්ද* ஆண்டு* ஆண்டி* ஆண்டை* ஆண்டா* ஆண்டள* வருடம* வருடத்* வருட",
    "m": "මස මාසය* මාසෙ* මාසේ மாதம* மாதத்* மாத",
    "d": "දින දිනය දිනට දිනෙ* දිනැති දිනදී දිනයේ දිනයට දා දාට திகதி* தேதி* நாள் அன்று",
    "h": "පැය மணி மணிக்கு* மணியளவில்* மணிவரை வரையான வரையும் வரையில் வரையிலான மணிமுதல்",
    "o": "වන වැනි වෙනි වෙනිදා* වැනිදා* වනදා* ஆம் ம் ஆந்",
    # a part of the day
    "a": """පෙ.ව. ප.ව. පෙ.ව ප.ව පෙරවරු පස්වරු උදේ උදෑසන සවස රාත්‍රී රාත්‍රි අලුයම දහවල් මධ්‍යහ්න மு.ப. பி.ப. மு.ப பி.ப
        காலை மாலை இரவு முற்பகல் பிற்பகல் அதிகாலை நண்பகல் நள்ளிரவு மதியம் பகல்""",
    # today, yesterday and tomorrow, which news follows with the day's number in brackets
    "e": "අද ඊයේ හෙට හෙටින් පෙරේදා இன்று நேற்று நாளை",
    # from, until, and the like
    "r": "සිට දක්වා තෙක් முதல் தொடக்கம் இருந்து வரை வரையான வரையும் வரையில் வரையிலான - –",
    # a word that makes the number beside it a quantity or a reference
    "q": "ක් ක කි දෙනෙකු* දෙනා* රු. රුපියල් අංක අංකය* අංක. பேர் பேரு* பேரை பேரின் ரூ. ரூபா* இல. இலக்கம்",
    # a title before a name, and one after it
    "t": """ගරු ගරු. ආචාර්ය මහාචාර්ය පූජ්‍ය අතිගරු திரு திரு. திருமதி திருமதி. செல்வி. செல்வன். கௌரவ கெளரவ வண வண.
        கலாநிதி. பேராசிரியர் டாக்டர் ஜனாப் Mr. Mrs. Ms. Dr.""",
    "u": """මහතා* මහත්මයා* මහත්මිය* මහතුන්* මිය මියට මියගේ මියගෙන් මියද මියත් මියව මෙනවිය* මෙනෙවිය* මැතිතුමා* මැතිතුමන්*
        මැතිතුමිය* මැතිණිය* මැතිනිය* හිමි හිමියන්* හිමියෝ හිමිට හිමිගේ அவர்கள* தேரர*""",
    ",": ", ;",
    ".": ".",
    "(": "(",
    ")": ")",
}

_ENDING = f"[{SINHALA}{TAMIL}]*"
_NO_QUANTITY = f"(?!ක){_ENDING}"
_YEAR = r"(?:1[5-9]|20)\d\d"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_HOUR = r"(?:[01]?\d|2[0-4])"

_NUMBERS = re.compile(
    # a Full date, a Year, the Number of a day, a Clock time, and one that could as well be a decimal (K)
    f"(?P<F>(?:{_YEAR}(?P<a>[./-]){_MONTH}(?P=a){_DAY}|{_DAY}(?P<b>[./-]){_MONTH}(?P=b){_YEAR}){_ENDING})"
    f"|(?P<Y>{_YEAR}(?:[/-](?:20)?\\d\\d)?{_NO_QUANTITY})"
    f"|(?P<O>{_DAY}-?(?:ஆம்|ம்|ஆந்|වන|වැනි|වෙනි){_ENDING})"
    f"|(?P<N>{_DAY}{_NO_QUANTITY})"
    f"|(?P<C>{_HOUR}:[0-5]\\d(?::[0-5]\\d)?{_NO_QUANTITY})"
    f"|(?P<K>{_HOUR}\\.[0-5]\\d{_NO_QUANTITY})"
)
_INITIALS = re.compile(
    f"(?:(?:{'|'.join(INITIALS)}|[A-Z{TAMIL_VOWELS}]|[{TAMIL_CONSONANTS}][{TAMIL_VOWEL_SIGNS}]?)\\.)+"
)
_ORPHAN_SIGN = re.compile(f"[{SIGNS}◌ංඃ\ufffd\ue000-\uf8ff]+")
_SHORTEST_STEM = 3


class Clues:
    """Beside the letters above: i for initials, x for what cannot be in a name, and those in `learned`."""

    def __init__(self, learned: Mapping[str, str]) -> None:
        self._words = dict(learned)
        self._stems: dict[str, list[tuple[str, str]]] = {}
        for letter, words in _WORDS.items():
            for word in lookup_key(" ".join(words.split())).split():
                if word.endswith("*"):
                    self._stems.setdefault(word[:_SHORTEST_STEM], []).append((word[:-1], letter))
                else:
                    self._words[word] = letter
        self._letter = WordCache(self._classify, limit=150_000).__getitem__

    def of(self, tokens: Sequence[str]) -> str:
        return "".join(map(self._letter, tokens))

    def _classify(self, token: str) -> str:
        key = lookup_key(token)
        if letter := self._words.get(key):
            return letter
        for stem, letter in self._stems.get(key[:_SHORTEST_STEM], ()):
            if key.startswith(stem):
                return letter
        if key[:1].isdigit():
            return ((match := _NUMBERS.fullmatch(key)) and match.lastgroup) or PLAIN
        if key.endswith("."):
            return "i" if _INITIALS.fullmatch(key) else PLAIN
        return "x" if _ORPHAN_SIGN.fullmatch(key) else PLAIN
