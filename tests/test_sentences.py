import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitafilters.text.sentences import sentence_spans, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "ඔහු ආවේය. ‖ඇය ගියාය.",
        "ඩබ්ලිව්.එම්. සමන්පාල සහ කේ. ඩී. පෙරේරා පැමිණියහ. ‖ගරු. ඇමති ද පැමිණියේ ය. ‖එය හොඳ වේ. ‖ඔව්.",
        "මිල රු. 1,500.00 කි. ‖දුර කි. මී. 20 කි. ‖වේලාව පෙ.ව. 9.30 යි.",
        "මිල රු . 500 කි . ‖එය ( මි . මී . ) ලෙස ඇත . ‖3.2 . අරමුණු",
        "1. හැඳින්වීම මෙහි ඇත. ‖2.1. අරමුණු පහත දැක්වේ. ‖ii. වියදම 2024. 03. 05 දින ගෙවීය.",
        "දුරකථනය 0112345678. ‖අදම අමතන්න.",
        "ඔහු “මම එමි.” ‖ඇය “එන්නේ ඇයි?” යනුවෙන් ඇසුවාය. ‖ඇයි? ‖දන්නේ නැත!",
        "එය අවසන් විය.\u200b ‖ඊළඟට ඇත. ‖\u200dඅවසානය",
        "නම ........ ලිපිනය ........ වේ.",
        "திரு. கே. மலரவன் வந்தார். ‖அவருக்கு ரூ. 500 வழங்கப்பட்டது. ‖மு.ப. 9.30 மணிக்கு ஐ.நா. குழு வரும்.",
        "யாழ். மாவட்டத்தில் மழை பெய்தது.‖ஆனால் குமார்.எஸ் வந்தார்.",
        '"நான் வருவேன்." என்று கூறினார். ‖"சரி" என்றேன்.',
        "සී/ස. නිමල් (පෞද්.) සමාගම ලියාපදිංචි විය. ‖(එය අවසන් විය.) ‖ඔහු ආවේය.‖ඇය ගියාය෴ ‖අපි ද",
        "இன்று அருட்பணி. யோசப் பேசினார். ‖மௌலவி. அன்வர் வந்தார்.",
        "රැස්වීම පැවැත්විණි.‖ඇය ගියාය.‖එහිදී ඔහු කතා කළේය.",
        "See www.example.gov.lk or Dr. A. Silva, e.g. today. ‖Thank you.",
    ],
)
def test_breaks_fall_where_marked(marked):
    assert split_sentences(marked.replace("‖", "")) == [part.strip() for part in marked.split("‖")]


@given(st.lists(st.sampled_from([*'.?!… \t"”)(1a\u200d', "ය", "රු", "ගියේය", "வந்தார்"])).map("".join))
def test_the_spans_hold_all_the_text_in_order(paragraph):
    spans = sentence_spans(paragraph)
    assert all(start < end for start, end in spans)
    assert "".join("".join(split_sentences(paragraph)).split()) == "".join(paragraph.split())


def test_the_command_marks_paragraphs_and_joins_them_again(run):
    text = "ඔහු ආවේය. ඇය ගියාය.\n\nஅவர் வந்தார்.\n"
    split = run("sita-split-sentences", stdin=text).stdout
    assert split == "ඔහු ආවේය.\nඇය ගියාය.\n\n\nஅவர் வந்தார்.\n\n"
    assert run("sita-split-sentences", "--reverse", stdin=split).stdout == text
    assert run("sita-split-sentences", "--reverse", stdin=split.rstrip()).stdout == text
