"""The explorer's and the quiz's front ends, used as a reader uses them."""

import math
import re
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
    """
@explorer(state=Angle(0))
def worked(state):
    plane = Plane().axis(25, "<b>").axis(80, "teller")
    plane.shadow(plane.shadow(state, 25), 80)
    return Scene(plane, calculation=plane.routes)
worked()
""",
]
# These need no kernel in the app.
PLAIN = [
    "from qcog_widgets import Quiz",
    "from qcog_widgets.explorers.conjunction import class_vote, linda\nlinda()",
    "linda(show=['state'])",
    "class_vote()",
    "linda(key='aside', folded=True)",
    "from qcog_widgets.explorers.similarity import korea_china\nkorea_china()",
    'Quiz("Square?", {0.25: "Right: squared.", 0.5: "No."}, answer=0.25, key="square")',
    "linda(key='afterwards')",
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
    for name, sources in (("index", []), ("try", CELLS), ("plain", PLAIN)):
        cells = [nbformat.v4.new_markdown_cell("# Try"), *map(nbformat.v4.new_code_cell, sources)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    with harness.course_app(f"--notebooks={folder}") as url:
        yield f"{url}/voila/render/try.ipynb"


@pytest.fixture
def plain(address):
    return address.replace("try.ipynb", "plain.ipynb")


def explorer(page, key="linda", which=0):
    found = page.locator(f".qcog-explorer[data-key={key}]").nth(which)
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
        return round(view.bounding_box()["height"])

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
    view.get_by_text("Download").click()
    # Typed, and not yet entered. A tap on an iPhone leaves the focus where it is, as this does.
    typed(view, "teller").fill("60")
    files = {}
    for kind in ("SVG", "PNG", "PDF"):
        with page.expect_download() as download:
            view.get_by_role("button", name=f"Download as {kind}").dispatch_event("click")
        files[kind] = Path(download.value.path()).read_bytes()
        view.get_by_text("Download").click()
    words = " ".join(ElementTree.fromstring(files["SVG"]).itertext())
    for part in ("Two projections against one", "Two steps keep 0.55", "Bank teller axis: 60°"):
        assert part in words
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
    # Until the last widget has come, the page's foot may move between a click's press and release.
    explorer(page, "worked")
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


def test_two_tabs_keep_the_first_answer_and_a_reworded_one_is_noted(page, plain):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(plain)
        explorer(tab)
    for tab, choice in ((page, "0.5"), (other, "0.25")):
        tab.get_by_label(choice, exact=True).check()
        tab.get_by_role("button", name="Commit").click()
    expect(page.locator(".qcog-feedback")).to_have_text("✓ Right: squared.")
    key = "qcog:answer:1:plain:square"
    saved = page.evaluate("key => JSON.parse(localStorage[key])", key)
    assert (saved["first"], saved["latest"]) == ("0.5", "0.25")
    older = saved | {"latest": "A quarter"}
    other.evaluate("([key, older]) => localStorage[key] = JSON.stringify(older)", [key, older])
    expect(page.locator(".qcog-feedback")).to_contain_text("You answered “A quarter”")


def test_what_the_reader_changed_outlasts_the_tab_and_nothing_else_is_kept(page, plain):
    idle = page.context.new_page()
    for tab in (idle, page):
        tab.goto(plain)
    enter(typed(explorer(page), "teller"), 60)
    second = explorer(page, which=1)
    expect(typed(second, "teller")).to_be_hidden()
    second.get_by_text("More controls").click()
    enter(typed(second, "teller"), 70)
    page.close(run_before_unload=True)
    idle.wait_for_function("localStorage.length === 2")
    idle.reload()
    assert idle.evaluate("({ ...localStorage })") == {
        "qcog:settings:plain:linda": "v=1&teller=60&view=linda",
        "qcog:settings:plain:linda~2": "v=1&teller=70&view=linda%7E2",
    }
    for which, value in enumerate(["60", "70"]):
        expect(typed(explorer(idle, which=which), "teller")).to_have_value(value)
    idle.goto(plain + FIRST_LINK)
    expect(typed(explorer(idle), "teller")).to_have_value("90")
    idle.reload()
    expect(typed(explorer(idle), "teller")).to_have_value("90")
    assert "teller=60" in idle.evaluate("localStorage['qcog:settings:plain:linda']")
    idle.on("dialog", lambda dialog: dialog.accept())
    idle.locator("[data-qcog-forget]").click()
    expect(typed(explorer(idle), "teller")).to_have_value("80")
    assert idle.evaluate("localStorage.length") == 0


def test_a_clicker_keeps_its_place_and_no_click_loses_typed_counts(page, plain):
    page.goto(plain)
    view, vote = explorer(page), explorer(page, "class_vote")
    enter(typed(view, "state"), 33)
    view.get_by_role("button", name="Present").click()
    for key, feminist in (("PageDown", "-25"), ("PageDown", "45"), ("PageUp", "-25")):
        view.get_by_role("slider").first.press("ArrowRight")
        page.keyboard.press(key)
        expect(typed(view, "feminist")).to_have_value(feminist)
    page.keyboard.press("Escape")
    vote.get_by_role("button", name="Present").click()
    enter(typed(vote, "both"), 41)
    typed(vote, "teller").fill("13")
    for key in ("PageDown", "PageUp", "PageUp", "Escape"):
        page.keyboard.press(key)
    expect(vote.locator(".qcog-caption")).to_contain_text("41 of 54")
    vote.get_by_role("button", name="Empty").click()
    expect(typed(vote, "both")).to_have_value("0")
    page.reload()
    explorer(page, "class_vote").get_by_role("button", name="Your numbers").click()
    expect(vote.locator(".qcog-caption")).to_contain_text("41 of 54")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_preset_glides_and_a_control_has_its_marks_colour(new_page, plain, motion):
    page = new_page(reduced_motion=motion)
    page.clock.install()
    page.goto(plain)
    view = explorer(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    view.get_by_role("button", name="A likely teller").dispatch_event("click")
    page.clock.run_for(100)
    assert (0 < float(typed(view, "state").input_value()) < 70) == (motion != "reduce")
    page.clock.resume()
    expect(typed(view, "state")).to_have_value("70")
    colour = view.locator("svg text", has_text="bank teller").first.evaluate(
        "label => getComputedStyle(label).color"
    )
    expect(view.get_by_role("slider", name="teller axis")).to_have_css("accent-color", colour)


def test_a_swipe_up_only_scrolls_and_a_swipe_across_moves(new_page, plain):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.goto(plain)
    touch = page.context.new_cdp_session(page)

    def swipe(view, part, across, down):
        view.locator(".qcog-presets").evaluate(
            "row => scrollBy(0, row.getBoundingClientRect().bottom)"
        )
        page.evaluate("window.scrolledBefore = scrollY")
        box = view.locator(part).first.bounding_box()
        x, y = box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2
        read = "view => [...view.querySelectorAll('input')].map((input) => input.value)"
        before = view.evaluate(read)
        for step in range(9):
            points = [{"x": x + across * step, "y": y + down * step}]
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
        return view.evaluate(read) != before

    for key, part in (("linda", "input[type=range]"), ("korea_china", "[data-kind=surface]")):
        assert swipe(explorer(page, key), part, -9, 1)
        assert not swipe(explorer(page, key), part, 1, -7)
        page.wait_for_function("scrollY > scrolledBefore + 20")


def test_a_folded_view_opens_for_a_click_or_a_link(page, plain):
    page.goto(plain)
    view = explorer(page, "aside")
    expect(view.locator("svg")).to_be_hidden()
    page.goto(f"{plain}#v=1&view=aside")
    expect(view.locator("svg")).to_be_in_viewport(ratio=1)
    view.get_by_role("button", name="Two projections").click()
    expect(view.locator("svg")).to_be_hidden()


def test_the_calculation_follows_the_picture(page, address):
    page.goto(address)
    view = explorer(page, "worked")
    expect(explorer(page, "kinds").get_by_text("Show the calculation")).to_be_hidden()
    view.get_by_text("Show the calculation").click()
    result = view.locator(".qcog-working p").last
    expect(result).to_have_text(re.compile(r"^Prob\(<b> ∧ then teller\).* = 0.270$"))
    enter(typed(view, "state"), 25)
    expect(result).to_contain_text("= 0.329")
    expect(view.locator("pre")).to_contain_text("np.array([0.906308, 0.422618])")


@pytest.mark.parametrize("way", ["commit", "skip", "scroll", "link"])
def test_what_follows_a_question_is_blurred_until_the_reader_goes_on(page, plain, way):
    page.goto(plain)
    view = explorer(page, "afterwards")
    page.locator(".qcog-quiz").scroll_into_view_if_needed()
    cell = page.locator(".qcog-output").last
    expect(cell).to_have_css("filter", re.compile("blur"))
    if way == "commit":
        page.get_by_label("0.5", exact=True).check()
        page.get_by_role("button", name="Commit").click()
    elif way == "skip":
        page.get_by_role("button", name="skip the question").click()
    elif way == "scroll":
        view.evaluate("view => view.scrollIntoView()")
    else:
        page.set_viewport_size({"width": 1280, "height": 1400})
        page.goto(f"{plain}#v=1&view=afterwards")
    expect(cell).to_have_css("filter", "none")
