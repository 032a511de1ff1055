"""sita-score entities."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command
from sitafilters.cli.score._tagged import print_report, read_predicted, scoring_options
from sitafilters.errors import SitaError
from sitafilters.evaluation.entities import in_types
from sitafilters.formats.conll import Reading, read_conll, types_of


@click.command(cls=Command)
@click.option("--model", type=PATH, help="Tag with this model, not the shipped ones.")
@scoring_options
def command(
    gold: Path, predicted: Path | None, model: Path | None, reading: Reading, details: bool, as_json: bool
) -> None:
    """Score entities against a CoNLL corpus: exact-span precision, recall and F1.

    PREDICTED is a CoNLL file or the output of sita-tag-ner. Without it, the corpus's own tokens are tagged
    as `sita-tag-ner --tokenized` would. Types count under the corpus's names (PERSON as PER; DESIGNATION,
    TEMPORAL and OTHER as MISC), and those that it never labels are left out. For a tag set of your own,
    see `sita-score tags`.

    \b
    Example:
      sita-score entities test.si.conll
    """
    from sitafilters.evaluation.report import report

    if predicted and model:
        raise click.UsageError("give PREDICTED or --model, not both")
    corpus = read_conll(gold, reading)
    if not (types := types_of(corpus)):
        raise SitaError(f"{gold}: labels no entity with a B- or I- tag; see sita-score tags")
    if predicted:
        tagged = read_predicted(predicted, corpus, reading, factor=1)
    else:
        from sitafilters.tagging.entities import EntityTagger

        tagged = list(EntityTagger(model).tag([sentence.tokens for sentence in corpus]))
    renamed = [in_types(tags, types) for tags in tagged]
    print_report(report([sentence.tags for sentence in corpus], renamed, has_spans=True), details, as_json)
