"""The poll itself, the models' fits to it, and how much a poll of a given size can tell."""

import math

import numpy as np

from qcog_widgets.data.question_order import CLINTON_GORE, LABORATORY_HOSTILITY, ROSE_JACKSON
from qcog_widgets.interaction import Choice, Slider, explorer
from qcog_widgets.models import polling, question_order
from qcog_widgets.models.goodness import p_text
from qcog_widgets.proportions import ALPHA, share
from qcog_widgets.scene import Bars, Plot, Scene, Table, number
from qcog_widgets.scoring import Fit

_CELLS = ["yes to both", "Clinton only", "Gore only", "no to both"]
_GALLUP = question_order.COMPLEX_3D.at(polling.fit_to_rates(question_order.COMPLEX_3D))
# For each: what the reader sees, the population's two tables, and what the poll measures.
_POPULATIONS = {
    "gallup": ("Clinton’s order effect", _GALLUP, "order effect"),
    "none": ("No order effect", _GALLUP[[0, 0]], "order effect"),
    "rose": ("q as for Rose / Jackson", np.array(ROSE_JACKSON.counts), "q"),
    "lab": ("q as in the lab study", np.array(LABORATORY_HOSTILITY.counts), "q"),
}
_FEWEST, _MOST = 30, 10_000
_SIZES = np.geomspace(_FEWEST, _MOST, 36)


def _role(model: str) -> str:
    return "classical" if model in ("No order effect", "Classical repeat") else "quantum"


def _rejected(fit: Fit) -> bool:
    return fit.p_value is not None and fit.p_value < ALPHA


def gallup() -> Scene:
    """The share of yes to each man, asked first and second, among those who answered both."""
    effects = question_order.order_effects(*CLINTON_GORE.counts)
    panels, said = [], []
    for man, effect, role in (("Clinton", effects.a, "first"), ("Gore", effects.b, "second")):
        bars = Bars(f"Yes to {man}", percent=True)
        for name, rate in (("First", effect.asked_first), ("Second", effect.asked_second)):
            bars.estimate(name, rate, role, hollow=False)
        panels.append(bars)
        gap = effect.difference
        said.append(
            f"{man} {'gains' if gap.value > 0 else 'loses'} {100 * abs(gap.value):.1f} points "
            f"({p_text(gap.p_value)})"
        )
    caption = f"Asked second, {' and '.join(said)}. The whiskers are 95% intervals."
    return Scene(*panels, caption=caption)


def scores() -> Scene:
    """Every model's best fit to the two Clinton/Gore tables."""
    rows = [
        [
            (name, _role(name)),
            fit.parameter_count,
            fit.g_squared,
            fit.degrees_of_freedom,
            p_text(fit.p_value),
        ]
        for name, fit in polling.FITS.items()
    ]
    standing = [name for name, fit in polling.FITS.items() if not _rejected(fit)]
    table = Table("", ["Model", "Parameters", "G²", "df", "Test"], rows)
    return Scene(table, caption=f"Not rejected at p < 0.05: {', '.join(standing)}.")


@explorer(
    "Each model’s best fit to the tables",
    presets={
        name: {"model": name}
        for name in ("No order effect", "Real plane", "Real 4-D", "Classical repeat")
    },
    model=Choice("No order effect", "Model", options=list(polling.FITS)),
)
def best_fits(model: str) -> Scene:
    fit = polling.FITS[model]
    panels = []
    for man, counts, table in zip(
        ("Clinton", "Gore"), np.array(CLINTON_GORE.counts), fit.predicted, strict=True
    ):
        bars = Bars(f"{man} first", limits=(0, 0.7), observed="the poll, with its 95% interval")
        for name, count, chance in zip(_CELLS, counts.flat, table.flat, strict=True):
            seen = share(count, counts.sum())
            bars.bar(
                name, chance, _role(model), observed=seen.value, interval=(seen.low, seen.high)
            )
        panels.append(bars)
    caption = (
        f"{model}, {fit.parameter_count} parameters: G² = {fit.g_squared:.2f} on "
        f"{fit.degrees_of_freedom} df, {p_text(fit.p_value)}. "
        f"{'Rejected' if _rejected(fit) else 'Not rejected'}."
    )
    return Scene(*panels, caption=caption)


@explorer(
    "Twenty simulated polls",
    presets={
        "A class of 60": {},
        "A poll of 900": {"people": 900},
        "Ten thousand": {"people": _MOST},
        "Nothing to find": {"population": "none", "people": 900},
        "QQ is false, but who would know?": {"population": "lab", "people": 224},
    },
    population=Choice(
        "gallup", "The truth", options={key: one[0] for key, one in _POPULATIONS.items()}
    ),
    people=Slider(60, "People in each poll", low=_FEWEST, high=_MOST, whole=True, log=True),
    batch=Slider(1, "Batch of polls", low=1, high=50, whole=True),
)
def simulated_polls(population: str, people: int, batch: int) -> Scene:
    _, tables, measure = _POPULATIONS[population]
    run = polling.simulate_polls(tables, people, measure=measure, seed=batch)
    reach = 0.6
    chart = Plot(
        "What each poll finds",
        x=(0, len(run.results) + 1),
        y=(-reach, reach),
        x_ticks={},
        y_ticks=[-0.6, -0.3, 0, 0.3, 0.6],
        x_label="filled: p < 0.05; dashed: the truth",
        y_label=f"{measure}, with its 95% interval",
        aspect=0.95,
        weight=1.15,
    )
    found = np.array([(one.value, one.low, one.high, one.p_value) for one in run.results])
    places, shown = np.arange(1, len(found) + 1), found.clip(-reach, reach)
    dots = np.column_stack([places, shown[:, 0]])
    whiskers = np.stack([np.column_stack([places, shown[:, end]]) for end in (1, 2)], axis=1)
    flagged, inside = found[:, 3] < ALPHA, abs(found[:, 0]) <= reach
    chart.line([(x, 0) for x in chart.x], "ink", width=1).horizontal(run.truth, "data")
    chart.line(whiskers[~flagged], "guide")
    chart.dots(dots[~flagged & inside], "guide", radius=3, hollow=True)
    chart.line(whiskers[flagged], "first", width=2)
    chart.dots(dots[flagged & inside], "first", radius=3.5)
    curve = Plot(
        "In the long run",
        x=(math.log10(_FEWEST), math.log10(_MOST)),
        x_ticks={math.log10(size): f"{size:,}" for size in (30, 100, 1000, _MOST)},
        y_unit="%",
        x_label="people in each poll",
        y_label="polls with p < 0.05",
        aspect=0.95 * 1.15,
    )
    curve.curve(np.log10(_SIZES), polling.power_curve(tables, _SIZES, measure=measure), "first")
    curve.point(math.log10(people), run.power, "first", f"{run.power:.0%}")
    long_run = f"about {run.power:.0%}" if run.power < 0.995 else "nearly all"
    caption = (
        f"Simulated. The true {measure} is {number(run.truth)}. With {people:,} people, "
        f"{flagged.sum()} of these {len(found)} polls reach p < 0.05; {long_run} would in the "
        f"long run{'' if run.truth else ', all of them false alarms'}."
    )
    return Scene(chart, curve, caption=caption)
