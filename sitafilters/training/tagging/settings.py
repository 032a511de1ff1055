"""What a tagger is trained on, and how it is built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from sitafilters.formats.conll import Reading

FEATURES = ("words", "pairs", "affixes", "shape", "digits", "clues", "ngrams")


class Method(NamedTuple):
    epochs: int
    settings: Sequence[str]  # those of a `Design` that bear on it
    defaults: Mapping[str, Any]  # for those that a `Design` leaves open

    @property
    def is_classical(self) -> bool:
        return "features" in self.settings


_DESCENT = ("learning_rate", "batch_tokens")
_BILSTM = (*_DESCENT, "dropout", "vectors", "words", "tune_vectors", "language_model", "graphemes")
_BILSTM_SIZES = ("width", "hidden", "layers")
_CUES = ("features", "context", "clues", "gazetteers", "vectors", "words")
_LOG_LINEAR = {"features": FEATURES, "context": 2, "l1": 0.1, "l2": 0.05}

METHODS = {
    "crf": Method(100, (*_CUES, "l1", "l2"), _LOG_LINEAR),
    "maxent": Method(100, (*_CUES, "l1", "l2"), _LOG_LINEAR),
    "naive-bayes": Method(1, _CUES, {"context": 1}),
    "svm": Method(200, (*_CUES, "l2"), {"context": 1, "l2": 5.0}),
    "mlp": Method(
        10,
        (*_CUES, *_DESCENT, "dropout", "hidden"),
        {"context": 1, "learning_rate": 5e-3, "batch_tokens": 1000},
    ),
    "bilstm-crf": Method(30, (*_BILSTM, *_BILSTM_SIZES), {"learning_rate": 4e-3, "batch_tokens": 600}),
    "elmo": Method(20, (*_BILSTM, *_BILSTM_SIZES), {"learning_rate": 1e-3, "batch_tokens": 600}),
    "transformer": Method(
        6, (*_DESCENT, "encoder", "window", "onnx"), {"learning_rate": 3e-5, "batch_tokens": 600}
    ),
}


@dataclass(frozen=True)
class Data:
    train: Sequence[Path]
    dev: Sequence[Path]
    extra: Sequence[Path] = ()
    extra_size: int | None = None  # sentences from each extra file in an epoch
    finish: int = 0  # last epochs without the extra files
    renames: Mapping[str, str] = field(default_factory=dict)
    reading: Reading = field(default_factory=Reading)


@dataclass(frozen=True)
class Design:
    method: str = "bilstm-crf"
    learning_rate: float | None = None
    batch_tokens: int | None = None
    dropout: float = 0.4
    vectors: Sequence[Path] = ()
    words: int = 100_000
    hidden: int = 128
    # the classical methods
    features: Sequence[str] | None = None
    context: int | None = None
    clues: Path | None = None
    gazetteers: Sequence[Path] = ()
    l1: float | None = None
    l2: float | None = None
    # bilstm-crf and elmo
    tune_vectors: bool = False
    language_model: Path | None = None
    graphemes: str = "cnn"
    width: int = 128
    layers: int = 1
    # transformer
    encoder: str = "FacebookAI/xlm-roberta-base"
    window: int = 256
    onnx: bool = True

    def completed(self) -> "Design":
        """With the method's defaults for what was left open."""
        defaults = dict(METHODS[self.method].defaults)
        if METHODS[self.method].is_classical:
            spelling = () if self.vectors else ("words", "ngrams")
            defaults.setdefault("features", (*spelling, "digits", *(["clues"] if self.clues else [])))
        return replace(self, **{name: defaults[name] for name in defaults if getattr(self, name) is None})

    def recorded(self) -> dict[str, Any]:
        """The settings that bear on the method, as a manifest holds them."""
        design = self.completed()
        return {name: _plain(getattr(design, name)) for name in ("method", *METHODS[self.method].settings)}

    @property
    def inputs(self) -> list[Path]:
        return [*self.vectors, *self.gazetteers, *filter(None, [self.language_model, self.clues])]


def _plain(setting: Any) -> Any:
    if isinstance(setting, list | tuple):
        return list(map(_plain, setting))
    return setting.name if isinstance(setting, Path) else setting
