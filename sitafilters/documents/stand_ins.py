"""Tags, variables and foreign text inside a sentence, carried through an engine as words that it copies."""

from collections.abc import Iterator

import regex

from sitafilters.formats.placeholders import PLACEHOLDER, hide
from sitafilters.text.detokenize import detokenize
from sitafilters.text.scripts import JOINERS, SINHALA, TAMIL, Language, language_of
from sitafilters.text.tokenize import tokenize

# For a Word file's paragraphs. XML cannot hold these characters, so no document has them.
FORMAT_MARK = "\uffff"  # The look of the text changes here.
OBJECT_MARK = "\ufffe"  # Something that is not text stands here.

_ATTRIBUTE = r"""\s++[\w:.-]++(?:=(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))?"""
TAG = rf"(?:</?[A-Za-z][\w:.-]*+(?:{_ATTRIBUTE})*+\s*+/?>|<!--[^<>]*-->)"
# Marks stand between words, and keep their order. A variable stands for a word, and moves as one.
MARK = regex.compile(
    rf"{TAG}|[{FORMAT_MARK}{OBJECT_MARK}]|&(?:[a-z]{{2,8}}|#\d{{1,7}}|#x[\da-fA-F]{{1,6}});"
    r"|\{\\[^{}]*+\}|\.{4,}+|…[….]++|_{3,}+"
)
VARIABLE = regex.compile(
    r"(?<!\d)%(?:\d\$|\(\w+\))?[-+0]?\d*(?:\.\d)?[sdif@](?![A-Za-z])|\$?\{\{? ?[\w.:$-]*+ ?\}\}?"
)
QUOTE = """(?:"|(?<![A-Za-z])'|'(?![A-Za-z]))"""
_ENGLISH_WORD = r"[A-Za-z][A-Za-z'’&-]++"
_ENGLISH = rf"(?<![!-'*-~]){_ENGLISH_WORD}(?:[.,]? {_ENGLISH_WORD})++(?![@:/=]|\.\w)"
_WORD_START = rf"""(?<![^ (\[“‘"'>{FORMAT_MARK}{OBJECT_MARK}])"""
_KINDS = {
    "mark": f" *+(?:(?:{MARK.pattern}) *+)++",
    "quote": f" *+{QUOTE} *+",
    "whole": f"{VARIABLE.pattern}|{_ENGLISH}",
    # An address, a path or a figure such as .5, which the tokenizer may cut up.
    "ascii": rf"{_WORD_START}(?:[A-Za-z@#]|\.(?=\d))[!#-&*-;=?-Z\\^-z|~]*[A-Za-z\d/]",
    "words": "|".join(
        rf"[{script}][{script}{JOINERS}]*+(?:(?:\. ?| )[{script}{JOINERS}]++)*+"
        for script in (SINHALA, TAMIL)
    ),
}
_FOUND = regex.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_PLACE = regex.compile(f"( *)({PLACEHOLDER.pattern})( *)", regex.IGNORECASE)
_is_letter = regex.compile(r"\w").fullmatch
_CLOSING = tuple(".,;:!?)]”’")


class Masked:
    """A sentence whose `text` has a placeholder for each thing that translating might harm."""

    def __init__(self, sentence: str, language: Language | None) -> None:
        found = list(_fragile(sentence, language))
        text, self._hidden = hide(sentence, ((*match.span(), match[0]) for match in found))
        self.text = " ".join(PLACEHOLDER.sub(r" \g<0> ", text).split())
        self._marks = [match[0] for match in found if match["mark"] or match["quote"]]

    def restore(self, translation: str) -> str:
        """Each thing comes back once, at the end if the engine lost it."""
        marks = iter(self._marks)
        left = dict(self._hidden)

        def original(place: regex.Match[str]) -> str:
            before, _, number, after = place.groups()
            if (key := f"XQ{number}Z") not in left:
                return after if key in self._hidden else place[0]
            if (text := left.pop(key)) not in self._marks:
                return f"{before}{text}{after}"
            # Whichever mark this one stood for, the next is written, so that tags still nest.
            return _spaced(next(marks), translation[: place.start()][-1:], translation[place.end() :][:1])

        restored = regex.sub(" +", " ", _PLACE.sub(original, translation))
        lost = [text for text in left.values() if text not in self._marks]
        return " ".join([restored, *lost]).strip() + "".join(marks).rstrip()


def _fragile(sentence: str, language: Language | None) -> Iterator[regex.Match[str]]:
    found = list(_FOUND.finditer(sentence))
    quotes = [match[0].strip() for match in found if match["quote"]]
    unpaired = {quote for quote in "\"'" if quotes.count(quote) % 2}
    for match in found:
        if match["quote"]:
            is_fragile = match[0].strip() in unpaired
        elif match["ascii"]:
            is_fragile = detokenize(tokenize(match[0])) != match[0]
        else:
            is_fragile = not match["words"] or language not in (None, language_of(match[0]))
        if is_fragile:
            yield match


def _spaced(mark: str, before: str, after: str) -> str:
    """The mark with the spaces that it had, as far as its new neighbours allow."""
    if after in _CLOSING:
        return mark.rstrip()
    joins_words = _is_letter(before) and _is_letter(after) and not regex.search("[ &]", mark[0] + mark[-1])
    return f"{mark} " if joins_words else mark
