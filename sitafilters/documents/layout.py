"""A line taken apart into the sentences to translate and all that must come back as it was."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

import regex

from sitafilters.documents.repairs import without_joiner_entities
from sitafilters.documents.stand_ins import FORMAT_MARK, MARK, QUOTE, TAG, VARIABLE, Masked
from sitafilters.languages.grammar import both_grammars
from sitafilters.text.normalize import WORD
from sitafilters.text.scripts import JOINERS, SINHALA, TAMIL, VIRAMAS, Language, language_of
from sitafilters.text.sentences import sentence_spans

Translate = Callable[[Iterable[str]], Iterator[str]]  # plain sentences to theirs, one for one

_LETTER = f"[{SINHALA}{TAMIL}{JOINERS}]"
# What parts two cells. Two spaces are mostly a slip within a sentence.
_GAP = regex.compile(
    r"((?i:</?(?:br|p|div|li|t[dhr]|h[1-6]|title|option)\b[^<>]*+>)|[\t\n\r\v\f\u2028\u2029]|[ \xa0]{3,}+)"
    f"|{TAG}(*SKIP)(*FAIL)"
)
_EMPHASIS = f"(?:{FORMAT_MARK}|</?(?:[biug]|em|strong|span|font)\\b[^<>]*+>)"
_SPLIT_WORD = regex.compile(
    rf"(?<={_LETTER}|\d)(?:{_EMPHASIS}++{_LETTER}++)++|(?<=[!-~])(?:{FORMAT_MARK}++[-.,/:]?[A-Za-z\d][-.,/:A-Za-z\d]*+)++"
)
_UNIT = "|".join(
    regex.escape(key.rstrip(VIRAMAS))
    for grammar in both_grammars()
    for unit in grammar.units
    if unit.kind in ("scale", "currency", "unit", "period")
    for key in unit.keys
)
_NUMBER = r"\d{1,3}(?:\.\d{1,2})*"
_LABELS = (
    rf"(?P<letter>\(?{_LETTER}{{1,2}}\))",
    rf"\(?(?:{_NUMBER}|[A-Za-z]|[ivx]+|[IVX]+)\)",
    rf"(?:{_NUMBER}|[ivx]+|[IVX]{{2,}})\.(?! ?\d)",
    r"[•▪◦●■➢\ue000-\uf8ff]|[-–—*](?= \D)",
    # Without its last dot, a clause's number is like an amount, which a particle or a unit would follow.
    rf"\d{{1,2}}(?:\.(?:1\d|[1-9]))+(?= +(?!{_UNIT}){_LETTER}{{3}})",
)
LABEL = regex.compile(rf"\s*+(?:{'|'.join(_LABELS)})")


class Layout:
    """`sentences` are for any engine to translate, and `fill` puts their translations in their places.

    With a `language`, text in the other one is left as it is, as English always is.
    """

    def __init__(self, line: str, language: Language | None = None) -> None:
        self._language = language
        self._pieces: list[str | Masked] = []
        for number, piece in enumerate(_GAP.split(line)):
            self._pieces += [piece] if number % 2 or not self._has_source(piece) else self._cell(piece)
        self.sentences = [piece.text for piece in self._pieces if isinstance(piece, Masked)]

    def fill(self, translations: Iterable[str]) -> str:
        """Takes one translation for each sentence, and leaves an iterator's later ones unread."""
        own = iter(translations)
        return "".join(
            [piece if isinstance(piece, str) else piece.restore(next(own)) for piece in self._pieces]
        )

    def _has_source(self, text: str) -> bool:
        return any(self._language in (None, language_of(word[0])) for word in WORD.finditer(text))

    def _cell(self, cell: str) -> Iterator[str | Masked]:
        cell = _SPLIT_WORD.sub(_marks_last, without_joiner_entities(cell))
        done = 0
        for start, end in _sentences_in(cell):
            if self._has_source(cell[start:end]):
                yield cell[done:start]
                yield Masked(cell[start:end], self._language)
                done = end
        yield cell[done:]


def translate_lines(lines: Sequence[str], translate: Translate, language: Language | None) -> list[str]:
    layouts = [Layout(line, language) for line in lines]
    translations = iter(list(translate(chain.from_iterable(layout.sentences for layout in layouts))))
    return [layout.fill(islice(translations, len(layout.sentences))) for layout in layouts]


def _marks_last(rest_of_word: regex.Match[str]) -> str:
    """A word is translated whole, so emphasis that changes inside it changes after it."""
    return regex.sub(_EMPHASIS, "", rest_of_word[0]) + "".join(regex.findall(_EMPHASIS, rest_of_word[0]))


def _sentences_in(cell: str) -> Iterator[tuple[int, int]]:
    """Without the labels before them and the marks round them. A lettered label needs translating too."""
    plain = MARK.sub(lambda mark: " " * len(mark[0]), VARIABLE.sub(lambda name: "X" * len(name[0]), cell))
    done = 0
    while label := LABEL.match(plain, done):
        if label["letter"]:
            yield label.span("letter")
        done = label.end()
    for start, end in sentence_spans(" " * done + plain[done:]):
        text = plain[start:end]
        # A quotation may run on from one sentence to the next.
        for quote in "\"'":
            if regex.findall(QUOTE, text).count(quote) % 2:
                text = text.replace(quote, " ")
        yield end - len(text.lstrip()), start + len(text.rstrip())
