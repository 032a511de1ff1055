"""Hyperparameter search on dev, by Optuna."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import optuna
from optuna.samplers import GridSampler, RandomSampler, TPESampler
from optuna.storages.journal import JournalFileBackend, JournalStorage
from optuna.trial import TrialState

from sitafilters.training.epochs import Schedule
from sitafilters.training.tagging.settings import Design
from sitafilters.training.tagging.trainer import Trainer

SPACES: dict[str, dict[str, Sequence[Any]]] = {
    "crf": {"l1": [0, 0.02, 0.1], "l2": [0.03, 0.1, 0.3, 1], "context": [1, 2]},
    "maxent": {"l1": [0, 0.02, 0.1], "l2": [0.03, 0.1, 0.3, 1], "context": [1, 2]},
    "naive-bayes": {"context": [0, 1, 2]},
    "svm": {"l2": [0.5, 2, 5, 20], "context": [1, 2]},
    "mlp": {"learning_rate": [2e-3, 5e-3, 1e-2], "dropout": [0.2, 0.4, 0.6], "hidden": [64, 128, 256]},
    "bilstm-crf": {
        "learning_rate": [1e-3, 2e-3, 4e-3, 8e-3],
        "dropout": [0.2, 0.35, 0.5],
        "hidden": [64, 128, 256],
        "graphemes": ["cnn", "lstm"],
    },
    "elmo": {"learning_rate": [3e-4, 1e-3, 3e-3], "dropout": [0.2, 0.35, 0.5]},
    "transformer": {"learning_rate": [1e-5, 2e-5, 3e-5, 5e-5], "batch_tokens": [300, 600, 1200]},
}


def search(
    trainer: Trainer,
    design: Design,
    schedule: Schedule,
    space: Mapping[str, Sequence[Any]],
    sampler: str,
    trials: int,
    out: Path,
) -> list[tuple[float, dict[str, Any]]]:
    """Each trial's score and settings, best first. The best model so far is always at `out`.

    Finished trials are kept in a journal named after the schedule's checkpoint, and are not run again.
    """
    assert schedule.checkpoint
    journal = schedule.checkpoint.with_suffix(".trials")
    journal.parent.mkdir(parents=True, exist_ok=True)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    storage = JournalStorage(JournalFileBackend(str(journal)))
    study = optuna.create_study(storage=storage, study_name="dev", direction="maximize", load_if_exists=True)

    def finished() -> list[tuple[float, dict[str, Any]]]:
        done = study.get_trials(states=[TrialState.COMPLETE])
        return sorted(((trial.values[0], trial.params) for trial in done), key=lambda result: -result[0])

    def objective(trial: optuna.Trial) -> float:
        chosen: dict[str, Any] = {
            name: trial.suggest_categorical(name, values) for name, values in space.items()
        }
        for score, settings in finished():
            if settings == chosen:
                return score
        candidate = replace(design, **chosen)
        model, score = trainer.train(candidate, schedule.resumable(journal, [], chosen))
        if all(score > earlier for earlier, _ in finished()):
            trainer.write(model, candidate, schedule, score, out)
        return score

    # A resumed random search must not draw its first trials again.
    seed = schedule.seed + len(study.trials)
    study.sampler = {
        "bayesian": TPESampler(seed=seed, n_startup_trials=5),
        "random": RandomSampler(seed),
        "grid": GridSampler(space, schedule.seed),
    }[sampler]
    study.optimize(objective, trials - len(finished()), show_progress_bar=True)
    results = finished()
    journal.unlink()
    return results
