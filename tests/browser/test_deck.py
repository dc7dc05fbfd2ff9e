"""A notebook with Jupyter's slide metadata, given by clicker."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks import harness

CELLS = [
    ("-", "from qcog_widgets import Quiz\nfrom qcog_widgets.explorers import conjunction"),
    ("slide", "# A talk"),
    ("notes", "# *Welcome* them."),
    ("skip", "print('never shown')"),
    ("slide", "# Asked"),
    ("fragment", "# Answered"),
    ("-", "# And explained"),
    ("subslide", "conjunction.linda(['The fallacy', 'A likely teller', ('Own', {'state': 9})])"),
    ("fragment", "# Afterwards"),
    ("slide", "conjunction.class_vote(['Empty', 'An example class of 30'])"),
    ("slide", "Quiz('Which?', {'this': 'Because.', 'that': 'No.'}, answer='this')"),
    ("slide", "# Too much\n" + "\n\nA line." * 13),
]
# An observer needs a kernel, so Voila serves a deck that has one.
WITH_KERNEL = [("skip", "conjunction.linda().observe(print, 'state')")]
# What the room sees after each click.
SEEN = [
    "A talk",
    "Asked",
    "And explained",
    "Two steps keep 0.27",
    "teller wins",
    "Two steps keep 0.30",
    "Afterwards",
    "Type in",
    "24 of 30",
    "Which?",
    "Because.",
    "Too much",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    decks = {"index": [("-", "# Index")], "talk": CELLS, "kernel": CELLS + WITH_KERNEL}
    for name, sources in decks.items():
        cells = [
            getattr(nbformat.v4, "new_markdown_cell" if text[0] == "#" else "new_code_cell")(
                text, metadata={"slideshow": {"slide_type": kind}, "tags": [f"minute-{5 * at}"]}
            )
            for at, (kind, text) in enumerate(sources)
        ]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def address(browser, folder):
    with harness.course_app(f"--notebooks={folder}") as url:
        yield f"{url}/voila/render/talk.ipynb"


def start(page, address):
    page.goto(address)
    expect(page.locator(".qcog-explorer[data-state=live]")).to_have_count(2)
    return page.locator("main .qcog-slide:visible")


def sees(slide, words):
    expect(slide).to_contain_text(words, use_inner_text=True)


@pytest.mark.parametrize("name", ["talk", "kernel"])
def test_the_clicker_goes_there_and_back_whatever_was_dragged(page, address, name):
    slide = start(page, address.replace("talk", name))
    for before, words in zip(SEEN, SEEN[1:], strict=False):
        sees(slide, before)
        assert words not in slide.inner_text()
        for slider in slide.get_by_role("slider").all()[:1]:
            slider.press("End")
        page.keyboard.press("PageDown")
    sees(slide, SEEN[-1])
    assert slide.evaluate("slide => slide.scrollHeight <= slide.clientHeight + 1")
    page.keyboard.press("PageDown")
    for words in SEEN[-2::-1]:
        page.keyboard.press("PageUp")
        sees(slide, words)
    assert not re.search("Welcome|never shown", slide.inner_text())


def test_a_reload_keeps_the_place_and_nothing_loses_typed_counts(page, address):
    slide = start(page, f"{address}#3")
    page.keyboard.press("PageDown")
    page.reload()
    sees(slide, "teller wins")
    for size in ({"width": 1920, "height": 1080}, {"width": 1280, "height": 720}):
        page.set_viewport_size(size)
        expect(slide.locator(".qcog-caption")).to_be_in_viewport(ratio=1)
        assert slide.locator("svg").bounding_box()["height"] > 0.65 * size["height"]
    page.goto(f"{address}#4")
    slide.get_by_role("spinbutton").first.fill("41")
    slide.get_by_role("spinbutton").last.fill("13")
    for key in ("PageDown", "PageDown", "Home"):
        page.keyboard.press(key)
    page.reload()
    for _ in range(SEEN.index("24 of 30")):
        # page.url can lag behind the key that changed it.
        start(page, page.evaluate("location.href"))
        page.keyboard.press("PageDown")
    expect(page).to_have_url(f"{address}#4.1")
    sees(slide, "41 of 54")


def test_notes_follow_and_lead_and_the_overview_jumps(page, address):
    slide = start(page, address)
    with page.expect_popup() as opened:
        page.keyboard.press("n")
    notes = opened.value
    expect(notes.locator("#notes em")).to_have_text("Welcome")
    notes.keyboard.press("PageDown")
    sees(slide, "Asked")
    expect(notes.locator("#next")).to_contain_text("1 more on this slide")
    expect(notes.locator("#plan")).to_have_text("Planned for minute 20: on time")
    page.reload()
    start(page, page.url)
    page.keyboard.press("o")
    expect(slide).to_have_count(6)
    slide.nth(4).click()
    sees(slide, "Which?")
    expect(notes.locator("#next")).to_contain_text("Too much")


def test_the_pdf_has_a_page_for_each_click(page, address):
    start(page, address)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    pages = page.locator(".qcog-slide:visible")
    expect(pages).to_contain_text(SEEN, use_inner_text=True)
    assert "Answered" not in pages.nth(1).inner_text()
    pdf = page.pdf(prefer_css_page_size=True)
    assert pdf.count(b"/MediaBox [0 0 960 540]") == len(SEEN)
