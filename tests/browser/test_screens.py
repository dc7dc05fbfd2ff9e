"""What fits on a phone, a laptop and a projector."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from benchmarks import harness
from qcog_widgets.explorers.catalogue import definitions

# Each control in turn is brought up from the foot of the screen, as a thumb would bring it.
FAULTS = """(root, legible) => {
  const box = (node) => node.getBoundingClientRect();
  const size = (node) => parseFloat(getComputedStyle(node).fontSize);
  const [picture, verdict] = ["svg", ".qcog-caption"].map((part) => root.querySelector(part));
  const faults = [];
  root.querySelector(".qcog-more")?.setAttribute("open", "");
  for (const field of root.querySelectorAll(".qcog-controls :is(input, select)")) {
    if (!field.offsetHeight) continue;
    const control = field.closest(".qcog-control, label");
    const name = field.closest("[data-control]").dataset.control;
    root.querySelector(".qcog-title").scrollIntoView();
    scrollBy(0, Math.max(0, box(picture).bottom - innerHeight));
    scrollBy(0, Math.max(0, box(control).bottom - innerHeight));
    const whole = box(picture).top > -1 && box(picture).bottom < innerHeight + 1;
    const above = box(verdict).top > -1 && box(verdict).bottom < box(control).top + 1;
    const together = whole && above;
    if (!together) faults.push(`${name} cannot be seen with the picture and its verdict`);
    if (size(field) < 16) faults.push(`an iPhone zooms on ${name}`);
  }
  const scale = box(picture).width / picture.viewBox.baseVal.width;
  const smallest = scale * Math.min(...[...picture.querySelectorAll("text")].map(size));
  if (smallest < legible) faults.push(`its smallest text is ${smallest.toFixed(1)} pixels`);
  return faults.map((fault) => `${root.dataset.key}: ${fault}`);
}"""
# Every explorer is live, and has told the page its height.
SETTLED = """() => [...document.querySelectorAll(".qcog-explorer")].every((root) =>
  root.dataset.state === "live" && Math.abs(root.clientHeight - root.firstChild.offsetHeight) < 2
)"""


@pytest.mark.parametrize(("width", "height"), [(360, 640), (1280, 720)])
def test_the_index_opens_on_a_whole_picture_and_its_verdict(new_page, app_url, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(app_url)
    for part in ("svg", ".qcog-caption"):
        expect(page.locator(f"[data-state=live] {part}").first).to_be_in_viewport(ratio=0.99)


def test_lindas_arrow_fills_a_laptop_and_grows_when_presented(page, app_url):
    page.goto(f"{app_url}/voila/render/02_conjunction_fallacy.ipynb")
    linda = page.locator("[data-key=linda][data-state=live]")
    # Linda lies along the horizontal, from the centre of her knob's turning to the knob.
    length = """(knob) => {
      const picture = knob.closest(".qcog-stage").querySelector("svg");
      const { box, centre } = knob.handle;
      return ((box[0] + box[2]) / 2 - centre[0]) * picture.getScreenCTM().a;
    }"""
    knob = linda.locator("[data-moves='knob state']")
    in_the_page = knob.evaluate(length)
    assert in_the_page > 380
    page.set_viewport_size({"width": 1920, "height": 1080})
    in_a_large_page = knob.evaluate(length)
    linda.get_by_role("button", name="Present").click()
    presented = knob.evaluate(length)
    assert presented > 1.25 * in_a_large_page


def test_the_picture_the_verdict_and_the_control_in_use_are_legible_together(new_page, tmp_path):
    cells = ["from qcog_widgets.explorers.catalogue import definitions\nevery = definitions()"]
    for name, definition in definitions().items():
        starts = [{}, *definition.presets.values()]
        tallest = max(
            starts, key=lambda values: definition.scene(**values).picture("narrow").height
        )
        preset = [title for title, values in definition.presets.items() if values is tallest]
        cells.append(f"every[{name!r}](*{preset[:1]!r}, key={name!r})")
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), tmp_path / "every.ipynb")
    nbformat.write(new_notebook(), tmp_path / "index.ipynb")
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    with harness.course_app(f"--notebooks={tmp_path}") as url:
        page.goto(f"{url}/voila/render/every.ipynb")
        explorers = page.locator(".qcog-measured[data-state=live]")
        expect(explorers).to_have_count(len(definitions()))
        # On its side a phone is shorter than the tallest pictures, which shrink to fit.
        for width, height, legible in ((360, 640, 10), (640, 360, 7), (844, 390, 7)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(SETTLED)
            faults = f"all => all.flatMap((root) => ({FAULTS})(root, {legible})).join('\\n')"
            assert not explorers.evaluate_all(faults), (width, height)
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_new_frame_restyles_little_but_its_own_marks(page, app_url, live):
    """One careless :has() in a style sheet makes the browser restyle the whole lesson."""
    page.goto(f"{app_url}/voila/render/02_conjunction_fallacy.ipynb")
    drawing = live(page).locator("svg[role=img]")
    expect(page.locator(".qcog-first-view")).to_have_count(0)
    page.wait_for_function(SETTLED)
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    # Asking for a box brings the styles up to date, so the new mark alone lies between the stamps.
    drawing.evaluate("""(svg) => {
      svg.getBBox();
      console.timeStamp();
      svg.append(svg.lastChild.cloneNode(true));
      svg.getBBox();
      console.timeStamp();
    }""")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = sorted(one["ts"] for one in events if one["name"] == "TimeStamp")
    styling = [one for one in events if one["name"] == "UpdateLayoutTree"]
    assert 0 < sum(one["args"]["elementCount"] for one in styling if start <= one["ts"] <= end) < 20
