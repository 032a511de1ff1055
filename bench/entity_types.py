"""Score what multiNER cannot: TEMPORAL and DESIGNATION, and people's names that the taggers never saw.

Usage: entity_types.py dev|test [MODEL]. Reads the corpora from SITA_DATA.

dates-and-designations.tsv holds model-made labels of lines of parallel/, as inclusive token offsets.
"""

import os
import random
import sys
from pathlib import Path

from sitafilters.evaluation.entities import in_types, score_entities
from sitafilters.formats.bio import Span, spans_of, tags_of
from sitafilters.formats.files import read_lines
from sitafilters.formats.lists import read_pairs
from sitafilters.tagging.entities import EntityTagger
from sitafilters.text.scripts import LANGUAGES, Language
from sitafilters.text.tokenize import tokenize

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
TYPES = ("DESIGNATION", "TEMPORAL")
NAMES_PER_FRAME = 100

# Model-written, and used for nothing else.
FRAMES = {
    ("si", "with a title"): [
        "{} මහතා ඊයේ රැස්වීමට සහභාගී විය.",
        "මෙම ලිපිය {} මහත්මිය වෙත යොමු කරන්න.",
        "නව අධ්‍යක්ෂ ලෙස {} මහතා පත් කර ඇත.",
        "ගරු {} මැතිතුමාගේ ඉල්ලීම සලකා බලන ලදී.",
        "ත්‍යාගය {} මෙනවියට පිරිනමන ලදී.",
    ],
    ("si", "without"): [
        "{} ඊයේ කොළඹට පැමිණියේය.",
        "මෙම ඉල්ලුම්පත {} විසින් ඉදිරිපත් කර ඇත.",
        "අපි {} සමඟ ඒ ගැන සාකච්ඡා කළෙමු.",
        "ඉඩමේ අයිතිකරු {} බව වාර්තාවේ සඳහන් වේ.",
        "පොලිසිය {} අත්අඩංගුවට ගත්තේය.",
        "රැස්වීමට {} ද සහභාගී විය.",
        "නම: {}",
        "{} නැමැත්තාගේ පැමිණිල්ල විභාග කෙරිණි.",
    ],
    ("ta", "with a title"): [
        "திரு. {} நேற்று கூட்டத்தில் கலந்துகொண்டார்.",
        "இக்கடிதத்தை திருமதி {} அவர்களுக்கு அனுப்பவும்.",
        "புதிய பணிப்பாளராக திரு. {} நியமிக்கப்பட்டுள்ளார்.",
        "கௌரவ {} அவர்களின் கோரிக்கை பரிசீலிக்கப்பட்டது.",
        "செல்வி. {} முதலாம் பரிசைப் பெற்றார்.",
    ],
    ("ta", "without"): [
        "{} நேற்று கொழும்புக்கு வந்தார்.",
        "இந்த விண்ணப்பம் {} என்பவரால் சமர்ப்பிக்கப்பட்டது.",
        "நாங்கள் {} உடன் அது பற்றிக் கலந்துரையாடினோம்.",
        "காணியின் உரிமையாளர் {} என அறிக்கை கூறுகிறது.",
        "நேற்று மாலை {} கைது செய்யப்பட்டார்.",
        "கூட்டத்தில் {} உரையாற்றினார்.",
        "பெயர்: {}",
        "{} வழங்கிய முறைப்பாடு விசாரிக்கப்பட்டது.",
    ],
}


def labelled(name: str) -> tuple[list[list[str]], list[list[str]]]:
    lines = list(read_lines(DATA / "parallel" / name))
    sentences, gold = [], []
    for row in read_lines(Path(__file__).with_name("dates-and-designations.tsv")):
        file, number, length, labels = row.split("\t")
        if file == name:
            sentences.append(tokenize(lines[int(number) - 1]))
            if len(sentences[-1]) != int(length):
                sys.exit(f"{name}:{number} is tokenized otherwise than when it was labelled")
            fields = [label.replace(":", "-").split("-") for label in labels.split() if label != "-"]
            gold.append(
                tags_of([Span(int(first), int(last) + 1, kind) for first, last, kind in fields], int(length))
            )
    return sentences, gold


def overlapping(tags: list[list[str]], others: list[list[str]], kind: str) -> float:
    """The share of the spans that touch one of their type in `others`."""
    touches = [
        any(tag[2:] == kind for tag in other[span.start : span.end])
        for own, other in zip(tags, others, strict=True)
        for span in spans_of(own)
        if span.kind == kind
    ]
    return 100 * sum(touches) / max(len(touches), 1)


def report_types(tagger: EntityTagger, name: str) -> None:
    sentences, gold = labelled(name)
    found = [in_types(tags, TYPES) for tags in tagger.tag(sentences)]
    scores = score_entities(gold, found)
    for kind in TYPES:
        print(
            f"{name} {kind}: {scores[kind].gold} spans in {len(gold)} sentences,",
            f"exact F1 {scores[kind].f1:.1f};",
            f"by overlap, precision {overlapping(found, gold, kind):.1f}",
            f"and recall {overlapping(gold, found, kind):.1f}",
        )


def report_names(tagger: EntityTagger, split: str, language: Language) -> None:
    chance = random.Random(0)
    words = [pair.side(language) for pair in read_pairs(DATA / f"names/persons.{split}.tsv")]
    for title in ("with a title", "without"):
        for size in (1, 2):
            sentences, places = [], []
            for frame in FRAMES[language, title] * NAMES_PER_FRAME:
                before, after = map(tokenize, frame.split("{}"))
                name = tokenize(" ".join(chance.sample(words, size)))
                sentences.append(before + name + after)
                places.append(slice(len(before), len(before) + len(name)))
            found = [
                all(tag.endswith("PERSON") for tag in tags[place])
                for tags, place in zip(tagger.tag(sentences), places, strict=True)
            ]
            print(
                f"{split}.{language} {size}-word names, {title}: {100 * sum(found) / len(found):.1f}% PERSON"
            )


def main(split: str, model: str = "") -> None:
    tagger = EntityTagger(Path(model) if model else None)
    for language in LANGUAGES:
        report_types(tagger, f"{split}.{language}")
        report_names(tagger, split, language)


if __name__ == "__main__":
    main(*sys.argv[1:])
