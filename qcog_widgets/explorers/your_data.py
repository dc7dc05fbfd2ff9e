"""Lesson 15: counts typed in by the reader, and the size of study that they need."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from qcog_widgets.data.question_order import CLINTON_GORE, ROSE_JACKSON, Poll
from qcog_widgets.data.sure_thing import ZIANO_GROUPS, Study
from qcog_widgets.interaction import Count, Slider, explorer
from qcog_widgets.models import own_data
from qcog_widgets.models.goodness import p_text
from qcog_widgets.models.sure_thing import quantum_band
from qcog_widgets.proportions import ALPHA, Contrast, share
from qcog_widgets.scene import Bars, Grid, Plot, Scene, Slide

Counts = Sequence[Sequence[int]]
_CELLS = [(order, a, b) for order in "ab" for a in ("yes", "no") for b in ("yes", "no")]


def order_scene(a_first: Counts, b_first: Counts, names: tuple[str, str] = ("A", "B")) -> Scene:
    """Both tables, the shares and their differences. The upload page draws the same picture."""
    grids = [
        Grid(
            f"{question} first ({np.sum(table):,} people)",
            table,
            ["A yes", "A no"],
            ["B yes", "B no"],
            role,
            highest=max(1, int(np.sum(table))),
            weight=0.62,
        )
        for question, table, role in (("A", a_first, "first"), ("B", b_first, "second"))
    ]
    shares = Bars("Shares, with 95% intervals", percent=True)
    if not (np.any(a_first) and np.any(b_first)):
        caption = "Type in the counts. Each order needs at least one person."
        return Scene(grids, shares.bar("Yes to A", None, text="waiting"), caption=caption)
    tests = own_data.order_tests(a_first, b_first)

    effects = {"A": tests.a, "B": tests.b}
    for (question, effect), name in zip(effects.items(), names, strict=True):
        shares.heading(f"Yes to {question}" + (f": {name}" if name != question else ""))
        # A is asked first in the A-first group, and B in the other; colour follows the group.
        roles = ("first", "second") if question == "A" else ("second", "first")
        shares.estimate("asked first", effect.second, roles[0])
        shares.estimate("asked second", effect.first, roles[1])
    shares.heading("Two different answers")
    shares.estimate("A first", tests.qq.first, "first")
    shares.estimate("B first", tests.qq.second, "second")

    gaps = {"Order effect on A": tests.a, "Order effect on B": tests.b, "QQ difference q": tests.qq}
    widest = max(max(-gap.low, gap.high) for gap in gaps.values())
    reach = next((limit for limit in (0.1, 0.25, 0.5) if widest <= limit), 1.0)
    differences = Bars("Differences, with 95% intervals", limits=(-reach, reach), digits=3)
    for label, gap in gaps.items():
        differences.estimate(f"{label} ({_p(gap)})", gap)
    return Scene(grids, [shares, differences], caption=_order_caption(tests))


def _p(test: Contrast) -> str:
    return "exact " * test.exact + p_text(test.p_value, 3)


def qq_verdict(qq: Contrast) -> str:
    """The QQ result in words. A test that does not reject is never called support."""
    result = f"q = {qq.value:+z.3f}, 95% interval {qq.low:+z.3f} to {qq.high:+z.3f}, {_p(qq)}"
    verdict = f"The QQ equality is {'rejected' if qq.rejects else 'not rejected'} ({result})."
    if qq.rejects:
        return f"{verdict} That counts against two projections, and the classical repeat model too."
    return f"{verdict} That does not show that it holds: q could lie anywhere in the interval."


def _order_caption(tests: own_data.OrderTests) -> str:
    caption = qq_verdict(tests.qq).replace("-0.", "−0.").replace("-1.", "−1.")
    if (p_value := tests.reciprocity_p) is not None:
        verdict = "rejected" if p_value < ALPHA else "not rejected"
        caption += f" Reciprocity is {verdict} ({p_text(p_value, 3)})."
    return caption


def _typed(poll: Poll, scale: float = 1) -> dict[str, int]:
    counts = np.rint(np.ravel(poll.counts) * scale).astype(int).tolist()
    return {f"{o}_first_{a}_{b}": n for (o, a, b), n in zip(_CELLS, counts, strict=True)}


@explorer(
    "Your eight counts",
    presets={
        "Clinton / Gore": _typed(CLINTON_GORE),
        "Rose / Jackson": _typed(ROSE_JACKSON),
        "Rose / Jackson, shrunk to a class": _typed(ROSE_JACKSON, 1 / 16),
        "Empty": _typed(CLINTON_GORE, 0),
    },
    **{
        name: Count(n, f"{order.upper()} first: A {a}, B {b}")
        for (order, a, b), (name, n) in zip(_CELLS, _typed(CLINTON_GORE).items(), strict=True)
    },
)
def order_counts(**counts: int) -> Scene:
    cells = [counts[f"{order}_first_{a}_{b}"] for order, a, b in _CELLS]
    return order_scene([cells[0:2], cells[2:4]], [cells[4:6], cells[6:8]])


@explorer(
    "How many people do you need?",
    presets={
        "A class of 60": {},
        "Enough for Clinton’s shift": {"people": 800},
        "A large effect": {"gap": 0.15, "rate": 0.3, "people": 150},
    },
    people=Slider(30, "People in each order", low=10, high=2000, step=10, whole=True),
    gap=Slider(0.07, "True difference", low=0.02, high=0.3),
    rate=Slider(0.53, "Average share", low=0.15, high=0.85),
)
def study_size(people: int, gap: float, rate: float) -> Scene:
    sizes = np.rint(np.linspace(10**0.5, 2000**0.5, 40) ** 2).astype(int).tolist()
    power = own_data.power_for(gap, rate, (people, people))
    title = "The chance of detecting the difference"
    plot = Plot(title, x=(0, 2000), x_label="people in each order", y_unit="%", aspect=0.55)
    plot.horizontal(0.8, label="the usual target")
    plot.curve(sizes, [own_data.power_for(gap, rate, (n, n)) for n in sizes], "data")
    plot.point(people, power, "first", "your study", drag=Slide(x="people"))
    chance = "over 99%" if power > 0.99 else f"{power:.0%}"
    caption = (
        f"If the true shares are {rate - gap / 2:.1%} and {rate + gap / 2:.1%}, a study with "
        f"{people:,} people in each order has a chance of {chance} of detecting the difference. "
        f"For 80% it needs {own_data.people_needed(gap, rate):,} in each order."
    )
    return Scene(plot, caption=caption)


_CONDITIONS = {"won": "Told won", "lost": "Told lost", "unknown": "Not told"}


def _choices(*groups: tuple[int, int]) -> dict[str, int]:
    """The controls' values, from each condition's (played, declined)."""
    names = (f"{name}_{answer}" for name in _CONDITIONS for answer in ("yes", "no"))
    return dict(zip(names, chain(*groups), strict=True))


def _groups(study: Study) -> list[tuple[int, int]]:
    sizes = zip(study.rates, study.people or (), strict=True)
    return [(round(rate * people), people - round(rate * people)) for rate, people in sizes]


_EXAMPLE = _choices((35, 15), (30, 20), (18, 32))


@explorer(
    "Your sure-thing counts",
    presets={
        "An invented class of 150": {},
        "Ziano and colleagues’ replication": _choices(*_groups(ZIANO_GROUPS)),
        "Empty": dict.fromkeys(_EXAMPLE, 0),
    },
    **{
        f"{name}_{answer}": Count(_EXAMPLE[f"{name}_{answer}"], f"{label}: {choice}")
        for name, label in _CONDITIONS.items()
        for answer, choice in (("yes", "played"), ("no", "declined"))
    },
)
def sure_thing_counts(**counts: int) -> Scene:
    groups = [(counts[f"{name}_yes"], counts[f"{name}_no"]) for name in _CONDITIONS]
    names = [
        f"{name} ({sum(group):,})" for name, group in zip(_CONDITIONS.values(), groups, strict=True)
    ]
    title = "Share who played again, with 95% intervals"
    plot = Plot(title, x=(-0.5, 2.9), x_ticks=dict(enumerate(names)), y_unit="%", aspect=0.55)
    for place, (yes, no) in enumerate(groups):
        if yes + no:
            rate = share(yes, yes + no)
            plot.point(place, rate.value, "data", interval=(rate.low, rate.high))
            plot.label((place, rate.value), f"{rate.value:.0%}", "data", toward=(-1, 0))
    if not all(map(sum, groups)):
        return Scene(plot, caption="Type in the counts. Each group needs at least one person.")

    test = own_data.sure_thing_test(*groups)
    band, unknown = test.band, test.against_first.first.value
    reach = quantum_band(band.low, band.high, weight=None)
    plot.rectangles(plot.x[0], band.low, plot.x[1], band.high, role="classical")
    plot.label(
        [(x, (band.low + band.high) / 2) for x in (0.5, 1.5)], "total probability", "classical"
    )
    limits = [[(1.6, y), (2.4, y)] for y in (reach.high, reach.low)]
    plot.line(limits, "quantum", "limits of interference", dashed=True)
    if unknown in band:
        caption = (
            "The “not told” share lies between the other two, so these counts do not break the "
            "law of total probability. They do not show that it holds."
        )
    else:
        side = "below" if unknown < band.low else "above"
        verdict = (
            "The law of total probability is rejected"
            if test.p_value < ALPHA
            else "Chance could explain that: the law of total probability is not rejected"
        )
        caption = (
            f"The “not told” share lies {side} both others. {verdict} ({p_text(test.p_value, 3)})."
        )
        if unknown not in reach:
            caption += " At face value it is beyond interference too."
    return Scene(plot, caption=caption)
