"""Comparing models: Bayes factors for plans and choices, and what each model could have fitted."""

import math
from typing import Any

import numpy as np

from qcog_widgets import stored
from qcog_widgets.claim import Finding
from qcog_widgets.data import sure_thing as data
from qcog_widgets.family import Family
from qcog_widgets.interaction import Choice, Slider, Steps, Switch, explorer
from qcog_widgets.models import dynamic_inconsistency as planning
from qcog_widgets.models import model_comparison as comparison
from qcog_widgets.models import sure_thing
from qcog_widgets.scene import Bars, Grid, Plot, Scene, Slide, number
from qcog_widgets.scoring import score_counts

# The largest study asked one group three times, so its likelihood is the least trustworthy.
_GAMBLES = {study.name: study for study in data.GAMBLES if study is not data.ZIANO_REPEATED}
_QUANTUM, _RIVAL = planning.STUDY_FAMILIES
_FLAT = "flat"
_PEOPLE = 100
# As a logarithm.
_MOST_ODDS = 4.0
_ODDS = {-1: "1:20", 0: "1:1", 1: "20:1"}
_STUDIES = [study for study in data.DILEMMAS + data.GAMBLES if study is not data.DILEMMA_MEAN]
_RATE_ENDS = -comparison.CELL / 2, 1 + comparison.CELL / 2


def fitted_scenes(study: str) -> list[tuple[str, dict[str, Any]]]:
    """Scenes for `plans` that all show one study, so that no button changes the data."""

    def best(family: Family) -> dict[str, float]:
        found = stored.parameters("dynamic_inconsistency", f"{study}/{family.name}")
        return {name: round(value, 2) for name, value in found.items()}

    scenes: dict[str, dict[str, float]] = {
        "Best for the rival": best(_RIVAL),
        "Best for the quantum model": best(_QUANTUM),
        "No dissonance": {"gamma": 0},
    }
    return [(name, {**settings, "study": study}) for name, settings in scenes.items()]


@explorer(
    "Plans and final choices",
    presets=dict(fitted_scenes(data.TVERSKY_SHAFIR.name)),
    curvature=Slider(0.7, "Curvature α", low=0.4, high=1.4),
    loss_aversion=Slider(2, "Loss aversion λ", low=0.5, high=4),
    gamma=Slider(2.5, "Quantum: dissonance γ", low=-6, high=6, role="quantum"),
    sensitivity=Slider(1.5, "Rival: sensitivity", high=6, role="classical"),
    study=Choice(data.TVERSKY_SHAFIR.name, "Data", options=list(_GAMBLES)),
)
def plans(study: str, **settings: float) -> Scene:
    chosen, panels, deviances = _GAMBLES[study], [], []
    for family, role in (_QUANTUM, "quantum"), (_RIVAL, "classical"):
        parameters = {name: settings[name] for name in family.bounds}
        fit = score_counts(family, parameters, planning.study_counts(chosen))
        bars = Bars(f"{family.name}: p(gamble again)")
        names = "After a win", "After a loss", "Before knowing"
        for name, rate, observed in zip(names, fit.predicted[:, 0], chosen.rates, strict=True):
            bars.bar(name, float(rate), role, observed=observed)
        panels.append(bars)
        deviances.append(fit.g_squared)
    caption = "G² is {:.1f} for the quantum model and {:.1f} for the reference-point model."
    return Scene(*panels, caption=caption.format(*deviances))


@explorer(
    "A Bayes factor, and its priors",
    presets={
        "Wide priors": {},
        "Normal priors": {"shape": "normal"},
        "γ learnt from the dilemmas": {"centre": 2, "width": 1},
        "γ chosen with hindsight": {"centre": 1.5, "width": 0.3},
        "The first gamble study": {"study": data.TVERSKY_SHAFIR.name},
    },
    centre=Slider(0, "Prior for γ: centre", low=-4, high=4, step=0.1),
    width=Slider(6, "Prior for γ: half-width", low=0.2, high=6, step=0.1),
    rival_width=Slider(6, "Prior for sensitivity: width", low=0.2, high=6, step=0.1),
    shape=Choice(_FLAT, "Shape of the priors", options=[_FLAT, "normal"]),
    study=Choice(data.LAMBDIN.name, "Data", options=list(_GAMBLES)),
)
def bayes_factor(centre: float, width: float, rival_width: float, shape: str, study: str) -> Scene:
    result = planning.compare(
        _GAMBLES[study],
        gamma_centre=centre,
        gamma_width=width,
        sensitivity_width=rival_width,
        normal=shape != _FLAT,
    )
    tallest = max(result.quantum.likelihood.max(), result.classical.likelihood.max())
    charts = []
    for family, evidence, role, name in (
        (_QUANTUM, result.quantum, "quantum", "dissonance γ"),
        (_RIVAL, result.classical, "classical", "sensitivity"),
    ):
        span = list(family.bounds.values())[-1]
        share = evidence.average / tallest
        average = f"{share:.2g}" if share >= 0.001 else "under 0.001"
        title = f"{family.name}: average likelihood {average}"
        chart = Plot(title, x=span, y=(0, 1.05), x_label=name, y_ticks=[])
        chart.band(evidence.values, 0, evidence.prior / evidence.prior.max(), "guide", fill=0.22)
        chart.curve(evidence.values, evidence.likelihood / tallest, role)
        charts.append(chart.legend("likelihood", role).legend("prior", "guide", "area"))
    return Scene(*charts, caption=_verdict(result.bayes_factor))


def _verdict(factor: float) -> str:
    # Rounded first, so that the word agrees with the number shown.
    odds = max(factor, 1 / factor)
    odds = round(odds, 1 if odds < 10 else 0)
    if odds == 1:
        return "The Bayes factor is 1.0: the data favour neither model."
    strength = "weak" if odds < 3 else "positive" if odds < 20 else "strong"
    size = f"{odds:.1f}" if odds < 10 else f"{odds:.0f}" if odds < 1000 else "over 1,000"
    winner = "quantum" if factor > 1 else "reference-point"
    return f"The Bayes factor is {size} to 1 for the {winner} model: {strength} evidence."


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
    ends, ticks = (-_MOST_ODDS, _MOST_ODDS), {math.log(20) * k: name for k, name in _ODDS.items()}
    each = Plot(
        "Each person’s odds for quantum",
        x=ends,
        y=ends,
        x_label="by best fit",
        y_label="by average fit (Bayes factor)",
        x_ticks=ticks,
        y_ticks=ticks,
    )
    each.line([(-_MOST_ODDS, -_MOST_ODDS), (_MOST_ODDS, _MOST_ODDS)], width=1, dashed=True)
    each.line([(-_MOST_ODDS, 0), (_MOST_ODDS, 0)], width=1).line(
        [(0, -_MOST_ODDS), (0, _MOST_ODDS)], width=1
    )
    points = np.column_stack([leads, factors])
    off_scale = abs(points).max(axis=1) > _MOST_ODDS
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
        x=_RATE_ENDS,
        y=_RATE_ENDS,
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
