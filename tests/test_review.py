"""sita-review, with its page in a real browser."""

import csv
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from sitafilters.formats.lists import read_pairs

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
    assert all(form in after for form in ["தென்னக்கூனுக்கு", "கிரிமெற்றியாவைக்கு", "கிரிமெற்றியாவையில்"])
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
    assert sorted(pair[:2] for pair in read_pairs(saved)) == sorted(expected.items())
    assert '"මාතර","","never"' in saved.read_text(encoding="utf-8")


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


def test_damaged_lines_are_pointed_out(review):
    page = review(stdin="කොළඹ නගරය\nfld<U k.rh\nශ් රී ලංකාව\n")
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
