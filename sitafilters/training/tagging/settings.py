"""What a tagger is trained on, and how it is built."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple


class Defaults(NamedTuple):
    epochs: int
    learning_rate: float
    batch_tokens: int


METHODS = {
    "bilstm-crf": Defaults(30, 4e-3, 600),
    "elmo": Defaults(20, 1e-3, 600),
    "transformer": Defaults(6, 3e-5, 600),
}


@dataclass(frozen=True)
class Data:
    train: Sequence[Path]
    dev: Sequence[Path]
    extra: Sequence[Path] = ()
    extra_size: int | None = None  # sentences from each extra file in an epoch
    finish: int = 0  # last epochs without the extra files
    renames: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Design:
    method: str = "bilstm-crf"
    learning_rate: float | None = None
    batch_tokens: int | None = None
    dropout: float = 0.4
    # bilstm-crf and elmo
    vectors: Sequence[Path] = ()
    words: int = 100_000
    tune_vectors: bool = False
    language_model: Path | None = None
    graphemes: str = "cnn"
    width: int = 128
    hidden: int = 128
    layers: int = 1
    # transformer
    encoder: str = "FacebookAI/xlm-roberta-base"
    window: int = 256
    onnx: bool = True

    def completed(self) -> "Design":
        """With the method's defaults for what was left open."""
        defaults: dict[str, Any] = METHODS[self.method]._asdict()
        return replace(self, **{name: defaults[name] for name in defaults if getattr(self, name, 0) is None})

    def recorded(self) -> dict[str, Any]:
        """The settings that bear on the method, as a manifest holds them."""
        settings = asdict(self.completed())
        settings["vectors"] = [path.name for path in self.vectors]
        settings["language_model"] = self.language_model and self.language_model.name
        shared, own = ("method", "learning_rate", "batch_tokens"), ("encoder", "window", "onnx")
        is_transformer = self.method == "transformer"
        return {
            name: settings[name] for name in settings if name in shared or (name in own) == is_transformer
        }

    @property
    def inputs(self) -> list[Path]:
        return [*self.vectors, *filter(None, [self.language_model])]
