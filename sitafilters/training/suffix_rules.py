"""Suffix rules without labels, after Soricut and Och (2015): the frequent ways from roots to corpus words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

import numpy as np

from sitafilters.languages.endings import PERSON, PLACE, Endings
from sitafilters.morphology.rules import LONGEST_ENDING, Cut, Rule
from sitafilters.text.scripts import is_sign

_LONGEST_CUT = 2
_SHORTEST_STEM = 4  # shorter stems are shared by chance
_CHANCE = 1  # and so are substitutions seen no more often than this

_TAMIL_U = "\u0bc1"


def substitutions(roots: Collection[str], vocabulary: Collection[str], endings: Endings) -> list[Cut]:
    """For each word that is not a root, the commonest way to it from a root that the text also uses."""
    cuts = defaultdict(list)
    for root in sorted(root for root in roots if root in vocabulary):
        for stem in range(max(len(root) - _LONGEST_CUT, _SHORTEST_STEM), len(root) + 1):
            cuts[root[:stem]].append(root[stem:])
    words = (word for word in vocabulary if word not in roots and endings.without_link(word) == word)
    ways = [list(_ways(word, cuts, endings)) for word in words]
    counts = Counter(rule for options in ways for _, rule in options)
    return [max(options, key=lambda option: counts[option.rule]) for options in ways if options]


def _ways(word: str, cuts: Mapping[str, list[str]], endings: Endings) -> Iterator[Cut]:
    for stem in range(max(len(word) - LONGEST_ENDING, _SHORTEST_STEM), len(word) + 1):
        shared, add = word[:stem], word[stem:]
        for cut in cuts.get(shared, ()):
            if not cut and shared.endswith(_TAMIL_U):
                # The root's u merges with the ending's: keep it in the ending, as other roots show it.
                yield Cut(shared, Rule(_TAMIL_U, _TAMIL_U + add))
            elif cut[:1] != add[:1] and (add or cut in endings.nominative):
                yield Cut(shared + cut, Rule(cut, add))


def frequent_rules(analyses: Iterable[Cut]) -> set[Rule]:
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


def by_analogy(cuts: Iterable[Cut], endings: Endings) -> Iterator[Cut]:
    """Each case ending joined to the roots as the genitive is, since text shows rare cases on few roots."""
    listed = dict.fromkeys([*endings.taken_by(PLACE), *endings.taken_by(PERSON)])
    suffixes = [ending for ending in listed if ending and " " not in ending]
    for root, (cut, add) in cuts:
        if add.endswith(endings.genitive) and endings.named(add) == endings.genitive:
            stem = root.removesuffix(cut)
            for suffix in suffixes:
                for form in _joined(root, stem + add.removesuffix(endings.genitive), suffix, endings):
                    yield Cut(root, Rule(cut, form[len(stem) :]))


def _joined(root: str, joined_stem: str, suffix: str, endings: Endings) -> Iterator[str]:
    if not is_sign(endings.genitive[0]):  # The joint is then no guide to one before a vowel.
        if not is_sign(suffix[0]):
            yield joined_stem + suffix
        return
    if is_sign(suffix[0]):
        form = joined_stem + suffix
    else:
        form = (
            root + suffix
            if endings.join(root, suffix) == [root + suffix]
            else joined_stem + _TAMIL_U + suffix
        )
    yield form
    for also in endings.also:
        if (longer := endings.join(form, also, is_person=True)[0]).startswith(form[:-1] + also):
            yield longer
