"""Paraphrases of labelled sentences, by translating them there and back with the entities kept out."""

import re
import subprocess
from collections.abc import Iterator, Sequence

from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE, spans_of
from sitafilters.formats.conll import Labelled
from sitafilters.text.tokenize import tokenize

# A translator copies a word that it has never seen.
_PLACEHOLDER = re.compile(r"\bXQ(\d+)X")


def back_translate(
    corpus: Sequence[Labelled], there: Sequence[str], back: Sequence[str]
) -> Iterator[Labelled]:
    """The sentences that came back changed, with each of their entities once."""
    hidden = [_hidden(sentence) for sentence in corpus]
    for sentence, line in zip(corpus, _translate(back, _translate(there, hidden)), strict=True):
        spans = spans_of(sentence.tags)
        parts = _PLACEHOLDER.split(line)
        if sorted(map(int, parts[1::2])) != list(range(len(spans))):
            continue
        tokens: list[str] = []
        tags: list[str] = []
        for place, part in enumerate(parts):
            if place % 2:
                start, end, kind = spans[int(part)]
                tokens += sentence.tokens[start:end]
                tags += [f"B-{kind}", *sentence.tags[start + 1 : end]]
            else:
                tokens += tokenize(part)
                tags += [OUTSIDE] * (len(tokens) - len(tags))
        if tokens and tokenize(" ".join(tokens)) != tokenize(" ".join(sentence.tokens)):
            yield Labelled(tokens, tags)


def _hidden(sentence: Labelled) -> str:
    tokens = list(sentence.tokens)
    for number, (start, end, _) in reversed(list(enumerate(spans_of(sentence.tags)))):
        tokens[start:end] = [f"XQ{number}X"]
    return " ".join(tokens)


def _translate(command: Sequence[str], lines: list[str]) -> list[str]:
    text = "".join(f"{line}\n" for line in lines)
    result = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=False)
    if result.returncode:
        raise SitaError(f"{command[0]} failed with status {result.returncode}")
    translated = result.stdout.decode(errors="replace").removesuffix("\n").split("\n")
    if len(translated) != len(lines):
        raise SitaError(f"{command[0]} wrote {len(translated)} lines for {len(lines)}")
    return translated
