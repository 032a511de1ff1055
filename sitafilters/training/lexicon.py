"""Compiles bilingual lists into a lexicon. Each row votes for its translation, in both directions."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.credits import credited
from sitafilters.formats.kinds import KINDS, kind_named
from sitafilters.formats.lists import Pair, list_files, read_pairs
from sitafilters.formats.model_folder import Source, write_model
from sitafilters.formats.word_table import pack_table
from sitafilters.lexicon.lexicon import MODEL_KIND, TABLE, Entry, Lexicon, key_of
from sitafilters.text.tokenize import tokenize
from sitafilters.transliteration.transliterator import Transliterator

# Less than one row's vote, so that a user's spelling comes first and the core's stays on offer.
CORE_VOTE = 0.5
_LEAST_LIKENESS = 0.65
CORE_SOURCES = (
    Source(Path("core lexicon"), "model-written for sitafilters", "Apache-2.0"),
    Source(Path("CLDR"), "Unicode Common Locale Data Repository, by way of Babel", "Unicode License v3"),
)


class Votes:
    """Weights for the translations of each key and kind."""

    def __init__(self) -> None:
        # The innermost key is the translation's own, so that spellings with and without joiners are one.
        self._entries: defaultdict[str, dict[tuple[str, str], Entry]] = defaultdict(dict)

    def __contains__(self, text: str) -> bool:
        return key_of(tokenize(text)) in self._entries

    def add(self, source: str, target: str, kind: str, weight: float) -> None:
        """Count a vote for raw text."""
        self.add_entry(key_of(tokenize(source)), Entry(" ".join(tokenize(target)), kind, weight))

    def add_entry(self, key: str, entry: Entry) -> None:
        entries = self._entries[key]
        slot = entry.kind, key_of(entry.text.split())
        known = entries.get(slot)
        entries[slot] = known._replace(weight=known.weight + entry.weight) if known else entry

    def write(self, out: Path, description: str, sources: Sequence[Source]) -> None:
        table = {key: _shares(list(entries.values())) for key, entries in self._entries.items()}
        write_model(
            out,
            MODEL_KIND,
            pack_table(TABLE, table),
            description=description,
            labels=KINDS,
            settings={"keys": len(table)},
            sources=sources,
        )


def _shares(entries: list[Entry]) -> list[Entry]:
    """The entries by their votes, each with its share of those of its kind."""
    totals: defaultdict[str, float] = defaultdict(float)
    for entry in entries:
        totals[entry.kind] += entry.weight
    entries.sort(key=lambda entry: (-entry.weight, KINDS.index(entry.kind)))
    return [entry._replace(weight=round(entry.weight / totals[entry.kind], 8)) for entry in entries]


def train_lexicon(lists: Sequence[Path], default_kind: str | None, out: Path) -> None:
    """Write the core lexicon and the lists as one. Rows without a known type get `default_kind`, if given."""
    votes = Votes()
    core = Lexicon()
    for key in core.all_keys():
        for entry in core.lookup(key):
            votes.add_entry(key, entry._replace(weight=entry.weight * CORE_VOTE))
    files = list_files(lists)
    for file in files:
        pairs = read_pairs(file)
        if not pairs:
            raise SitaError(f"{file}: no row has both a Sinhala and a Tamil side")
        given = [kind_named(pair.kind) or default_kind for pair in pairs]
        names = _sounding_alike([pair for pair, kind in zip(pairs, given, strict=True) if not kind])
        for pair, kind in zip(pairs, given, strict=True):
            for source, target in ((pair.si, pair.ta), (pair.ta, pair.si)):
                listed = {entry.kind for entry in core.lookup(key_of(tokenize(source)))} - {"LETTER"}
                guessed = listed or (("PERSON", "LOCATION") if pair in names else ("WORD",))
                for each in [kind] if kind else guessed:
                    votes.add(source, target, each, 1)
    votes.write(out, "The core lexicon with further bilingual lists.", [*CORE_SOURCES, *credited(files)])


def _sounding_alike(pairs: list[Pair]) -> set[Pair]:
    """The pairs that are names, as far as sound can tell. A word's meaning must not replace a name."""
    spellings = Transliterator("ta").transliterate([pair.si for pair in pairs], "PERSON", 1)
    return {
        pair
        for pair, found in zip(pairs, spellings, strict=True)
        if any(SequenceMatcher(None, text, pair.ta).ratio() >= _LEAST_LIKENESS for text, _ in found)
    }
