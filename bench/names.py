"""How well the bare pipe translates names in sentences: the tables of docs/names.md.

Usage: python bench/names.py [dev|test]
The sentences and the rules for right forms are model-written, and share no code with the filters.
"""

import os
import random
import re
import subprocess
import sys
from pathlib import Path

from sitafilters.formats.lists import Pair, read_pairs
from sitafilters.languages.grammar import grammar_of
from sitafilters.morphology.spelling import loose_key
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, Language, is_word, other

DATA = Path(os.environ.get("SITA_DATA", "../shared/data"))
ELEMENT = re.compile(r'<\w+ translation="([^"]*)"[^>]*>([^<]*)<')

PERSON_SENTENCES = {
    ("si", "with a title"): [
        "{} මහතා ඊයේ පැවති රැස්වීමට සහභාගී විය.",
        "අයදුම්පත {} මහත්මිය විසින් භාර දෙන ලදී.",
        "මෙම ලිපිය {} මිය වෙත යොමු කරන්න.",
        "වෛද්‍ය {} නව අධ්‍යක්ෂ ලෙස පත් කර ඇත.",
    ],
    ("si", "without"): [
        "{} ඊයේ කාර්යාලයට පැමිණියේය.",
        "ඉඩමේ හිමිකරු {} බව වාර්තා වේ.",
        "පළමු ස්ථානය {} දිනා ගත්තේය.",
        "පැමිණිල්ල ඉදිරිපත් කළේ {} විසිනි.",
    ],
    ("ta", "with a title"): [
        "திரு. {} நேற்று நடைபெற்ற கூட்டத்தில் கலந்து கொண்டார்.",
        "விண்ணப்பத்தை திருமதி {} கையளித்தார்.",
        "இக்கடிதத்தை {} அவர்களுக்கு அனுப்பவும்.",
        "புதிய பணிப்பாளராக கலாநிதி {} நியமிக்கப்பட்டுள்ளார்.",
    ],
    ("ta", "without"): [
        "{} நேற்று அலுவலகத்திற்கு வந்தார்.",
        "காணியின் உரிமையாளர் {} என அறிவிக்கப்பட்டது.",
        "முதலாம் இடத்தை {} பெற்றுக்கொண்டார்.",
        "முறைப்பாட்டைச் செய்தவர் {} ஆவார்.",
    ],
}
PLACE_SENTENCES = {
    "si": ["නිලධාරීන් හෙට {} යනු ඇත.", "රැස්වීම {} පැවැත්විණි.", "ලිපිය {} ලැබී ඇත."],
    "ta": ["அதிகாரிகள் நாளை {} வருவார்கள்.", "கூட்டம் {} நடைபெற்றது.", "கடிதம் {} வந்துள்ளது."],
}
PIPE = ("sita-tag-ner", "sita-annotate-xml")
CASES = ("dative", "locative", "ablative")


def markup(lines: list[str], commands: tuple[str, ...] = PIPE) -> list[list[tuple[list[str], str]]]:
    """For each line, the translations and the source words of each element."""
    text = "\n".join(lines)
    for command in commands:
        text = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout
    return [
        [(lookup_key(texts).split("||"), lookup_key(words)) for texts, words in ELEMENT.findall(line)]
        for line in text.split("\n")[:-1]
    ]


def persons(split: str) -> None:
    pairs = [pair for pair in read_pairs(DATA / f"names/persons.{split}.tsv") if is_word(pair.si, "si")]
    print("| from | title | marked | listed spelling first | offered |\n|---|---|---|---|---|")
    for (language, title), sentences in PERSON_SENTENCES.items():
        source: Language = language  # type: ignore[assignment]
        generator = random.Random(1)
        names = [generator.sample(pairs, 2) for _ in range(400)]
        lines = [
            generator.choice(sentences).format(" ".join(each.side(source) for each in name)) for name in names
        ]
        marked = first = offered = 0
        for name, elements in zip(names, markup(lines), strict=True):
            for pair in name:
                word, listed = (lookup_key(pair.side(side)) for side in (source, other(source)))
                found = [texts for texts, words in elements if word in words.split()]
                marked += bool(found)
                # A title's case may move on to the name.
                own = {form for form, _ in grammar_of(other(source)).endings.of_a_person(listed)}
                first += any(own.intersection(texts[0].split()) for texts in found)
                offered += any(own.intersection(text.split()) for texts in found for text in texts)
        print(f"| {source} | {title} | {marked / 8:.1f}% | {first / 8:.1f}% | {offered / 8:.1f}% |")


def forms(name: str, language: Language, case: str) -> list[str]:
    """The right forms of a place name, the most usual first."""
    if language == "si":
        if name.endswith("්") and case == "ablative":
            return [name + " සිට", name[:-1] + "ින්", name[:-1] + "ෙන්", name + "යෙන්"]
        if name.endswith(("ේ", "්")):
            stems = [name[:-1], name + "ය"]
        else:
            stems = [name, name + "ය"] if name[-1].isalpha() else [name + ("ය" if name[-1] in "ිී" else "ව")]
        if case == "dative":
            return [name + "ට", *(stem + "ට" for stem in stems), name + " වෙත"]
        if case == "locative":
            return [name + "දී", *(stem + ending for ending in ("ේ", "ේදී", "ෙහි") for stem in stems)]
        return [*(stem + ending for ending in ("ෙන්", "ින්", "ේ සිට") for stem in stems), name + " සිට"]
    if name.endswith("ம்"):
        stems = [name[:-2] + "த்த", name[:-1]]
    elif name.endswith(("்", "ு")):
        stems = [name[:-1], name[:-1] + "்ட", name + "வ"]
    else:
        stems = [name + ("ய" if name[-1] in "ிீைே" else "வ")]
    endings = {"dative": ("ுக்கு", "ிற்கு"), "locative": ("ில்",), "ablative": ("ிலிருந்து", "ில் இருந்து")}[case]
    direct = [name + "க்கு"] if case == "dative" and name[-1] in "ிீைே" else []
    return direct + [stem + ending for stem in stems for ending in endings]


def places() -> None:
    divisions = read_pairs(DATA / "lists/divisions.tsv")
    cities = read_pairs(DATA / "lists/cities.tsv")
    districts = [pair for pair in cities if pair.kind == "district"]
    provinces = [Pair(f"{pair.si} පළාත", f"{pair.ta} மாகாணம்") for pair in cities if pair.kind == "province"]
    # The two lists vouch for each other: a town counts if both have it, with one Tamil spelling.
    keys = {(loose_key(lookup_key(pair.si)), loose_key(lookup_key(pair.ta))) for pair in cities}
    towns = [
        pair
        for pair in divisions
        if pair.kind == "ds_division"
        and (loose_key(lookup_key(pair.si)), loose_key(lookup_key(pair.ta))) in keys
    ]
    print("| from | names | " + " | ".join(CASES) + " |\n|---|---|---|---|---|")
    for source in LANGUAGES:
        for label, pairs in (("provinces and districts", provinces + districts), ("towns", towns)):
            cells = [right_first(pairs, divisions + cities, source, case) for case in CASES]
            print(f"| {source} | {len(pairs)} {label} | " + " | ".join(cells) + " |")


def right_first(pairs: list[Pair], listed: list[Pair], source: Language, case: str) -> str:
    """The share whose first translation is a right form; in brackets, one of a listed spelling."""
    target = other(source)
    names = [lookup_key(pair.side(source)) for pair in pairs]
    sentence = PLACE_SENTENCES[source][CASES.index(case)]
    inflected = markup([sentence.format(forms(name, source, case)[0]) for name in names])
    bare = markup([" ".join(f"{word}|I-LOCATION" for word in name.split()) for name in names], PIPE[1:])
    right = as_listed = 0
    for pair, elements, own in zip(pairs, inflected, bare, strict=True):
        firsts = {comparable(texts[0]) for texts, _ in elements}
        spellings = [
            lookup_key(each.side(target))
            for each in [pair, *listed]
            if each.side(source) == pair.side(source)
        ]
        listed_forms, own_forms = (
            {comparable(form) for root in roots for form in forms(root, target, case)}
            for roots in (spellings, [texts[0] for texts, _ in own])
        )
        as_listed += bool(firsts & listed_forms)
        right += bool(firsts & (listed_forms | own_forms))
    return f"{right / len(pairs):.0%} ({as_listed / len(pairs):.0%})"


def comparable(text: str) -> str:
    return loose_key(text).replace(" ", "").replace("-", "")


if __name__ == "__main__":
    persons(sys.argv[1] if sys.argv[1:] else "test")
    print()
    places()
