"""Names and their translations, mined from an aligned corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sitafilters.formats.moses_model import AlignedSentence
from sitafilters.formats.stream import Sentence
from sitafilters.morphology.cases import NAME_KINDS
from sitafilters.systems.word_translations import aligned_words
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import is_word
from sitafilters.translation.words import Words
from sitafilters.transliteration.likeness import is_alike, sound_of

_SIGHTINGS_WITHOUT_SOUND = 3  # a pair that does not sound alike must be seen this often

# A source root, its translation's root, and PERSON or LOCATION.
NamePair = tuple[str, str, str]


def mine_names(
    corpus: Sequence[AlignedSentence], tags: Sequence[list[str]], source_roots: Words, target_roots: Words
) -> Counter[NamePair]:
    """The roots of tagged words that are aligned one to one, where they sound alike or often meet."""
    source, target = source_roots.grammar.language, target_roots.grammar.language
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
    return Counter(
        {
            (root, translation, kind): count
            for (root, translation, kind), count in pairs.items()
            if is_alike(sound_of(root), sound_of(lookup_key(translation)))
            or count >= max(_SIGHTINGS_WITHOUT_SOUND, totals[root] / 3)
        }
    )
