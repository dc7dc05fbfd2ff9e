"""The two models of plans and final choices, on the published studies of a single gamble."""

from typing import Any

from qcog_widgets import stored
from qcog_widgets.data import sure_thing as data
from qcog_widgets.family import Family
from qcog_widgets.interaction import Choice, Slider, explorer
from qcog_widgets.models import dynamic_inconsistency as planning
from qcog_widgets.scene import Bars, Plot, Scene
from qcog_widgets.scoring import score_counts

# The largest study asked one group three times, so its likelihood is the least trustworthy.
_GAMBLES = {study.name: study for study in data.GAMBLES if study is not data.ZIANO_REPEATED}
_QUANTUM, _RIVAL = planning.STUDY_FAMILIES
_FLAT = "flat"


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
