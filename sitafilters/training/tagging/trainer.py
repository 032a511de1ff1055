"""Training a tagger of any method on labelled corpora, and writing its model folder."""

import json
import random
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from sitafilters.errors import SitaError
from sitafilters.evaluation.entities import overall_score
from sitafilters.formats.conll import Labelled
from sitafilters.formats.credits import credited
from sitafilters.formats.model_folder import write_model
from sitafilters.tagging.sequence import KIND, TRANSITIONS
from sitafilters.training.epochs import Schedule, descend, length_batches, torch_device
from sitafilters.training.tagging.bilstm import BiLstmNetwork
from sitafilters.training.tagging.classical import ClassicalModel, train_classical
from sitafilters.training.tagging.network import Network, step_mask
from sitafilters.training.tagging.settings import METHODS, Data, Design
from sitafilters.training.tagging.targets import Example, Targets, labels_of, read_corpus

Model = Network | ClassicalModel

_CRF_LEARNING_RATE = 5e-3


class Trainer:
    """Reads the corpora once, for any number of trainings."""

    def __init__(self, data: Data) -> None:
        self._data = data
        paths = dict.fromkeys([*data.train, *data.extra])
        self._corpora = corpora = {path: read_corpus(path, data.renames, data.reading) for path in paths}
        self._dev = [read_corpus(path, data.renames, data.reading) for path in data.dev]
        self._labels = labels_of(list(corpora.values()))
        self._has_spans = any(label.startswith("B-") for label in self._labels)
        self._check_tag_sets(corpora)
        targets = Targets(self._labels)
        examples = {path: targets.examples(corpus) for path, corpus in corpora.items()}
        self._train = [example for path in data.train for example in examples[path]]
        self._extra = [examples[path] for path in data.extra]
        self._targets = torch.from_numpy(targets.table())
        self._counts = Counter(chain.from_iterable(one.tokens for one in chain(*examples.values())))

    def train(self, design: Design, schedule: Schedule) -> tuple[Model, float]:
        """The model at its best on dev, and that score."""
        train = self._train_classical if METHODS[design.method].is_classical else self._train_network
        return train(design.completed(), schedule)

    def _train_classical(self, design: Design, schedule: Schedule) -> tuple[Model, float]:
        data = self._data
        corpus = [sentence for path in data.train for sentence in self._corpora[path]]
        size, chance = data.extra_size or len(corpus), random.Random(schedule.seed)
        for extra in map(self._corpora.__getitem__, data.extra):
            corpus += chance.sample(extra, min(size, len(extra)))
        model = train_classical(corpus, design, schedule, len(data.reading.input_columns), self.score)
        return model, self.score(model)

    def _train_network(self, design: Design, schedule: Schedule) -> tuple[Model, float]:
        assert design.learning_rate and design.batch_tokens
        batch_tokens = design.batch_tokens
        device = torch_device(schedule.device)
        torch.manual_seed(schedule.seed)
        network = self._network(design).to(device)
        targets = self._targets.to(device)

        def batches(epoch: int, chance: random.Random) -> list[list[Example]]:
            examples = list(self._train)
            if epoch < schedule.epochs - self._data.finish:
                for extra in self._extra:
                    examples += chance.sample(
                        extra, min(self._data.extra_size or len(self._train), len(extra))
                    )
            # Soft and hard examples have different losses, so they do not share a batch.
            kinds = [[example for example in examples if example.soft == soft] for soft in (False, True)]
            todo = [batch for kind in kinds for batch in length_batches(kind, _length, batch_tokens, chance)]
            chance.shuffle(todo)
            return todo

        crf = {"params": network.crf.parameters(), "lr": _CRF_LEARNING_RATE, "weight_decay": 0}
        return network, descend(
            network,
            [*network.groups(design.learning_rate), crf],
            batches,
            lambda batch: _loss(network, batch, targets) / batch_tokens,
            lambda: self.score(network),
            schedule,
        )

    def score(self, model: Model) -> float:
        """F1 on dev, or token accuracy for a tag set without spans."""
        tagger = model.tagger()
        taggings = [tagger.tag([sentence.tokens for sentence in corpus]) for corpus in self._dev]
        return overall_score(self._dev, taggings)[1]

    def write(self, model: Model, design: Design, schedule: Schedule, score: float, out: Path) -> None:
        files, needed = model.export()
        data = self._data
        write_model(
            out,
            KIND,
            files | {TRANSITIONS: json.dumps(model.transitions.tolist()).encode()},
            description=f"A {design.method} tagger with the labels {', '.join(model.labels)}.",
            labels=model.labels,
            settings=design.recorded() | {"epochs": schedule.epochs} | needed,
            sources=credited(dict.fromkeys([*data.train, *data.extra, *data.dev, *design.inputs])),
            seed=schedule.seed,
            scores={"dev F1" if self._has_spans else "dev accuracy": round(score, 2)},
        )

    def _network(self, design: Design) -> Network:
        if design.method == "transformer":
            from sitafilters.training.tagging.transformer import TransformerNetwork  # slow to import

            return TransformerNetwork.pretrained(self._labels, design)
        return BiLstmNetwork(self._labels, design, self._counts)

    def _check_tag_sets(self, corpora: dict[Path, list[Labelled]]) -> None:
        for path, corpus in [*corpora.items(), *zip(self._data.dev, self._dev, strict=True)]:
            if set(labels_of([corpus])).intersection(self._labels) <= {"O"}:
                raise SitaError(f"{path}: shares no type or tag with the training data; see --rename")


def _length(example: Example) -> int:
    return len(example.tokens)


def _loss(network: Network, batch: list[Example], targets: Tensor) -> Tensor:
    lengths = list(map(_length, batch))
    rows = np.zeros((len(batch), max(lengths)), np.int64)
    rows[np.arange(max(lengths)) < np.array(lengths)[:, None]] = list(chain(*(one.targets for one in batch)))
    wanted = targets[torch.from_numpy(rows.T).to(targets.device)]
    mask = step_mask(lengths, targets.device)
    emissions: Tensor = network([example.tokens for example in batch])
    if batch[0].soft:
        return -((wanted * emissions.log_softmax(dim=2)).sum(dim=2) * mask).sum()
    return network.crf.loss(emissions, wanted > 0, mask)
