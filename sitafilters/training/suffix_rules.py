"""Suffix rules without labels, after Soricut and Och (2015): the frequent ways from roots to corpus words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np

from sitafilters.morphology.analyser import LONGEST_ENDING, Analysis
from sitafilters.morphology.case_table import PERSON_CASES, PLACE_CASES
from sitafilters.morphology.endings import ALSO, ending_of, without_link
from sitafilters.morphology.rules import Rule
from sitafilters.text.scripts import Language

_LONGEST_CUT = 2
_SHORTEST_STEM = 4  # shorter stems are shared by chance
_CHANCE = 1  # and so are substitutions seen no more often than this

_TAMIL_U = "\u0bc1"
_NOMINATIVES = ("ය", "ව", "ம்")  # all that a root may lose without gaining an ending


def substitutions(roots: Collection[str], vocabulary: Collection[str]) -> list[Analysis]:
    """For each word that is not a root, the commonest way to it from a root that the text also uses."""
    cuts = defaultdict(list)
    for root in sorted(root for root in roots if root in vocabulary):
        for stem in range(max(len(root) - _LONGEST_CUT, _SHORTEST_STEM), len(root) + 1):
            cuts[root[:stem]].append(root[stem:])
    words = (word for word in vocabulary if word not in roots and without_link(word) == word)
    ways = [list(_ways(word, cuts)) for word in words]
    counts = Counter(rule for options in ways for _, rule in options)
    return [max(options, key=lambda option: counts[option.rule]) for options in ways if options]


def _ways(word: str, cuts: Mapping[str, list[str]]) -> Iterator[Analysis]:
    for stem in range(max(len(word) - LONGEST_ENDING, _SHORTEST_STEM), len(word) + 1):
        shared, add = word[:stem], word[stem:]
        for cut in cuts.get(shared, ()):
            if not cut and shared.endswith(_TAMIL_U):
                # The root's u merges with the ending's: keep it in the ending, as other roots show it.
                yield Analysis(shared, Rule(_TAMIL_U, _TAMIL_U + add))
            elif cut[:1] != add[:1] and (add or cut in _NOMINATIVES):
                yield Analysis(shared + cut, Rule(cut, add))


def frequent_rules(analyses: Iterable[Analysis]) -> set[Rule]:
    """The upper of two clusters of the rules' log frequencies, by exact one-dimensional k-means."""
    ranked = [
        (rule, count)
        for rule, count in Counter(rule for _, rule in analyses).most_common()
        if count > _CHANCE
    ]
    if len(ranked) < 2:
        return {rule for rule, _ in ranked}
    logs = np.log([count for _, count in ranked])
    sizes = np.arange(1, len(logs))
    upper = np.cumsum(logs)[:-1]
    between = upper**2 / sizes + (logs.sum() - upper) ** 2 / sizes[::-1]
    least = ranked[int(between.argmax())][1]
    return {rule for rule, count in ranked if count >= least}


def by_analogy(analyses: Iterable[Analysis], language: Language) -> Iterator[Analysis]:
    """Each case ending joined to the roots as the genitive is, since text shows rare cases on few roots."""
    genitive = {"si": "ගේ", "ta": "ின்"}[language]
    listed = dict.fromkeys(
        ending for case in PLACE_CASES + PERSON_CASES for ending in getattr(case, language)
    )
    endings = [ending for ending in listed if ending and " " not in ending]
    for root, (cut, add) in analyses:
        if add.endswith(genitive) and ending_of(Rule(cut, add), language) == genitive:
            for form in _joined(add.removesuffix(genitive), endings, language):
                yield Analysis(root, Rule(cut, form))


def _joined(joint: str, endings: list[str], language: Language) -> Iterator[str]:
    for ending in endings:
        if language == "si":
            if ending[0].isalpha():  # a vowel sign would change the root
                yield joint + ending
            continue
        if not ending[0].isalpha():
            form = joint + ending
        else:
            form = ending if joint == "ய" else joint + _TAMIL_U + ending
        yield form
        if form.endswith(("்", _TAMIL_U)):
            yield form[:-1] + ALSO["ta"]
