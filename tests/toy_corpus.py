"""A small parallel corpus: who went to which town, or came from it, and when."""

import random

TOWNS = [
    ("කොළඹ", "கொழும்பு"),
    ("මාතර", "மாத்தறை"),
    ("ගාල්ල", "காலி"),
    ("බදුල්ල", "பதுளை"),
    ("කළුතර", "களுத்துறை"),
    ("අම්පාර", "அம்பாறை"),
    ("කෑගල්ල", "கேகாலை"),
    ("රත්නපුර", "இரத்தினபுரி"),
]
PEOPLE = [("ලේකම්", "செயலாளர்"), ("ඇමති", "அமைச்சர்"), ("සභාපති", "தலைவர்"), ("ශිෂ්‍යයා", "மாணவர்")]
DAYS = [("අද", "இன்று"), ("ඊයේ", "நேற்று"), ("උදේ", "காலை"), ("සවස", "மாலை")]
VERBS = [("ගියේය", "சென்றார்"), ("පැමිණියේය", "வந்தார்")]


def sentences(count, seed):
    pick = random.Random(seed).choice
    pairs = []
    for _ in range(count):
        si, ta = pick(TOWNS)
        place = pick([(si + "ට", ta + "க்கு"), (si + " නගරයට", ta + " நகருக்கு")])
        day = pick([str(day) for day in range(1, 29)])
        words = [pick(PEOPLE), (day + " වන දින", day + " ஆம் திகதி"), pick(DAYS), place, pick(VERBS)]
        pairs.append([" ".join(side) + "." for side in zip(*words, strict=True)])
    return pairs


def write(prefix, pairs):
    for language, lines in zip(("si", "ta"), zip(*pairs, strict=True), strict=True):
        prefix.with_suffix(f".{language}").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return prefix
