"""A first look at real answers that depend on the order of asking."""

import numpy as np

from qcog_widgets.data.question_order import CLINTON_GORE
from qcog_widgets.models.polling import FITS
from qcog_widgets.models.question_order import shares
from qcog_widgets.proportions import share
from qcog_widgets.scene import Bars, Scene, Table

# The names that `FITS` uses, in words that need no later lesson.
MODELS = {
    "No order effect": ("Fixed opinions", "classical"),
    "Classical repeat": ("Fixed opinions, with copying", "classical"),
    "Real plane": ("An arrow in a plane", "quantum"),
    "Real 4-D": ("An arrow in 4 dimensions", "quantum"),
}


def yes_to_both() -> Scene:
    bars = Bars("Share who called both men honest", percent=True)
    for name, table in zip((CLINTON_GORE.a, CLINTON_GORE.b), CLINTON_GORE.counts, strict=True):
        people = int(np.sum(table))
        bars.estimate(f"{name} first ({people} people)", share(table[0][0], people))
    caption = "The whiskers are 95% confidence intervals: the margin of error of each share."
    return Scene(bars, caption=caption)


def contest() -> Scene:
    people = shares(CLINTON_GORE.counts)
    rows = [[("People", "data"), "", *people[:, 0, 0], ""]]
    for name, label in MODELS.items():
        fit = FITS[name]
        miss = 100 * np.abs(fit.predicted - people).max()
        count = fit.parameter_count
        rows.append([label, count, *fit.predicted[:, 0, 0], f"{miss:.1f}"])
    header = ["", "Parameters", "Both yes, Clinton first", "Both yes, Gore first", "Worst miss"]
    caption = (
        "Each model is tuned to all eight shares: four pairs of answers in each order. "
        "“Worst miss” is its largest error among them, in percentage points."
    )
    return Scene(Table("", header, rows, digits=0, percent=True), caption=caption)
