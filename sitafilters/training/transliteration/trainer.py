"""Trains a transliterator and writes its model folder."""

import random
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import torch
from torch import Tensor

from sitafilters.errors import SitaError
from sitafilters.evaluation.transliteration import Accuracy, accuracy, references
from sitafilters.formats.credits import credited
from sitafilters.formats.lists import Pair, list_files, read_all_pairs
from sitafilters.formats.model_folder import write_model
from sitafilters.text.scripts import LANGUAGE_NAMES, Language, other
from sitafilters.training.epochs import Schedule, descend, torch_device
from sitafilters.training.transliteration.examples import Example, Inventory, aligned_examples
from sitafilters.training.transliteration.export import export
from sitafilters.training.transliteration.network import Network
from sitafilters.transliteration.search import GRAPH, KINDS
from sitafilters.transliteration.sounds import script_of
from sitafilters.transliteration.transliterator import MODEL_KIND, Transliterator

EPOCHS = 30
BATCH = 256
LEARNING_RATE = 1e-2
# By target. Tamil leaves voicing unwritten, so writing Sinhala takes more memory of how names go.
READER_SIZE = {"si": 128, "ta": 96}
WEIGHT_DECAY = {"si": 0.07, "ta": 0.1}
# Lists of places are much shorter than lists of people.
REPEATS = {"PERSON": 1, "LOCATION": 2}
FEWEST_WORDS = 50

Lists = Mapping[str, Sequence[Path]]  # by kind of name
Batch = list[Tensor]  # sounds, choices and kinds, a row for each word


def train_transliterator(target: Language, train: Lists, dev: Lists, out: Path, schedule: Schedule) -> None:
    device = torch_device(schedule.device)
    pairs, dev_pairs = _read(train, dev)
    examples = aligned_examples(pairs, target)
    if len(examples) < FEWEST_WORDS:
        raise SitaError(f"the lists hold {len(examples)} words spelt by sound; training needs {FEWEST_WORDS}")
    dev_names = {kind: names for kind in KINDS if (names := references(dev_pairs[kind], target))}
    if not dev_names:
        raise SitaError("there is no one-word name to choose the best epoch by; give a dev list of some")
    source = script_of(other(target))
    inventory = Inventory(examples, source.vowel_sounds + source.virama)
    groups = _by_length(examples, inventory, device)
    torch.manual_seed(schedule.seed)
    network = Network(inventory, READER_SIZE[target]).to(device)

    def save(folder: Path, **provenance: Any) -> None:
        write_model(
            folder,
            MODEL_KIND,
            {GRAPH: export(network)},
            description=f"Spells {LANGUAGE_NAMES[other(target)]} names in {LANGUAGE_NAMES[target]}. "
            f"Trained on {len(examples):,} aligned words by `sita-train transliterator`.",
            labels=inventory.chunks,
            settings={"target": target, "sounds": inventory.sounds},
            **provenance,
        )

    def on_dev() -> dict[str, Accuracy]:
        with TemporaryDirectory() as folder:
            save(Path(folder, "model"))
            transliterator = Transliterator(target, Path(folder, "model"))
        return {kind: accuracy(transliterator, names, kind) for kind, names in dev_names.items()}

    def loss(batch: Batch) -> Tensor:
        return -torch.sum(network(batch[0].T, batch[1].T, batch[2])) / BATCH

    files = list_files(path for lists in (train, dev) for paths in lists.values() for path in paths)
    descend(
        network,
        _parameter_groups(network, WEIGHT_DECAY[target]),
        lambda _epoch, chance: _batches(groups, chance),
        loss,
        lambda: fmean((score.top_1 + score.top_5) / 2 for score in on_dev().values()),
        schedule.resumable(out, files, (target, train, dev)),
    )
    scores = {
        f"dev {kind} top-{n}": round(value, 1)
        for kind, score in on_dev().items()
        for n, value in ((1, score.top_1), (5, score.top_5))
    }
    save(out, sources=credited(files), seed=schedule.seed, scores=scores)


def _read(train: Lists, dev: Lists) -> tuple[dict[str, list[Pair]], dict[str, list[Pair]]]:
    pairs, dev_pairs = ({kind: read_all_pairs(lists[kind]) for kind in KINDS} for lists in (train, dev))
    if not any(dev.values()):
        for kind in KINDS:
            dev_pairs[kind] = [pair for pair in pairs[kind] if _held_out(pair)]
            pairs[kind] = [pair for pair in pairs[kind] if not _held_out(pair)]
    return pairs, dev_pairs


def _held_out(pair: Pair) -> bool:
    return zlib.crc32(pair.si.encode()) % 20 == 0


def _by_length(examples: list[Example], inventory: Inventory, device: torch.device) -> list[Batch]:
    rows: defaultdict[int, list[tuple[list[int], list[int], int]]] = defaultdict(list)
    for example in examples:
        if choices := inventory.choices(example):
            row = (
                [inventory.sounds.index(sound) for sound in example.sounds],
                choices,
                KINDS.index(example.kind),
            )
            rows[len(choices)] += [row] * REPEATS[example.kind]
    return [
        [torch.tensor(column, device=device) for column in zip(*group, strict=True)]
        for group in rows.values()
    ]


def _batches(groups: list[Batch], chance: random.Random) -> list[Batch]:
    batches = [
        [column[rows] for column in group]
        for group in groups
        for rows in torch.randperm(len(group[0])).split(BATCH)
    ]
    chance.shuffle(batches)
    return batches


def _parameter_groups(network: Network, weight_decay: float) -> list[dict[str, Any]]:
    """The prior does not decay, for it is also what rules out the options that a sound lacks."""
    weights = [parameter for parameter in network.parameters() if parameter is not network.prior]
    return [
        {"params": parameters, "lr": LEARNING_RATE, "betas": (0.9, 0.98), "weight_decay": decay}
        for parameters, decay in ((weights, weight_decay), ([network.prior], 0.0))
    ]
