"""A language's case endings: which there are, how they are spelt, and how they join a root."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from sitafilters.errors import InputError
from sitafilters.languages.tables import FOLDER, Section, alternatives, read_rows
from sitafilters.text.cache import WordCache
from sitafilters.text.normalize import lookup_key
from sitafilters.text.scripts import LANGUAGES, Language, is_consonant, is_sign, language_of

# The classes of noun. Names are persons and places; other nouns are posts and things.
PERSON, PLACE, POST, THING = "person", "place", "post", "thing"
_ALSO_TAKEN_BY = {PERSON: POST, PLACE: THING}
STEM = "*"  # in place of an ending: the root without its nominative
_INHERENT = "a"
_USES = ("vowel", "vowel, thing", "listed", "post")


class Case(NamedTuple):
    """Endings of one meaning in each language. One that is written apart begins with a space."""

    read: dict[Language, list[str]]
    written: dict[Language, list[str]]
    nouns: set[str]


class Joint(NamedTuple):
    ends: str  # what the root ends in; empty for a consonant with its own vowel
    cut: str
    add: str
    use: str

    def fits(self, root: str) -> bool:
        return root.endswith(self.ends) if self.ends else bool(is_consonant(root[-1:]))


@cache
def cases() -> list[Case]:
    return _read_cases("cases.tsv", (PERSON, PLACE, POST, THING))


@cache
def figure_endings() -> list[Case]:
    return _read_cases("figure-endings.tsv", ("quantity", "hour", "plain", "ordinal", "bare", "day", "year"))


def _read_cases(name: str, classes: tuple[str, ...]) -> list[Case]:
    path = FOLDER / "si-ta" / name
    found: list[Case] = []
    for number, (*sides, own, _) in read_rows(path, 4):
        if not (nouns := set(alternatives(own))).issubset(classes):
            raise InputError(path, number, f"the third column must name some of: {', '.join(classes)}")
        case = Case({}, {}, nouns | {_ALSO_TAKEN_BY.get(noun, noun) for noun in nouns})
        for language, cell in zip(LANGUAGES, sides, strict=True):
            forms = alternatives(cell)
            if any(language_of(form) != language for form in forms if form not in ("-", f"-{STEM}")) or len(
                set(forms)
            ) < len(forms):
                raise InputError(path, number, "an ending is in the wrong column, or is there twice")
            case.read[language] = list(map(_ending, forms))
            case.written[language] = [_ending(form) for form in forms if not form.startswith("(")]
        if case in found:
            raise InputError(path, number, "the row is there already")
        found.append(case)
    return found


def _ending(form: str) -> str:
    form = form.strip("()")
    return form[1:] if form.startswith("-") else f" {form}"


class Endings:
    def __init__(self, language: Language, fact: Section) -> None:
        self._language = language
        self.genitive: str = fact("genitive", str)
        self.locative: str = fact("locative", str)
        self.locative_may_be_bare: bool = fact("locative_may_be_bare", bool)
        self.ablative: str = fact("ablative", str)
        self.object: list[str] = fact("object", list)
        self.also: dict[str, float] = fact("also", dict)
        self.only_on_places: list[str] = fact("only_on_places", list)
        self.nominative = tuple[str, ...](fact("nominative", list))
        self.root_may_lose: list[str] = fact("root_may_lose", list)
        self.links = tuple[str, ...](fact("links", list))
        self.persons_change: bool = fact("persons_change", bool)
        self.also_on_bare_names: bool = fact("also_on_bare_names", bool)
        self.vowel_stands_alone: bool = fact("vowel_stands_alone", bool)
        self.is_irregular = fact.compiled("irregular", fact("irregular", str)).match
        self._respelt: dict[str, list[str]] = fact("respelt", dict)
        self._plural = tuple[str, ...](fact("changes_root", list))
        self._front_vowels = tuple[str, ...](fact("front_vowels", list))
        self._variants, self._without_also = (
            [(fact.compiled(name, old), new) for old, new in fact(name, list)]
            for name in ("variants", "without_also")
        )
        self.named = WordCache(self._name, 20_000).__getitem__
        self.split_also = WordCache(self._split_also, 20_000).__getitem__

    def taken_by(self, noun: str) -> list[str]:
        return [
            *dict.fromkeys(
                each for case in cases() if noun in case.nouns for each in case.read[self._language]
            )
        ]

    @cached_property
    def suffixes(self) -> list[str]:
        """The case table's endings, without any particle."""
        endings = (ending.partition(" ")[0] for noun in (POST, THING) for ending in self.taken_by(noun))
        return [each for each in dict.fromkeys(endings) if each not in ("", STEM)]

    @cached_property
    def spellings(self) -> list[str]:
        """The same in each of their spellings, alone and with "also"."""
        spelt = [
            spelling + each[len(start) :]
            for each in self.suffixes
            for start, spellings in self._respelt.items()
            if each.startswith(start)
            for spelling in spellings
        ]
        also = [each.strip() for each in self.also]
        plain = [*self.suffixes, *spelt]
        return [*plain, *also, *(self.join(each, clitic, True)[0] for each in plain for clitic in also)]

    def is_regular(self, suffix: str) -> bool:
        """Whether `join` can be trusted with it. The plural changes a root in ways of its own."""
        return suffix in self._regular

    @cached_property
    def _regular(self) -> frozenset[str]:
        return frozenset(each for each in [*self.suffixes, *self.also] if not each.startswith(self._plural))

    @cached_property
    def particles(self) -> frozenset[str]:
        """Case markers that are often written as words of their own."""
        endings = (ending for noun in (PERSON, PLACE) for ending in self.taken_by(noun))
        return frozenset(word for ending in endings for word in ending.split(" ")[1:])

    @cached_property
    def joints(self) -> list[Joint]:
        path = FOLDER / self._language / "joints.tsv"
        joints = []
        for number, (lasts, results, use, _) in read_rows(path, 4):
            if use not in _USES:
                raise InputError(path, number, f"the third column must be one of: {'; '.join(_USES)}")
            for last in (lookup_key(each).replace(_INHERENT, "") for each in alternatives(lasts)):
                for result in (each.replace(_INHERENT, "") for each in alternatives(results)):
                    joint = Joint(last, "" if result.startswith("+") else last, result.lstrip("+"), use)
                    if joint in joints:
                        raise InputError(path, number, "the row is there already")
                    joints.append(joint)
        return joints

    def without_link(self, word: str) -> str:
        """The word without a final consonant of the kind that Tamil doubles before the next word."""
        return word[:-2] if word.endswith(self.links) and word[-3:-2] not in ("", word[-1]) else word

    def is_linked(self, word: str, following: str) -> bool:
        return word.endswith(self.links) and word[-2] == following[:1]

    def join(self, root: str, ending: str, is_person: bool = False) -> list[str]:
        """The regular spellings of the root with the ending, the usual one first."""
        if not ending or ending[0] == " " or (is_person and not self.persons_change):
            return [root + ending]
        usable = ("vowel",) if is_person else ("vowel", "vowel, thing")
        joint = next((each for each in self.joints if each.use in usable and each.fits(root)), None)
        stem = root.removesuffix(joint.cut) + joint.add if joint else root
        if is_sign(ending[0]):
            return [stem + ending]
        for start, spellings in self._respelt.items():
            if ending.startswith(start) and not root.endswith(self._front_vowels):
                return [stem + each + ending[len(start) :] for each in spellings]
        return [root + ending]

    def changes_regularly(self, cut: str, add: str) -> bool:
        """Whether a root that loses these letters gains the joint that belongs to them, or a link."""
        joints = (each for each in self.joints if each.use == "vowel, thing" and each.cut == cut)
        return all(add.startswith((joint.add, *self.links)) for joint in joints)

    def of_a_person(self, root: str) -> Iterator[tuple[str, str]]:
        """Each form of a word for a person, with its ending."""
        plain = [(root + each, "") for each in self.object] + [
            (form, ending)
            for ending in self.taken_by(PERSON)
            if " " not in ending
            for form in self.join(root, ending, is_person=True)
        ]
        for form, ending in [(root, ""), *plain]:
            yield from ((form + link, ending) for link in ("", *self.links))
            for also in (each.strip() for each in self.also):
                yield self.join(form, also, True)[0], self.join(ending, also, True)[0] if ending else also

    def _name(self, added: str) -> str:
        """The ending that these letters spell after a stem, whatever joint they begin with."""
        ending = "" if added in self.links else self.without_link(added)
        for pattern, replacement in self._variants:
            ending = pattern.sub(replacement, ending)
        return ending

    def _split_also(self, ending: str) -> tuple[str, bool]:
        """The case ending, and whether "also" followed it."""
        for pattern, replacement in self._without_also:
            if pattern.search(ending):
                return pattern.sub(replacement, ending), True
        return ending, False
