"""The part that times every filter on single lines of awkward shapes, to show that time is linear."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle
from pathlib import Path

import cases
import inputs
from cases import Case, Options
from measure import measure, print_table

from sitafilters.formats.files import read_lines
from sitafilters.text.scripts import ZWJ, Language

_PATIENCE = 120  # seconds
_MEASURABLE_SECONDS = 0.2

_LETTERS = {"si": "කගතදනපබමයරලවසහ", "ta": "கசடதபமயரலவழளறன"}
_SIGNS = {"si": "ාිුෙෝ", "ta": "ாிுெொ்"}
_PLACE = {"si": "කොළඹට", "ta": "கொழும்புக்கு"}
_INITIAL = {"si": "එම්.", "ta": "எம்."}


def _syllables(language: Language, joint: str = "") -> Iterator[str]:
    chance = random.Random(1)
    for number in count(1):
        yield chance.choice(_LETTERS[language]) + chance.choice(_SIGNS[language]) + joint * (number % 4 == 0)


# The pieces that each shape's line is strung from.
_RAW: dict[str, Callable[[Language], Iterator[str]]] = {
    "news": lambda language: (f"{line} " for line in cycle(read_lines(inputs.news(language)))),
    "new words": partial(_syllables, joint=" "),
    "one word": _syllables,
    "hyphenated word": partial(_syllables, joint="-"),
    "joiners": lambda language: cycle([_LETTERS[language][0], _SIGNS[language][-1], *ZWJ * 5000]),
    "vowel signs": lambda language: cycle([_LETTERS[language][0], *_SIGNS[language] * 5000]),
    "initials": lambda language: cycle([_INITIAL[language]]),
    "numbers": lambda language: cycle([f"{_PLACE[language]} ", *["1.", "2,", "3/", "4-", "(5)"] * 5000]),
    "punctuation": lambda language: cycle([f"{_PLACE[language]} ", *".\"(&'<" * 5000]),
    "one place repeated": lambda language: cycle([f"{_PLACE[language]} "]),
}
# No tagger would mark so much, so these are written as the stream.
_TAGGED: dict[str, Callable[[Language], Iterator[str]]] = {
    "all entities": partial(_syllables, joint="|B-PERSON "),
    "one entity": partial(_syllables, joint="|I-ORGANIZATION "),
}


def _line(language: Language, shape: str, size: int) -> Path:
    def lines() -> list[str]:
        pieces, length = [], 0
        for piece in (_RAW | _TAGGED)[shape](language):
            pieces.append(piece)
            if (length := length + len(piece.encode())) >= size and (shape in _RAW or "|" in piece):
                break
        return ["".join(pieces).strip()]

    return inputs.written(f"{shape.replace(' ', '-')}.{size}.{language}", lines)


def _costs(language: Language, case: Case, shape: str, size: int, start_up: float) -> Sequence[object]:
    prepare = case.prepare if shape in _RAW else cases.raw
    command = f"timeout {_PATIENCE} {case.command}"
    try:
        short, long = (measure(command, prepare(_line(language, shape, each))) for each in (size // 4, size))
    except ChildProcessError as error:
        print(error, file=sys.stderr)
        return "failed", "", "", ""
    measurable = short.cpu - start_up > _MEASURABLE_SECONDS
    growth = f"{(long.cpu - start_up) / (short.cpu - start_up):.1f}×" if measurable else ""
    return short.cpu, long.cpu, growth, round(long.megabytes)


def shapes(options: Options) -> None:
    """One line of each awkward shape, with as many bytes as the text has words. Linear growth is 4×."""

    def rows() -> Iterator[Sequence[object]]:
        for language in options.languages:
            for case in cases.filters(language):
                known = _RAW | _TAGGED if case.prepare is cases.tagged else _RAW
                if wanted := [shape for shape in known if options.wants(f"{case.name}: {shape}")]:
                    start_up = measure(case.command, case.prepare(inputs.one_line(language))).cpu
                    for shape in wanted:
                        yield (
                            language,
                            case.name,
                            shape,
                            *_costs(language, case, shape, options.words, start_up),
                        )

    print_table(
        ["", "", "line", "a quarter, CPU s", f"{options.words:,} bytes", "growth after start-up", "peak MB"],
        rows(),
    )
