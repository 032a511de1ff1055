"""Putting an ending on a word, and preferring the forms that the language attests."""

import re
from collections.abc import Callable

from sitafilters.morphology.analyser import Analyser
from sitafilters.morphology.endings import LINKS
from sitafilters.morphology.rules import BARE
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import TAMIL_VOWEL_SIGNS

_PRIOR_OCCURRENCES = 2  # how many sightings the rules' own expectation is worth
_LEAST_SHARE = 0.08
_VARIANT_SHARE = 0.5
_EXPECTED_PER_ROOT = 0.01  # any usual case is expected at least this often, per sighting of its root

# A root's last letter and an ending that it takes only where text says so.
_IRREGULAR = re.compile(
    f".(?:த்த|[{TAMIL_VOWEL_SIGNS}])"  # மாவட்ட takes த்தில் only because it stands for மாவட்டம்
    "|[^ிீைே]ய|[ிீைே்]வ|[ුූෝ]ය|[ිීෛ]ව"  # the wrong glide
)


class Inflector:
    def __init__(self, analyser: Analyser, occurrences: Callable[[str], float]) -> None:
        self._analyser = analyser
        self._occurrences = occurrences

    def inflect(self, root: str, ending: str, personal: bool = False) -> dict[str, float]:
        """The forms of one word with the ending. Their weights sum to less than 1 if text avoids them."""
        if personal and (not ending or self._analyser.language == "si"):
            # A person's name has no stem form, and in Sinhala it never changes before an ending.
            return {root + ending: 1.0}
        if not ending and not self._occurrences(root):
            return {root: 1.0}  # and whatever looks like its stem is another word
        suffix, space, particles = ending.partition(" ")
        key = lookup_key(root)
        priors = dict(self._analyser.forms(key, suffix))
        for rule in [rule for rule in priors if not rule.cut and _IRREGULAR.match(key[-1] + rule.add)]:
            priors[rule] = 0.0
            if personal:  # what text has is then another word's form: சங்கத்திற்கு is not Sanga's
                del priors[rule]
        if not suffix:
            # A stem (மாவட்ட, ඉරාන) is offered only where text has it; a longer form, only if it is this root's.
            priors = {
                rule: 0.0
                for rule in priors
                if rule.cut or self._analyser.stored(rule.apply(key)) == (key, rule)
            }
            priors[BARE] = 1.0
        if not (total_prior := sum(priors.values())):
            return {}
        weights = {}
        for rule, prior in priors.items():
            form = normalize(rule.apply(root))
            weights[form] = self._occurrences(form) + _PRIOR_OCCURRENCES * prior / total_prior
        if not suffix:
            weights = _below(weights, normalize(root))
        if self._analyser.language == "ta" and not particles:
            for form in [form for form in weights if form[-1] != "்" and self._occurrences(form)]:
                weights |= _below(
                    {form: weights[form]} | {form + k: self._occurrences(form + k) for k in LINKS}, form
                )
        total = sum(weights.values())
        usual = min(1.0, total / (_PRIOR_OCCURRENCES + _EXPECTED_PER_ROOT * self._occurrences(root)))
        return {
            form + space + particles: usual * weight / total
            for form, weight in weights.items()
            if weight >= _LEAST_SHARE * total
        }


def _below(weights: dict[str, float], plain: str) -> dict[str, float]:
    """Stems and linked forms suit only some contexts, so they never outrank the plain form."""
    limit = _VARIANT_SHARE * weights[plain]
    return {form: weight if form == plain else min(weight, limit) for form, weight in weights.items()}
