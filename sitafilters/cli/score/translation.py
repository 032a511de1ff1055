"""sita-score translation."""

from pathlib import Path

import click

from sitafilters.cli.base import PATH, Command


@click.command(cls=Command)
@click.argument("translations", nargs=-1, required=True, type=PATH)
@click.option("--reference", type=PATH, required=True, help="The human translation, line for line.")
@click.option(
    "--source", type=PATH, help="The text that was translated, to count the lines with a wrong figure."
)
@click.option("--names", "labels", type=PATH, help="The reference's names, labelled: see docs/moses.md.")
def command(
    translations: tuple[Path, ...], reference: Path, source: Path | None, labels: Path | None
) -> None:
    """Score plain-text translations, and test each against the first.

    Prints BLEU and chrF, each with the p-value of a paired bootstrap; NIST; the share of the reference's
    persons, places and organisations that were produced; and the words left in the source script.
    --names and --source add the labelled names that are right, and the lines with a wrong figure.

    \b
    Example:
      sita-score translation --reference test.ta test.baseline test.filtered
    """
    from sitafilters.evaluation.translation import Tested, compare

    def cells(tested: Tested, first: Tested) -> list[str]:
        if tested.p_value is None:
            return [f"{tested.score:.2f}", "", ""]
        return [f"{tested.score:.2f}", f"{tested.score - first.score:+.2f}", f"{tested.p_value:.3f}"]

    comparison = compare(translations, reference, source, labels)
    first = comparison.systems[0]
    rows = [
        ["system", "BLEU", "gain", "p", "chrF", "gain", "p", "NIST", "names", "untranslated", *first.facts]
    ]
    rows += [
        [
            path.name,
            *cells(scores.bleu, first.bleu),
            *cells(scores.chrf, first.chrf),
            f"{scores.nist:.3f}",
            f"{scores.names_produced / comparison.names:.1%}" if comparison.names else "",
            str(scores.untranslated),
            *scores.facts.values(),
        ]
        for path, scores in zip(translations, comparison.systems, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        click.echo("  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))
    click.echo(f"\nnames: of the {comparison.names} that the tagger finds in the reference")
    for metric, signature in comparison.signatures.items():
        click.echo(f"{metric}: {signature}")
