"""sita-review, with its page in a real browser."""

import csv
import shutil
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

from sitafilters.api import Pipeline, SitaError
from sitafilters.formats.lists import read_pairs
from sitafilters.lexicon.glossary import Glossary
from sitafilters.review.document import read_paragraphs
from sitafilters.review.page import format_page

DEMO = Path(__file__).parent.parent / "demo"
RELEASE = DEMO / "release.si"
CORRECTIONS = {"තෙන්නකෝන්": "தென்னக்கூன்", "කිරිමැටියාව": "கிரிமெற்றியாவை", "හේවාවිතාරණ": "ஹேவாவித்தாரன"}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no browser: install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def review(run, browser, tmp_path):
    """review(*arguments) opens the page that sita-review makes of them, with the network off."""
    context = browser.new_context(offline=True)
    complaints = []
    context.on("weberror", lambda error: complaints.append(error.error))
    context.on("console", lambda message: complaints.append(message.text))
    context.on("request", lambda request: request.url.startswith("http") and complaints.append(request.url))

    def review(*arguments, stdin=""):
        run("sita-review", *arguments, "-o", tmp_path / "page.html", stdin=stdin)
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield review
    context.close()
    assert complaints == []


def spelling(page, name):
    return page.get_by_label(f"Spelling of {name}", exact=True)


def row(page, name):
    return page.locator("#rows tr", has=spelling(page, name))


def save(page, path):
    with page.expect_download() as download:
        page.get_by_text("Save glossary").click()
    download.value.save_as(path)
    return path


def pairs(path):
    return {pair.si: pair.ta for pair in read_pairs(path)}


def test_only_the_mined_rows_that_were_approved_are_used(review, tmp_path):
    rows = "Sinhala,Tamil,approval\nමාතර,மாத்தறை,not approved\nගාල්ල,கண்டி,not approved\n"
    (tmp_path / "mined.csv").write_text(rows, encoding="utf-8")
    page = review("--glossary", tmp_path / "mined.csv")
    page.locator("#entry-0").get_by_role("button", name="Approve").click()
    with pytest.warns(match="not approved yet"):
        assert pairs(save(page, tmp_path / "glossary.csv")) == {"මාතර": "மாத்தறை"}


def test_three_corrected_names_come_out_right_everywhere(run, review, moses_home, tmp_path):
    """The walk-through of docs/review.md."""
    translate = ["sita-translate", "-f", "moses.ini", RELEASE]
    before = run(*translate, cwd=DEMO).stdout
    page = review(RELEASE)
    guesses = [spelling(page, name).input_value() for name in CORRECTIONS]
    for name, right in CORRECTIONS.items():
        spelling(page, name).fill(right)
    after = run(*translate, "--glossary", save(page, tmp_path / "glossary.csv"), cwd=DEMO).stdout

    assert [guess.removesuffix("்") in before for guess in guesses] == [True] * 3
    assert [guess.removesuffix("்") in after for guess in guesses] == [False] * 3
    assert [after.count(right.removesuffix("்")) for right in CORRECTIONS.values()] == [3, 3, 2]
    assert all(form in after for form in ["தென்னக்கூன் அவர்களுக்கு", "கிரிமெற்றியாவைக்கு", "கிரிமெற்றியாவையில்"])
    assert [bool(line) for line in after.splitlines()] == [True, False] * 3 + [True]


def test_the_page_shows_the_text_and_lists_the_guesses_by_frequency(review):
    page = review(RELEASE)
    text = page.evaluate("""() => {
        const copy = document.getElementById("document").cloneNode(true);
        copy.querySelectorAll(".translation").forEach((each) => each.remove());
        return Array.from(copy.querySelectorAll(".sentence"), (each) => each.textContent).join(" ");
    }""")
    assert text.split() == RELEASE.read_text(encoding="utf-8").split()
    shown = page.locator("#rows tr:visible")
    assert shown.locator(".source").all_inner_texts()[:3] == list(CORRECTIONS)
    assert shown.locator(".find").all_inner_texts()[:3] == ["3×", "3×", "2×"]
    assert not row(page, "කොළඹ").is_visible()

    page.locator(".entity[data-type=LOCATION]", has_text="කොළඹට").click()
    details = page.locator("#details").inner_text()
    assert all(fact in details for fact in ["lexicon", "% confidence", "கொழும்புக்கு", "கொழும்பிற்கு"])
    page.get_by_text("Correct කොළඹ").click()
    assert row(page, "කොළඹ").is_visible()


def test_only_what_was_checked_is_saved(run, review, tmp_path):
    page = review(RELEASE)
    spelling(page, "තෙන්නකෝන්").fill("Tennakoon")
    row(page, "කිරිමැටියාව").locator(".choices button").nth(1).click()
    row(page, "නිලූකා").get_by_text("Not a name").click()
    page.get_by_label("A name that was missed").fill("ජල ව්‍යාපෘතිය")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("நீர்த் திட்டம்")
    page.get_by_text("Save glossary").click()
    assert row(page, "තෙන්නකෝන්").get_by_role("alert").inner_text() == "Type it in Tamil letters."
    spelling(page, "තෙන්නකෝන්").fill("")

    saved = save(page, tmp_path / "glossary.csv")
    picked = spelling(page, "කිරිමැටියාව").input_value()
    assert pairs(saved) == {"කිරිමැටියාව": picked, "ජල ව්‍යාපෘතිය": "நீர்த் திட்டம்"}
    assert "නිලූකා" in run("sita-hide-names", "--names", tmp_path / "names", "--glossary", saved, RELEASE).stdout


def test_a_second_round_keeps_the_first(review, tmp_path):
    office = tmp_path / "office.tsv"
    office.write_text("ගාල්ල\tகாலி\nතෙන්නකෝන්\tதென்னகூன்\nමාතර\tnever\n", encoding="utf-8")
    first = tmp_path / "first.csv"
    first.write_text("".join(f"{si},{ta}\n" for si, ta in CORRECTIONS.items()), encoding="utf-8")
    page = review(RELEASE, "--glossary", office, "--glossary", first)
    spelling(page, "නිලූකා").fill("நிலூக்கா")
    page.get_by_label("All names").check()
    spelling(page, "කිරිමැටියාව").fill("கிரிமட்டியாவை")

    saved = save(page, tmp_path / "second.csv")
    expected = CORRECTIONS | {"ගාල්ල": "காலி", "නිලූකා": "நிலூக்கா", "කිරිමැටියාව": "கிரிமட்டியாவை"}
    terms = Glossary([saved], pytest.fail).terms("si")
    assert {word: terms[word].translation for word in terms.rows} == expected | {"මාතර": ""}
    assert '"තෙන්නකෝන්","தென்னகூன்","","from Tamil"' in saved.read_text(encoding="utf-8")
    assert '"මාතර","never"' in saved.read_text(encoding="utf-8")


def test_two_tamil_spellings_may_share_a_translation(run, review, tmp_path):
    text = "திரு. மலரவன் வந்தார்.\nதிரு. மளரவன் வந்தார்.\n"
    page = review(stdin=text)
    for name in ["மலரவன்", "மளரவன்"]:
        spelling(page, name).fill("මලර්වන්")
    saved = save(page, tmp_path / "glossary.csv")
    assert run("sita-constraints", "--glossary", saved, stdin=text).stdout.count("මලර්වන්") == 2


def test_text_stays_text_in_the_page_and_in_the_saved_file(review, tmp_path):
    markup = '</script><!--<img src=x onerror="console.log(1)"> $data &amp;'
    document = tmp_path / "<b>$script.si"
    document.write_text(f"නිමල් තෙන්නකෝන් මහතා {markup}\n", encoding="utf-8")
    page = review(document)
    assert markup in page.locator("#document").text_content()
    assert page.locator("h1").inner_text() == "Names in <b>$script.si"

    formula = '=SUM(1;"தென்னகோன்";-2,@A1)'
    spelling(page, "තෙන්නකෝන්").fill(formula)
    saved = save(page, tmp_path / "glossary.csv")
    assert pairs(saved) == {"තෙන්නකෝන්": formula}
    for separator in ",;":
        rows = csv.reader(saved.read_text(encoding="utf-8-sig").splitlines(), delimiter=separator)
        assert not any(cell.strip().startswith(tuple("=+-@")) for cells in rows for cell in cells)


def cells(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_saving_changes_only_what_the_reviewer_changed(review, tmp_path):
    old = [
        ["Our names", "", "", ""],
        ["No.", "Sinhala", "Tamil", "Note"],
        ["1", "ධම්මික", "தம்மிக", "as in the gazette"],
        ["2", "දම්මික", "தம்மிக", ""],
        ["3", "ගාල්ල", "", "ask\nthe office"],
        ["4", "තෙන්නකෝන්", "தென்னகூன்", "unsure"],
    ]
    with (tmp_path / "old.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(old)
    page = review("--glossary", tmp_path / "old.csv", stdin="திரு. தம்மிக வந்தார்.\nතෙන්නකෝන් මහතා ආවා.\n")
    page.get_by_label("All names").check()
    spelling(page, "தம்மிக").fill("දම්මික")
    spelling(page, "තෙන්නකෝන්").fill("தென்னக்கோன்")
    old[5][2] = "தென்னக்கோன்"
    saved = save(page, tmp_path / "new.csv")
    assert [row[:4] for row in cells(saved)] == [*old, ["", "දම්මික", "தம்மிக", ""]]
    assert Glossary([saved], print).terms("ta")["தம்மிக"].translation == "දම්මික"


WORDS = {"si": ["ධම්මික", "දම්මික", "රනිල්", "රණිල්"], "ta": ["தம்மிக", "ரணில்", "ரனில்"]}
old_rows = st.tuples(
    st.sampled_from([*WORDS["si"], "ධම්මික / රනිල්", ""]),
    st.sampled_from([*WORDS["ta"], "never", "-", ""]),
    st.sampled_from(["", "person", "සටහන; குறிப்பு"]),
)


@pytest.fixture(scope="module")
def documents():
    lines = {"si": "{} මහතා පැමිණියේය.", "ta": "திரு. {} வந்தார்."}
    return {
        each: read_paragraphs(Pipeline(), "", 1, [*map(lines[each].format, WORDS[each])]) for each in WORDS
    }


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.booleans(), st.lists(old_rows, max_size=4)), max_size=2), st.data())
def test_whatever_the_page_saves_is_accepted_and_obeyed(browser, documents, tmp_path_factory, files, data):
    folder = tmp_path_factory.mktemp("rounds")
    paths = [folder / f"{number}.csv" for number in range(len(files))]
    for path, (tamil_first, rows) in zip(paths, files, strict=True):
        lines = [
            (ta, si, note) if tamil_first else (si, ta, note) for si, ta, note in [("si", "ta", ""), *rows]
        ]
        path.write_text("".join(",".join(line) + "\n" for line in lines), encoding="utf-8")

    def translations(paths):
        terms = {language: Glossary(paths, print).terms(language) for language in WORDS}
        return {word: each[word].translation for each in terms.values() for word in each.rows}

    try:
        expected = translations(paths)
    except SitaError:
        assume(False)
    with browser.new_context() as context:
        for source, target in data.draw(st.permutations([("si", "ta"), ("ta", "si")])):
            (folder / "page.html").write_text(format_page(documents[source], Glossary(paths, print)), "utf-8")
            page = context.new_page()
            page.goto((folder / "page.html").as_uri())
            page.get_by_label("All names").check()
            typed = {word: data.draw(st.sampled_from(WORDS[target])) for word in WORDS[source][1:]}
            for word, text in typed.items():
                spelling(page, word).fill(text)
            paths = [save(page, folder / f"{source}.csv")]
            found = translations(paths)
            kept = {word: text for word, text in expected.items() if word in WORDS[source]}
            assert found.items() >= (kept | typed).items()
            expected = found


def test_old_rows_can_be_searched_changed_and_deleted(review, tmp_path):
    rows = [f"නම {number},பெயர் {number},note {number}\n" for number in range(250)]
    (tmp_path / "old.csv").write_text("".join(rows), encoding="utf-8")
    page = review(RELEASE, "--glossary", tmp_path / "old.csv")
    page.get_by_label("Glossary 250").check()
    page.get_by_text("Show more").click()
    assert page.locator("#entries li").count() == 200
    page.get_by_label("Search the glossary").fill("note 248")
    page.get_by_text("Delete").click()
    page.get_by_label("Search the glossary").fill("පෙරේරා")
    assert page.locator("#found").inner_text() == "0 rows"
    page.get_by_label("Search the glossary").fill("பெயர் 249")
    page.get_by_label("tamil of row 250").fill("නම")
    assert page.locator("#entries").get_by_role("alert").inner_text() == "Type it in Tamil letters."
    page.get_by_label("tamil of row 250").fill("நாமம்")
    saved = cells(save(page, tmp_path / "new.csv"))
    assert [row[:3] for row in saved[-2:]] == [
        ["නම 247", "பெயர் 247", "note 247"],
        ["නම 249", "நாமம்", "note 249"],
    ]


def test_work_survives_a_reload_and_a_download(review, tmp_path):
    page = review(RELEASE)
    spelling(page, "තෙන්නකෝන්").fill("தென்னக்கூன்")
    page.get_by_label("A name that was missed").fill("ජල ව්‍යාපෘතිය")
    page.keyboard.press("Enter")
    page.keyboard.insert_text("நீர்த் திட்டம்")
    before = cells(save(page, tmp_path / "lost.csv"))
    page.reload()
    assert spelling(page, "තෙන්නකෝන්").input_value() == "தென்னக்கூன்"
    assert cells(save(page, tmp_path / "again.csv")) == before and len(before) == 3


def test_the_buttons_keep_what_was_typed(review):
    page = review(RELEASE)
    name, field = row(page, "තෙන්නකෝන්"), spelling(page, "තෙන්නකෝන්")
    guess = field.input_value()
    field.fill("தென்னக்கூன்")
    name.get_by_label("This spelling is right").click()
    assert name.get_by_label("This spelling is right").get_attribute("aria-pressed") == "true"
    name.get_by_text("Not a name").click()
    assert "தென்ன" not in page.locator("#document").inner_text() and page.locator(".entity.plain").count()
    name.get_by_text("Not a name").click()
    assert field.input_value() == "தென்னக்கூன்"
    field.fill("")
    assert "no spelling" in name.get_by_role("alert").inner_text()
    name.get_by_text("Undo").click()
    assert field.input_value() == guess


def test_a_cut_and_a_type_are_mended_in_the_row_and_an_added_name_shows_its_mentions(review, tmp_path):
    page = review(RELEASE)
    name = row(page, "නිලූකා")
    name.get_by_text("Wrongly cut").click()
    page.get_by_label("The name නිලූකා").fill("නිලූක")
    name.get_by_label("Type of").select_option("LOCATION")
    assert read_pairs(save(page, tmp_path / "saved.csv"))[0][::2] == ("නිලූක", "LOCATION")

    page = review(stdin="ඔහු නව ලිපිය ලීවේය. ඒ ලිපියට පිළිතුරු නැත.\n")
    page.get_by_label("A name that was missed").fill("ලිපිය")
    page.keyboard.press("Enter")
    assert row(page, "ලිපිය").locator(".find").inner_text() == "2×"
    assert page.locator(".entity.lit").all_inner_texts() == ["ලිපිය", "ලිපියට"]


def test_a_narrow_screen_shows_the_table_at_once(review):
    page = review(RELEASE)
    page.set_viewport_size({"width": 400, "height": 700})
    assert page.locator("#rows tr").first.bounding_box()["y"] < 200
    assert page.evaluate("[...document.querySelectorAll('body, section')].every((e) => e.scrollWidth <= 400)")
    page.locator(".find").first.click()
    assert page.locator(".entity").first.is_visible()


def test_the_keyboard_alone_reaches_the_alternatives_and_the_document(review):
    page = review(RELEASE)
    second = row(page, "තෙන්නකෝන්").locator(".choices button").nth(1).inner_text().split()[0]
    for key in ["Tab"] * 6 + ["Enter"]:
        page.keyboard.press(key)
    assert spelling(page, "තෙන්නකෝන්").input_value() == second
    page.get_by_role("button", name="Add").focus()
    for key in ["Tab", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    assert (
        page.locator("#details h3").inner_text() == page.locator(".entity > :first-child").nth(1).inner_text()
    )


def test_damaged_lines_are_pointed_out(review):
    page = review(stdin="කොළඹ නගරය\n«Å÷ §¿üÚ ¦ºýÈ¡÷\nශ් රී ලංකාව\n")
    legacy, joiner = page.locator("#damage li").all_text_contents()
    assert legacy.startswith("Line 2 looks like a legacy font")
    assert joiner.startswith("Line 3 has a space where a joiner belongs")
    assert "“ශ් රී”" in page.locator(".paragraph .warning").last.text_content()


def test_colours_for_a_terminal_and_no_escapes_from_the_document(run):
    output = run("sita-review", "--color", stdin="ඔහු කොළඹට ගියා \x1b[2J\n\n").stdout
    assert output.startswith("ඔහු \x1b[32mකොළඹට\x1b[0m\x1b[2m [கொழும்புக்கு]\x1b[0m ගියා")
    assert "\x1b[2J" not in output
    assert output.count("\n") == 2


def test_the_page_never_replaces_a_document(run, tmp_path):
    document = shutil.copy(RELEASE, tmp_path)
    assert "will not replace" in run("sita-review", "-o", document, check=False).stderr
    assert Path(document).read_bytes() == RELEASE.read_bytes()


def test_a_translation_is_shown_beside_the_source_with_its_faults(review, tmp_path):
    (tmp_path / "ta").write_text("அவர் <b>கண்டி</b> சென்றார்.\nஅவர் ரூ. 600 செலுத்தினார்.\n", encoding="utf-8")
    page = review("--translation", tmp_path / "ta", stdin="ඔහු මහනුවර ගියේය.\nඔහු රු. 500 ගෙවීය.\n")
    assert page.locator(".translated").first.text_content() == "அவர் <b>கண்டி</b> சென்றார்."
    assert page.locator(".translated mark").all_text_contents() == ["ரூ. 600"]
    assert page.locator("#damage li").all_text_contents() == [
        "Line 2 may be wrong (changed figure: රු. 500 -> ரூ. 600)"
    ]
