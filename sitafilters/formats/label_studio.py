"""Label Studio's JSON: tasks with a tagger's labels to correct, and its export of the corrected ones."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from sitafilters.errors import InputError, SitaError
from sitafilters.formats.bio import OUTSIDE, Span, spans_of, tags_of
from sitafilters.formats.conll import Labelled
from sitafilters.formats.files import atomic_file, read_blocks
from sitafilters.formats.tag_schemes import TagScheme

# Releases differ in whether offsets count code points or UTF-16 units. The text that is shown has no
# character on which the two disagree, such as an emoji; the task carries the true tokens beside it.
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_CONTROL, _TEXT = "label", "text"


def interface_beside(tasks: Path) -> Path:
    return tasks.with_suffix(".xml")


def write_tasks(path: Path, sentences: Iterable[Labelled], tags: Counter[str]) -> None:
    """Writes the tasks, and beside them the labelling interface for these tags."""
    has_spans = TagScheme(tags).has_spans
    view = ElementTree.Element("View")
    labels = ElementTree.SubElement(view, "Labels", name=_CONTROL, toName=_TEXT)
    for name in sorted({tag[2:] for tag in tags if tag != OUTSIDE} if has_spans else tags):
        ElementTree.SubElement(labels, "Label", value=name)
    ElementTree.SubElement(view, "Text", name=_TEXT, value=f"${_TEXT}")
    ElementTree.indent(view)
    with atomic_file(path) as tasks_file, atomic_file(interface_beside(path)) as interface_file:
        json.dump([_task(one, has_spans) for one in sentences], tasks_file, ensure_ascii=False, indent=1)
        print(ElementTree.tostring(view, encoding="unicode"), file=interface_file)


def read_export(path: Path, annotator: int | None, report: Callable[[str], None]) -> list[Labelled]:
    """Each task's latest submitted annotation, by anyone or by the user with this number."""
    sentences = []
    try:
        tasks = json.loads(b"".join(read_blocks(path)))
        for number, task in enumerate(tasks, 1):
            submitted = [
                annotation
                for annotation in task.get("annotations", [])
                if not annotation.get("was_cancelled") and annotator in (None, _author(annotation))
            ]
            data = task["data"]
            if submitted:
                latest = max(reversed(submitted), key=lambda annotation: annotation.get("updated_at") or "")
                sentences.append(_sentence(data, latest["result"], f"{path}: task {task.get('id', number)}"))
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"this is not JSON: {error.msg}") from error
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise SitaError(
            f"{path}: expected tasks from `sita-train pick`, exported by Label Studio as JSON (not JSON-MIN)"
        ) from error
    by = "" if annotator is None else f" by user {annotator}"
    if not sentences:
        raise SitaError(f"{path}: no task has an annotation submitted{by}")
    if left := len(tasks) - len(sentences):
        report(f"{path}: left out {left:,} of {len(tasks):,} tasks, which have no annotation submitted{by}")
    return sentences


def _shown(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """The text, and where each token starts in it. One more start follows the last token's space."""
    return _TWO_UNITS.sub("\ufffd", " ".join(tokens)), [0, *accumulate(len(token) + 1 for token in tokens)]


def _task(sentence: Labelled, has_spans: bool) -> dict[str, Any]:
    text, starts = _shown(sentence.tokens)
    words = [Span(place, place + 1, tag) for place, tag in enumerate(sentence.tags)]
    regions = []
    for first, after, kind in spans_of(sentence.tags) if has_spans else words:
        start, end = starts[first], starts[after] - 1
        value = {"start": start, "end": end, "text": text[start:end], "labels": [kind]}
        regions.append(
            {"id": f"r{first}", "from_name": _CONTROL, "to_name": _TEXT, "type": "labels", "value": value}
        )
    score = round(sum(map(float, sentence.notes)) / len(sentence.notes), 3)
    return {
        "data": {_TEXT: text, "tokens": list(sentence.tokens), "spans": has_spans},
        "predictions": [{"model_version": "sitafilters", "score": score, "result": regions}],
    }


def _author(annotation: dict[str, Any]) -> object:
    author = annotation.get("completed_by")
    return author.get("id") if isinstance(author, dict) else author


def _sentence(data: dict[str, Any], results: list[dict[str, Any]], where: str) -> Labelled:
    tokens = data["tokens"]
    text, starts = _shown(tokens)
    if text != data[_TEXT]:
        raise SitaError(f"{where}: its text has been changed, and no longer fits its tokens")
    spans = []
    kinds: dict[int, str] = {}
    for region in (result["value"] for result in results if result["type"] == "labels"):
        start, end = region["start"], region["end"]
        # A selection made by mouse may miss a vowel sign or catch a space. It means the words it touches.
        touched = [at for at in range(len(tokens)) if starts[at] < end and start < starts[at + 1] - 1]
        if not touched or len(region["labels"]) != 1 or len(region["labels"][0].split()) != 1:
            raise SitaError(
                f"{where}: the region at {start}-{end} needs a word, and one label without spaces"
            )
        for place in touched:
            if place in kinds:
                raise SitaError(f"{where}: {tokens[place]} is in two regions; delete one")
            kinds[place] = region["labels"][0]
        spans.append(Span(touched[0], touched[-1] + 1, region["labels"][0]))
    if data["spans"]:
        return Labelled(tokens, tags_of(spans, len(tokens)))
    if bare := [token for place, token in enumerate(tokens) if place not in kinds]:
        raise SitaError(f"{where}: {bare[0]} has no label")
    return Labelled(tokens, [kinds[place] for place in range(len(tokens))])
