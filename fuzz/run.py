"""Search for an input that breaks one of the checks in tests/properties.py, guided by coverage.

Usage: python fuzz/run.py CHECK [libFuzzer's options, such as -max_total_time=60] [CORPUS FOLDER or FAILURE]
"""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
with atheris.instrument_imports(include=["sitafilters"]):
    from properties import CHECKS

_FIRST_PIECE = 0x80


def main(name: str, *options: str) -> None:
    check, pieces = CHECKS[name]

    # Random bytes are seldom Sinhala, Tamil or a file's keywords, so each byte past ASCII stands for a piece.
    meanings = {byte: pieces[byte % len(pieces)] for byte in range(_FIRST_PIECE, 0x100)}

    def attempt(data: bytes) -> None:
        text = data.decode("latin-1").translate(meanings)
        try:
            check(text, Path(folder))
        except Exception:
            print(f"the input was {text!r}", file=sys.stderr)
            raise

    with tempfile.TemporaryDirectory() as folder:
        atheris.Setup([sys.argv[0], "-max_len=400", "-timeout=10", *options], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in CHECKS:
        sys.exit(f"{__doc__}The checks: {' '.join(CHECKS)}")
    main(*sys.argv[1:])
