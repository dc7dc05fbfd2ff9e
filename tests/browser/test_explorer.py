"""The explorer's and the quiz's front ends, used as a reader uses them."""

import math
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks import harness

CELLS = [
    "from qcog_widgets import *\nfrom qcog_widgets.explorers.conjunction import linda\nlinda()",
    """
@explorer(
    arrow=State([1, 0, 0], names=["x", "y", "z"]),
    people=Count(3),
    time=Slider(0, play=0.5),
    size=Slider(100, low=10, high=1000, log=True, whole=True, when={"shown": [True]}),
    model=Choice("a", options=["a", "b"]),
    shown=Switch(True),
    name=Text("plain"),
)
def kinds(arrow, people, time, size, model, shown, name):
    canvas = Canvas(aspect=0.2).text((0.2, 0.5), name).button((0.7, 0.5), 0.05, "B", {"model": "b"})
    amplitudes = " ".join(f"{part:.2f}" for part in arrow)
    return Scene(canvas, caption=f"{amplitudes}; {6 / people:g}; t={time:g}; n={size}; {model}")
view = kinds()
view
""",
    """
import ipywidgets
stock = ipywidgets.BoundedIntText(3, description="Stock")
ipywidgets.link((stock, "value"), (view, "people"))
stock
""",
    'Quiz("Which?", {"<i>this</i>": "Because.", "that": "No."}, answer="<i>this</i>", key="which")',
    """
@explorer(
    length=Choice("a few words", options={"a few words": "Short", "many words " * 40: "Long" * 12}),
    number=Choice("0", options=[str(number) for number in range(31)]),
)
def lists(length, number):
    return Scene(Canvas(aspect=0.2), caption=f"{length} n = {number}")
lists()
""",
]
# As the first release wrote them. Every later release must open these.
FIRST_LINK = "#v=1&state=10&feminist=45&teller=90&step=3&view=linda"
FIRST_ANSWER = (
    "qcog:answer:1:try:which",
    '{"first":"that","time":1,"question":"Which?","answer":"<i>this</i>","latest":"that",'
    '"lesson":"try"}',
)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    for name, sources in (("index", []), ("try", CELLS)):
        cells = [nbformat.v4.new_markdown_cell("# Try"), *map(nbformat.v4.new_code_cell, sources)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    with harness.course_app(f"--notebooks={folder}") as url:
        yield f"{url}/voila/render/try.ipynb"


def explorer(page, key="linda"):
    found = page.locator(f".qcog-explorer[data-key={key}]")
    expect(found).to_have_attribute("data-state", "live")
    return found


def typed(view, name):
    return view.locator(f"[data-control={name}] input[type=number]")


def enter(box, value):
    box.fill(str(value))
    box.press("Enter")


def arc(view, degrees):
    """Points along a drag of Linda's arrow about the origin."""
    knob = view.locator("[data-moves='knob state']")
    knob.scroll_into_view_if_needed()
    box, frame = knob.bounding_box(), view.locator(".qcog-stage").bounding_box()
    scale = frame["width"] / float(view.locator("svg").get_attribute("width"))
    x, y = (
        frame[a] + scale * c
        for a, c in zip("xy", knob.evaluate("k => k.handle.centre"), strict=True)
    )
    radius = box["x"] + box["width"] / 2 - x
    turns = [math.radians(degrees * step / 10) for step in range(11)]
    return [(x + radius * math.cos(turn), y - radius * math.sin(turn)) for turn in turns]


def test_mouse_keyboard_presets_steps_and_presenting(page, address):
    page.goto(address)
    view = explorer(page)
    caption = view.locator(".qcog-caption")
    assert view.bounding_box()["height"] < 720
    start, *path = arc(view, 50)
    page.mouse.move(*start)
    page.mouse.down()
    for point in path:
        page.mouse.move(*point)
    page.mouse.up()
    expect(caption).to_contain_text("one step 0.75: teller wins")
    assert "Bank teller 0.75" in view.locator("svg[role=img]").get_attribute("aria-label")
    view.get_by_role("slider", name="Your impression").press("ArrowRight")
    expect(typed(view, "state")).to_have_value("51")
    enter(typed(view, "teller"), 500)
    expect(view.locator(".qcog-notice")).to_contain_text("from 0 to 100°")
    expect(typed(view, "teller")).to_have_value("80")
    view.get_by_role("button", name="Reset").click()
    view.get_by_role("button", name="previous").click()
    expect(caption).to_contain_text("onto feminist, the arrow keeps 0.82")
    view.get_by_role("button", name="The fallacy").click()
    view.get_by_role("button", name="Present").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("PageDown")
    expect(caption).to_contain_text("Two steps keep 0.25")
    assert view.bounding_box()["width"] == 1280
    page.goto(f"{address}#v=1&preset=The+fallacy&view=linda")
    expect(caption).to_contain_text("Two steps keep 0.27")
    page.keyboard.press("PageDown")
    expect(typed(view, "feminist")).to_have_value("-25")
    page.goto(f"{address}#v=1&view=kinds")
    view.get_by_role("button", name="Present").click()
    page.keyboard.press("Escape")
    expect(view.get_by_role("button", name="Present")).to_be_visible()


def test_touch_on_a_phone(new_page, address):
    page = new_page(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)
    page.goto(address)
    view = explorer(page)
    expect(view).to_have_attribute("data-layout", "narrow")
    touch = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(arc(view, 40)):
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(typed(view, "state")).to_have_value("40")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_every_kind_of_control(page, address):
    page.goto(address)
    view = explorer(page, "kinds")
    caption = view.locator(".qcog-caption")
    view.get_by_role("slider", name="y", exact=True).fill("0.6")
    expect(caption).to_contain_text("0.80 0.60 0.00")
    enter(typed(view, "people"), 0)
    expect(view.locator(".qcog-notice")).to_contain_text("division by zero")
    expect(typed(view, "people")).to_have_value("3")
    enter(typed(view, "people"), 12)
    expect(page.get_by_label("Stock")).to_have_value("12")
    enter(page.get_by_label("Stock"), 4)
    expect(caption).to_contain_text("; 1.5;")
    view.get_by_role("button", name="Play").click()
    view.get_by_role("slider", name="Size").press("End")
    view.get_by_role("button", name="B", exact=True).press("Enter")
    expect(caption).to_contain_text("t=1; n=1000; b")
    expect(view.get_by_role("radio", name="b")).to_be_checked()
    view.get_by_label("Shown").uncheck()
    expect(view.locator("[data-control=size]")).to_be_hidden()
    view.get_by_label("Name").fill("<b>&x=1</b>")
    expect(view.locator("svg text")).to_have_text("<b>&x=1</b>")
    before = caption.text_content()
    page.reload()
    expect(explorer(page, "kinds").locator(".qcog-caption")).to_have_text(before)
    expect(view.locator("svg text")).to_have_text("<b>&x=1</b>")


def test_a_list_is_buttons_or_a_menu_as_room_allows(page, address):
    page.goto(address)
    view = explorer(page, "lists")
    view.get_by_role("radio", name="Long").check()
    view.get_by_role("combobox").select_option("30")
    expect(view.locator(".qcog-caption")).to_contain_text("many words n = 30")
    page.set_viewport_size({"width": 360, "height": 700})
    expect(view.get_by_role("radio")).to_have_count(0)
    menu = view.get_by_role("combobox", name="Length")
    expect(menu).to_have_value("many words " * 40)
    menu.select_option(label="Short")
    expect(view.locator(".qcog-caption")).to_have_text("a few words n = 30")
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(view.get_by_role("radio", name="Short")).to_be_checked()


def test_the_frame_grows_with_a_caption_and_the_page_does_not_jump_back(page, address):
    def height_after(words):
        expect(view.locator(".qcog-caption")).to_contain_text(words)
        page.wait_for_function(
            """root => root.matches('.qcog-measured')
            && Math.abs(root.clientHeight - root.firstChild.offsetHeight) <= 1""",
            arg=view.element_handle(),
        )
        return view.bounding_box()["height"]

    page.goto(address)
    view = explorer(page, "lists")
    short = height_after("few")
    view.get_by_role("radio", name="Long").check()
    long = height_after("many")
    view.get_by_role("radio", name="Short").check()
    assert height_after("few") == long > short
    page.set_viewport_size({"width": 1000, "height": 720})
    assert height_after("few") < long


def test_a_link_on_a_phone_shows_the_top_of_its_picture(new_page, address):
    page = new_page(viewport={"width": 360, "height": 600})
    page.goto(address + FIRST_LINK)
    stage = explorer(page).locator(".qcog-stage").element_handle()
    page.wait_for_function(
        "stage => Math.abs(stage.getBoundingClientRect().top - 10) <= 10", arg=stage
    )


def test_downloads(page, address):
    page.goto(address)
    view = explorer(page)
    enter(typed(view, "teller"), 60)
    expect(view.locator(".qcog-caption")).to_contain_text("0.55")
    files = {}
    for kind in ("SVG", "PNG", "PDF"):
        with page.expect_download() as download:
            view.get_by_role("button", name=f"Download as {kind}").click()
        files[kind] = Path(download.value.path()).read_bytes()
    assert "0.55" in ElementTree.fromstring(files["SVG"]).itertext()
    assert files["PNG"].startswith(b"\x89PNG") and files["PDF"].startswith(b"%PDF")


def test_links(page, address):
    page.goto(address + FIRST_LINK)
    view = explorer(page)
    expect(view.locator(".qcog-caption")).to_contain_text("Two steps keep 0.34")
    view.get_by_role("button", name="Link").click()
    expect(view.get_by_role("textbox", name="Link")).to_have_value(address + FIRST_LINK)
    for damage in [("v=1", "v=9"), ("=45", "=4x"), ("=45", "=450"), ("feminist", "feminis")]:
        enter(typed(view, "state"), 33)
        page.goto(address + FIRST_LINK.replace(*damage))
        expect(view.locator(".qcog-notice")).to_contain_text("This link is damaged")
        expect(view.locator(".qcog-caption")).to_contain_text("Two steps keep 0.27")
    page.goto(address + FIRST_LINK[:20])
    expect(page.locator(".qcog-toast")).to_contain_text("This link is damaged")


def test_a_quiz_gives_feedback_and_remembers(page, address):
    page.goto(address)
    quiz = page.locator(".qcog-quiz")
    expect(quiz.get_by_role("button")).to_be_disabled()
    page.evaluate("([name, value]) => localStorage.setItem(name, value)", list(FIRST_ANSWER))
    page.reload()
    expect(quiz.get_by_role("status")).to_have_text("✗ Not quite. No.")
    quiz.get_by_label("<i>this</i>").check()
    expect(quiz.locator(".qcog-feedback")).to_be_empty()
    quiz.get_by_role("button").click()
    expect(quiz.get_by_role("status")).to_have_text("✓ Right. Because.")
    with page.expect_download() as download:
        page.locator("[data-qcog-answers]").click()
    assert Path(download.value.path()).read_text(encoding="utf-8") == (
        "try\nWhich?\nFirst answer: that (wrong)\nLatest answer: <i>this</i> (right)\n"
    )
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("[data-qcog-forget]").click()
    expect(quiz.get_by_label("<i>this</i>")).not_to_be_checked()
