"""The evidence for one guess at an unknown word. Counts and probabilities are logarithms."""

from typing import NamedTuple


class Features(NamedTuple):
    # Of the word.
    closeness_of_relatives: float
    relative_shares_root: bool
    word_in_news: float
    best_spelling_in_news: float
    in_name: bool
    in_entity: bool
    word_length: float
    best_compound: float
    # How strongly each way of guessing proposes it, and whether it does at all.
    as_relative: float
    as_inflection: float
    as_compound: float
    as_transliteration: float
    is_relative: bool
    is_inflection: bool
    is_compound: bool
    is_transliteration: bool
    # Of the guess.
    root_among_relatives: float
    ending_after_word: float
    ending_anywhere: float
    tail_after_word: float
    tail_anywhere: float
    in_news: float
    in_corpus: float
    words: int
    length_ratio: float
    by_grammar: float  # its share, if it is built of well-known words and a plain case alone
    any_by_grammar: bool
    chance_of_spelling: float


# What a ranker reads whose manifest names no features.
UNNAMED = Features._fields[:25]
