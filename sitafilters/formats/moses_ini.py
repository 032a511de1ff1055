"""A moses.ini: which tables it names, and what kind of system it describes."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.files import read_lines
from sitafilters.formats.nbest_list import Features, parse_features

_SPLIT_WORDS_MARK = "# Trained on split words"
_TAILS = "Tails"  # the feature that gives each piece its tail, as a second factor
_TEXT_TABLE = "PhraseDictionaryMemory"
_TABLE = re.compile("PhraseDictionary|ProbingPT|Mmsapt|RuleTable")
_WITHOUT_A_FILE = re.compile("PhraseDictionary(MultiModel|Group|Transliteration)")  # They draw on others.
_OLD_TEXT_TABLE = "0"
_CHART_SEARCHES = {"3", "5", "6", "7", "8", "9"}
_NO_TEXT_INPUTS = {"1": "confusion networks", "2": "lattices"}


class Feature(NamedTuple):
    number: int  # of its line
    kind: str
    settings: dict[str, str]


class MosesIni:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines = list(read_lines(path))
        self._sections: dict[str, list[str]] = {}
        self._features: list[Feature] = []
        self._weight_lines: list[int] = []
        section = ""
        for number, line in enumerate(self._lines, 1):
            fields = line.partition("#")[0].split()
            if fields and fields[0].startswith("["):
                section = fields[0].strip("[]")
            elif fields:
                self._sections.setdefault(section, []).extend(fields)
                if section == "feature":
                    settings = dict(field.partition("=")[::2] for field in fields[1:])
                    self._features.append(Feature(number, fields[0], settings))
                elif section == "weight":
                    self._weight_lines.append(number)
                elif section == "ttable-file":
                    kind = _TEXT_TABLE if fields[0] == _OLD_TEXT_TABLE else "PhraseDictionary"
                    self._features.append(Feature(number, kind, {"path": fields[-1]}))
        self._tables = [
            each
            for each in self._features
            if _TABLE.match(each.kind) and not _WITHOUT_A_FILE.match(each.kind)
        ]
        if not self._tables:
            raise SitaError(f"{path}: names no phrase table; is it a moses.ini?")
        self.takes_pieces = any(line.startswith(_SPLIT_WORDS_MARK) for line in self._lines)
        self.has_tails = any(each.settings.get("name") == _TAILS for each in self._features)
        self.is_hierarchical = self._setting("search-algorithm") in _CHART_SEARCHES
        self.is_binarised = any(each.kind != _TEXT_TABLE for each in self._tables)

    def check_input(self) -> None:
        """Refuse a system that does not take plain words."""
        if what := _NO_TEXT_INPUTS.get(self._setting("inputtype")):
            raise SitaError(f"{self.path}: this system reads {what}, which cannot hold markup")
        if self._sections.get("input-factors", ["0"]) != ["0"]:
            raise SitaError(
                f"{self.path}: this system reads factored input, and the filters write only words"
            )

    @property
    def target_factors(self) -> int:
        """How many factors a translation must have, so that no model finds one missing."""
        named = (
            factor
            for feature in self._features
            for name in ("factor", "output-factor")
            for factor in feature.settings.get(name, "").split(",")
        )
        return 1 + max(
            map(int, filter(str.isdecimal, [*named, *self._sections.get("output-factors", ())])), default=0
        )

    def phrase_tables(self) -> list[Path]:
        tables = []
        for number, kind, settings in self._tables:
            if kind != _TEXT_TABLE:
                raise InputError(
                    self.path, number, "the phrase table is binarised; name its text form with --phrase-table"
                )
            if not (found := self._file(name := settings.get("path", ""))):
                raise InputError(self.path, number, f"cannot find the phrase table {name!r}")
            tables.append(found)
        return tables

    def tables_by_source(self) -> list[Path]:
        """The text tables of which a sentence needs only the lines that begin with its own phrases."""
        names = (
            settings.get("path", "")
            for _, kind, settings in self._features
            if kind == _TEXT_TABLE
            or (kind == "LexicalReordering" and re.search("-fe?(-|$)", settings.get("type", "")))
        )
        is_plain = not self.is_hierarchical and "feature" in self._sections
        return [found for name in names if is_plain and (found := self._file(name))]

    def unfiltered(self) -> "MosesIni":
        """The ini that filter-model-given-input.pl notes that it cut these tables from; or this one."""
        notes = (self._place(each.settings.get("path", "")).with_name("info") for each in self._tables)
        if note := next(filter(Path.is_file, notes), None):
            original = Path(next(read_lines(note), ""))
            if original.is_file():
                return MosesIni(original)
        return self

    def rewritten(self, tables: Mapping[Path, Path]) -> str:
        """The text, with paths that hold from any folder, and with some tables in place of others."""
        lines = self._lines[:]
        for number, _, settings in self._features:
            if name := settings.get("path"):
                found = self._file(name) or self._place(name)
                place = str(tables.get(found, found))
                # Moses cuts a path at a space, which the way from the current folder may avoid.
                place = os.path.relpath(place) if " " in place else place
                before, _, after = lines[number - 1].rpartition(name)
                lines[number - 1] = f"{before}{place}{after}"
        return "".join(f"{line}\n" for line in lines)

    def weights(self) -> Features:
        return {
            name: values for number in self._weight_lines for name, values in self._weights(number).items()
        }

    def reweighted(self, weights: Features) -> str:
        """The text, with these values for all its weights."""
        lines = self._lines[:]
        for number in self._weight_lines:
            lines[number - 1] = " ".join(
                " ".join([f"{name}=", *(f"{each:.5g}" for each in weights[name])])
                for name in self._weights(number)
            )
        return "".join(f"{line}\n" for line in lines)

    def _weights(self, number: int) -> Features:
        try:
            return parse_features(self._lines[number - 1].partition("#")[0])
        except ValueError:
            raise InputError(self.path, number, "expected NAME= and its weights") from None

    def _setting(self, section: str) -> str:
        return self._sections.get(section, [""])[0]

    def _file(self, name: str) -> Path | None:
        place = self._place(name)
        # Moses adds .gz by itself.
        return next(filter(Path.is_file, (place, Path(f"{place}.gz"))), None) if name else None

    def _place(self, name: str) -> Path:
        """Moses reads a relative path from wherever it is started. People mostly mean the ini's folder."""
        beside = self.path.parent / name
        is_beside = beside.parent.is_dir() and any(
            each.name.startswith(beside.name) for each in beside.parent.iterdir()
        )
        return (beside if is_beside else Path(name or ".")).absolute()
