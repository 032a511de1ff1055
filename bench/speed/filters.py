"""The parts that time filters on ordinary text."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import cases
import inputs
from cases import PIPE, Case, Options
from measure import measure, paired, print_table, quoted, warm_latencies

from sitafilters.text.scripts import Language, other

Rows = Iterator[Sequence[object]]

_HALVES_OF_THE_PIPE = PIPE.split(" | ")
_LETTER_LINES = 15  # about 350 words
_COLD_RUNS = 5  # for each of --runs: they are short, and so noisy


def peers(options: Options) -> None:
    """The filters beside other tools that do the same job."""

    def contests(language: Language) -> Iterator[tuple[Path, dict[str, str], dict[str, str]]]:
        text = inputs.news(language, options.words)
        crfsuite = {"python-crfsuite": inputs.tagging_peer("crfsuite", language)}
        yield text, {"sita-tag-ner": "sita-tag-ner", "the pipe": PIPE}, crfsuite
        if system := cases.settings(language).get(", system"):
            yield (
                inputs.news(language, options.words // 5),
                {"the pipe, system": f"{PIPE} {system}"},
                crfsuite,
            )
        yield text, {"sita-tokenize": "sita-tokenize"}, {"sacremoses": cases.sacremoses(language)}
        yield (
            inputs.names(language),
            {"sita-transliterate --nbest 5": f"sita-transliterate --nbest 5 --to {other(language)}"},
            {
                "Aksharamukha, a call a name": cases.aksharamukha(language, "lines"),
                "Aksharamukha, one call": cases.aksharamukha(language, "whole"),
            },
        )

    def rows() -> Rows:
        for language in options.languages:
            for text, ours, theirs in contests(language):
                if not (ours := {name: command for name, command in ours.items() if options.wants(name)}):
                    continue
                commands = ours | theirs
                costs = dict(zip(commands, paired(list(commands.values()), text, options.runs), strict=True))
                for name in ours:
                    for peer in theirs:
                        ratio = costs[peer].cpu / costs[name].cpu
                        yield language, name, costs[name].cpu, peer, costs[peer].cpu, f"{ratio:.2f}×"

    print_table(["", "ours", "CPU s", "peer", "CPU s", "our speed"], rows())


def sizes(options: Options) -> None:
    """Every filter, the pipe and the Python API on a line, a thousand lines and the whole text."""

    def row(language: Language, case: Case) -> Sequence[object]:
        text = inputs.news(language, options.words)
        texts = map(case.prepare, (inputs.one_line(language), inputs.head(text, 1000), text))
        costs = [paired([case.command], each, options.runs)[0] for each in texts]
        speed = int(round(options.words / costs[-1].cpu, -2))
        return language, case.name, *(cost.cpu for cost in costs), speed, round(costs[-1].megabytes)

    def rows() -> Rows:
        for language in options.languages:
            for case in (*cases.filters(language), *cases.pipes(language), *cases.python_api(language)):
                if options.wants(case.name):
                    yield row(language, case)
            if options.wants("spaCy"):
                yield row(language, Case("spaCy", inputs.tagging_peer("spacy", language), cases.raw))

    heading = ["1 line, CPU s", "1,000 lines", f"{options.words:,} words", "words a second", "peak MB"]
    print_table(["", "", *heading], rows())


def jobs(options: Options) -> None:
    """Two jobs against one, by the clock."""

    def rows() -> Rows:
        for language in options.languages:
            for case in cases.filters(language):
                if case.name in _HALVES_OF_THE_PIPE and options.wants(case.name):
                    for words in (options.words, 4 * options.words):
                        text = case.prepare(inputs.news(language, words))
                        one, two = paired([f"{case.command} --jobs {n}" for n in (1, 2)], text, options.runs)
                        yield language, case.name, words, one.wall, two.wall, f"{one.wall / two.wall:.2f}×"

    print_table(["", "", "words", "one job, s", "two jobs, s", "gain"], rows())


def latency(options: Options) -> None:
    """One line: from cold, as a multiple of the time to import onnxruntime, and once warm."""
    bare_import = quoted(sys.executable, "-c", "import onnxruntime")

    def row(language: Language, case: Case) -> Sequence[object]:
        line = case.prepare(inputs.one_line(language))
        cold, floor = paired([case.command, bare_import], line, _COLD_RUNS * options.runs)
        warm = warm_latencies(
            case.command, case.prepare(inputs.head(inputs.news(language, options.words), 1000))
        )
        ratios = f"{cold.cpu / floor.cpu:.2f}×", f"{cold.wall / floor.wall:.2f}×"
        return language, case.name, cold.cpu, *ratios, median(warm), warm[len(warm) * 99 // 100]

    def rows() -> Rows:
        for language in options.languages:
            halves = [case for case in cases.filters(language) if case.name in _HALVES_OF_THE_PIPE]
            for case in (*halves, *cases.pipes(language)):
                if options.wants(case.name):
                    yield row(language, case)

    cold = ["cold, CPU s", "against the import, CPU", "by the clock"]
    print_table(["", "", *cold, "warm, median ms", "99th percentile"], rows())


def memory(options: Options) -> None:
    """Peak memory on the text and on ten times as much."""

    def rows() -> Rows:
        for language in options.languages:
            texts = [inputs.news(language, words) for words in (options.words, 10 * options.words)]
            for case in cases.filters(language):
                if options.wants(case.name):
                    costs = [measure(case.command, case.prepare(text)) for text in texts]
                    yield language, case.name, *(round(cost.megabytes) for cost in costs), costs[1].cpu

    print_table(["", "", f"{options.words:,} words, MB", "ten times that, MB", "its CPU s"], rows())


def decoder(options: Options) -> None:
    """A one-page letter through sita-translate from cold, beside the time that Moses needs just to load."""

    def rows() -> Rows:
        for language in options.languages:
            for system in filter(options.wants, ("filtered", "retrained")):
                if (
                    "MOSES_HOME" in os.environ
                    and (ini := inputs.moses_folder(language) / system / "tuned.ini").exists()
                ):
                    letter = inputs.head(inputs.news(language, options.words), _LETTER_LINES)
                    commands = [
                        f'"$MOSES_HOME/bin/moses" -v 0 {quoted("-f", ini)} < /dev/null',
                        quoted("sita-translate", "-f", ini),
                    ]
                    loading, ours = paired(commands, letter, options.runs)
                    yield (
                        language,
                        system,
                        loading.cpu,
                        round(loading.megabytes),
                        ours.cpu,
                        round(ours.megabytes),
                        f"{ours.cpu / loading.cpu:.2f}",
                    )

    print_table(
        ["", "", "Moses loading, CPU s", "MB", "the letter, CPU s", "MB", "share of the loading"], rows()
    )
