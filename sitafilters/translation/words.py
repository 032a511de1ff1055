"""What is known of each word. It is worked out once, for each way that the word is used."""

from collections.abc import Sequence
from functools import lru_cache

from sitafilters.formats.stream import NOTHING, Sentence
from sitafilters.languages.grammar import AFTER
from sitafilters.lexicon.lexicon import Lexicon
from sitafilters.morphology.analyser import Analyser, Analysis
from sitafilters.morphology.cases import NAME_KINDS, CaseMap
from sitafilters.morphology.compounds import seams
from sitafilters.morphology.rules import BARE
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key, normalize
from sitafilters.text.scripts import VIRAMAS
from sitafilters.translation.roots import RootChooser
from sitafilters.transliteration.speller import Speller

_SHORTEST_NAME = 4  # letters
_SHORTEST_ORDINARY, _ORDINARY_OCCURRENCES, _ORDINARY_SHARE = 5, 10, 0.1


def spelt_like(key: str, token: str) -> str:
    """The key with the joiners that the token has, as far as the two agree."""
    if (text := normalize(token)).startswith(key):
        return key
    length = next(n for n in range(len(text), -1, -1) if key.startswith(lookup_key(text[:n])))
    return normalize(text[:length] + key[len(lookup_key(text[:length])) :])


def root_text(tokens: Sequence[str], last: Analysis) -> str:
    """The tokens as a glossary would list them."""
    return " ".join([*tokens[:-1], spelt_like(last.root, tokens[-1]) if last.rule != BARE else tokens[-1]])


class Words:
    def __init__(self, analyser: Analyser, lexicon: Lexicon, cases: CaseMap, speller: Speller) -> None:
        self.analyser, self.grammar, self.endings = analyser, analyser.grammar, analyser.grammar.endings
        self._speller, self.is_listed = speller, lexicon.has
        chooser = RootChooser(analyser, lexicon, cases, speller)
        self.key = WordCache(lookup_key, 30_000).__getitem__
        self.readings = chooser.readings
        self._analysis = lru_cache(15_000)(chooser.analyse)
        self.is_name = WordCache(self._is_name, 30_000).__getitem__
        nominative = self.endings.nominative[0]
        self.company_stems = tuple(
            each.removesuffix(nominative).rstrip(VIRAMAS) for each in self.grammar.names.companies
        )

    def analysis(self, token: str, kind: str, following: str = "") -> Analysis:
        """The likeliest one in an entity of this kind, or outside any. The root is a lookup key."""
        kind = kind if kind in NAME_KINDS else kind and "WORD"
        return self._analysis(self.key(token), kind, self.endings.is_linked(token, following))

    def factors(self, sentence: Sentence, position: int) -> tuple[str, str]:
        """The token's root and ending as the stream writes them."""
        token, kind = sentence.tokens[position], sentence.tags[position][2:]
        following = "".join(sentence.tokens[position + 1 : position + 2])
        # Only the last word of a person's name is inflected, and not even that before a title.
        if (
            kind == "PERSON"
            and following
            and (
                sentence.tags[position + 1][0] == "I"
                or self.title_place(sentence.tokens, position + 1) == AFTER
            )
        ):
            return token, NOTHING
        root, rule, _, _ = self.analysis(token, kind, following)
        return (token, NOTHING) if rule == BARE else (spelt_like(root, token), str(rule))

    def title_place(self, tokens: list[str], position: int) -> str:
        """Whether the token is a title that stands before a name or after one; empty if it is none."""
        title = self.grammar.title_forms.get(self.key(tokens[position]))
        return title.place if title and not self.is_ordinary(tokens, position) else ""

    def is_ordinary(self, tokens: list[str], position: int) -> bool:
        """Whether the token is a homograph that its neighbours show to be no name or title here."""
        if (key := self.key(tokens[position])) not in self.grammar.homographs:
            return False
        before, after = (self.key("".join(tokens[max(i, 0) : i + 1])) for i in (position - 1, position + 1))
        return self.grammar.is_ordinary(key, before, after)

    def sure_kind(self, key: str) -> str:
        """PERSON or LOCATION, if the word is hardly ever anything else, whatever the tagger says here."""
        kind = self._speller.sure_kind(key)
        return kind if kind and len(key) >= _SHORTEST_NAME and not self.is_listed(key) else ""

    def _is_name(self, root: str) -> bool:
        return (self._speller.is_name(root) and not self.is_derived(root)) or bool(self.sure_kind(root))

    def is_derived(self, root: str) -> bool:
        """Whether a word that the news never has as a name is a form or a compound of ordinary words."""
        if self._speller.usage(root).name_share or len(root) < 2 * _SHORTEST_ORDINARY:
            return False
        splits = [(self.analyser.split(root).root,), *seams(root, self.grammar, unwritten=False)]
        return any(all(map(self._is_ordinary_root, parts)) for parts in splits if parts != (root,))

    def _is_ordinary_root(self, root: str) -> bool:
        usage = self._speller.usage(root)
        return (
            len(root) >= _SHORTEST_ORDINARY
            and usage.total >= _ORDINARY_OCCURRENCES
            and usage.name_share < _ORDINARY_SHARE
        )
