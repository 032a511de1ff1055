"""Putting an ending on a word, and preferring the forms that the language attests."""

from collections.abc import Callable

from sitafilters.languages.endings import STEM
from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.rules import BARE, SHORTEST_STEM
from sitafilters.text.nbest import NBest
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import VIRAMAS

_PRIOR_OCCURRENCES = 2  # how many sightings the rules' own expectation is worth
_LEAST_SHARE = 0.08
_VARIANT_SHARE = 0.5
_EXPECTED_PER_ROOT = 0.01  # any usual case is expected at least this often, per sighting of its root


class Inflector:
    def __init__(self, analyser: Analyser, occurrences: Callable[[str], float]) -> None:
        self._analyser = analyser
        self._endings = analyser.grammar.endings
        self._occurrences = occurrences

    def inflect(self, root: str, ending: str, is_person: bool = False) -> NBest:
        """The forms of one word with the ending. Their weights sum to less than 1 if text avoids them."""
        suffix, space, particles = ending.partition(" ")
        if is_person and not (suffix and self._endings.persons_change):
            return {root + ending: 1.0}
        is_attested = self._occurrences(root)
        if not is_attested and (not suffix or self._endings.is_regular(suffix)):
            # Nothing is known of it, and whatever looks like its stem is another word.
            forms = self._endings.join(root, suffix, is_person)
            return {
                form + space + particles: share for form, share in zip(forms, _shares(forms), strict=True)
            }
        weights = (
            self._with_suffix(root, suffix, is_person) if suffix not in ("", STEM) else self._stems(root)
        )
        if suffix == STEM and len(weights) > 1:
            del weights[root]
        if not particles:
            for form in [form for form in weights if form[-1] not in VIRAMAS and self._occurrences(form)]:
                linked = {form + link: self._occurrences(form + link) for link in self._endings.links}
                weights |= _below(linked, weights[form])
        total = sum(weights.values())
        usual = min(1.0, total / (_PRIOR_OCCURRENCES + _EXPECTED_PER_ROOT * is_attested))
        return {
            form + space + particles: usual * weight / total
            for form, weight in weights.items()
            if weight and weight >= _LEAST_SHARE * total
        }

    def _with_suffix(self, root: str, suffix: str, is_person: bool) -> NBest:
        key = lookup_key(root)
        priors = {}
        for rule, fit in self._analyser.forms(key, suffix):
            if rule.cut or not self._endings.is_irregular(key[-1] + rule.add):
                priors[normalize(rule.apply(root))] = fit
            elif not is_person:  # What text has is then another word's form.
                priors[normalize(rule.apply(root))] = 0.0
        if self._endings.is_regular(suffix) and (
            is_person or not any(p and self._occurrences(form) for form, p in priors.items())
        ):
            forms = self._endings.join(root, suffix, is_person)
            priors = dict(zip(forms, _shares(forms), strict=True))
        if not (total := sum(priors.values())):
            return {}
        return {form: self._occurrences(form) + _PRIOR_OCCURRENCES * p / total for form, p in priors.items()}

    def _stems(self, root: str) -> NBest:
        """The root; a stem (மாவட்ட, ඉරාන) where text has it; and a longer form if it is this root's."""
        key = lookup_key(root)
        forms = (
            normalize(rule.apply(root))
            for rule, _ in self._analyser.forms(key, "")
            if (rule.cut and len(key) - len(rule.cut) > SHORTEST_STEM)
            or (not rule.cut and rule != BARE and self._analyser.stored(rule.apply(key)) == (key, rule))
        )
        plain = self._occurrences(root) + _PRIOR_OCCURRENCES
        return _below({form: n for form in forms if (n := self._occurrences(form))}, plain) | {root: plain}


def _shares(spellings: list[str]) -> list[float]:
    return [1.0] if len(spellings) == 1 else [0.7, *[0.3 / (len(spellings) - 1)] * (len(spellings) - 1)]


def _below(weights: NBest, plain: float) -> NBest:
    """Stems and linked forms suit only some contexts, so they never outrank the plain form."""
    return {form: min(weight, _VARIANT_SHARE * plain) for form, weight in weights.items()}
