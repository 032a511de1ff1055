"""A file's sentences, for aligning."""

from pathlib import Path

from sitafilters.documents.kinds import kind_of
from sitafilters.documents.plain_text import is_wrapped
from sitafilters.documents.reading import Options, read_document, read_plain
from sitafilters.errors import SitaError
from sitafilters.formats.files import read_lines
from sitafilters.text.scripts import Language, language_of
from sitafilters.text.sentences import split_sentences

_STRETCH = 100  # lines


def read_sentences(path: Path, options: Options) -> tuple[Language, list[str]]:
    """A table's row counts as a sentence. Whatever is in neither script is left out."""
    if kind_of(path) == "text":
        lines = list(read_lines(path, options.encoding))
        # Half a sentence has no counterpart, so even narrow columns are joined, as sita-extract would not.
        unwrap = _is_mostly_wrapped(lines) if options.unwrap is None else options.unwrap
        paragraphs = read_plain(lines, options._replace(unwrap=unwrap))
    else:
        paragraphs = read_document(path, options)
    sentences = [
        sentence
        for paragraph in paragraphs
        for sentence in split_sentences(" ".join(paragraph.text.split()))
        if language_of(sentence)
    ]
    if not (language := language_of(" ".join(sentences))):
        raise SitaError(f"{path}: has no Sinhala or Tamil text")
    return language, sentences


def _is_mostly_wrapped(lines: list[str]) -> bool:
    """Judged a stretch at a time, since a long report has pages of every width."""
    stretches = [lines[start : start + _STRETCH] for start in range(0, len(lines), _STRETCH)]
    return is_wrapped(lines) or 3 * sum(map(is_wrapped, stretches)) > len(stretches)
