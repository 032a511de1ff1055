"""sita-tag-ner."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import click

from sitafilters.cli.base import PATH, warn
from sitafilters.cli.pipe import filter_command, language_option, run_filter
from sitafilters.formats.stream import format_tagged
from sitafilters.text.escape import unescape
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, language_of
from sitafilters.text.tokenize import split_tokens, tokenize

# Fonts such as FM Abhaya and Bamini draw letters for ASCII punctuation, which then stands inside words.
_LEGACY_FONT = re.compile(r"[a-z] ?[<;] ?[A-Za-z]\S* .*[a-z][.;<][a-z]|(?:[a-z] ; \S+.*){3}")
_LEGACY_SAMPLE = 200  # characters


@filter_command
@language_option
@click.option(
    "--tokenized", is_flag=True, help="The input is tokenized and escaped already; keep its tokens."
)
@click.option("--model", type=PATH, help="A folder from `sita-train tagger`.  [default: the shipped models]")
@click.option("--designations", type=PATH, help="A folder from `sita-train designations`.")
def command(
    files: tuple[Path, ...],
    encoding: str,
    language: Language | None,
    tokenized: bool,
    model: Path | None,
    designations: Path | None,
) -> None:
    """Tag the names, designations and dates in Sinhala or Tamil text.

    Writes each token as WORD|TAG, with BIO tags of PERSON, DESIGNATION, ORGANIZATION, LOCATION, TEMPORAL
    and OTHER.

    \b
    Example:
      sita-tag-ner letter.si | sita-annotate-xml
    """
    from sitafilters.tagging.entities import EntityTagger

    warn_once = cache(warn)

    def note_untagged(tokens: Sequence[str]) -> None:
        text = " ".join(tokens)
        if language and (found := language_of(text)):
            warn_once(f"lines in {LANGUAGE_NAMES[found]} are left untagged under --lang {language}")
        elif _LEGACY_FONT.search(unescape(text[:_LEGACY_SAMPLE])):
            warn_once("some lines look like a legacy font and are left untagged; convert them to Unicode")

    tagger = EntityTagger(model, language, designations, note_untagged)
    run_filter(
        split_tokens if tokenized else tokenize,
        lambda sentences: map(format_tagged, sentences, tagger.tag(sentences)),
        files,
        encoding,
    )
