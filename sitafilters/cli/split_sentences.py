"""sita-split-sentences."""

from collections.abc import Iterator
from pathlib import Path

import click

from sitafilters.cli.pipe import one_job_filter_command, run_filter, run_line_filter
from sitafilters.text.sentences import split_sentences


@one_job_filter_command
@click.option("--reverse", is_flag=True, help="Join the lines before each empty line into one again.")
def command(files: tuple[Path, ...], encoding: str, reverse: bool) -> None:
    """Split paragraphs, one a line, into sentences, one a line. An empty line ends each paragraph.

    \b
    Example:
      sita-split-sentences release.si | my-engine | sita-split-sentences --reverse
    """
    if reverse:
        _join(files, encoding)
    else:
        run_line_filter(lambda line: "\n".join([*split_sentences(line), ""]), files, encoding)


def _join(files: tuple[Path, ...], encoding: str) -> None:
    sentences: list[str] = []

    def paragraphs(lines: list[str]) -> Iterator[str]:
        for line in lines:
            if line:
                sentences.append(line)
            else:
                yield " ".join(sentences)
                sentences.clear()

    run_filter(str.strip, paragraphs, files, encoding)
    if sentences:
        click.echo(" ".join(sentences))
