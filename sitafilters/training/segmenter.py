"""Train a segmenter for one direction of translation, from the words of its corpus."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.files import read_lines
from sitafilters.formats.model_folder import write_model
from sitafilters.formats.word_table import pack_table
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.rules import LONGEST_ENDING, SHORTEST_STEM, Cut, Rule
from sitafilters.morphology.segmenter import KIND, attach, contexts
from sitafilters.morphology.vocabulary import Counts, Vocabulary, spelling_key
from sitafilters.text.scripts import LANGUAGES, Language, is_word, language_of, other

_MOST_RULES = 1000
_LEAST_RULE_USES = 5
_LINKED_RATIO = 5  # a word this much commoner with its last consonant than without owns it


def train_segmenter(source: Path, target: Path, mono: Sequence[Path], threshold: int, out: Path) -> None:
    source_tokens, target_tokens, mono_tokens = map(_count_tokens, ([source], [target], mono))
    language = language_of(" ".join(source_tokens))
    if not language or language_of(" ".join(target_tokens)) != other(language):
        raise SitaError(f"of {source} and {target}, one must be Sinhala and the other Tamil")
    files: dict[str, bytes] = {}
    for side in LANGUAGES:
        corpus = source_tokens if side == language else target_tokens
        files |= _side_files(side, corpus, mono_tokens, respell=side == language)
    write_model(
        out,
        KIND,
        files,
        description="Splits the rare words of one parallel corpus into root and endings, and joins them.",
        settings={"source": language, "threshold": threshold},
        sources=credited([source, target, *mono]),
    )


def _count_tokens(paths: Iterable[Path]) -> Counter[str]:
    return Counter(token for path in paths for line in read_lines(path) for token in line.split())


def _side_files(
    language: Language, corpus: Counter[str], mono: Counter[str], respell: bool
) -> dict[str, bytes]:
    total = corpus + mono
    without_link, named = grammar_of(language).endings.without_link, grammar_of(language).endings.named
    words = {word: Counts(corpus[word], count) for word, count in total.items() if is_word(word, language)}
    words = _merged(
        words, {w: without_link(w) for w in words if total[w] < _LINKED_RATIO * total[without_link(w)]}
    )
    # Sorted, so that each key keeps the spelling that the corpus, or failing that the rest, prefers.
    spellings = {spelling_key(word): word for word in sorted(words, key=words.__getitem__)} if respell else {}
    words = _merged(words, {word: spellings[spelling_key(word)] for word in words} if respell else {})
    words = {word: counts for word, counts in words.items() if counts.corpus or counts.total > 1}
    spellings = {key: word for key, word in spellings.items() if word in words}

    rules = _induce_rules(language, words)
    endings = {rule: named(rule.add) or rule.add for rule in rules}
    vocabulary = Vocabulary(words.get, spellings.get, rules)
    # The source's endings are joined only where the decoder has left them alone, so its corpus will do.
    attested = [word for word, counts in words.items() if counts.corpus or not respell]
    analyses = filter(None, map(vocabulary.analyse, sorted(attested, key=lambda word: -words[word].total)))
    return {
        f"{language}.rules.json": json.dumps(
            [(str(rule), endings[rule], uses) for rule, uses in rules.items()], ensure_ascii=False
        ).encode(),
        **pack_table(f"{language}.words", words),
        **pack_table(f"{language}.spellings", spellings),
        **pack_table(f"{language}.forms", _forms(analyses, endings)),
    }


def _merged(words: Mapping[str, Counts], into: Mapping[str, str]) -> dict[str, Counts]:
    merged: dict[str, Counts] = {}
    for word, (corpus, total) in words.items():
        before = merged.get(word := into.get(word, word), Counts())
        merged[word] = Counts(before.corpus + corpus, before.total + total)
    return merged


def _induce_rules(language: Language, words: Mapping[str, Counts]) -> dict[Rule, int]:
    """The commonest substitutions between words, less those that are seldom a word's best explanation."""

    def any_cut(word: str) -> Iterator[tuple[str, Rule]]:
        for stem in range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word)):
            for cut in ("", *grammar_of(language).endings.root_may_lose):
                if cut[:1] != word[stem]:
                    yield word[:stem] + cut, Rule(cut, word[stem:])

    in_corpus = [word for word, counts in words.items() if counts.corpus]
    unruled = Vocabulary(words.get, lambda key: None, {})
    seen = Counter(rule for word in in_corpus for _, rule in unruled.plausible(word, any_cut(word)))
    vocabulary = Vocabulary(words.get, lambda key: None, dict(seen.most_common(_MOST_RULES)))
    uses = Counter(rule for _, rule in filter(None, map(vocabulary.analyse, in_corpus)))
    return {rule: count for rule, count in uses.most_common() if count >= _LEAST_RULE_USES}


def _forms(analyses: Iterable[Cut], endings: Mapping[Rule, str]) -> dict[str, str]:
    """Each ending's usual rule after given last letters, and the roots whose commonest form differs."""
    votes: defaultdict[str, Counter[Rule]] = defaultdict(Counter)
    commonest: dict[tuple[str, str], Rule] = {}
    for root, rule in analyses:
        _, *last_letters = contexts(root)
        for ending in dict.fromkeys([endings[rule], rule.add]):
            commonest.setdefault((root, ending), rule)
            for context in last_letters:
                votes[f"{ending} {context}"][rule] += 1
    forms = {key: str(rules.most_common(1)[0][0]) for key, rules in votes.items()}
    for (root, ending), rule in commonest.items():
        if attach(root, ending, forms.get) != rule.apply(root):
            forms[f"{ending} {next(contexts(root))}"] = str(rule)
    return forms
