"""The n-best lists that Moses writes: NUMBER ||| TRANSLATION ||| FEATURES ||| SCORE."""

from collections.abc import Iterator
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError
from sitafilters.formats.files import read_lines

Features = dict[str, list[float]]


class Hypothesis(NamedTuple):
    line: int  # of the list
    sentence: int  # from 0
    text: str
    features: Features


def read_hypotheses(path: Path) -> Iterator[Hypothesis]:
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            try:
                sentence, text, features, *_ = line.split("|||")
                yield Hypothesis(number, int(sentence), text.strip(), parse_features(features))
            except ValueError:
                raise InputError(path, number, "expected NUMBER ||| TRANSLATION ||| NAME= SCORES") from None


def parse_features(text: str) -> Features:
    """`LM= -3.2 TM= -1 -2`, as lists and the weights of an ini have them. Anything else is a ValueError."""
    features: Features = {}
    values = None
    for field in text.split():
        if field[-1] == "=":
            values = features[field[:-1]] = []
        elif values is None or not isfinite(value := float(field)):
            raise ValueError(field)
        else:
            values.append(value)
    return features
