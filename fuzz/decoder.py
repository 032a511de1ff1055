"""Send generated lines through the pipe into the real decoder, on the demo's small table.

Usage: MOSES_HOME=... python fuzz/decoder.py LINES [OPTIONS FOR sita-annotate-xml]
Half of the lines keep the tagger's tags, and half get random ones.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from test_markup import DEMO, ELEMENT, check_markup, hostile_text, retagged

_COPIED = re.compile(r"\d+|&\w+;")  # what the decoder must hand on, whatever else it translates


def through(command: list[object], lines: list[str], folder: Path = Path()) -> list[str]:
    text = "".join(f"{line}\n" for line in lines).encode()
    process = subprocess.run(list(map(str, command)), input=text, capture_output=True, cwd=folder)
    complaints = process.stderr.decode()
    assert not process.returncode and not re.search("ERROR|WARNING|XML|Traceback", complaints), complaints
    assert process.stdout.count(b"\n") == len(lines), f"{command[0]} lost or added a line"
    return process.stdout.decode().split("\n")[:-1]


def main(count: int, options: list[str]) -> None:
    tagged = through(["sita-tag-ner"], hostile_text(count).split("\n")[:-1])
    tagged[::2] = retagged("\n".join(tagged[::2])).split("\n")
    markup = through(["sita-annotate-xml", *options], tagged)
    moses = Path(os.environ["MOSES_HOME"], "bin/moses").absolute()
    output = through([moses, "-xml-input", "exclusive", "-v", "0", "-f", "moses.ini"], markup, DEMO)
    for stream, line, translation in zip(tagged, markup, output, strict=True):
        words = check_markup(line)
        # A system folder may put a known word in the place of an unknown one.
        assert "--system" in options or words == re.sub(r"\|[^ ]+", "", stream), line
        assert "<" not in translation and bool(translation.strip()) == bool(words), line
        assert set(_COPIED.findall(ELEMENT.sub(" ", line))) <= set(_COPIED.findall(translation)), line
    print(f"{count:,} lines with {len(ELEMENT.findall(' '.join(markup))):,} marked spans were decoded")


if __name__ == "__main__":
    if len(sys.argv) < 2 or "MOSES_HOME" not in os.environ:
        sys.exit(__doc__)
    main(int(sys.argv[1]), sys.argv[2:])
