"""Train a language's morphology: induce rules, then let the corpus's words settle on roots."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_lines
from sitafilters.formats.lists import list_files, read_all_pairs
from sitafilters.formats.model_folder import write_model
from sitafilters.formats.word_table import pack_table
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.analyser import (
    END,
    FIT_CONTEXT,
    KIND,
    LETTER_CONTEXT,
    Analyser,
    WordRecord,
    evidence,
)
from sitafilters.morphology.rules import BARE, Cut, Rule, sounded
from sitafilters.morphology.suffix_model import Level, count_levels
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, is_word
from sitafilters.text.tokenize import tokenize
from sitafilters.training.suffix_rules import by_analogy, frequent_rules, substitutions

_ROUNDS = 2
_LISTED_SUPPORT = 6
_ANALOGY = 0.02  # what a form made by analogy counts for, against one that was seen


class _Estimate(NamedTuple):
    rules: list[Rule]
    fit: dict[str, Level]
    words: dict[str, WordRecord]


def train_morphology(
    language: Language, lists: Sequence[Path], texts: Sequence[Path], least_count: int, out: Path
) -> None:
    last_words = (lookup_key(pair.side(language).split()[-1]) for pair in read_all_pairs(lists))
    roots = {word for word in last_words if is_word(word, language)}
    vocabulary = {word: n for word, n in sorted(count_words(language, texts).items()) if n >= least_count}

    candidates = substitutions(roots, vocabulary, grammar_of(language).endings)
    kept = frequent_rules(candidates)
    if not kept:
        raise SitaError(f"too few listed roots occur inflected in the {LANGUAGE_NAMES[language]} text")
    induced = [candidate for candidate in candidates if candidate.rule in kept]
    spellings = (((root + END)[:i], letter, 1) for root in roots for i, letter in enumerate(root + END))
    letters = count_levels(spellings, range(LETTER_CONTEXT + 1), least=10)

    # Hard EM, starting from the induced analyses. They stay among the observations, to anchor it.
    analyses = {word: Cut(word, BARE) for word in vocabulary}
    analyses |= {rule.apply(root): Cut(root, rule) for root, rule in induced}
    estimate = _estimate(
        language, [*induced, *(Cut(root, BARE) for root in roots)], analyses, vocabulary, roots
    )
    for _ in range(_ROUNDS):
        analyser = Analyser(language, estimate.rules, estimate.words.get, estimate.fit.get, letters.get)
        analyses = {word: analyser.choose(word) for word in vocabulary}
        estimate = _estimate(language, [*induced, *analyses.values()], analyses, vocabulary, roots)

    # Listed roots that the text never uses stay out: the model holds statistics, not the lists.
    attested = vocabulary.keys() | {root for root, _ in analyses.values()}
    write_model(
        out,
        KIND,
        {
            "rules.json": json.dumps(list(map(str, estimate.rules)), ensure_ascii=False, indent=0).encode(),
            **pack_table(
                "words", {word: record for word, record in estimate.words.items() if word in attested}
            ),
            **pack_table("fit", estimate.fit),
            **pack_table("letters", letters),
        },
        description=f"{LANGUAGE_NAMES[language]} suffix rules, induced without labels, and word counts.",
        settings={"language": language, "least_count": least_count},
        sources=credited([*list_files(lists), *texts]),
        scores={"rules": len(estimate.rules) - 1, "words": len(vocabulary)},
    )


def count_words(language: Language, texts: Iterable[Path]) -> Counter[str]:
    tokens = Counter(chain.from_iterable(tokenize(line) for text in texts for line in read_lines(text)))
    words: Counter[str] = Counter()
    for token, count in tokens.items():
        if is_word(token, language):
            words[lookup_key(token)] += count
    return words


def _estimate(
    language: Language,
    observed: list[Cut],
    analyses: Mapping[str, Cut],
    counts: Mapping[str, int],
    listed: Collection[str],
) -> _Estimate:
    weighted = [(each, 1.0) for each in observed] + [
        (each, _ANALOGY) for each in by_analogy(observed, grammar_of(language).endings)
    ]
    rules = list(
        dict.fromkeys([BARE, *(rule for rule, _ in Counter(rule for (_, rule), _ in weighted).most_common())])
    )
    fit = count_levels(
        ((sounded(root), str(rule), n) for (root, rule), n in weighted), range(1, FIT_CONTEXT + 1), least=5
    )
    support = Counter(dict.fromkeys(listed, _LISTED_SUPPORT))
    for word, (root, _) in analyses.items():
        # An inflected word gains nothing from the clitics that follow it, or it would pass for a root.
        if root not in analyses or not analyses[root].rule.add:
            support[root] += evidence(counts[word])
    index = {rule: i for i, rule in enumerate(rules)}
    words = {root: WordRecord(support=weight) for root, weight in support.items()}
    words |= {
        word: WordRecord(counts[word], index[rule], support[word]) for word, (_, rule) in analyses.items()
    }
    return _Estimate(rules, fit, words)
