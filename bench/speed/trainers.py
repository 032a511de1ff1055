"""The part that times every `sita-train` subcommand, on Sinhala, at its usual size and at ten times that."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import inputs
from cases import Options
from inputs import DATA, WORK
from measure import measure, print_table, quoted

from sitafilters.formats.conll import read_conll
from sitafilters.formats.files import read_lines

_OUT = WORK / "trained"
_MOSES = inputs.moses_folder("si")
_PLACES = DATA / "names/places.train.tsv"


class Size(NamedTuple):
    usual: int  # about that of the project's own corpora
    unit: str


_LABELLED = Size(60_000, "words")
_TEXT = Size(4_000_000, "words")
_PAIRS = Size(18_000, "sentence pairs")
_DEV_PAIRS = Size(1_000, "sentence pairs")
_ROWS = Size(7_000, "rows")
_PICKED = Size(2_000, "words")


def _text(words: int) -> Path:
    return inputs.news("si", words)


def _labelled(words: int) -> Path:
    """News with the shipped tagger's labels: unlike a repeated corpus, its vocabulary grows with it."""
    return inputs.through("sita-tag-ner --format conll", _text(words), "conll")


def _cycled(path: Path, lines: int) -> Path:
    name = f"{lines}-lines.{path.parent.name}.{path.name}"
    return inputs.written(name, lambda: islice(cycle(read_lines(path)), lines))


def _names(rows: int) -> Path:
    return _cycled(DATA / "names/persons.train.tsv", rows)


def _parallel(lines: int, split: str = "train") -> list[Path]:
    return [_cycled(DATA / f"parallel/{split}.{language}", lines) for language in ("si", "ta")]


def _aligned(lines: int) -> list[str]:
    files = {"source": "corpus.si", "target": "corpus.ta", "alignment": "alignment"}
    return [f"--{option}={_cycled(_MOSES / 'baseline' / name, lines)}" for option, name in files.items()]


def _untagged(words: int) -> Path:
    sentences = read_conll(_labelled(words))
    return inputs.written(f"untagged.{words}", lambda: (" ".join(each.tokens) for each in sentences))


def _trained(name: str, *arguments: object) -> Path:
    """A model that another trainer builds on."""
    if not (path := WORK / name).exists():
        measure(quoted("sita-train", *arguments, "--out", path))
    return path


def _vectors(words: int = 400_000) -> Path:
    return _trained(f"{words}.vec", "vectors", "--method=cbow", "--epochs=1", _text(words))


def _tagger_data(words: int) -> list[object]:
    return ["--train", _labelled(words), "--dev", _labelled(2000)]


def _gssl_data(words: int) -> list[object]:
    return ["--train", _labelled(5000), "--vectors", _vectors(), _text(words)]


def _elmo_data(words: int) -> list[object]:
    model = _trained("language-model", "language-model", "--epochs=1", _text(2000))
    return ["--language-model", model, *_tagger_data(words)]


def _teacher() -> Path:
    return _trained("teacher", "tagger", "--epochs=1", *_tagger_data(6000))


def _doubtful(words: int) -> Path:
    """A corpus with a confidence for each token, as gssl writes it."""
    lines = read_lines(_labelled(words))
    return inputs.written(
        f"doubtful.{words}", lambda: (line.replace("\t", f"\t0.{len(line):02}\t") for line in lines)
    )


# The subcommand with its fixed options, and the rest of its arguments at a size.
_Trainers = dict[str, tuple[Size, Callable[[int], Sequence[object]]]]
_TRAINERS: _Trainers = {
    **{f"tagger --method {method} --epochs 10": (_LABELLED, _tagger_data) for method in ("crf", "maxent")},
    **{f"tagger --method {method}": (_LABELLED, _tagger_data) for method in ("naive-bayes", "svm")},
    **{
        f"tagger --method {method} --epochs 1": (_LABELLED, _tagger_data)
        for method in ("mlp", "bilstm-crf", "transformer")
    },
    "tagger --method elmo --epochs 1": (_LABELLED, _elmo_data),
    "search --trials 2 --epochs 1": (_LABELLED, _tagger_data),
    "gssl": (_LABELLED, _gssl_data),
    "pick": (_LABELLED, lambda n: [_doubtful(n)]),
    "corrections": (_PICKED, lambda n: [_labelled(n)]),
    "swap-names": (_LABELLED, lambda n: [f"--names=LOCATION={_PLACES}", _labelled(n)]),
    "project --tokenized": (_LABELLED, lambda n: [_labelled(n), _untagged(n)]),
    "back-translate --there cat --back cat": (_LABELLED, lambda n: [_labelled(n)]),
    "designations": (_LABELLED, lambda n: ["--list", DATA / "lists/designations.tsv", _labelled(n)]),
    "distil": (_TEXT, lambda n: ["--teacher", _teacher(), _text(n)]),
    "weak-labels": (_TEXT, lambda n: [f"--names=LOCATION={_PLACES}", _text(n)]),
    **{
        f"vectors --method {method} --epochs 1": (_TEXT, lambda n: [_text(n)])
        for method in ("cbow", "skipgram", "fasttext", "wang2vec")
    },
    "language-model --epochs 1": (_TEXT, lambda n: [_text(n)]),
    "morphology --lang si": (_TEXT, lambda n: ["--roots", _PLACES, "--text", _text(n)]),
    "transliterator --to ta --epochs 1": (_ROWS, lambda n: ["--persons", _names(n)]),
    "lexicon": (_ROWS, lambda n: [_names(n)]),
    "list-corpus --from si": (_ROWS, lambda n: [_names(n)]),
    "cases": (_PAIRS, lambda n: [*_parallel(n), "--places", _PLACES]),
}
_MOSES_TRAINERS: _Trainers = {
    "segmenter": (_PAIRS, lambda n: _aligned(n)[:2]),
    "system": (_PAIRS, lambda n: ["--moses-ini", _MOSES / "baseline/moses.ini", *_aligned(n)]),
    "ranker": (_DEV_PAIRS, lambda n: [*_parallel(n, "dev"), "--system", _MOSES / "filtered/system"]),
    "neighbours": (
        Size(400_000, "words behind the vectors"),
        lambda n: ["--system", _MOSES / "filtered/system", "--vectors", _vectors(n)],
    ),
}


def trainers(options: Options) -> None:
    """Every trainer at its usual size and at ten times that, once. --words scales both."""

    def costs(name: str, arguments: Sequence[object]) -> tuple[float, int]:
        shutil.rmtree(_OUT, ignore_errors=True)
        _OUT.mkdir(parents=True)
        cost = measure(f"sita-train {name} {quoted(*arguments, '--out', _OUT / 'out')}")
        return cost.cpu, round(cost.megabytes)

    def rows() -> Iterator[Sequence[object]]:
        for name, (size, arguments) in (_TRAINERS | (_MOSES_TRAINERS if _MOSES.exists() else {})).items():
            if options.wants(name):
                amount = size.usual * options.words // inputs.MILLION
                small, large = (costs(name, arguments(each)) for each in (amount, 10 * amount))
                yield f"`{name}`", f"{amount:,} {size.unit}", *small, *large

    print_table(["sita-train", "on", "CPU s", "peak MB", "ten times that, CPU s", "peak MB"], rows())
