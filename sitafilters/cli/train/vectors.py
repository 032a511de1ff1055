"""sita-train vectors."""

from pathlib import Path
from typing import Any

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.train._outputs import file_option
from sitafilters.cli.train._schedule import COUNT, schedule_options


@click.command(cls=Command)
@click.argument("texts", nargs=-1, required=True, type=PATH)
@click.option("--method", default="fasttext", type=click.Choice(["cbow", "skipgram", "fasttext", "wang2vec"]))
@click.option("--size", default=64, type=COUNT, help="Numbers in a vector.")
@click.option("--words", default=100_000, type=COUNT, help="Keep this many of the commonest words.")
@file_option("The .vec file to write.")
@schedule_options
def command(
    texts: tuple[Path, ...], method: str, size: int, words: int, out: Path, epochs: int | None, **timing: Any
) -> None:
    """Learn word vectors from raw text.

    Only wang2vec can use a device other than the CPU.

    \b
    Example:
      sita-train vectors --method fasttext --out si.vec news.si.xz
    """
    from sitafilters.training.epochs import Schedule
    from sitafilters.training.vectors.table import write_vectors
    from sitafilters.training.vectors.text import RawText

    schedule = Schedule(epochs or 5, **timing).resumable(out, texts, (method, size, words))
    if method == "wang2vec":
        from sitafilters.training.vectors.wang2vec import train_wang2vec

        vectors = train_wang2vec(RawText.read(texts), size, words, schedule)
    else:
        from sitafilters.training.vectors.word2vec import train_word2vec

        vectors = train_word2vec(RawText.read(texts), method, size, words, schedule)
    write_vectors(out, vectors)
