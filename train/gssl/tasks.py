"""The corpora of the GSSL tables, their seeds, and the representations."""

import os
import random
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

import numpy as np

from sitafilters.formats.conll import Labelled, read_conll
from sitafilters.tagging.viterbi import Floats
from sitafilters.training.gssl.representations import Representation, Sentences, WordVectors

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
WORK = Path(os.environ.get("SITA_WORK", "work"))
ENCODER = "FacebookAI/xlm-roberta-base"
SIZES = (5, 20, 40)  # thousands of labelled tokens


@dataclass(frozen=True)
class Task:
    name: str
    title: str
    folder: str
    language: str

    def path(self, split: str) -> Path:
        return DATA / self.folder / f"{split}.{self.language}.conll"

    def file(self, name: str) -> Path:
        (WORK / "gssl").mkdir(parents=True, exist_ok=True)
        return WORK / "gssl" / f"{self.name}.{name}"

    @cached_property
    def splits(self) -> dict[str, list[Labelled]]:
        splits = {split: read_conll(self.path(split)) for split in ("train", "dev", "test")}
        random.Random(1).shuffle(splits["train"])
        return splits

    def divided(self, size: int) -> tuple[list[Labelled], list[Labelled]]:
        """A seed of so many thousand tokens, and the rest of train. Larger seeds hold the smaller."""
        train = self.splits["train"]
        count = sum(end <= size * 1000 for end in accumulate(len(sentence.tokens) for sentence in train))
        return train[:count], train[count:]

    @property
    def vectors(self) -> Path:
        return WORK / "taggers" / f"fasttext.{self.language}.vec"

    def representations(self, with_encoder: bool) -> list[Representation]:
        return [_word_vectors(self.vectors), *([self._encoder_states] if with_encoder else [])]

    def _encoder_states(self, sentences: Sentences) -> Floats:
        return np.concatenate([self._stored_states[tuple(tokens)] for tokens in sentences], dtype=np.float32)

    @cached_property
    def _stored_states(self) -> dict[tuple[str, ...], Floats]:
        """The encoder is slow, so it reads each corpus once for all the cells."""
        sentences = sorted({tuple(one.tokens) for corpus in self.splits.values() for one in corpus})
        if not (path := self.file("states.npy")).exists():
            from sitafilters.training.gssl.contextual import EncoderStates

            np.save(path, EncoderStates(ENCODER, "auto")(sentences).astype(np.float16))
        states = np.split(np.load(path), np.cumsum(list(map(len, sentences)))[:-1])
        return dict(zip(sentences, states, strict=True))


_word_vectors = cache(WordVectors)

TASKS = (
    Task("ner-si", "Sinhala entities", "ner/multiner", "si"),
    Task("ner-ta", "Tamil entities", "ner/multiner", "ta"),
    Task("pos-si", "Sinhala POS", "pos/si-uom", "si"),
)
