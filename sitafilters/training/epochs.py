"""The loop that the neural trainers share: seeded epochs, early stopping and checkpoints."""

import copy
import hashlib
import math
import random
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

import torch
from tqdm import tqdm

from sitafilters.errors import SitaError

B = TypeVar("B")

_WARM_UP = 0.06  # of all steps
_GRADIENT_NORM = 1.0


class Stateful(Protocol):
    def state_dict(self) -> Mapping[str, Any]: ...
    def load_state_dict(self, state: Any, /) -> Any: ...


@dataclass(frozen=True)
class Schedule:
    epochs: int
    patience: int = 8
    seed: int = 1
    device: str = "auto"
    checkpoint: Path | None = None
    checkpoint_minutes: float = 5

    def resumable(self, out: Path, inputs: Iterable[Path], settings: object) -> "Schedule":
        """With a checkpoint beside `out`, named so that only the same run finds it again."""
        files = [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in inputs]
        run = hashlib.sha256(repr((files, settings, self.epochs, self.seed)).encode()).hexdigest()[:10]
        out = out.resolve()
        return replace(self, checkpoint=out.with_name(f"{out.name}.{run}.checkpoint"))


def torch_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.backends.cuda.enable_cudnn_sdp(False)  # It plans anew for every shape of batch.
    try:
        return torch.empty(1, device=name).device
    except (RuntimeError, AssertionError) as error:
        raise SitaError(f"cannot use the device {name!r}: {str(error).splitlines()[0]}") from error


def run_epochs(
    parts: Sequence[Stateful], train: Callable[[int], None], score: Callable[[], float], schedule: Schedule
) -> float:
    """Train epoch by epoch, leave `parts[0]` as it was at its best, and return that score.

    The other parts, such as an optimizer, are saved with it in checkpoints.
    """
    first, best_epoch, best_score, best_state = 0, 0, -math.inf, parts[0].state_dict()
    if schedule.checkpoint and schedule.checkpoint.exists():
        states, first, best_epoch, best_score, best_state = torch.load(
            schedule.checkpoint, map_location="cpu", weights_only=True
        )
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    saved = time.monotonic()
    with tqdm(range(first, schedule.epochs), "epochs", schedule.epochs, initial=first) as epochs:
        for epoch in epochs:
            # Seeded afresh, an epoch runs the same whether or not the run was resumed before it.
            torch.manual_seed(schedule.seed * 1000 + epoch)
            train(epoch)
            if (current := score()) > best_score:
                best_epoch, best_score, best_state = epoch, current, copy.deepcopy(parts[0].state_dict())
            epochs.set_postfix(dev=f"{current:.2f}", best=f"{best_score:.2f}", refresh=False)
            if epoch - best_epoch >= schedule.patience:
                break
            if schedule.checkpoint and time.monotonic() - saved >= 60 * schedule.checkpoint_minutes:
                states = [part.state_dict() for part in parts]
                _save([states, epoch + 1, best_epoch, best_score, best_state], schedule.checkpoint)
                saved = time.monotonic()
    parts[0].load_state_dict(best_state)
    if schedule.checkpoint:
        schedule.checkpoint.unlink(missing_ok=True)
    return best_score


def descend(
    network: torch.nn.Module,
    groups: list[dict[str, Any]],
    batches: Callable[[int, random.Random], Sequence[B]],
    loss: Callable[[B], torch.Tensor],
    score: Callable[[], float],
    schedule: Schedule,
) -> float:
    """`run_epochs` by AdamW. Each group's learning rate warms up and then falls to nothing."""
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    peaks = [group["lr"] for group in optimizer.param_groups]

    def train(epoch: int) -> None:
        network.train()
        todo = batches(epoch, random.Random(f"{schedule.seed} {epoch}"))
        for step, batch in enumerate(tqdm(todo, "batches", leave=False, disable=None)):
            done = (epoch + (step + 0.5) / len(todo)) / schedule.epochs
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                group["lr"] = peak * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            optimizer.zero_grad()
            loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), _GRADIENT_NORM)
            optimizer.step()
        network.eval()

    best = run_epochs([network, optimizer], train, torch.no_grad()(score), schedule)
    network.eval()
    return best


def length_batches(
    items: Iterable[B], length: Callable[[B], int], cells: int, chance: random.Random
) -> list[list[B]]:
    """The items in shuffled batches of like length, each of about `cells` tokens when padded."""
    batches: list[list[B]] = []
    longest = 0
    for item in sorted(items, key=lambda item: length(item) * (0.9 + 0.2 * chance.random())):
        longest = max(longest, length(item))
        if not batches or longest * (len(batches[-1]) + 1) > cells:
            batches.append([])
            longest = length(item)
        batches[-1].append(item)
    chance.shuffle(batches)
    return batches


def _save(state: object, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(path)
