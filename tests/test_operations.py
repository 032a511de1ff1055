import random

import pytest

from sitafilters.formats.moses_model import AlignedSentence
from sitafilters.training.operations import operation_lines, operations


@pytest.mark.parametrize(
    ("links", "steps"),
    [
        ("00 11 22", "_TRANS_x_TO_a _TRANS_y_TO_b _TRANS_z_TO_c"),
        ("11", "_INS_a _DEL_x _TRANS_y_TO_b _INS_c _DEL_z"),
        ("10 01 22", "_INS_GAP_ _TRANS_x_TO_b _JMP_BCK_1 _TRANS_y_TO_a _JMP_FWD_ _TRANS_z_TO_c"),
        ("00 20 11 12", "_TRANS_x_TO_a^_^c _INS_GAP_ _CONT_CEPT_ _JMP_BCK_1 _TRANS_y^_^z_TO_b"),
    ],
)
def test_a_pair_becomes_its_steps(links, steps):
    sentence = AlignedSentence(list("abc"), list("xyz"), [tuple(map(int, link)) for link in links.split()])
    assert " ".join(operations(sentence, {})) == steps


def test_only_a_rare_copied_word_stands_for_unknown_ones():
    sentence = AlignedSentence([",", "UDA"], [",", "UDA"], [(0, 0), (1, 1)])
    assert list(operations(sentence, {",": 9, "UDA": 1})) == ["_TRANS_,_TO_,", "_TRANS_SLF_"]


def test_the_steps_are_those_of_mosess_own_program(run, moses_home, tmp_path):
    if not (program := moses_home / "bin" / "generateSequences").exists():
        pytest.skip("this Moses has no generateSequences")
    pick = random.Random(1).randrange
    links = [sorted({(pick(8), pick(8)) for _ in range(1 + pick(10))}) for _ in range(500)]
    files = {
        "source": "a b c d e f g h\n" * len(links),
        "target": "s t u v w x y z\n" * len(links),
        "links": "".join(" ".join(f"{i}-{j}" for i, j in own) + "\n" for own in links),
        "flipped": "".join(" ".join(f"{j} {i}" for i, j in own) + "\n" for own in links),
        "copied": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    theirs = run(program, "target", "source", "flipped", "copied", cwd=tmp_path).stdout.splitlines()
    ours = operation_lines(*(tmp_path / name for name in ("source", "target", "links")))
    assert list(ours) == list(map(str.strip, theirs))
