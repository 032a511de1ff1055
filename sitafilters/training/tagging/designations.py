"""Learning which words name a post, from a list of job titles and from tagged text."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE, spans_of
from sitafilters.formats.conll import Labelled, read_conll
from sitafilters.formats.credits import credited
from sitafilters.formats.lists import Pair, read_all_pairs
from sitafilters.formats.model_folder import write_model
from sitafilters.languages.grammar import grammar_of
from sitafilters.tagging.rules.designations import KIND, WORDS
from sitafilters.tagging.types import entity_type
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, VIRAMAS, is_word

# Lists mix posts with offices. Tamil marks nouns for people by their endings, and so tells them apart.
_TAMIL_PERSON = grammar_of("ta").pattern("words", "person_nouns")
_LOST_BEFORE_ENDING = VIRAMAS + "\u0dd2\u0dd3"  # and the short and long i of Sinhala
_QUALIFIER = re.compile(r"\s*[(,].*")

_HEADS_PER_ENDING = 8  # An ending is grammar, not chance, if this many head words take it.
_BEFORE_NAME_COUNT, _BEFORE_NAME_SHARE = 8, 0.12
# A word is surely a post if the text nearly always tags it so, or often tags it and nearly always its root.
_SURE_SHARE, _SURE_FORM_SHARE = 0.9, 0.4
_LEAST_EVIDENCE = 10


class Usage:
    """How often each word occurs, is in no span, ends an untyped one, and looks like a post before a name."""

    def __init__(self, sentences: Iterable[Labelled]) -> None:
        key = WordCache(lookup_key, limit=1_000_000).__getitem__
        self.seen: Counter[str] = Counter()
        self.outside: Counter[str] = Counter()
        self.ending: Counter[str] = Counter()
        self.before_name: Counter[str] = Counter()
        for tokens, tags, _ in sentences:
            keys = list(map(key, tokens))
            self.seen.update(keys)
            self.outside.update(word for word, tag in zip(keys, tags, strict=True) if tag == OUTSIDE)
            untyped_end = None
            for start, end, kind in spans_of(tags):
                if entity_type(kind) == "PERSON" and start:
                    before = keys[start - 1]
                    untagged_person = tags[start - 1] == OUTSIDE and _TAMIL_PERSON.search(before)
                    self.before_name[before] += bool(start == untyped_end or untagged_person)
                elif entity_type(kind) in ("OTHER", "DESIGNATION") and not keys[start][:1].isdigit():
                    self.ending[keys[end - 1]] += 1
                    untyped_end = end

    def tagged_share(self, word: str) -> float:
        return self.ending[word] / max(self.ending[word] + self.outside[word], _LEAST_EVIDENCE)


def train_designations(lists: Sequence[Path], corpora: Sequence[Path], out: Path) -> None:
    roots = _listed_heads(read_all_pairs(lists))
    if not roots:
        raise SitaError("the lists hold no title of a post")
    usage = Usage(sentence for path in corpora for sentence in read_conll(path))
    # The list is old, and has no President. The text knows him by the names that follow.
    roots |= {
        word
        for word, count in usage.before_name.items()
        if count >= max(_BEFORE_NAME_COUNT, _BEFORE_NAME_SHARE * usage.seen[word]) and _is_word(word)
    }
    heads = {word: root for word, root in _forms(roots, usage.seen) if word in usage.seen}
    sure = {word for word in heads if usage.tagged_share(word) >= _SURE_SHARE}
    sure |= {word for word in heads if heads[word] in sure and usage.tagged_share(word) >= _SURE_FORM_SHARE}
    words = {"heads": sorted(heads.keys() - sure), "sure": sorted(sure)}
    write_model(
        out,
        KIND,
        {WORDS: json.dumps(words, ensure_ascii=False, indent=0).encode()},
        description="The words, in the forms that tagged text attests, that make a span a DESIGNATION.",
        sources=credited([*lists, *corpora]),
    )


def _is_word(word: str) -> bool:
    return len(word) > 3 and any(is_word(word, language) for language in LANGUAGES)


def _listed_heads(pairs: Iterable[Pair]) -> set[str]:
    """The last words of the entries that name people more often than not."""
    votes: Counter[str] = Counter()
    for pair in pairs:
        si, ta = (lookup_key(_QUALIFIER.sub("", side)).rpartition(" ")[2] for side in pair[:2])
        for head in (si, ta):
            votes[head] += 1 if _TAMIL_PERSON.search(ta) else -1
    return {head for head, vote in votes.items() if vote > 0 and _is_word(head)}


def _forms(roots: set[str], vocabulary: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The roots, and the words made of one and an ending that many of them take, each with its root."""
    stems = {root: root for root in roots} | {
        root[:-1]: root for root in roots if root[-1] in _LOST_BEFORE_ENDING
    }
    made: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for word in vocabulary:
        for length in range(4, len(word)):
            if root := stems.get(word[:length]):
                made[root[length:], word[length:]].append((word, root))
    for words in made.values():
        if len(words) >= _HEADS_PER_ENDING:
            yield from words
    yield from ((root, root) for root in roots)
