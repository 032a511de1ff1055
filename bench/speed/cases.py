"""Every filter, in each setting that changes its speed, with the kind of input that it reads."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import inputs
from measure import quoted, script

from sitafilters.formats.model_folder import shipped
from sitafilters.text.scripts import Language, other

PIPE = "sita-tag-ner | sita-annotate-xml"


class Options(NamedTuple):
    languages: list[Language]
    runs: int
    words: int
    only: str

    def wants(self, row: str) -> bool:
        return re.search(self.only, row) is not None


class Case(NamedTuple):
    name: str
    command: str
    prepare: Callable[[Path], Path]  # its input, from raw text


def raw(text: Path) -> Path:
    return text


def tokens(text: Path) -> Path:
    return inputs.through("sita-tokenize", text, "tokens")


def tagged(text: Path) -> Path:
    return inputs.through("sita-tag-ner", text, "tagged")


def hidden(text: Path) -> Path:
    return inputs.through(quoted("sita-hide-names", "--names", f"{text}.hidden.names"), text, "hidden")


def settings(language: Language) -> dict[str, str]:
    """The options of the filters after the tagger, by what they add to a row's name."""
    found = {"": "", ", glossary": quoted("--glossary", inputs.glossary())}
    if (system := inputs.moses_folder(language) / "filtered/system").exists():
        found[", system"] = quoted("--system", system)
        found[", system, glossary"] = f"{found[', system']} {found[', glossary']}"
    return found


def filters(language: Language) -> Iterator[Case]:
    for name, prepare in {
        "sita-split-sentences": raw,
        "sita-tokenize": raw,
        "sita-detokenize": tokens,
        "sita-tokenize-graphemes": raw,
        "sita-tag-ner": raw,
        "sita-strip-morph": tagged,
        "sita-lookup-ne": tagged,
        "sita-constraints": raw,
    }.items():
        yield Case(name, name, prepare)
    for label, options in settings(language).items():
        yield Case(f"sita-annotate-xml{label}", f"sita-annotate-xml {options}", tagged)
    if (segmenter := inputs.moses_folder(language) / "retrained/segmenter").exists():
        yield Case("sita-segment", quoted("sita-segment", "--model", segmenter), tokens)
    tagger = shipped(f"tagger-{language}")
    yield Case("sita-tag", quoted("sita-tag", "--model", tagger), raw)
    yield Case("sita-hide-names", quoted("sita-hide-names", "--names", inputs.WORK / "names"), raw)
    yield Case("sita-restore-names", 'sita-restore-names --names "$INPUT.names"', hidden)
    yield Case("sita-review", "sita-review", raw)
    yield Case("sita-transliterate", f"sita-transliterate --to {other(language)}", raw)


def pipes(language: Language) -> Iterator[Case]:
    for label, options in settings(language).items():
        yield Case(f"the pipe{label}", f"{PIPE} {options}", raw)


def python_api(language: Language) -> Iterator[Case]:
    for label, options in settings(language).items():
        yield Case(f"Pipeline.annotate{label}", f"{script('api_filter.py')} {options}", raw)


def sacremoses(language: Language) -> str:
    return f"{script('peers/sacremoses_tokenizer.py', inputs.PEER_PYTHON)} {language}"


def aksharamukha(language: Language, unit: str) -> str:
    return f"{script('peers/aksharamukha_speller.py', inputs.PEER_PYTHON)} {language} {unit}"
