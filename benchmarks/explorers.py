"""Every explorer at its heaviest settings, in the app, in JupyterLab and on the static site.

python benchmarks/explorers.py [--hosts app lab site] [--lessons 02 03 ...] [--site DIR]

With `--hosts` and no name after it, only Python is timed.
"""

import argparse
import math
import secrets
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import harness
import peers
from heaviest import Heaviest, heaviest, telling_stops
from playwright.sync_api import Browser, Locator, Page
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from qcog_widgets.app.course import Lesson, lessons
from qcog_widgets.explorers.catalogue import definitions
from qcog_widgets.explorers.controls import State

DEFINITIONS = definitions()
MOVES, REST = 9, 20
LOADED = """() => (document.querySelector('.qcog-status')?.hidden ?? true)
  && !document.querySelector('.qcog-first-view:not(:has(+ .qcog-needs-app))')
  && !document.querySelector('.qcog-explorer:not([data-state=live])')
  && performance.now()"""
RUN_IN_LAB = """async (path) => {
  const panel = await jupyterapp.commands.execute('docmanager:open', { path });
  await panel.sessionContext.ready;
  await panel.sessionContext.session.kernel.info;
  await jupyterapp.commands.execute('notebook:run-all-cells');
}"""
CLOSE_IN_LAB = """async () => {
  const panel = jupyterapp.shell.currentWidget;
  await panel.sessionContext.shutdown();
  panel.dispose();
}"""
# Each host yields, for each lesson in turn, its open page and the milliseconds until all was live.
Visits = Iterator[tuple[Lesson, Page, float]]


def all_live(page: Page, lesson: Lesson) -> float:
    try:
        return page.wait_for_function(LOADED).json_value()
    except PlaywrightTimeout:
        states = page.locator(".qcog-explorer").evaluate_all("all => all.map(e => e.dataset.state)")
        said = page.locator(".qcog-status:visible").all_inner_texts()
        raise SystemExit(f"{lesson.name} did not come alive: {said} {states}") from None


def visit(browser: Browser, course: list[Lesson], pattern: str) -> Visits:
    """One reader going through the course, so the browser's cache is warm after the first page."""
    with harness.fresh_page(browser) as page:
        for lesson in course:
            page.goto(pattern.format(lesson.name))
            yield lesson, page, all_live(page, lesson)


def in_app(browser: Browser, course: list[Lesson], args) -> Visits:
    with harness.course_app() as address:
        yield from visit(browser, course, address + "/voila/render/{}.ipynb")


def on_site(browser: Browser, course: list[Lesson], args) -> Visits:
    with harness.built_site(args.site) as site, harness.file_server(site) as address:
        yield from visit(browser, course, address + "/{}.html")


def in_lab(browser: Browser, course: list[Lesson], args) -> Visits:
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as folder:
        # JupyterLab saves what it runs.
        shutil.copytree(harness.NOTEBOOKS, folder, dirs_exist_ok=True)
        with (
            harness.jupyterlab(Path(folder), token) as address,
            harness.fresh_page(browser) as page,
        ):
            page.goto(f"{address}/lab?token={token}")
            page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
            for lesson in course:
                start = time.perf_counter()
                page.evaluate(RUN_IN_LAB, lesson.path.name)
                # Widgets appear after their cells finish; the saved outputs say how many.
                count = lesson.path.read_text("utf-8").count("run the notebook to make it move")
                page.wait_for_function(
                    f"document.querySelectorAll('.qcog-explorer').length >= {count}"
                )
                all_live(page, lesson)
                yield lesson, page, 1000 * (time.perf_counter() - start)
                page.evaluate(CLOSE_IN_LAB)


HOSTS = {"app": in_app, "lab": in_lab, "site": on_site}


@cache
def settings(name: str) -> Heaviest:
    return heaviest(DEFINITIONS[name])


def measure(root: Locator, name: str, seconds: float) -> harness.Motion | None:
    heavy, definition = settings(name), DEFINITIONS[name]
    if not heavy.control:
        return None
    values = definition.settings(heavy.preset, **heavy.changes)
    typed = {key: values[key] for key in values if not isinstance(definition.controls[key], State)}
    root.scroll_into_view_if_needed()
    root.evaluate("(root, rest) => probe.set(root, ...rest)", [heavy.preset, typed])
    root.page.wait_for_timeout(100)
    # Where a slider has a box to type in, the slider comes after it.
    control = root.locator(f"[data-control='{heavy.control}']")
    slider = control.locator("input, select").nth(int(bool(control.locator(".qcog-typed").count())))
    stops = telling_stops(definition, values, heavy.control)
    slider.evaluate("(slider, stops) => (slider.stops = stops)", stops)
    return harness.motion(root, slider, moves=MOVES, seconds=seconds, rest=REST)


def interact_response(browser: Browser) -> float:
    """Milliseconds, for the peers' scene on a stock Voila page."""
    with (
        peers.served("interact") as (address, path),
        harness.loaded(browser, address + path, ours=False) as (page, _),
    ):
        harness.settle(page)
        slider = page.locator(".noUi-target")
        return harness.motion(page.locator("body"), slider, moves=35, seconds=1, rest=150).response


def report(
    motions: dict[str, dict], loads: dict[str, dict], hosts: list[str], interact: float
) -> None:
    def row(name: str) -> list:
        cells = [name, settings(name), settings(name).milliseconds]
        for host in hosts:
            cells += motions[name].get(host, (None, None))[:2]
        return cells

    headings = ["Explorer", "Heaviest settings", "Python (ms)"]
    headings += [f"{host}: {what}" for host in hosts for what in ("response (ms)", "frames/s")]
    harness.print_table(headings, map(row, motions))
    if not hosts:
        return

    def summary(host: str) -> list:
        timed = {name: one[host] for name, one in motions.items() if host in one}
        responses = sorted((one.response, name) for name, one in timed.items())
        rates = sorted((one.rate, name) for name, one in timed.items())
        middle, smooth = len(timed) // 2, sum(rate >= 55 for rate, _ in rates)
        worst = [f"{value:.1f} ({name})" for value, name in (responses[-1], rates[0])]
        prompt = sum(10 * response <= interact for response, _ in responses)
        counts = [f"{count} of {len(timed)}" for count in (prompt, smooth)]
        return [host, responses[middle][0], worst[0], *counts, worst[1]]

    headings = ["Host", "Median response (ms)", "Worst", f"In a tenth of {interact:.0f} ms"]
    headings += ["At 55 frames/s or more", "Worst"]
    measured = [host for host in hosts if any(host in one for one in motions.values())]
    harness.print_table(headings, map(summary, measured))
    harness.print_table(
        ["Until every explorer is live (ms)", *hosts],
        ([name, *(float(times[host]) for host in hosts)] for name, times in loads.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hosts", nargs="*", choices=HOSTS, default=list(HOSTS))
    parser.add_argument("--lessons", nargs="+", default=[""], help="the starts of their names")
    parser.add_argument("--site", type=Path, help="a site that is already built")
    parser.add_argument("--seconds", type=float, default=1.5, help="the length of each drag")
    args = parser.parse_args()
    course = [lesson for lesson in lessons() if lesson.name.startswith(tuple(args.lessons))]
    motions = defaultdict(dict, {} if args.hosts else {name: {} for name in DEFINITIONS})
    loads = defaultdict(dict)
    with harness.chromium() as browser:
        print(f"{harness.machine()}, Chromium {browser.version}")
        interact = interact_response(browser) if args.hosts else math.nan
        for host in args.hosts:
            for lesson, page, load in HOSTS[host](browser, course, args):
                print(host, lesson.name, file=sys.stderr)
                loads[lesson.name][host] = load
                shown = page.locator(".qcog-explorer").evaluate_all(
                    "all => all.map(e => e.dataset.name)"
                )
                # An explorer written in a notebook's cell is not in the catalogue.
                names = [name for name in dict.fromkeys(shown) if name in DEFINITIONS]
                harness.settle(page)
                for name in (name for name in names if host not in motions[name]):
                    root = page.locator(harness.explorer(name)).first
                    if motion := measure(root, name, args.seconds):
                        motions[name][host] = motion
    report(motions, loads, args.hosts, interact)


if __name__ == "__main__":
    main()
