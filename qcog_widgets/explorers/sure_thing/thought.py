"""Pothos and Busemeyer's model of thinking the choice over, beside a Markov model."""

import numpy as np

from qcog_widgets.data import sure_thing as data
from qcog_widgets.explorers.sure_thing.bands import against_band
from qcog_widgets.interaction import Choice, Slider, explorer
from qcog_widgets.models import sure_thing
from qcog_widgets.models.goodness import rmse
from qcog_widgets.models.sure_thing import thinking as model
from qcog_widgets.models.sure_thing.thinking import DECISION_TIME, Prediction
from qcog_widgets.quantum import Array, unitary
from qcog_widgets.scene import Bars, Grid, Plot, Route, Scene, Slide, number

STUDIES = {study.name: study for study in data.DILEMMAS + data.GAMBLES}
_STARTS = {
    "Not told": model.UNKNOWN,
    "Other defected": model.KNOWN_DEFECT,
    "Other cooperated": model.KNOWN_COOPERATE,
}
_ROLES = "first", "second"
_STEPS = 56
_TIMES = np.linspace(0, 2, _STEPS + 1)


def _best(study: data.Study) -> dict[str, float]:
    fit = sure_thing.best_fit(sure_thing.QUANTUM, study)
    return {name: round(value, 2) for name, value in fit.parameters.items()}


MU = Slider(_best(data.DILEMMA_MEAN)["mu"], "Payoff μ", low=-1, high=1)
GAMMA = Slider(_best(data.DILEMMA_MEAN)["gamma"], "Dissonance γ", low=-4, high=4)
TIME = Slider(1, "Time (1 = the decision)", high=2, play=8)


def _against_band(result: Prediction) -> str:
    return against_band(result.band, result.unknown)


@explorer(
    "Four thoughts",
    presets={
        "Before thinking": {"time": 0},
        "Payoff alone": {"gamma": 0},
        "Payoff and dissonance": {},
        "Told “cooperated”": {"news": "Other cooperated"},
    },
    time=TIME,
    mu=MU,
    gamma=GAMMA,
    news=Choice("Not told", "The news", options=list(_STARTS)),
)
def four_thoughts(time: float, mu: float, gamma: float, news: str) -> Scene:
    tables = model.thoughts(_STARTS[news], mu=mu, gamma=gamma, time=time * DECISION_TIME)
    rows, columns = ["“They defect”", "“They cooperate”"], ["I defect", "I cooperate"]
    models = ("Quantum: squared amplitudes", "quantum"), ("Markov: probabilities", "classical")
    grids = [
        Grid(title, table, rows, columns, role, corner="Belief")
        for (title, role), table in zip(models, tables, strict=True)
    ]
    quantum, markov = (table[:, 0].sum() for table in tables)
    caption = f"The “I defect” column adds to {quantum:.2f} in the quantum model"
    return Scene(*grids, caption=f"{caption} and {markov:.2f} in the Markov model.")


def _history(name: str, role: str, course: Array, now: Prediction, time: float) -> Plot:
    chart = Plot(
        f"{name}: p(you defect)",
        x=(0, 2),
        x_label="time (shaded: the band)",
        x_ticks={0: "0", 1: "1: decide", 2: "2"},
        aspect=1.1,
    )
    chart.band(_TIMES, course[:, 0], course[:, 1]).vertical(time, drag="time")
    for row, (colour, rate) in enumerate(zip((*_ROLES, role), now.rates, strict=True)):
        chart.curve(_TIMES, course[:, row], colour, width=3.2 if row == 2 else 1.6, dashed=row == 1)
        name = f"{data.DILEMMA.conditions[row]}: {rate:.2f}"
        chart.point(time, rate, colour).legend(name, colour, "dashes" if row == 1 else "line")
    return chart


@explorer(
    "Thinking it over",
    presets={
        "Best fit to the dilemmas": {},
        "No dissonance": {"gamma": 0},
        "Decide in half the time": {"time": 0.5},
        "Best fit to the first gamble": _best(data.TVERSKY_SHAFIR),
    },
    time=TIME,
    mu=MU,
    gamma=GAMMA,
)
def thinking(time: float, mu: float, gamma: float) -> Scene:
    waves = sure_thing.predict_many(mu, gamma, time=np.append(_TIMES, time) * DECISION_TIME)
    quantum = Prediction(*waves[-1].tolist())
    markov = sure_thing.predict_markov(mu=mu, gamma=gamma, time=time * DECISION_TIME)
    flows = model.markov_course(mu=mu, gamma=gamma, time=2 * DECISION_TIME, steps=_STEPS)

    def routes() -> list[Route]:
        turn = unitary(model.hamiltonian(mu, gamma), time * DECISION_TIME)
        defect = [("defect", np.diag(model.DEFECTS))]
        return [Route(at, defect, unitary=turn, start=name.lower()) for name, at in _STARTS.items()]

    caption = f"The untold quantum player is {_against_band(quantum)}. "
    return Scene(
        _history("Quantum", "quantum", waves[:-1], quantum, time),
        _history("Markov", "classical", flows, markov, time),
        caption=f"{caption}The untold Markov player is {_against_band(markov)}.",
        calculation=routes,
    )


@explorer(
    "Resolving the uncertainty",
    presets={
        "Best fit to the dilemmas": {},
        "Belief settled first": {"resolved": 1},
        "Best fit to the first gamble": _best(data.TVERSKY_SHAFIR) | {"study": "Tversky & Shafir"},
        "Best try at Shafir & Tversky": _best(data.SHAFIR_TVERSKY) | {"study": "Shafir & Tversky"},
    },
    resolved=Slider(0, "Chance the belief is settled"),
    mu=MU,
    gamma=GAMMA,
    study=Choice(data.DILEMMA_MEAN.name, "Data", options=list(STUDIES)),
)
def decision(resolved: float, mu: float, gamma: float, study: str) -> Scene:
    chosen = STUDIES[study]
    now, *ends = map(sure_thing.predict(mu=mu, gamma=gamma).resolve, (resolved, 0, 1))
    answer = f"p(you {chosen.task.answer})"
    chart = Plot(x_label="chance the belief is settled first", y_label=f"{answer}, not told")
    chart.band((0, 1), now.band.low, now.band.high, label="the model’s band")
    chart.curve((0, 1), [end.unknown for end in ends])
    chart.horizontal(chosen.rates[2], "data", "people, not told")
    chart.point(resolved, now.unknown, "quantum", drag=Slide(x="resolved"))
    bars = Bars(answer)
    for row in zip(
        chosen.task.conditions, now.rates, (*_ROLES, "quantum"), chosen.rates, strict=True
    ):
        bars.bar(*row[:3], observed=row[3])
    error = rmse(chosen.rates, now.rates)
    caption = (
        f"Interference is {number(now.interference)}, which puts “not told” {_against_band(now)}. "
        f"The typical miss (RMSE) is {error:.3f}."
    )
    return Scene(chart, bars, caption=caption)
