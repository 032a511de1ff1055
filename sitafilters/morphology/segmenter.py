"""Rare words as root and endings, which a small corpus has seen far more often, and back again."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sitafilters.formats.model_folder import ModelFolder
from sitafilters.formats.word_table import WordTable
from sitafilters.languages.grammar import from_both, grammar_of
from sitafilters.morphology.rules import LONGEST_WORD, Rule, sounded
from sitafilters.morphology.vocabulary import Vocabulary
from sitafilters.text.cache import WordCache
from sitafilters.text.scripts import JOINERS, LANGUAGES, SINHALA, TAMIL, Language, is_word, language_of

KIND = "segmenter"
MARK = "+"  # begins a piece that belongs to the one before it

_MOST_ENDINGS = 3
_LINKS = from_both("endings", "links")
_RARE_COMPOUND = 10  # occurrences
_CONTEXT = 3  # how many of a root's last letters choose the spelling of its ending

_ENDING = re.compile(f"\\{MARK}[{SINHALA}{TAMIL}{JOINERS}]+")
_PIECES = re.compile(f"(?<![^ ])(?:[^ ]++ )?{_ENDING.pattern}(?: {_ENDING.pattern})*(?![^ ])")
_NO_HOST = frozenset(["", "|||", *",.;:"])  # an ending at the start of a clause belongs to nothing


def contexts(root: str) -> Iterator[str]:
    """What may decide how an ending is spelt on the root, from the root itself down to its last sound."""
    yield "^" + root
    for length in range(_CONTEXT, 0, -1):
        yield sounded(root)[-length:]


def attach(root: str, ending: str, rule_of: Callable[[str], Any]) -> str | None:
    """The root with the ending, if the text has shown how such a root takes it."""
    if ending in _LINKS:
        return root + ending
    for context in contexts(root):
        if (found := rule_of(f"{ending} {context}")) and root.endswith((rule := Rule.parse(found)).cut):
            return rule.apply(root)
    return None


class Side:
    """One language of a segmenter. The target's pieces join exactly; the source's are also regularised."""

    def __init__(self, folder: ModelFolder, language: Language) -> None:
        self._grammar = grammar_of(language)
        self._is_source = language == folder.settings["source"]
        self._threshold: int = folder.settings["threshold"]
        rules = folder.read_json(f"{language}.rules.json")
        self._endings = {Rule.parse(rule): ending for rule, ending, _ in rules}
        words, spellings, self._forms = (
            WordTable(folder, f"{language}.{name}").get for name in ("words", "spellings", "forms")
        )
        self._vocabulary = Vocabulary(words, spellings, {Rule.parse(rule): uses for rule, _, uses in rules})

    def split(self, word: str) -> list[str]:
        bare = word if self._vocabulary.counts(word).total else self._grammar.endings.without_link(word)
        link = [] if bare == word or self._is_source else [MARK + word[len(bare) :]]
        pieces = self._split_source(bare) if self._is_source else self._peel(bare)
        return pieces + link if self._vocabulary.counts(pieces[0]).total else [word]

    def attach(self, root: str, ending: str) -> str | None:
        return attach(root, ending, self._forms)

    def _split_source(self, word: str) -> list[str]:
        root, *endings = self._peel(self._vocabulary.respell(word))
        if (
            self._grammar.compounds.split_for_training
            and self._vocabulary.counts(root).corpus < _RARE_COMPOUND
            and (parts := self._vocabulary.compound(root, self._grammar))
        ):
            return [*self._split_source(parts[0]), *self._split_source(parts[1]), *endings]
        return [root, *endings]

    def _peel(self, word: str) -> list[str]:
        endings: list[str] = []
        while (
            len(endings) < _MOST_ENDINGS
            and self._vocabulary.counts(word).corpus < self._threshold
            and (analysis := self._vocabulary.analyse(word))
        ):
            root, rule = analysis
            # A form that the shared name of its ending would not bring back keeps its own spelling.
            names = [self._endings[rule], rule.add]
            ending = next(
                (name for name in names if self._is_source or self.attach(root, name) == word), None
            )
            if not ending:
                break
            word, endings = root, [MARK + ending, *endings]
        return [word, *endings]


class Segmenter:
    def __init__(self, model: Path) -> None:
        folder = ModelFolder(model, KIND)
        self._sides = {language: Side(folder, language) for language in LANGUAGES}
        self._split = WordCache(self._split_token, 50_000)
        self._join = WordCache(self._join_pieces, 50_000)

    def split(self, token: str) -> list[str]:
        """The token's pieces. The list is shared between calls: do not change it."""
        return self._split[token]

    def split_line(self, line: str) -> str:
        return " ".join([piece for token in line.split(" ") for piece in self._split[token]])

    def join_line(self, line: str) -> str:
        """Put each ending on the word before it. No mark is left, whatever the decoder has done."""
        return _PIECES.sub(lambda pieces: self._join[pieces[0]], line)

    def _split_token(self, token: str) -> list[str]:
        side = self._side_of(token)
        return side.split(token) if side and len(token) <= LONGEST_WORD else [token]

    def _side_of(self, token: str) -> Side | None:
        return next((side for language, side in self._sides.items() if is_word(token, language)), None)

    def _join_pieces(self, pieces: str) -> str:
        words = [""]
        for piece in pieces.split(" "):
            if not _ENDING.fullmatch(piece):
                words = [piece]
                continue
            root, ending = words[-1], piece[1:]
            side = self._side_of(root) if language_of(root) == language_of(ending) else None
            if side:
                words[-1] = side.attach(root, ending) or root
            elif root not in _NO_HOST:
                words.append(grammar_of(language_of(ending) or LANGUAGES[0]).standing_alone(ending))
        return " ".join(filter(None, words))
