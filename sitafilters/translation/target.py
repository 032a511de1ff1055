"""The target language: what it attests, and how it writes a name with a source word's case."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from sitafilters.errors import SitaError
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.cases import CaseMap
from sitafilters.morphology.endings import ALSO, split_also, standing_alone
from sitafilters.morphology.inflection import Inflector
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word, other
from sitafilters.translation.options import Options, best, joined, summed
from sitafilters.translation.system import System

_ALSO = {"si": {ALSO["si"]: 0.6, " ද": 0.4}, "ta": {ALSO["ta"]: 1.0}}
_LEAST_FUSED = 10
_SINHALA_LOCATIVE = "ේ"
_CORPUS_WORDS = 5_000_000  # turns a language model's probability into occurrences like the shipped counts


class Target:
    def __init__(self, language: Language, cases: CaseMap, system: System | None, model: Path | None) -> None:
        self.language = language
        self.analyser = Analyser.load(language)
        self._cases = cases
        self._system = system
        model = model or (system.language_model if system else None)
        self._model = load_language_model(model) if model else None
        self.occurrences = WordCache(self._count, limit=30_000).__getitem__
        self._inflector = Inflector(self.analyser, self.occurrences)
        self._forms = lru_cache(12_000)(self._inflect)

    def can_carry(self, ending: str, kind: str) -> bool:
        case, _ = split_also(ending, other(self.language))
        return not case or bool(self._cases.counterparts(case, kind))

    def carry(self, roots: Options, ending: str, kind: str) -> Options:
        """The roots with the counterparts of a source ending, on the last word of each. Empty if unsure."""
        if not ending:  # A person's name has no stem form.
            return best(roots if kind == "PERSON" else self.with_endings(roots, {"": 1.0}))
        case, also = split_also(ending, other(self.language))
        counterparts = self._cases.counterparts(case, kind) if case else {"": 1.0}
        forms = self.with_endings(roots, counterparts, personal=kind == "PERSON")
        if forms and _SINHALA_LOCATIVE in counterparts:
            forms |= self._bare_locatives(roots, max(forms.values()))
        return best(self.with_endings(best(forms), _ALSO[self.language]) if also else forms)

    def carry_official(self, roots: Options, ending: str, kind: str) -> Options:
        """The same for spellings that must be used. An ending that will not join one is written after it."""
        if not ending:
            return roots
        if forms := self.carry(roots, ending, kind):
            return forms
        counterparts = self._cases.counterparts(split_also(ending, other(self.language))[0], kind)
        apart = summed((standing_alone(each).strip(), p) for each, p in counterparts.items())
        apart.pop("", None)
        return joined([roots, apart]) or roots

    def with_fused(self, names: Options) -> Options:
        """The names, and those in which two words are written as one where text often does: அநுரகுமார."""
        fused = {}
        for name, p in names.items():
            words = name.split(" ")
            for i in range(len(words) - 1):
                if self.occurrences(words[i] + words[i + 1]) >= _LEAST_FUSED:
                    fused[" ".join([*words[:i], words[i] + words[i + 1], *words[i + 2 :]])] = 0.8 * p
        return best(fused | names) if fused else names

    def _bare_locatives(self, roots: Options, first: float) -> Options:
        """Places such as කොළඹ take no ේ: the bare name says "in" or "of". It is offered, but never first."""
        return {
            root: 0.7 * first * p
            for root, p in roots.items()
            if sum(self.with_endings({root: 1.0}, {_SINHALA_LOCATIVE: 1.0}).values()) < 0.5
        }

    def with_endings(self, roots: Options, endings: Options, personal: bool = False) -> Options:
        return summed(
            (before + space + form, p * q * weight)
            for root, p in roots.items()
            for before, space, last in [root.rpartition(" ")]
            for ending, q in endings.items()
            for form, weight in self._forms(last, ending, personal).items()
        )

    def _inflect(self, word: str, ending: str, personal: bool) -> Options:
        if is_word(word, self.language):
            return self._inflector.inflect(word, ending, personal)
        return {} if ending else {word: 1.0}

    def _count(self, word: str) -> float:
        key = lookup_key(word)
        count: float = self.analyser.record(key).occurrences
        if self._system:
            count = max(count, self._system.target_occurrences(key))
            word = self._system.spell(word)
        if self._model and word in self._model:
            count = max(count, _CORPUS_WORDS * 10 ** self._model.score(word, bos=False, eos=False))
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
