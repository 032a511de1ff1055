"""The options that `sita-train tagger` and `sita-train search` share."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sitafilters.cli._reading import input_column_option, reading_options
from sitafilters.cli.base import PATH
from sitafilters.cli.train._outputs import model_option
from sitafilters.cli.train._schedule import COUNT, schedule_options
from sitafilters.training.tagging.settings import FEATURES, METHODS, Data, Design

if TYPE_CHECKING:
    from sitafilters.training.epochs import Schedule


def assignments(
    _context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> list[tuple[str, str]]:
    """The callback of a repeated NAME=VALUE option."""
    pairs = [(name, value) for name, _, value in (text.partition("=") for text in values)]
    if not all(map(all, pairs)):
        raise click.BadParameter(f"expected {option.metavar}")
    return pairs


def _option(name: str, kind: Any, description: str, **more: Any) -> Any:
    """An option whose default is that of the setting with its name."""
    setting = name.split("/")[0].strip("-").replace("-", "_")
    if (default := getattr(Design, setting, getattr(Data, setting, None))) not in (None, ()):
        more["default"] = default
    return click.option(name, type=kind, help=description, **more)


def _features(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
    if text == "all":
        return list(FEATURES)
    features = None if text is None else text.replace(",", " ").split()
    if features is not None and not (features and set(features) <= set(FEATURES)):
        raise click.BadParameter(f"choose from {', '.join(FEATURES)}")
    return features


# What only some methods can use, and is refused by the others: the setting, and its option.
_CLASSICAL_SETTINGS = {name: f"--{name}" for name in ("features", "context", "clues", "l1", "l2")}
_CLASSICAL_SETTINGS["gazetteers"] = "--gazetteer"

_OPTIONS = [
    _option("--method", click.Choice(list(METHODS)), "elmo fine-tunes a whole --language-model."),
    _option("--train", PATH, "A CoNLL corpus. May be repeated.", multiple=True, required=True),
    _option("--dev", PATH, "A corpus to choose the best epoch on.", multiple=True, required=True),
    model_option("tagger"),
    _option("--extra", PATH, "A corpus of which each epoch takes a fresh sample.", multiple=True),
    _option("--extra-size", COUNT, "Sentences in each such sample.  [default: as many as --train has]"),
    _option("--finish", click.IntRange(min=0), "Leave --extra out of this many last epochs."),
    click.option(
        "--rename",
        "renames",
        multiple=True,
        callback=lambda *arguments: dict(assignments(*arguments)),
        metavar="OLD=NEW",
        help="Map one corpus's type to another's. OLD=O drops it.",
    ),
    input_column_option,
    click.option(
        "--features",
        callback=_features,
        metavar="A,B,...",
        help=f"What a classical method sees: all, or any of {', '.join(FEATURES)}.  [default: by method]",
    ),
    _option("--context", click.IntRange(0, 9), "The words it sees on each side.  [default: by method]"),
    _option("--clues", PATH, "Clue words, one a line.  [default: Sinhala and Tamil titles]"),
    click.option(
        "--gazetteer", "gazetteers", type=PATH, multiple=True, help="Names of one kind. May be repeated."
    ),
    _option("--l1", click.FloatRange(min=0), "The L1 penalty of crf and maxent.  [default: by method]"),
    _option("--l2", click.FloatRange(min=1e-6), "The L2 penalty of those and svm.  [default: by method]"),
    _option("--learning-rate", click.FloatRange(0, 1, min_open=True), "[default: by method]"),
    _option("--batch-tokens", COUNT, "[default: by method]"),
    _option("--vectors", PATH, "Word vectors (.vec or .bin). Several are concatenated.", multiple=True),
    _option("--words", COUNT, "The most words to keep vectors for."),
    _option("--tune-vectors", bool, "Train the vectors further.", is_flag=True),
    _option("--language-model", PATH, "A folder from `sita-train language-model`."),
    _option("--graphemes", click.Choice(["cnn", "lstm"]), "How the BiLSTM reads spelling."),
    _option("--width", COUNT, "The size of a word as the BiLSTM sees it."),
    _option("--hidden", COUNT, "The BiLSTM's units in each direction, or the mlp's."),
    _option("--layers", COUNT, "The BiLSTM's depth."),
    _option("--dropout", click.FloatRange(0, 0.9), "For mlp, bilstm-crf and elmo."),
    _option("--encoder", str, "The transformer: a Hugging Face name or a folder."),
    _option("--window", click.IntRange(min=16), "Pieces that the transformer reads at once."),
    _option("--onnx/--no-onnx", bool, "A transformer that will only teach needs no export."),
]


def tagger_options(function: Callable[..., None]) -> Callable[..., None]:
    function = schedule_options(reading_options(function))
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def plan(
    out: Path, epochs: int | None, options: dict[str, Any], *more: object
) -> tuple[Data, Design, "Schedule"]:
    data = Data(**{field.name: options.pop(field.name) for field in fields(Data)})
    design = Design(**{field.name: options.pop(field.name) for field in fields(Design)})
    _check_options(data, design)
    from sitafilters.training.epochs import Schedule  # slow to import

    schedule = Schedule(epochs or METHODS[design.method].epochs, **options)
    inputs = [*data.train, *data.extra, *data.dev, *design.inputs]
    return data, design, schedule.resumable(out, inputs, (data, design, more))


def _check_options(data: Data, design: Design) -> None:
    method = METHODS[design.method]
    for setting, option in _CLASSICAL_SETTINGS.items():
        if getattr(design, setting) not in (None, ()) and setting not in method.settings:
            raise click.UsageError(f"--method {design.method} has no use for {option}")
    if data.reading.input_columns and not method.is_classical:
        raise click.UsageError(f"--method {design.method} reads only words; for --input-column, try crf")
    if design.clues and design.features and "clues" not in design.features:
        raise click.UsageError("--clues needs clues among the --features")
