"""Model folders: data files, a manifest that describes and checks them, and a card for people."""

import hashlib
import json
import mmap
import os
import shutil
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from sitafilters.errors import SitaError
from sitafilters.formats.files import flush_to_disk

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CARD = "README.md"

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


class Source(NamedTuple):
    """A file that a model was trained on, or a source without a file if `path` is only a name."""

    path: Path
    credit: str = ""
    licence: str = ""


def shipped(name: str) -> Path:
    return Path(__file__).parent.parent / "models" / name


class ModelFolder:
    """An opened model folder of the expected kind. Each file is checked against its hash as it is read."""

    def __init__(self, path: Path, kind: str) -> None:
        self.path = path
        if not (path / MANIFEST).is_file():
            raise SitaError(f"{path}: no {kind} model here ({MANIFEST} is missing)")
        try:
            self.manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
            if self.manifest["format_version"] > FORMAT_VERSION:
                raise SitaError(
                    f"{path}: the model has format {self.manifest['format_version']}, and this release "
                    f"reads up to {FORMAT_VERSION}; upgrade sitafilters"
                )
            if self.manifest["kind"] != kind:
                raise SitaError(f"{path}: this is a {self.manifest['kind']} model, not a {kind} model")
            self.labels: list[str] = self.manifest["labels"]
            self.settings: dict[str, Any] = self.manifest["settings"]
            self.files: dict[str, str] = self.manifest["files"]
            if self.manifest["checksum"] != _checksum(self.manifest):
                raise self.damaged(MANIFEST)
        except (ValueError, KeyError, TypeError) as error:
            raise self.damaged(MANIFEST) from error

    def read_bytes(self, name: str) -> bytes:
        try:
            content = (self.path / name).read_bytes()
        except OSError as error:
            raise self.damaged(name) from error
        if hashlib.sha256(content).hexdigest() != self.files.get(name):
            raise self.damaged(name)
        return content

    def map_bytes(self, name: str) -> memoryview:
        """A file too large to check at each start. Its reader must check the parts that it uses."""
        try:
            with (self.path / name).open("rb") as file:
                return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        except (OSError, ValueError) as error:
            raise self.damaged(name) from error

    def read_json(self, name: str) -> Any:
        return json.loads(self.read_bytes(name))

    def damaged(self, name: str) -> SitaError:
        return SitaError(f"{self.path}: the model is damaged ({name}); train or install it again")


def check_destination(path: Path, kind: str) -> None:
    """Refuse a path that holds anything but a model of this kind: writing one replaces the whole folder."""
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    if not (manifest := _manifest_in(path)):
        raise SitaError(f"{path}: exists and is not a model folder; choose another place")
    if manifest["kind"] != kind:
        raise SitaError(f"{path}: holds a {manifest['kind']} model, not a {kind} model; choose another place")
    for outer in path.resolve().parents:
        if _manifest_in(outer):
            raise SitaError(f"{path}: is part of the model in {outer}; choose another place")
    own = {*manifest["files"], MANIFEST, CARD}
    held = {file.relative_to(path).as_posix() for file in path.rglob("*") if not file.is_dir()}
    if foreign := sorted(held - own):
        raise SitaError(
            f"{path}: holds {foreign[0]}, which is not part of the model; move it or write elsewhere"
        )


def _manifest_in(path: Path) -> dict[str, Any] | None:
    try:
        manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
        return manifest if manifest.keys() >= {"format_version", "kind", "files"} else None
    except (OSError, ValueError, AttributeError):
        return None


def write_model(
    path: Path,
    kind: str,
    files: Mapping[str, bytes],
    *,
    description: str,
    labels: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    sources: Sequence[Source] = (),
    seed: int | None = None,
    scores: Mapping[str, float] | None = None,
) -> None:
    """Write a model beside `path` and move it into place, so that a failure leaves the old one whole."""
    check_destination(path, kind)
    manifest: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "kind": kind,
        "labels": list(labels),
        "settings": json.loads(json.dumps(dict(settings or {}))),
        "data": [_describe(source) for source in sources],
        "seed": seed,
        "scores": dict(scores or {}),
        "files": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    }
    manifest["checksum"] = _checksum(manifest)
    path = path.resolve()
    contents = {
        **files,
        CARD: _card(path.name, description, manifest).encode(),
        MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n",
    }
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        for name, content in contents.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            with (partial / name).open("wb") as file:
                file.write(content)
                flush_to_disk(file)
        if path.exists():
            _exchange(partial, path)
        else:
            partial.rename(path)
    except OSError as error:
        raise SitaError(f"{path}: cannot write the model: {error.strerror}") from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _exchange(new: Path, old: Path) -> None:
    """Swap two folders. Linux can do it in one step, so that not even a kill finds the place empty."""
    import ctypes

    rename = getattr(ctypes.CDLL(None), "renameat2", None)
    if rename and rename(_AT_FDCWD, bytes(new), _AT_FDCWD, bytes(old), _RENAME_EXCHANGE) == 0:
        return
    aside = new.with_suffix(".old")
    try:
        old.rename(aside)
        new.rename(old)
    finally:
        if aside.exists():
            aside.rename(new if old.exists() else old)


def _checksum(manifest: Mapping[str, Any]) -> str:
    """A hash of the parts of the manifest that decide what the model does."""
    parts = [manifest[part] for part in ("labels", "settings", "files")]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def digest_of(path: Path) -> str:
    status = path.stat()
    return _digest(path.resolve(), status.st_mtime_ns, status.st_size)


@lru_cache(16)
def _digest(path: Path, *_version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _describe(source: Source) -> dict[str, str | None]:
    digest = digest_of(source.path) if source.path.is_file() else None
    return {"name": source.path.name, "sha256": digest, "credit": source.credit, "licence": source.licence}


def _card(name: str, description: str, manifest: Mapping[str, Any]) -> str:
    lines = [f"# {name}", "", description]
    if manifest["data"]:
        lines += ["", "| data | credit | licence |", "|---|---|---|"]
        lines += [f"| {row['name']} | {row['credit']} | {row['licence']} |" for row in manifest["data"]]
    if manifest["scores"]:
        lines += ["", "| score | value |", "|---|---|"]
        lines += [f"| {score} | {value:g} |" for score, value in manifest["scores"].items()]
    return "\n".join(lines) + "\n"
