"""Names and their translations, mined from an aligned corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sitafilters.formats.moses_model import AlignedSentence
from sitafilters.formats.stream import Sentence
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import Language, is_word, other
from sitafilters.training.word_translations import aligned_words
from sitafilters.translation.annotator import Annotator
from sitafilters.translation.settings import Settings
from sitafilters.transliteration.transliterator import Transliterator

_SPELLINGS = 12
_SIGHTINGS_WITHOUT_SOUND = 3  # a pair that does not sound alike must be seen this often

# A source root, its translation's root, and PERSON or LOCATION.
NamePair = tuple[str, str, str]


def mine_names(corpus: Sequence[AlignedSentence], source: Language) -> Counter[NamePair]:
    """The roots of tagged words that are aligned one to one, where they sound alike or often meet."""
    target = other(source)
    annotator = Annotator(Settings())
    source_roots, target_roots = (annotator.direction(language).roots for language in (source, target))
    tags = EntityTagger(language=source).tag([sentence.source for sentence in corpus])
    pairs: Counter[NamePair] = Counter()
    for sentence, sentence_tags in zip(corpus, tags, strict=True):
        tagged = Sentence(sentence.source, sentence_tags)
        for position, words in aligned_words(sentence):
            kind = sentence_tags[position][2:]
            if kind in NAME_KINDS and len(words) == 1 and is_word(words[0], target):
                root = lookup_key(source_roots.factors(tagged, position)[0])
                if is_word(root, source):
                    pairs[root, target_roots.factors(Sentence(words, [f"B-{kind}"]), 0)[0], kind] += 1

    totals: defaultdict[str, int] = defaultdict(int)
    for (root, _, _), count in pairs.items():
        totals[root] += count
    spellings = Transliterator(target).transliterate(list(totals), "PERSON", _SPELLINGS)
    sounds = {
        root: {lookup_key(text) for text, _ in found} for root, found in zip(totals, spellings, strict=True)
    }
    return Counter(
        {
            (root, translation, kind): count
            for (root, translation, kind), count in pairs.items()
            if lookup_key(translation) in sounds[root]
            or count >= max(_SIGHTINGS_WITHOUT_SOUND, totals[root] / 3)
        }
    )
