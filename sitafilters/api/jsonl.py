"""A line as one JSON object, and back to the stream's sentence for the next filter."""

import json
from typing import Any

from sitafilters.api.lines import Line, tagged_line
from sitafilters.errors import SitaError
from sitafilters.formats.stream import Sentence, format_tagged, parse_sentence
from sitafilters.text.escape import escape, unescape
from sitafilters.text.offsets import token_offsets
from sitafilters.text.scripts import language_of

# Some readers end a line at these too.
_LINE_BREAKS = {ord(character): f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def format_json(line: Line, with_names: bool = False) -> str:
    record: dict[str, Any] = {
        "text": line.text,
        "language": line.language,
        "tokens": [
            {"start": start, "end": end, "text": text, "tag": tag} for start, end, text, tag in line.tokens
        ],
        "entities": [entity._asdict() for entity in line.entities],
    }
    if with_names:
        record["names"] = [
            _with_translations(name) | {"parts": list(map(_with_translations, name.parts))}
            for name in line.names
        ]
    text = json.dumps(record, ensure_ascii=False, check_circular=False)
    return text.translate(_LINE_BREAKS) if any(chr(code) in text for code in _LINE_BREAKS) else text


def _with_translations(item: Any) -> dict[str, Any]:
    return {**item._asdict(), "translations": [each._asdict() for each in item.translations]}


def is_json(text: str) -> bool:
    """No line of the stream ends in a brace, unless in a candidate, and those follow a tab."""
    return text.startswith("{") and text.rstrip().endswith("}") and "\t" not in text


def parse_stream_or_json(text: str) -> Sentence:
    return parse_line(text)[1] if is_json(text) else parse_sentence(text)


def parse_line(text: str) -> tuple[Line, Sentence]:
    """Tagged text in either form. The stream has lost its raw line, so its tokens stand in for that."""
    if not is_json(text):
        sentence = parse_sentence(text)
        raw = unescape(" ".join(sentence.tokens))
        return tagged_line(raw, language_of(raw), token_offsets(raw, tokenized=True), sentence), sentence
    try:
        record = json.loads(text)
        raw, tokens = record["text"], record["tokens"]
        offsets = [(int(token["start"]), int(token["end"])) for token in tokens]
        sentence = parse_sentence(
            format_tagged([escape(token["text"]) for token in tokens], [token["tag"] for token in tokens])
        )
        (raw + " ".join(sentence.tokens)).encode()  # JSON can hold lone surrogates
        return tagged_line(raw, language_of(raw), offsets, sentence), sentence
    except (SitaError, ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise SitaError("this is not a line from sita-tag-ner --format jsonl") from error
