"""The taxi and mammogram problems: counting the cases, and three accounts of people's answers."""

from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from qcog_widgets.classical import bayes
from qcog_widgets.data.reciprocity import MAMMOGRAM, TAXI, Problem
from qcog_widgets.interaction import Choice, Slider, explorer, unless_impossible
from qcog_widgets.models import reciprocity
from qcog_widgets.scene import Bars, Canvas, Plot, Scene, number


class Story(NamedTuple):
    problem: Problem
    cases: str
    hypothesis: tuple[str, str]
    evidence: tuple[str, str]


STORIES = {
    "taxi": Story(TAXI, "cabs", ("blue", "green"), ("says blue", "says green")),
    "mammogram": Story(MAMMOGRAM, "women", ("cancer", "no cancer"), ("positive", "negative")),
}
# Dense at the ends, where the curves are steep.
_BASE_RATES = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
_RATES = ("base_rate", "hit_rate", "false_alarm_rate")


def _count(cases: float) -> str:
    return f"{cases:,.1f}".removesuffix(".0")


@explorer(
    "Count the cases",
    presets={
        "Taxi": {},
        "Mammogram": {"story": "mammogram", **dict(zip(_RATES, MAMMOGRAM.rates, strict=True))},
        "As many blue cabs as green": {"base_rate": 0.5},
    },
    story=Choice("taxi", "Words", options=list(STORIES)),
    base_rate=Slider(TAXI.base_rate, "Base rate", low=0.01, high=0.99),
    hit_rate=Slider(TAXI.hit_rate, "Hit rate"),
    false_alarm_rate=Slider(TAXI.false_alarm_rate, "False-alarm rate", step=0.002),
)
def frequencies(story: str, base_rate: float, hit_rate: float, false_alarm_rate: float) -> Scene:
    words = STORIES[story]
    cases = reciprocity.natural_frequencies(base_rate, hit_rate, false_alarm_rate)
    leaves = astuple(cases)
    true, false = cases.hits + cases.misses, cases.false_alarms + cases.correct_rejections
    nodes = [(2.0, 2.9, true + false, words.cases, "ink")]
    nodes += [(1, 1.75, true, words.hypothesis[0], "first")]
    nodes += [(3, 1.75, false, words.hypothesis[1], "guide")]
    nodes += [
        (leaf + 0.5, 0.6, count, words.evidence[leaf % 2], "guide" if leaf % 2 else "second")
        for leaf, count in enumerate(leaves)
    ]
    tree = Canvas(x=(0, 4), y=(-0.3, 3.25), weight=1.3)
    for place, (x, y, count, name, role) in enumerate(nodes):
        if place:
            above = nodes[(place - 1) // 2]
            tree.line([(above[0], above[1] - 0.29), (x, y + 0.29)], width=1 + count / 120)
        tree.rectangles(x - 0.46, y - 0.29, x + 0.46, y + 0.29, role=role, fill=0.1)
        tree.text((x, y), _count(count), role, bold=True, shift=(0, 8))
        tree.text((x, y), name, role, size=12, shift=(0, -9))
    flagged = cases.hits + cases.false_alarms
    cause, sign = words.hypothesis[0], words.evidence[0]
    tree.line([(0.5, 0.31), (0.5, 0.1), (2.5, 0.1), (2.5, 0.31)], "second")
    tree.text((1.5, -0.08), f"{sign}: {_count(flagged)} in all", "second", bold=True)
    posterior = unless_impossible(bayes, base_rate, hit_rate, false_alarm_rate)
    bars = Bars("Two different questions")
    bars.heading(f"{_count(cases.hits)} out of {_count(true)}")
    bars.bar(f"p({sign} given {cause})", hit_rate, "second")
    bars.heading(f"{_count(cases.hits)} out of {_count(flagged)}")
    bars.bar(f"p({cause} given {sign})", posterior, "classical")
    if posterior is None:
        return Scene(tree, bars, caption=f"“{sign.capitalize()}” never happens at these rates.")
    caption = (
        f"Both fractions count the same {_count(cases.hits)} {words.cases}. One divides by "
        f"{_count(true)} and gives {hit_rate:.2f}; the other divides by {_count(flagged)} and "
        f"gives {posterior:.2f}."
    )
    return Scene(tree, bars, caption=caption)


@explorer(
    "Three accounts of the usual answer",
    presets={
        "Taxi": {},
        "Mammogram": {"story": "mammogram"},
        "Base rate ignored": {"story": "mammogram", "weight": 0},
    },
    story=Choice("taxi", "Problem", options=list(STORIES)),
    weight=Slider(0.2, "Weight on the base rate"),
)
def accounts(story: str, weight: float) -> Scene:
    problem, _, (cause, _), (sign, _) = STORIES[story]
    base_rate, *rates = problem.rates
    chart = Plot(x_label="base rate", y_label=f"judged p({cause} given {sign})", weight=1.2)
    for power, dashed in ((1.0, False), (weight, True)):
        curve = [reciprocity.weighted_bayes(b, *rates, weight=power) for b in _BASE_RATES.tolist()]
        chart.curve(_BASE_RATES, curve, "classical", dashed=dashed)
    chart.legend("Bayes", "classical").legend("weighted Bayes", "classical", "dashes")
    chart.curve([0, 1], problem.hit_rate).legend("rays", "quantum")
    low, high = problem.usual_answer
    chart.point(base_rate, (low + high) / 2, "data", "people", interval=(low, high))
    judged = reciprocity.weighted_bayes(*problem.rates, weight=weight)
    bars = Bars(f"At the stated base rate, {base_rate:.2f}")
    bars.band(low, high, "people’s usual answer", "data")
    bars.bar("Bayes (no parameter)", bayes(*problem.rates), "classical")
    bars.bar("Weighted Bayes (1 parameter)", judged, "classical", hollow=True)
    state, evidence = map(reciprocity.angle_for, (base_rate, problem.hit_rate))
    by_rays = reciprocity.rays(state=state, evidence=evidence).evidence_first.second_given_first
    bars.bar("Two rays (no parameter)", by_rays)
    shown = round(judged, 2)
    side = "above" if shown > high else "below" if shown < low else "in line with"
    caption = (
        f"With a weight of {weight:.2f}, weighted Bayes says {judged:.2f}, {side} the usual "
        f"answer. Two rays say {number(by_rays)} at every base rate."
    )
    return Scene(chart, bars, caption=caption)
