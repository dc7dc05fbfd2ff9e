"""The models side by side: on each study's three rates, and on the players of one study."""

import math

import numpy as np

from qcog_widgets import stored
from qcog_widgets.claim import Finding
from qcog_widgets.data import sure_thing as data
from qcog_widgets.explorers.sure_thing.thought import STUDIES
from qcog_widgets.interaction import Choice, explorer
from qcog_widgets.models import sure_thing
from qcog_widgets.models.sure_thing.evidence import covariance, quantum_lead
from qcog_widgets.scene import Bars, Plot, Scene, Table


@explorer(
    "Four models, fitted to each study",
    presets={
        "Mean of four dilemmas": {},
        "The first gamble": {"study": data.TVERSKY_SHAFIR.name},
        "Shafir & Tversky": {"study": data.SHAFIR_TVERSKY.name},
        "A failed replication": {"study": data.ZIANO_GROUPS.name},
    },
    study=Choice(data.DILEMMA_MEAN.name, "Data", options=list(STUDIES)),
)
def contest(study: str) -> Scene:
    chosen = STUDIES[study]
    fits = [sure_thing.best_fit(family, chosen) for family in sure_thing.FAMILIES]
    bars = Bars(f"p(you {chosen.task.answer})")
    for case, condition in enumerate(chosen.task.conditions):
        bars.heading(condition)
        for fit in fits[:3]:
            role = "quantum" if fit.name == sure_thing.QUANTUM.name else "classical"
            rate, hollow = float(fit.predicted[case]), fit.name == sure_thing.REASONS.name
            bars.bar(fit.name, rate, role, observed=chosen.rates[case], hollow=hollow)
    rows = [(fit.name, fit.parameter_count, fit.rmse) for fit in fits]
    table = Table("Typical miss", ["Model", "Parameters", "RMSE"], rows, digits=3)
    best = min(fits[:3], key=lambda fit: round(fit.rmse, 6))
    caption = f"With two parameters, “{best.name}” comes closest (RMSE {best.rmse:.3f}). "
    if chosen.people:
        error = math.sqrt(covariance(chosen).trace() / 3)
        caption += f"Sampling error alone puts a rate about {error:.3f} from its true value."
    else:
        caption += "With no sample size, we cannot say how far to trust that ranking."
    return Scene(bars, table, caption=caption)


_TOLD = {"cooperates": "“cooperated”", "defects": "“defected”"}


@explorer(
    "Eighty-eight players",
    presets={
        "Quantum": {},
        "Markov": {"model": "Markov"},
        "Best response": {"model": "Best response"},
    },
    model=Choice("Quantum", "Model", options=["Quantum", "Markov", "Best response"]),
    told=Choice("cooperates", "Compare with being told", options=_TOLD),
)
def players(model: str, told: str) -> Scene:
    trials = stored.summaries("sure_thing")["dilemma"]
    counts = np.array(trials["players"][told])
    chart = Plot(
        "Players, by defections in 6 games",
        x=(-0.6, 6.6),
        y=(-0.6, 6.6),
        x_label=f"told {_TOLD[told]}",
        y_label="not told",
        x_ticks=range(7),
        y_ticks=range(7),
        aspect=0.9,
    )
    for (known, unknown), count in np.ndenumerate(counts):
        if count:
            role = "first" if unknown < known else "guide"
            chart.dots((known, unknown), role, radius=5 + 2.6 * math.sqrt(count), opacity=0.3)
            chart.text((known, unknown), str(count), size=12)
    chart.line([(-0.5, -0.5), (6.5, 6.5)], width=1, dashed=True, opacity=0.5)

    study, rates = data.BUSEMEYER, trials["fits"][model]["rates"]
    errors = np.sqrt(covariance(study).diagonal())
    bars = Bars("p(defect), averaged over players")
    for condition, seen, error, rate in zip(
        study.task.conditions, study.rates, errors, rates, strict=True
    ):
        people = Finding.from_error(seen, error, counts.sum())
        bars.heading(condition).estimate("People", people, hollow=False)
        bars.bar(model, rate, "quantum" if model == "Quantum" else "classical")
    fewer, more = np.tril(counts, -1).sum(), np.triu(counts, 1).sum()
    caption = (
        f"Without news, {fewer} players defect less than when told {_TOLD[told]}, and {more} "
        "defect more. "
    )
    if model == "Quantum":
        caption += "Each player has a fit of their own; lines are 95% intervals."
    else:
        lead = quantum_lead(model)
        side, gap = ("trails", lead) if lead.value > 0 else ("leads", -lead)
        caption += f"In log likelihood, “{model}” {side} the quantum model by {gap:.0f}."
    return Scene(chart, bars, caption=caption)
