"""The speed peer: a python-crfsuite tagger with 22 features a token, as a filter on our tokenizer.

Usage: crfsuite_tagger.py MODEL TRAIN.conll to train; crfsuite_tagger.py MODEL < text to tag.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from sitafilters.formats.conll import read_conll
from sitafilters.formats.stream import format_tagged
from sitafilters.text.tokenize import tokenize


def features(tokens: Sequence[str]) -> list[list[str]]:
    padded = ["<s>", "<s>", *tokens, "</s>", "</s>"]
    return [
        [
            "bias", f"w={word}", f"-2={far_left}", f"-1={left}", f"+1={right}", f"+2={far_right}",
            f"-1w={left} {word}", f"w+1={word} {right}",
            f"p2={word[:2]}", f"p3={word[:3]}", f"p4={word[:4]}", f"p5={word[:5]}",
            f"s1={word[-1:]}", f"s2={word[-2:]}", f"s3={word[-3:]}", f"s4={word[-4:]}",
            f"-1s={left[-3:]}", f"+1s={right[-3:]}", f"+1p={right[:4]}",
            f"length={min(len(word), 12)}", f"digit={word[0].isdigit()}", f"ascii={word.isascii()}",
        ]
        for far_left, left, word, right, far_right in zip(*(padded[i:] for i in range(5)), strict=False)
    ]  # fmt: skip


def train(model: str, corpus: str) -> None:
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 100}, verbose=False)
    for tokens, tags, _ in read_conll(Path(corpus)):
        trainer.append(features(tokens), tags)
    trainer.train(model)


def tag(model: str) -> None:
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    for line in sys.stdin:
        tokens = tokenize(line)
        print(format_tagged(tokens, tagger.tag(features(tokens))))


if __name__ == "__main__":
    (train if len(sys.argv) > 2 else tag)(*sys.argv[1:])
