"""sita-score entities."""

from collections.abc import Sequence
from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.errors import InputError, SitaError
from sitafilters.evaluation.entities import in_types, score_entities
from sitafilters.formats.conll import Labelled, read_conll, types_of
from sitafilters.formats.files import read_lines
from sitafilters.formats.stream import parse_sentence


@click.command(cls=Command)
@click.argument("gold", type=PATH)
@click.argument("predicted", type=PATH, required=False)
@click.option("--model", type=PATH, help="Tag with this model, not the shipped ones.")
def command(gold: Path, predicted: Path | None, model: Path | None) -> None:
    """Score entities against a CoNLL corpus: exact-span precision, recall and F1.

    PREDICTED is a CoNLL file or the output of sita-tag-ner. Without it, the corpus's own tokens are tagged
    as `sita-tag-ner --tokenized` would. Types count under the corpus's names (PERSON as PER; DESIGNATION,
    TEMPORAL and OTHER as MISC), and those that it never labels are left out.

    \b
    Example:
      sita-score entities test.si.conll
    """
    if predicted and model:
        raise click.UsageError("give PREDICTED or --model, not both")
    corpus = read_conll(gold)
    if not (types := types_of(corpus)):
        raise SitaError(f"{gold}: labels no entity with a B- or I- tag")
    if predicted:
        tagged = _read_tags(predicted, corpus)
    else:
        from sitafilters.tagging.entities import EntityTagger

        tagged = list(EntityTagger(model).tag([sentence.tokens for sentence in corpus]))
    scores = score_entities(
        (sentence.tags for sentence in corpus), (in_types(tags, types) for tags in tagged)
    )
    click.echo("type\tprecision\trecall\tF1\tgold")
    for kind, score in scores.items():
        click.echo(f"{kind}\t{score.precision:.2f}\t{score.recall:.2f}\t{score.f1:.2f}\t{score.gold}")


def _read_tags(path: Path, corpus: list[Labelled]) -> list[Sequence[str]]:
    lines = list(read_lines(path))
    tagged: list[Sequence[str]] = []
    if all("|" in word for word in next(filter(None, lines), "").split("\t")[0].split()[:2]):
        for number, line in enumerate(lines, 1):
            try:
                tagged += filter(None, [parse_sentence(line).tags])
            except SitaError as error:
                raise InputError(path, number, str(error)) from error
    else:
        tagged = [sentence.tags for sentence in read_conll(path)]
    if len(tagged) != len(corpus):
        raise SitaError(f"{path}: has {len(tagged)} sentences, and the corpus has {len(corpus)}")
    for number, (tags, sentence) in enumerate(zip(tagged, corpus, strict=True), 1):
        if len(tags) != len(sentence.tags):
            raise SitaError(
                f"{path}: sentence {number} has {len(tags)} tokens, not {len(sentence.tags)}; "
                "tag the corpus's own tokens with --tokenized"
            )
    return tagged
