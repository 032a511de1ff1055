"""What phrase tables show: the words that the decoder knows, and the phrases that it may get wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from sitafilters.checking.phrases import PhraseJudge
from sitafilters.errors import SitaError
from sitafilters.formats.moses_model import Entry, Phrase, read_entries
from sitafilters.morphology.fragments import Fragments
from sitafilters.text.escape import DECODER_SYNTAX
from sitafilters.text.nbest import NBest, best
from sitafilters.text.scripts import JOINERS, VIRAMAS, Language, language_of
from sitafilters.translation.system import LONGEST_PHRASE

_MOST_OF_ANOTHER_SCRIPT = 0.2
# Marking a word costs its other phrases, so a pair that is seldom chosen is not worth it.
_LEAST_UNSAFE = 0.1
_IS_ONE_WORD = re.compile(f"[^ ]+(?: [{VIRAMAS}](?: [{JOINERS}])?(?: [^ {VIRAMAS}]+)?)*").fullmatch


class MixedTablesError(SitaError):
    """The tables do not translate from one of the two languages."""


class Tables(NamedTuple):
    source: Language
    known: dict[str, float]  # the words with a phrase of their own, and their occurrences
    phrases: set[str]  # the short phrases with other words
    word_pairs: list[Phrase]
    fragments: Fragments | None  # if they were made of words that tokenizer.perl had cut


def entries_of(tables: Sequence[Path], task: str) -> Iterator[Entry]:
    for table in tables:
        yield from tqdm(
            read_entries(table),
            f"{task} {table.name}",
            unit=" pairs",
            unit_scale=True,
            disable=None,
            leave=False,
        )


def read_tables(tables: Sequence[Path]) -> Tables:
    word_pairs, phrases, cut_words = [], set(), []
    for entry in entries_of(tables, "reading"):
        if not (spaces := entry.source.count(" ")):
            word_pairs.append(entry.scored())
        elif entry.source.partition(" ")[2][0] in VIRAMAS and _IS_ONE_WORD(entry.source):
            cut_words.append(entry.scored())
        elif spaces < LONGEST_PHRASE:
            phrases.add(entry.source)
    if fragments := Fragments() if len(cut_words) > len(word_pairs) / 10 else None:
        word_pairs, phrases = list(_whole_words(word_pairs + cut_words, fragments)), set()
    known = {each.source: each.occurrences for each in word_pairs}
    scripts = Counter(filter(None, map(language_of, known))).most_common()
    if not scripts:
        raise MixedTablesError(f"{tables[0]}: the table translates no Sinhala or Tamil word")
    if scripts[1:] and scripts[1][1] > _MOST_OF_ANOTHER_SCRIPT * scripts[0][1]:
        raise MixedTablesError(f"{tables[0]}: the table translates both ways, and a system folder is for one")
    phrases = {phrase for phrase in phrases if not all(word in known for word in phrase.split(" "))}
    return Tables(scripts[0][0], known, phrases, word_pairs, fragments)


def _whole_words(pairs: list[Phrase], fragments: Fragments) -> Iterator[Phrase]:
    for each in pairs:
        source, target = map(fragments.join_line, (each.source, each.target))
        if " " not in source and fragments.is_whole(source):
            is_whole = all(map(fragments.is_whole, target.split(" ")))
            yield each._replace(source=source, target=target, tight=each.tight and is_whole)


def unsafe_words(tables: Sequence[Path], source: Language, word_pairs: list[Phrase]) -> dict[str, Any]:
    """The rarest word of each phrase that may gain a fact: its own safe translations, and those phrases."""
    judge = PhraseJudge(source, word_pairs)
    safe: defaultdict[str, NBest] = defaultdict(dict)
    for each in word_pairs:
        if (
            each.tight
            and not DECODER_SYNTAX.search(each.target)
            and not judge.added(each.source, each.target)
        ):
            safe[each.source][each.target] = each.probability
    occurrences = {each.source: each.occurrences for each in word_pairs}
    unsafe: dict[str, Any] = {}
    for phrase, entries in groupby(entries_of(tables, "checking"), lambda entry: entry.source):
        if any(
            judge.added(phrase, each.target) and each.scored().probability >= _LEAST_UNSAFE
            for each in entries
        ):
            words = phrase.split(" ")
            if markable := [word for word in words if any(safe.get(word, {}).values())]:
                word = min(markable, key=occurrences.__getitem__)
                options = {text: round(p, 4) for text, p in best(safe[word]).items()}
                unsafe.setdefault(word, (options, []))[1].append((words.index(word), words))
    return unsafe
