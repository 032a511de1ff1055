import pytest

from sitafilters.errors import SitaError
from sitafilters.formats.lists import Pair, read_pairs


@pytest.mark.parametrize(
    "text",
    [
        "කොළඹ\tகொழும்பு\nමහනුවර\tகண்டி",
        "කොළඹ\tகொழும்பு\rමහනුවර\tகண்டி\r",
        '"කොළඹ\n",கொழும்பு,"a note\non two lines"\nමහනුවර,கண்டி',
        'කොළඹ,கொழும்பு,"stray\nමහනුවර,கண்டி,quotes"',
        "\ufeffsi,ta\r\nකොළඹ,கொழும்பு\r\n,\r\nමහනුවර,கண்டி\r\n",
        'නගර ලැයිස්තුව\n\nதமிழ்;සිංහල;en\n"கொழும்பு"; කොළඹ ;Colombo, West\nகண்டி;මහනුවර;Kandy\n',
        "1\tක\u0dd9\u0dcfළඹ\t\u200bகொழும்பு\tසටහන\n2\tகண்டி\tමහනුවර\n3\tගාල්ල\t\n",
    ],
)
def test_every_way_of_saving_a_list_reads_alike(tmp_path, text):
    (tmp_path / "list").write_bytes(text.encode())
    assert read_pairs(tmp_path / "list") == [Pair("කොළඹ", "கொழும்பு"), Pair("මහනුවර", "கண்டி")]


def test_the_type_column_is_found_by_its_heading(tmp_path):
    (tmp_path / "list").write_bytes("si\tta\tType\nකොළඹ\tகொழும்பு\tcity\n".encode())
    assert read_pairs(tmp_path / "list")[0].kind == "city"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("කොළඹ\tColombo\n".encode(), "no Sinhala and Tamil columns"),
        ("කොළඹ\tகண்டி\n".encode("utf-16"), "list:1: .* not valid utf-8"),
    ],
)
def test_an_unusable_list_is_explained(tmp_path, content, message):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(SitaError, match=message):
        read_pairs(tmp_path / "list")
