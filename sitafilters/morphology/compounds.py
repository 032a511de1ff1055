"""Two words written as one."""

from collections.abc import Iterator

from sitafilters.languages.grammar import Grammar
from sitafilters.text.scripts import is_consonant, is_sign

_SHORTEST_PART = 3


def seams(
    word: str, grammar: Grammar, unwritten: bool = True, shortest: int = _SHORTEST_PART
) -> Iterator[tuple[str, str]]:
    """Every cut in two, with the sound changes at the seam undone. `unwritten`: at such a vowel too."""
    vowels, first_may_lose, glides, _ = grammar.compounds
    for seam in range(shortest, len(word) - _SHORTEST_PART + 1):
        first, second = word[:seam], word[seam:]
        if is_sign(second[0]):
            letter, second = vowels.get(second[0]), second[1:]
        else:
            yield from (
                (each, second) for each in dict.fromkeys([first, grammar.endings.without_link(first)])
            )
            letter = vowels.get("a") if unwritten and is_consonant(first[-1]) else None
        if letter:
            yield from ((first + lost, letter + second) for lost in first_may_lose)
            if unwritten and first[-3:-2] == first[-1] and not is_sign(first[-1]):
                yield first[:-1], letter + second  # A consonant is doubled before the vowel.
            if first[-1] in glides:
                yield first[:-1], letter + second
