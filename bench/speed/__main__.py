"""The tables of docs/speed.md. Reads the corpora from SITA_DATA, and keeps its files in SITA_WORK/bench."""

import argparse
import os
import sys

import filters
import inputs
import shapes
import trainers
from cases import Options

from sitafilters.errors import SitaError
from sitafilters.text.scripts import LANGUAGES

PARTS = {
    part.__name__: part
    for part in (
        *(filters.peers, filters.jobs, filters.latency, filters.sizes, filters.memory, filters.decoder),
        *(shapes.shapes, trainers.trainers),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python bench/speed",
        description=__doc__,
        epilog="\n".join(f"{name:10}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--lang", choices=LANGUAGES, help="default: both")
    parser.add_argument("--runs", type=int, default=3, help="runs to take the median of (default: 3)")
    parser.add_argument("--words", type=int, default=inputs.MILLION, help="the size of the text")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows whose names match")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}; choose among {', '.join(PARTS)}")

    # One thread each, ours and the peers alike, and nothing from the caller's own set-up.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", ORT_DISABLE_TELEMETRY="1")
    for variable in ("SITA_SYSTEM", "SITA_GLOSSARY", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(variable, None)
    options = Options([given.lang] if given.lang else list(LANGUAGES), given.runs, given.words, given.only)
    for language in options.languages:
        if not (folder := inputs.moses_folder(language)).exists():
            print(f"{folder} is absent, so rows that need a Moses system are left out", file=sys.stderr)
    for name in given.parts or PARTS:
        print(f"\n## {name}\n\n{PARTS[name].__doc__}")
        PARTS[name](options)


try:
    main()
except (SitaError, ChildProcessError) as error:
    sys.exit(str(error))
