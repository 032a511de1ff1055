"""The folder of a Moses system: the one given, the one beside its ini, or one that is made on first use."""

import fcntl
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from sitafilters.errors import SitaError
from sitafilters.formats.model_folder import MANIFEST, ModelFolder, digest_of
from sitafilters.formats.moses_ini import MosesIni
from sitafilters.translation.system import KIND

_BUILD = "1"  # Raise it when a release makes better folders, and those in users' caches are made again.


def system_folder(ini: MosesIni, given: Path | None, warn: Callable[[str], None]) -> Path | None:
    """None if the tables cannot have one. The filters then mark what any decoder is likely to get wrong."""
    ini = ini.unfiltered()
    beside = ini.path.parent / KIND
    if ini.is_binarised:
        if not (folder := given or (beside if (beside / MANIFEST).is_file() else None)):
            warn(f"{ini.path}: the table is binarised, so unknown words get no help without --system")
        return folder
    digests = list(map(digest_of, ini.phrase_tables()))
    if given and not _is_made_from(given, digests):
        raise SitaError(
            f"{given}: this folder was not made from the tables of {ini.path}; leave out --system"
        )
    if given or ((beside / MANIFEST).is_file() and _is_made_from(beside, digests)):
        return given or beside
    if ini.takes_pieces:
        raise SitaError(f"{ini.path} was trained on split words: give its system folder with --system")
    return _cached(ini, digests, warn)


def _is_made_from(folder: Path, digests: list[str]) -> bool:
    return {each["sha256"] for each in ModelFolder(folder, KIND).manifest["data"]}.issuperset(digests)


def _cached(ini: MosesIni, digests: list[str], warn: Callable[[str], None]) -> Path | None:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sitafilters")
    folder = cache / hashlib.sha256(" ".join([_BUILD, *digests]).encode()).hexdigest()[:16]
    if not folder.exists():
        from sitafilters.systems.build import SystemInputs, build_system
        from sitafilters.systems.tables import MixedTablesError

        cache.mkdir(parents=True, exist_ok=True, mode=0o700)  # A table shows what an office has translated.
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # Whoever comes second waits, and then finds the folder made.
            try:
                if not folder.exists():
                    build_system(SystemInputs(ini.path), folder)
            except MixedTablesError:
                return None
    return folder
