"""A figure in the other language: its digits untouched, its words in their order there, and its ending."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from sitafilters.figures.finder import (
    CLAUSE,
    COUNT,
    CURRENCY,
    ENDED,
    HOUR,
    LABEL,
    LETTERS,
    MONTH,
    NUMBER,
    ONE,
    PERIOD,
    QUALIFIER,
    SCALE,
    SIGN,
    UNIT,
    YEAR,
    FigureFinder,
    Word,
)
from sitafilters.languages.endings import figure_endings
from sitafilters.languages.grammar import Grammar, translations
from sitafilters.text.nbest import NBest, best, joined, summed
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word

_NUMBERS = NUMBER + YEAR + COUNT + ENDED
_UNITS = QUALIFIER + CURRENCY + UNIT + PERIOD
_ORDERS = {
    True: (HOUR + LABEL + SIGN, _UNITS, SCALE, _NUMBERS),
    False: (HOUR + LABEL + SIGN, _NUMBERS, SCALE + ONE, _UNITS),
}
_NEXT_ENDING = 0.6  # what each ending weighs against the one before it


class FigureWriter:
    """`inflect` puts an ending on a target word. `spell` translates the letters inside a reference number."""

    def __init__(
        self,
        finder: FigureFinder,
        source: Grammar,
        target: Grammar,
        inflect: Callable[[str, str], NBest],
        spell: Callable[[str], str],
    ) -> None:
        self._finder, self._target, self._inflect, self._spell = finder, target, inflect, spell
        self._words = translations(source.dates, target.dates) | translations(source.units, target.units)
        self._letters = {
            key: next(iter(names)) for key, names in translations(source.letters, target.letters).items()
        }
        self._clauses = dict(zip(source.figures.clauses, target.figures.clauses, strict=False))
        self._endings: defaultdict[tuple[str, str], NBest] = defaultdict(dict)
        for read, written, kinds in figure_endings():
            for ending in read[source.language]:
                spellings = {each.replace(" ", "") for each in (ending, source.standing_alone(ending))}
                for weights in (self._endings[kind, spelt] for kind in kinds for spelt in spellings):
                    for counterpart in written[target.language]:
                        weights.setdefault(counterpart, _NEXT_ENDING ** len(weights))

    def write(self, tokens: Sequence[str], goes_on: bool) -> NBest:
        """`goes_on`: whether a word follows."""
        length, ending = self._finder.ending_of(tokens)
        words = [
            each for word in map(self._finder.word, tokens[:length]) for each in (word, word.unit) if each
        ]
        letters = "".join(word.letter for word in words)
        if MONTH not in letters and CLAUSE not in letters:
            order = _ORDERS[self._target.figures.units_first]
            words = [word for group in order for word in words if word.letter in group]
        kinds = ["plain", "ordinal", "quantity"]
        if any(letter in letters for letter in _UNITS + SIGN + SCALE + ONE):
            kinds.insert(0, "quantity")
        elif HOUR in letters:
            kinds.insert(0, "hour")
        elif goes_on and words[-1].root.isdecimal() and (len(words) == 1 or MONTH in letters) and not ending:
            kinds.insert(0, "day" if MONTH in letters else "bare")
        endings = next(filter(None, (self._endings.get((kind, ending)) for kind in kinds)), {"": 1.0})
        *first, last = map(self._translations, words)
        if letters.startswith(YEAR + MONTH):
            first[0] = self._with_endings(first[0], self._endings["year", ""])
        return best(joined([*first, self._with_endings(last, endings) or last]))

    def _with_endings(self, texts: NBest, endings: NBest) -> NBest:
        return summed(
            (form, p * q * r)
            for text, p in texts.items()
            for ending, q in endings.items()
            for form, r in self._with_ending(text, ending).items()
        )

    def _translations(self, word: Word) -> NBest:
        if word.letter == CLAUSE:
            return {self._clauses[word.root]: 1.0}
        if word.letter in _NUMBERS:
            return {LETTERS.sub(lambda run: self._in_reference(run[0], word.root), word.root): 1.0}
        return self._words[word.root]

    def _in_reference(self, letters: str, number: str) -> str:
        key = lookup_key(letters)
        is_clause = f"({key})" in number or key not in self._letters
        return (is_clause and self._clauses.get(key)) or self._letters.get(key) or self._spell(key)

    def _with_ending(self, text: str, ending: str) -> NBest:
        before, space, last = text.rpartition(" ")
        if is_word(last, self._target.language):
            return {before + space + form: p for form, p in self._inflect(last, ending).items()}
        alone = self._target.standing_alone(ending.strip())
        if alone and not ending.startswith(" ") and self._target.figures.endings_touch:
            return {f"{text} {alone}": 0.5, text + alone: 0.5}
        return {f"{text} {alone}".rstrip(): 1.0}
