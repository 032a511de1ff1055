"""sita-score tags."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import click

from sitafilters.cli._reading import input_column_option
from sitafilters.cli.base import PATH, Command
from sitafilters.cli.score._tagged import print_report, read_predicted, scoring_options
from sitafilters.errors import SitaError
from sitafilters.formats.bio import OUTSIDE
from sitafilters.formats.conll import Labelled, Reading, read_conll, types_of


@click.command(cls=Command)
@click.option("--model", type=PATH, help="Tag the corpus's own tokens with this model.")
@input_column_option
@scoring_options
def command(
    gold: Path, predicted: Path | None, model: Path | None, reading: Reading, details: bool, as_json: bool
) -> None:
    """Score any tags against a corpus: entities and chunks by exact spans, parts of speech by tokens.

    PREDICTED is a CoNLL file or the output of sita-tag, whose last tags count. Types are compared by name,
    as seqeval does.

    \b
    Example:
      sita-score tags test.conll --model my-tagger --details
    """
    from sitafilters.evaluation.report import report

    if bool(predicted) == bool(model):
        raise click.UsageError("give either PREDICTED or --model")
    corpus = read_conll(gold, reading)
    tagged = read_predicted(predicted, corpus, reading, factor=-1) if predicted else []
    if model:
        tagged = _tagged_by(model, corpus, reading)
    wanted = [sentence.tags for sentence in corpus]
    has_spans = bool(types_of(corpus))
    given = set(chain.from_iterable(tagged)) - {OUTSIDE}
    if has_spans and (odd := sorted(tag for tag in given if tag[:2] not in ("B-", "I-"))):
        raise SitaError(f"{predicted or model}: the corpus marks spans, and the tag {odd[0][:40]!r} does not")
    if given and not has_spans and given.isdisjoint(chain.from_iterable(wanted)):
        raise SitaError(f"{predicted or model}: shares no tag with the corpus; see --tag-column")
    print_report(report(wanted, tagged, has_spans), details, as_json)


def _tagged_by(model: Path, corpus: Sequence[Labelled], reading: Reading) -> list[Sequence[str]]:
    from sitafilters.tagging.sequence import SequenceTagger

    tagger = SequenceTagger.load(model)
    if tagger.inputs != len(reading.input_columns):
        raise SitaError(
            f"{model}: give as many --input-column as the model was trained with: {tagger.inputs}"
        )
    return list(tagger.tag([sentence.tokens for sentence in corpus]))
