"""The sentence pairs in whatever a user names: two documents, folders of them, or translation memories."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sitafilters.aligning.aligner import align
from sitafilters.aligning.archive import align_archive
from sitafilters.aligning.sentences import read_sentences
from sitafilters.documents.reading import Options
from sitafilters.errors import SitaError
from sitafilters.formats.sentence_pairs import SentencePair
from sitafilters.formats.tmx import is_tmx, read_tmx
from sitafilters.text.scripts import LANGUAGE_NAMES, LANGUAGES


def pairs_in(paths: Sequence[Path], options: Options) -> Iterator[SentencePair]:
    """Two documents that are named alone are taken to translate each other."""
    files = list(dict.fromkeys(file for path in paths for file in _files_at(path)))
    documents = [file for file in files if not is_tmx(file)]
    for memory in filter(is_tmx, files):
        yield from (pair._replace(document=pair.document or str(memory)) for pair in read_tmx(memory))
    if len(documents) == 2 and documents == list(paths):
        yield from _align_two(*documents, options=options)
    else:
        yield from align_archive(documents, options)


def _files_at(path: Path) -> list[Path]:
    """A folder's files at any depth, without hidden ones and the lock files of open documents."""
    path.stat()  # A mistyped name stops the run, where a file that cannot be read is only left over.
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]


def _align_two(*paths: Path, options: Options) -> list[SentencePair]:
    sides = dict(read_sentences(path, options) for path in paths)
    for language in LANGUAGES:
        if language not in sides:
            raise SitaError(f"neither {paths[0]} nor {paths[1]} is in {LANGUAGE_NAMES[language]}")
    return align(sides["si"], sides["ta"], str(paths[0]))
