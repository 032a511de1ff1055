"""Suffix rules: `cut:add` takes `cut` off the end of a root and puts `add` in its place."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sitafilters.text.scripts import is_consonant

SHORTEST_STEM = 2
LONGEST_ENDING = 16
LONGEST_WORD = 60  # A longer token is no word, and is not taken apart.


class Rule(NamedTuple):
    cut: str = ""
    add: str = ""

    @classmethod
    def parse(cls, text: str) -> "Rule":
        cut, _, add = text.rpartition(":")
        return cls(cut, add)

    def __str__(self) -> str:
        return f"{self.cut}:{self.add}"

    def apply(self, root: str) -> str:
        return root.removesuffix(self.cut) + self.add

    def undo(self, word: str) -> str:
        return word.removesuffix(self.add) + self.cut


BARE = Rule()


class Cut(NamedTuple):
    """A word as a root and the rule that leads from it."""

    root: str
    rule: Rule


class Suffixes:
    """Rules by what they add, to find all that could have made a word."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        adding: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            adding[rule.add].append(rule)
        self._adding = dict(adding)
        self._tails = {add[start:] for add in adding for start in range(len(add) + 1)}

    def undo(self, word: str) -> list[tuple[str, Rule]]:
        """Each root and rule, the shortest ending first."""
        found = []
        for stem in range(len(word), max(len(word) - LONGEST_ENDING, min(SHORTEST_STEM, len(word))) - 1, -1):
            if (add := word[stem:]) not in self._tails:
                break
            for rule in self._adding.get(add, ()):
                found.append((word[:stem] + rule.cut, rule))
        return found


def sounded(root: str) -> str:
    """The root with its unwritten final vowel written, since the last sound decides which rules fit."""
    return root + "a" if is_consonant(root[-1:]) else root
