"""Barkan and Busemeyer's people: best fits against average fits, and how evidence adds up."""

import math

import numpy as np

from qcog_widgets.claim import Finding
from qcog_widgets.interaction import Slider, explorer
from qcog_widgets.models import dynamic_inconsistency as planning
from qcog_widgets.scene import Plot, Scene, Slide, number

_PEOPLE = 100
_EDGE = 4.0
_ODDS = {-1: "1:20", 0: "1:1", 1: "20:1"}


@explorer(
    "A hundred people, one at a time",
    presets={
        "The authors’ priors": {},
        "The first ten people": {"count": 10},
        "A wider prior for the rival": {"rival_width": 8},
        "γ learnt from the dilemmas": {"centre": 2, "width": 1},
        "No interference": {"width": 0},
    },
    count=Slider(_PEOPLE, "People counted", low=10, high=_PEOPLE, step=1, whole=True, play=8),
    centre=Slider(0, "Prior for γ: centre", low=-4, high=4, step=0.5),
    width=Slider(5, "Prior for γ: half-width", high=5, step=0.5),
    rival_width=Slider(4, "Prior for sensitivity: width", low=0.2, high=8, step=0.2),
)
def people(count: int, centre: float, width: float, rival_width: float) -> Scene:
    leads = planning.best_fit_leads()[:count]
    # A link may hold a centre between the grid's values.
    prior = {"gamma_centre": round(2 * centre) / 2, "gamma_width": width}
    everyone = planning.log_bayes_factors(**prior, sensitivity_width=rival_width)
    factors, lowest = everyone[:count], 50 * math.floor(min(everyone.cumsum().min(), -1) / 50)
    highest = max(200, 50 * math.ceil(everyone.sum() / 50), -lowest)
    ends, ticks = (-_EDGE, _EDGE), {math.log(20) * k: name for k, name in _ODDS.items()}
    each = Plot(
        "Each person’s odds for quantum",
        x=ends,
        y=ends,
        x_label="by best fit",
        y_label="by average fit (Bayes factor)",
        x_ticks=ticks,
        y_ticks=ticks,
    )
    each.line([(-_EDGE, -_EDGE), (_EDGE, _EDGE)], width=1, dashed=True)
    each.line([(-_EDGE, 0), (_EDGE, 0)], width=1).line([(0, -_EDGE), (0, _EDGE)], width=1)
    points = np.column_stack([leads, factors])
    off_scale = abs(points).max(axis=1) > _EDGE
    for role, side in ("quantum", factors > 0), ("classical", factors <= 0):
        each.dots(points[side & ~off_scale], role, radius=3, opacity=0.7)
        each.dots(points[side & off_scale].clip(*ends), role, radius=3, hollow=True)

    totals = Plot(
        "All together",
        x=(0, _PEOPLE),
        y=(lowest, highest),
        x_label="people counted",
        y_label="total log odds for quantum",
    ).horizontal(0)
    for name, role, steps in ("average fit", "quantum", factors), ("best fit", "data", leads):
        running = np.append(0, steps.cumsum())
        totals.curve(np.arange(count + 1), running, role)
        totals.point(count, running[-1], role, drag=Slide(x="count") if steps is leads else None)
        totals.legend(f"{name}: {number(running[-1], 0)}", role)
    caption = (
        f"The Bayes factor favours the quantum model for {(factors > 0).sum()} of {count} people. "
        f"Its logarithms add to {Finding.total(factors):.0f}; those of the best fits add to "
        f"{Finding.total(leads):.0f}."
    )
    if (centre, width, rival_width) != (0, 5, 4):
        caption += " The best fits keep the authors’ ranges."
    if off_scale.any():
        caption += " Hollow dots lie off the scale."
    return Scene(each, totals, caption=caption)
