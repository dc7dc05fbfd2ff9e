"""A real browser, and the real app for it to visit."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from platformdirs import user_cache_path
from playwright.sync_api import expect, sync_playwright

from benchmarks import harness
from qcog_widgets.app.course import CourseError
from qcog_widgets.app.site.runtime import runtime

# Chromium's own calls home are not the course's, and only slow it down.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


# Playwright holds an event loop open, which would stop asyncio tests in later files.
@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    chromium = next(filter(None, found), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def pyodide(browser):
    """What a static site needs is in the cache."""
    try:
        runtime(user_cache_path("qcog-widgets"))
    except CourseError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def new_page(browser):
    """new_page(**context_options) is a page in a fresh profile, 1280x720 unless told otherwise.

    An uncaught error in it, or a request that would leave this computer, fails the test.
    """
    contexts, faults = [], []

    def check(url):
        parts = urlsplit(url)
        if parts.scheme not in ("data", "blob") and parts.hostname not in (
            "localhost",
            "127.0.0.1",
        ):
            faults.append(f"outside request: {url}")

    def make(**options):
        usual = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("request", lambda request: check(request.url))
        context.on("weberror", lambda event: faults.append(f"page error: {event.error}"))
        page = context.new_page()
        page.on("websocket", lambda socket: check(socket.url))
        return page

    make.faults = faults
    yield make
    found = list(faults)
    for context in contexts:
        for page in context.pages:
            # Leaving, unlike closing, lets the app stop the page's kernel at once.
            page.goto("about:blank")
        context.close()
    assert not found


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def live():
    """live(page) is the page's first explorer that shows a slider, in view, once it answers."""

    def wait(page):
        explorer = page.locator(".qcog-explorer:has(input[type=range]:visible)").first
        explorer.scroll_into_view_if_needed()
        expect(explorer).to_have_attribute("data-state", "live")
        return explorer

    return wait


@pytest.fixture
def drag():
    """drag(explorer) drags its first slider with the mouse, and waits for a new picture."""

    def move(explorer):
        picture = explorer.locator("svg[role=img]")
        slider = explorer.locator("input[type=range]:visible").first
        before = picture.inner_html()
        share = slider.evaluate("s => (s.value - s.min) / (s.max - s.min)")
        slider.hover()
        box, mouse = slider.bounding_box(), explorer.page.mouse
        mouse.down()
        end = box["x"] + box["width"] * (0.75 if share < 0.5 else 0.25)
        mouse.move(end, box["y"] + box["height"] / 2, steps=8)
        mouse.up()
        expect(picture).not_to_have_js_property("innerHTML", before)
        return slider

    return move


@pytest.fixture(scope="module")
def app_url(browser):
    """The address of `qcog-widgets serve`, with no final slash."""
    with harness.course_app("--max-kernels=100") as url:
        yield url
