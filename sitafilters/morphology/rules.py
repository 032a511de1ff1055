"""Suffix rules: `cut:add` takes `cut` off the end of a root and puts `add` in its place."""

import re
from typing import NamedTuple

from sitafilters.text.scripts import CONSONANTS

_CONSONANT = re.compile(f"[{CONSONANTS}]")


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


def sounded(root: str) -> str:
    """The root with its unwritten final vowel written, since the last sound decides which rules fit."""
    return root + "a" if _CONSONANT.match(root[-1:]) else root
