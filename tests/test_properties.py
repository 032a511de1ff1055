import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties import CHECKS

SLOW = {"glossary_markup": 20}  # each example loads the models


@pytest.mark.parametrize("name", CHECKS)
def test_property(name, tmp_path):
    check, pieces = CHECKS[name]
    piece = st.sampled_from(pieces)

    @settings(derandomize=True, max_examples=SLOW.get(name, 300), deadline=None, database=None)
    @given(st.lists(piece, min_size=3, max_size=40) | st.lists(piece | st.characters(codec="utf-8")))
    def holds(parts):
        check("".join(parts), tmp_path)

    holds()
