"""The language files, and the messages that a translator gets for a slip in one."""

import ast
import re
import shutil
from functools import cached_property

import pytest
from conftest import ROOT

from sitafilters.errors import SitaError
from sitafilters.languages import endings, grammar, tables
from sitafilters.text.scripts import LANGUAGES, language_of


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_table_loads(language):
    own = grammar.Grammar(language)
    facts = [name for name, value in vars(grammar.Grammar).items() if isinstance(value, cached_property)]
    assert all(getattr(own, name) for name in facts) and own.endings.joints


@pytest.mark.parametrize("table", ["titles", "units", "letters", "dates"])
def test_whatever_has_a_meaning_has_a_translation(table):
    si, ta = (getattr(grammar.grammar_of(each), table) for each in LANGUAGES)
    for source, target in ((si, ta), (ta, si)):
        assert {key.rstrip("*") for each in source for key in each.keys} == set(
            grammar.translations(source, target)
        )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("මහතා\tafter\tMr", "මහතා is on line 4 already"),
        ("නව\tbeside\tNew", "must be one of: before, after"),
        ("திரு\tafter\tMr", "not in Sinhala letters"),
        ("නව after New", "expected 3 filled columns"),
        ("නව\tafter\tඅලුත්", "the meaning in English"),
    ],
)
def test_a_slip_is_refused_with_its_line(tmp_path, monkeypatch, row, message):
    folder = shutil.copytree(tables.FOLDER, tmp_path / "languages")
    for module in (tables, grammar, endings):
        monkeypatch.setattr(module, "FOLDER", folder)
    path = folder / "si" / "titles.tsv"
    lines = [*path.read_text("utf-8").splitlines(), row]
    path.write_text("\r\n".join(lines), "utf-8-sig")
    with pytest.raises(SitaError, match=f"titles.tsv:{len(lines)}: .*{re.escape(message)}"):
        assert grammar.Grammar("si").titles


def test_few_python_files_state_facts_of_the_languages():
    def has_letters(path):
        tree = ast.parse(path.read_bytes())
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        constants = (
            node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings
        )
        return any(
            language_of(ast.get_source_segment(path.read_text("utf-8"), node) or "")
            for node in constants
            if isinstance(node.value, str) and language_of(node.value)
        )

    assert len(list(filter(has_letters, (ROOT / "sitafilters").rglob("*.py")))) <= 3
