"""Names swapped for words that an engine has never seen and so copies, such as XQ417Z, and back."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

Hidden = dict[str, str]  # each placeholder of a line, and the text that is to take its place

# Engines change case, and leave spaces between subwords.
PLACEHOLDER = re.compile(r"X ?Q ?([0-9]+) ?Z", re.IGNORECASE)


def hide(line: str, names: Iterable[tuple[int, int, str]]) -> tuple[str, Hidden]:
    """Put a placeholder from each start to each end. Text that looks like one is hidden as itself."""
    # Numbers differ from line to line, so that a line which the engine skips is noticed at once.
    first = 100 + zlib.crc32(line.encode()) % 800
    hidden: Hidden = {}

    def placeholder_for(text: str) -> str:
        placeholder = f"XQ{first + len(hidden)}Z"
        hidden[placeholder] = text
        return placeholder

    def protected(text: str) -> str:
        return PLACEHOLDER.sub(lambda match: placeholder_for(match[0]), text)

    parts = []
    done = 0
    for start, end, translation in names:
        parts += [protected(line[done:start]), placeholder_for(translation)]
        done = end
    return "".join([*parts, protected(line[done:])]), hidden


def restore(line: str, hidden: Hidden) -> tuple[str, list[str]]:
    """The line with its names, and what the engine did wrong. A lost name goes at the end, in brackets."""
    seen: Counter[str] = Counter()

    def name_for(match: re.Match[str]) -> str:
        placeholder = f"XQ{match[1]}Z"
        seen[placeholder] += 1
        return hidden.get(placeholder, match[0])

    parts = [PLACEHOLDER.sub(name_for, line)]
    problems = [
        f"wrote {placeholder}, which this line did not have"
        for placeholder in seen
        if placeholder not in hidden
    ]
    for placeholder, name in hidden.items():
        if not seen[placeholder]:
            parts.append(f"[{name}]")
            problems.append(f"lost {placeholder} ({name}); it is at the end of the line")
        elif seen[placeholder] > 1:
            problems.append(f"wrote {placeholder} ({name}) {seen[placeholder]} times")
    return " ".join(filter(None, parts)), problems


def format_hidden(hidden: Hidden) -> str:
    return json.dumps(hidden, ensure_ascii=False)


def parse_hidden(line: bytes) -> Hidden | None:
    """None if the line is not one that `format_hidden` makes."""
    try:
        hidden = json.loads(line)
    except ValueError:
        return None
    is_sound = isinstance(hidden, dict) and all(
        PLACEHOLDER.fullmatch(placeholder) and isinstance(name, str) for placeholder, name in hidden.items()
    )
    return hidden if is_sound else None


def is_names_file(path: Path) -> bool:
    with path.open("rb") as file:
        return all(parse_hidden(line) is not None for line in file)
