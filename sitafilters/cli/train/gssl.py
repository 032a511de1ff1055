"""sita-train gssl."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sitafilters.cli._reading import reading_options
from sitafilters.cli.base import PATH, Command, warn
from sitafilters.cli.train._corpus import corpus_option
from sitafilters.cli.train._schedule import COUNT, device_option, seed_option
from sitafilters.errors import SitaError
from sitafilters.formats.conll import Labelled, Reading, read_conll, types_of, write_conll
from sitafilters.formats.files import read_lines
from sitafilters.text.escape import unescape
from sitafilters.text.tokenize import split_tokens, tokenize
from sitafilters.training.gssl.settings import NODE_FORMS, PROJECTIONS, PROPAGATORS, Settings

if TYPE_CHECKING:
    from sitafilters.training.gssl.representations import Representation

_LEAST_COVERAGE = 0.3


@click.command(cls=Command)
@click.argument("texts", nargs=-1, required=True, type=PATH)
@click.option("--train", multiple=True, required=True, type=PATH, help="The labelled seed. May be repeated.")
@click.option("--dev", type=PATH, help="A corpus that joins the graph without its tags, to print a score.")
@corpus_option
@click.option("--tokenized", is_flag=True, help="Keep the text's own tokens.")
@click.option("--vectors", multiple=True, type=PATH, help="Word vectors (.vec or .bin). May be repeated.")
@click.option("--language-model", type=PATH, help="A folder from `sita-train language-model`.")
@click.option("--encoder", help="A Hugging Face name or folder, such as FacebookAI/xlm-roberta-base.")
@click.option(
    "--nodes",
    default=Settings.nodes,
    type=click.Choice(NODE_FORMS),
    help="A token's own vector, or that joined with those of the previous and next word.",
)
@click.option(
    "--projection",
    default=Settings.projection,
    type=click.Choice(PROJECTIONS),
    help="How vectors are reduced, as learned from the seed.",
)
@click.option("--dimensions", default=Settings.dimensions, type=COUNT, help="The most that it keeps.")
@click.option("--neighbours", default=Settings.neighbours, type=COUNT, help="Join each node to so many.")
@click.option(
    "--propagator",
    default=Settings.propagator,
    type=click.Choice(PROPAGATORS),
    help="Harmonic function, local and global consistency, Adsorption or Modified Adsorption.",
)
@seed_option
@device_option
@reading_options
def command(
    texts: tuple[Path, ...],
    train: tuple[Path, ...],
    dev: Path | None,
    out: Path,
    tokenized: bool,
    vectors: tuple[Path, ...],
    language_model: Path | None,
    encoder: str | None,
    device: str,
    reading: Reading,
    **choices: Any,
) -> None:
    """Label raw text, a sentence a line, by spreading a seed's tags over a graph of similar tokens.

    Tokens are compared by --vectors, --language-model or --encoder, or by several together. OUT has a
    token, a confidence and a tag on each line.

    \b
    Example:
      sita-train gssl --train seed.conll --vectors si.vec --out labelled.conll letters.si
    """
    if not (vectors or language_model or encoder):
        raise click.UsageError("give --vectors (see `sita-train vectors`), --language-model or --encoder")
    from sitafilters.evaluation.report import report
    from sitafilters.training.gssl.labeller import TokenGraph

    corpora = {path: read_conll(path, reading) for path in filter(None, [*train, dev])}
    _check_tag_sets(corpora)
    seed = [sentence for path in train for sentence in corpora[path]]
    held_out = corpora[dev] if dev else []
    lines = chain.from_iterable(map(read_lines, texts))
    split = split_tokens if tokenized else tokenize
    if not (text := [tuple(map(unescape, tokens)) for line in lines if (tokens := split(line))]):
        raise SitaError(f"{texts[0]}: holds no text")
    parts = _representations(seed, vectors, language_model, encoder, device)
    settings = Settings(**choices)
    graph = TokenGraph(seed, [*(sentence.tokens for sentence in held_out), *text], parts, settings)
    warn(f"the graph has {graph.weights.shape[0]:,} nodes and {graph.weights.nnz // 2:,} edges")
    labelled = graph.label(settings.propagator)
    predicted = [sentence.tags for sentence in islice(labelled, len(held_out))]
    write_conll(out, labelled)
    if dev:
        scores = report([sentence.tags for sentence in held_out], predicted, bool(types_of(seed)))
        click.echo(f"{out}\t{scores.get('f1', scores['accuracy']):.2f}")


def _check_tag_sets(corpora: dict[Path, list[Labelled]]) -> None:
    (first, wanted), *others = (
        (path, {tag for sentence in corpus for tag in sentence.tags}) for path, corpus in corpora.items()
    )
    for path, tags in others:
        if tags.isdisjoint(wanted):
            raise SitaError(f"{path}: shares no tag with {first}")


def _representations(
    seed: Sequence[Labelled],
    vectors: Sequence[Path],
    language_model: Path | None,
    encoder: str | None,
    device: str,
) -> list["Representation"]:
    from sitafilters.training.gssl.representations import WordVectors

    parts: list[Representation] = []
    for path in vectors:
        parts.append(table := WordVectors(path))
        if (coverage := table.coverage([sentence.tokens for sentence in seed])) < _LEAST_COVERAGE:
            raise SitaError(
                f"{path}: has only {coverage:.0%} of the seed's words; is it of another language?"
            )
    if language_model or encoder:
        from sitafilters.training.gssl.contextual import EncoderStates, LanguageModelStates  # needs torch

        parts += [LanguageModelStates(language_model, device)] if language_model else []
        parts += [EncoderStates(encoder, device)] if encoder else []
    return parts
