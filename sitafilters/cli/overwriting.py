"""The one guard between a command and the user's files.

An option that names something to write has an `Output` as its type, and every other path is an input.
No output may be an input, and an output replaces nothing but the command's own earlier work.
"""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from sitafilters.errors import SitaError

STANDARD_INPUT = Path("-")


class Output(click.Path):
    def __init__(self) -> None:
        super().__init__(path_type=Path)

    def written(self, path: Path) -> list[Path]:
        """All that the command writes when it is given this path."""
        return [path]

    def check(self, path: Path) -> None:
        """Raise SitaError unless what exists here may be replaced."""
        raise NotImplementedError

    def record(self, path: Path) -> None:
        """Called once the command has written here."""


class ModelOutput(Output):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind

    def check(self, path: Path) -> None:
        from sitafilters.formats.model_folder import check_destination

        check_destination(path, self._kind)


class FileOutput(Output):
    """A file whose content shows that this command made it."""

    def __init__(self, is_own: Callable[[Path], bool]) -> None:
        super().__init__()
        self._is_own = is_own

    def check(self, path: Path) -> None:
        if not (path.is_file() and (not path.stat().st_size or self._is_own(path))):
            raise SitaError(
                f"{path}: this command did not write it as it is now, and will not replace it; "
                "delete it or choose another name"
            )


class DataOutput(FileOutput):
    """A corpus or table, which looks like a user's own. A hidden receipt beside it tells them apart."""

    def __init__(self) -> None:
        super().__init__(self._has_receipt)

    def record(self, path: Path) -> None:
        self._receipt(path).write_bytes(self._fingerprint(path))

    def _has_receipt(self, path: Path) -> bool:
        return self._receipt(path).is_file() and self._receipt(path).read_bytes() == self._fingerprint(path)

    def _receipt(self, path: Path) -> Path:
        return path.with_name(f".{path.name}.sita-receipt")

    def _fingerprint(self, path: Path) -> bytes:
        from hashlib import file_digest

        with path.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        return f"{click.get_current_context().info_name} {digest}\n".encode()


@contextmanager
def guarded(context: click.Context) -> Iterator[None]:
    """Around a command: refuses to start it if it would destroy a file."""
    inputs: list[Path] = []
    outputs: dict[Path, Output] = {}
    for parameter in context.command.params:
        for path in _paths_in(context.params.get(parameter.name or "")):
            if isinstance(parameter.type, Output):
                outputs |= dict.fromkeys(parameter.type.written(path), parameter.type)
            else:
                inputs.append(path)
    if context.params.get("files") == ():
        inputs.append(STANDARD_INPUT)
    _check_standard_output([*inputs, *outputs])
    for path, output in outputs.items():
        if path.exists():
            _check_apart(path, inputs)
            output.check(path)
    yield
    for path, output in outputs.items():
        output.record(path)


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths_in(item)


def _status(path: Path) -> os.stat_result:
    return os.fstat(0) if path == STANDARD_INPUT else path.stat()


def _check_standard_output(paths: list[Path]) -> None:
    """`command f >> f` would read its own output for ever."""
    if stat.S_ISREG((output := os.fstat(sys.stdout.fileno())).st_mode):
        for path in paths:
            with suppress(OSError):
                if os.path.samestat(_status(path), output):
                    raise SitaError(f"{_shown(path)}: is also the standard output; write to another file")


def _check_apart(output: Path, inputs: list[Path]) -> None:
    """A missing input stops the command here, while the output is still whole."""
    around_output = [output, *output.resolve().parents]
    for path in inputs:
        status = _status(path)
        if any(os.path.samestat(status, place.stat()) for place in around_output) or (
            path != STANDARD_INPUT and any(map(output.samefile, path.resolve().parents))
        ):
            raise SitaError(f"{output}: is also an input, and would be overwritten; choose another name")


def _shown(path: Path) -> object:
    return "<stdin>" if path == STANDARD_INPUT else path
