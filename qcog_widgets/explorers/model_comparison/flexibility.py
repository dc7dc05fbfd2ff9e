"""What each model could have fitted, and how often one is mistaken for another."""

import numpy as np

from qcog_widgets.data import sure_thing as data
from qcog_widgets.interaction import Choice, Slider, Steps, Switch, explorer
from qcog_widgets.models import model_comparison as comparison
from qcog_widgets.models import sure_thing
from qcog_widgets.scene import Bars, Grid, Plot, Scene

_STUDIES = [study for study in data.DILEMMAS + data.GAMBLES if study is not data.DILEMMA_MEAN]
_EDGES = -comparison.CELL / 2, 1 + comparison.CELL / 2


@explorer(
    "What could each model have fitted?",
    presets={
        "Whole theories": {},
        "Two-parameter models": {"level": "models"},
        "Near Shafir & Tversky": {"level": "models", "first": 0.96},
        "Quantum, restricted": {"level": "models", "restricted": True},
    },
    first=Slider(0.68, "Rate in the first known case", step=comparison.CELL, play=8),
    level=Choice("theories", "Compare", options={"theories": "Theories", "models": "Models"}),
    tolerance=Slider(
        0.03, "Miss allowed", low=0.03, high=0.09, step=0.02, when={"level": ["models"]}
    ),
    restricted=Switch(False, "Keep μ in 0–1, γ in 0–3", when={"level": ["models"]}),
)
def reach(first: float, level: str, tolerance: float, restricted: bool) -> Scene:
    chart = Plot(
        x=_EDGES,
        y=_EDGES,
        x_label="rate in the second known case",
        y_label="rate when not told",
        aspect=1,
    )
    bars = Bars("Share of all possible results", percent=True)
    if level == "theories":
        seconds = sorted({0, first, 1 - first, 1})
        bands = [sure_thing.quantum_band(first, second, None) for second in seconds]
        lows, highs = [band.low for band in bands], [band.high for band in bands]
        chart.band(seconds, lows, highs, "quantum", fill=0.3)
        chart.polygon([(0, 0), (0, first), (1, first), (1, 1)], "classical", fill=0.35, width=2)
        shares = comparison.QUANTUM_SHARE, comparison.CLASSICAL_SHARE
        bars.bar("Interference (all the shading)", shares[0])
        bars.bar("Total probability (outlined)", shares[1], "classical")
        names = "Interference", "total probability"
    else:
        near = min(comparison.TOLERANCES, key=lambda value: abs(value - tolerance))
        name = comparison.RESTRICTED if restricted else sure_thing.QUANTUM.name
        rivals = sure_thing.MIXTURE.name, sure_thing.REASONS.name
        cube, markov, reasons = (comparison.reach(one, near) for one in (name, *rivals))
        chart.shade(cube[round(first / comparison.CELL)].T, fill=0.4)
        ends = np.array([0, 1])
        for centre, slack, label in (
            ((first + ends) / 2, 2 * near, rivals[0]),
            (0.5 + 0 * ends, near, rivals[1]),
        ):
            chart.band(ends, centre - slack, centre + slack)
            chart.curve(ends, centre, "classical", label, width=1.3, dashed=label == rivals[1])
        shares = cube.mean(), markov.mean()
        bars.bar(f"{name} (patches)", shares[0]).bar(rivals[0], shares[1], "classical")
        bars.bar(rivals[1], reasons.mean(), "classical", hollow=True)
        bars.bar(sure_thing.CHANGED_PAYOFFS.name + " (not drawn)", 1, "classical")
        names = "The quantum model", "the Markov model"
    nearby = [study for study in _STUDIES if abs(study.rates[0] - first) <= 0.02 + 1e-9]
    for study in nearby:
        chart.point(study.rates[1], study.rates[2], "ink", study.name.split(",")[0])
    caption = f"{names[0]} reaches {shares[0]:.0%} of all possible results, and {names[1]} "
    caption += f"{shares[1]:.0%}. This slice has a first rate of {first:.2f}"
    return Scene(chart, bars, caption=caption + ("; dots are studies." if nearby else "."))


@explorer(
    "Can the true model be found again?",
    presets={
        "Best fit wins": {"criterion": "G²"},
        "Charge for parameters": {},
        "A stiffer charge": {"criterion": "BIC"},
        "A small study": {"size": 0},
    },
    size=Steps(2, "People in each condition", names=[str(n) for n in comparison.SAMPLE_SIZES]),
    criterion=Choice("AIC", "The winner has the lowest", options=comparison.CRITERIA),
)
def recovery(size: int, criterion: str) -> Scene:
    shares = comparison.recovery(comparison.SAMPLE_SIZES[size], criterion)
    names = ["Quantum", "Markov", "Reason", "Payoffs"]
    grid = Grid(
        "Which model won?",
        shares,
        names,
        names,
        "first",
        corner="True",
        percent=True,
        digits=0,
        weight=1.3,
    )
    bars = Bars("True model found", percent=True)
    for family, share in zip(sure_thing.FAMILIES, shares.diagonal().tolist(), strict=True):
        bars.bar(family.name, share, "quantum" if family is sure_thing.QUANTUM else "classical")
    caption = (
        f"When the Markov model made the data, the quantum model wins {shares[1, 0]:.0%} of the "
        f"time. The opposite mistake happens {shares[0, 1]:.0%} of the time. Each row is "
        f"{comparison.EXPERIMENTS} simulated experiments."
    )
    return Scene(grid, bars, caption=caption)
