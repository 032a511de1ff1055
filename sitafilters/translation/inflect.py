"""The target language: what it attests, and how it writes a name with a source word's case."""

from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from sitafilters.errors import SitaError
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.analyser import CORPUS_WORDS, Analyser
from sitafilters.morphology.cases import CaseMap
from sitafilters.morphology.inflector import Inflector
from sitafilters.text.cache import WordCache
from sitafilters.text.nbest import NBest, best, joined, summed
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word, other
from sitafilters.translation.system import System

_LEAST_FUSED = 10


class Inflection:
    def __init__(self, analyser: Analyser, cases: CaseMap, system: System | None, model: Path | None) -> None:
        self.language, self.analyser, self.grammar = analyser.language, analyser, analyser.grammar
        self._split_also = grammar_of(other(self.language)).endings.split_also
        self._cases, self._system = cases, system
        model = model or (system.language_model if system else None)
        self._model = load_language_model(model) if model else None
        self.occurrences = WordCache(self._count, limit=40_000).__getitem__
        self._inflector = Inflector(analyser, self.occurrences)
        self.forms = lru_cache(20_000)(self._inflect)

    def can_carry(self, ending: str, kind: str) -> bool:
        return bool(self._cases.counterparts(self._split_also(ending)[0], kind))

    def is_thing(self, translation: str) -> bool:
        return translation.endswith(self.grammar.endings.nominative)

    def carry(self, roots: NBest, ending: str, kind: str) -> NBest:
        """The roots with the counterparts of a source ending, on the last word of each. Empty if unsure."""
        if not ending:  # A person's name has no stem form.
            return roots if kind == "PERSON" else best(self.with_endings(roots, {"": 1.0}))
        case, also = self._split_also(ending)
        counterparts = self._cases.counterparts(case, kind)
        forms = self.with_endings(roots, counterparts, kind == "PERSON")
        if (
            forms
            and self.grammar.endings.locative_may_be_bare
            and self.grammar.endings.locative in counterparts
        ):
            forms |= self._bare_locatives(roots, max(forms.values()))
        return best(
            self.with_endings(best(forms), self.grammar.endings.also, kind == "PERSON") if also else forms
        )

    def carry_surely(self, roots: NBest, ending: str, kind: str) -> NBest:
        """The same for spellings that must be used. An ending that will not join one is written after it."""
        if not ending:
            return roots
        if forms := self.carry(roots, ending, kind):
            return forms
        counterparts = self._cases.counterparts(self._split_also(ending)[0], kind)
        apart = summed((self.grammar.standing_alone(each).strip(" *"), p) for each, p in counterparts.items())
        apart.pop("", None)
        return best(joined([roots, apart])) or roots

    def with_fused(self, names: NBest) -> NBest:
        """The names, and those in which two words are written as one where text often does: அநுரகுமார."""
        words = next(iter(names), "").split(" ")
        for pair in map(" ".join, pairwise(words)):
            if self.occurrences(fused := pair.replace(" ", "")) >= _LEAST_FUSED:
                names = {name.replace(pair, fused): 0.8 * p for name, p in names.items()} | names
        return names

    def with_endings(self, roots: NBest, endings: NBest, is_person: bool = False) -> NBest:
        return summed(
            (before + space + form, p * q * weight)
            for root, p in roots.items()
            for before, space, last in [root.rpartition(" ")]
            for ending, q in endings.items()
            for form, weight in self.forms(last, ending, is_person).items()
        )

    def _bare_locatives(self, roots: NBest, first: float) -> NBest:
        """Places such as කොළඹ take no ේ: the bare name says "in" or "of". It is offered, but never first."""
        return {
            root: 0.7 * first * p
            for root, p in roots.items()
            if sum(self.with_endings({root: 1.0}, {self.grammar.endings.locative: 1.0}).values()) < 0.5
        }

    def _inflect(self, word: str, ending: str, is_person: bool = False) -> NBest:
        before, hyphen, last = word.rpartition("-")
        if not is_word(last, self.language):
            return {} if ending else {word: 1.0}
        forms = self._inflector.inflect(last, ending, is_person)
        return {before + hyphen + form: p for form, p in forms.items()} if hyphen else forms

    def _count(self, word: str) -> float:
        key = lookup_key(word)
        count: float = self.analyser.record(key).occurrences
        if self._system:
            count = max(count, self._system.target_occurrences(key))
            word = self._system.spell(word)
        if self._model and word in self._model:
            count = max(count, CORPUS_WORDS * 10 ** self._model.score(word, bos=False, eos=False))
        return count


def load_language_model(path: Path) -> Any:
    try:
        import kenlm
    except ModuleNotFoundError:
        raise SitaError("a language model needs kenlm; install sitafilters with its `kenlm` extra") from None
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    config.load_method = kenlm.LoadMethod.LAZY
    try:
        return kenlm.Model(str(path), config)
    except (OSError, UnicodeError) as error:
        raise SitaError(f"{path}: not a readable KenLM or ARPA model") from error
