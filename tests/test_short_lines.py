"""Addresses, names and salutations that stand alone. All text is model-written."""

import re

import pytest

from sitafilters.api import Pipeline


@pytest.fixture(scope="module")
def annotate():
    return Pipeline().annotate


def firsts(markup):
    return " ".join(re.findall('translation="([^"|]*)', markup))


@pytest.mark.parametrize(
    ("line", "translation"),
    [
        ("අංක 8, සමගි මාවත, මාලබේ", "இல. 8 , சமகி மாவத்தை , மாலபே"),
        ("අංක 2, මල් පාර, කොළඹ 07", "இல. 2 , மல் வீதி , கொழும்பு 07"),
        ("இல. 4, செட்டியார் தெரு, கொழும்பு 11", "අංක 4 , සෙට්ටියාර් වීදිය , කොළඹ 11"),
        ("බිසෝ මැණිකේ", "பிசோ மெனிகே"),
        ("அம்மணி,", "මහත්මියනි"),
    ],
)
def test_every_word_is_forced_and_none_for_its_meaning(annotate, line, translation):
    assert firsts(annotate(line)) == translation


def test_an_address_keeps_its_order(annotate):
    assert annotate("අංක 8, ගාලු පාර, කොළඹ").count("<wall/>") == 4


@pytest.mark.parametrize("line", ["ඔහු ආවේය, පාර දිගේ ගියේය.", "நல்ல செய்தி", "වාර්ෂික වාර්තාව"])
def test_other_short_lines_are_left_alone(annotate, line):
    assert "<" not in annotate(line)
