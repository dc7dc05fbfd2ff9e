"""What total probability allows, what interference adds, and where the studies fall."""

import numpy as np

from qcog_widgets.data import sure_thing as data
from qcog_widgets.interaction import Choice, Phase, Slider, Switch, explorer
from qcog_widgets.models import sure_thing
from qcog_widgets.models.sure_thing.evidence import past_classical_band, past_quantum_band
from qcog_widgets.scene import SMALL, Bars, Phasors, Plot, Scene, Slide, digits_apart, number

_GROUPS = {
    "dilemmas": ("Dilemma", data.DILEMMAS),
    "gambles": ("Gamble", data.GAMBLES),
    "holiday": ("Holiday", data.HOLIDAYS),
    "faces": ("Faces", data.CATEGORISATIONS),
}
_WEIGHT = "Weight: chance they defect"
_PHASES = np.linspace(0, 180, 31)


def _rates(study: data.Study) -> dict[str, float]:
    names = "first", "second", "observed"
    return {name: round(rate, 2) for name, rate in zip(names, study.rates, strict=True)}


def _controls(study: data.Study) -> dict[str, Slider]:
    labels = "Defect, told “defected”", "Defect, told “cooperated”", "Defect, not told (people)"
    rates = _rates(study).items()
    return {name: Slider(rate, label) for (name, rate), label in zip(rates, labels, strict=True)}


def against_band(band: sure_thing.Band, rate: float) -> str:
    excess = band.excess(rate)
    if not excess:
        return "inside the band"
    size = f"{abs(excess):.{digits_apart(excess)}f}"
    return f"{size} {'below' if excess < 0 else 'above'} the band"


@explorer(
    "The band that total probability allows",
    presets={
        "Shafir & Tversky": {},
        "Sure the other cooperates": {"weight": 0},
        "Mean of four dilemmas": _rates(data.DILEMMA_MEAN),
        "A lawful player": {"first": 0.9, "second": 0.4, "observed": 0.65},
    },
    weight=Slider(0.5, _WEIGHT),
    **_controls(data.SHAFIR_TVERSKY),
)
def total_probability(weight: float, first: float, second: float, observed: float) -> Scene:
    band = sure_thing.classical_band(first, second)
    average = sure_thing.total_probability(first, second, weight)
    chart = Plot(x_label=_WEIGHT.lower(), y_label="p(you defect)", weight=1.3)
    chart.band((0, 1), band.low, band.high).curve((0, 1), (second, first), "classical")
    chart.horizontal(observed, "data", "people, not told")
    chart.point(0, second, "second", drag=Slide(y="second"))
    chart.point(1, first, "first", drag=Slide(y="first"))
    chart.point(weight, average, "classical", "weighted average", drag=Slide(x="weight"))
    bars = Bars("p(you defect)").bar("Told “defected”", first, "first")
    bars.bar("Told “cooperated”", second, "second")
    bars.bar("Not told: weighted average", average, "classical")
    bars.bar("Not told: people", observed, "data").band(band.low, band.high, "the classical band")
    caption = (
        f"{weight:.2f} × {first:.2f} + {1 - weight:.2f} × {second:.2f} = {average:.2f}. "
        f"The observed {observed:.2f} lies {against_band(band, observed)}"
        f"{'.' if observed in band else ': no weight reaches it.'}"
    )
    return Scene(chart, bars, caption=caption)


@explorer(
    "The studies against the band",
    presets={
        "Prisoner’s dilemmas": {},
        "Gambles": {"group": "gambles"},
        "Holiday": {"group": "holiday"},
        "Categorise, then decide": {"group": "faces"},
        "Dilemmas, with interference": {"interference": True},
        "Holiday, with interference": {"group": "holiday", "interference": True},
    },
    group=Choice("dilemmas", "Task", options={key: name for key, (name, _) in _GROUPS.items()}),
    interference=Switch(False, "Add interference’s reach"),
)
def studies(group: str, interference: bool) -> Scene:
    _, chosen = _GROUPS[group]
    task, rows = chosen[0].task, max(len(each) for _, each in _GROUPS.values())
    chart = Plot(
        y=(-rows, 0), x_label=f"share who {task.answer}", x_unit="%", y_ticks=[], aspect=1.1
    )
    chart.legend(task.conditions[2].lower(), "data", "dots")
    chart.legend("classical band", "classical", "area")
    if interference:
        chart.legend("interference’s reach", "quantum", "dashes")
    past = past_quantum_band if interference else past_classical_band
    for row, study in enumerate(chosen):
        first, second, unknown = study.rates
        band, y = sure_thing.classical_band(first, second), -(row + 0.5) * rows / len(chosen) - 0.16
        size = f", n = {min(study.people)}" if study.people else ""
        figures = ", ".join(f"{rate:.0%}" for rate in study.rates)
        chart.text((0.01, y + 0.38), study.name + size, anchor="start", size=12)
        chart.line([(0, y), (1, y)], width=1, opacity=0.25)
        chart.description += f"{study.name}: {figures}. "
        if interference:
            reach = sure_thing.quantum_band(first, second, None)
            sides = reach.low, y - 0.2, reach.high, y + 0.2
            chart.rectangles(*sides, role="quantum", fill=0.1, dashed=True)
        chart.rectangles(band.low, y - 0.13, band.high, y + 0.13, role="classical", fill=0.55)
        if study.weight is not None:
            average = sure_thing.total_probability(first, second, study.weight)
            chart.line([(average, y - 0.2), (average, y + 0.2)], "ink", width=2)
        if study.people:
            margin = past(study).margin
            chart.line([(unknown - margin, y), (unknown + margin, y)], "data")
        chart.dots((unknown, y), radius=5, hollow=not study.people)
    clear = [past(study).clear for study in chosen if study.people]
    limit = "beyond any interference" if interference else "outside the classical band"
    caption = (
        f"The dot is clearly {limit} in {sum(clear)} of {len(clear)} data sets. A line is the 95% "
        f"margin of error of its distance from the {'dashed box' if interference else 'bar'}."
    )
    if len(clear) < len(chosen):
        caption += " Hollow dots have no known sample size, and are not counted."
    if task is data.FACES:
        caption += " An upright tick is the overall rate after judging."
    return Scene(chart, caption=caption)


def _routes(answers: dict[str, sure_thing.Paths], leader: str) -> list[Phasors]:
    """Both answers' arrows, at one scale that fills the room and does not move with the phase."""
    left = min(0, *(paths.first - paths.second for paths in answers.values()))
    right = max(paths.first + paths.second for paths in answers.values())
    rise = sum(paths.second for paths in answers.values())
    span = max(1.1 * (right - left), rise / 0.53)
    panels = []
    for name, paths in answers.items():
        panel = Phasors(
            f"You {name}: sum² = {paths.probability:.2f}, at phase {paths.phase:.0f}°",
            paths.amplitudes,
            ["if they defect", "if they cooperate"],
            drag="phase" if name == leader else None,
            x=((left + right - span) / 2, (left + right + span) / 2),
            y=(-0.07 * span, paths.second + (0.57 * span - rise) / 2),
            weight=1.55,
        )
        # If either panel shrank to fit a screen, the two would lose their one scale.
        panel.shrinks = False
        panels.append(panel.phase("") if name == leader else panel)
    return panels


@explorer(
    "Two routes to each answer",
    presets={
        "No interference": {},
        "Fit the mean of four": {"phase": 31},
        "Shafir & Tversky: at the limit": _rates(data.SHAFIR_TVERSKY) | {"phase": 0},
        "The usual formula": _rates(data.SHAFIR_TVERSKY) | {"phase": 108, "careless": True},
    },
    phase=Phase(90, "Phase θ", high=180),
    **_controls(data.DILEMMA_MEAN),
    weight=Slider(0.5, _WEIGHT, low=0.1, high=0.9),
    careless=Switch(False, "Turn “defect” with no limit"),
)
def two_routes(
    phase: float, first: float, second: float, observed: float, weight: float, careless: bool
) -> Scene:
    defect, cooperate = sure_thing.two_paths(first, second, phase, weight, bounded=not careless)
    leader = "defect" if careless or first + second <= 1 else "cooperate"
    panels = _routes({"defect": defect, "cooperate": cooperate}, leader)

    average = sure_thing.total_probability(first, second, weight)
    swing = sure_thing.two_paths(first, second, 0, weight, bounded=not careless)[0].interference
    band = sure_thing.classical_band(first, second)
    total = defect.probability + cooperate.probability
    chart = Plot(
        f"Defect + cooperate: {defect.probability:.2f} + {cooperate.probability:.2f} = {total:.2f}",
        x=(0, 180),
        x_label=f"phase θ of the “{leader}” arrows",
        y_label="p(you defect), not told; shaded: the band",
        x_unit="°",
        y_ticks=[0, 0.5, 1],
        aspect=1.2,
    )
    rates = {"first": first, "second": second, "observed": observed}
    people = next((study.name for study in data.DILEMMAS if _rates(study) == rates), "people")
    chart.band((0, 180), band.low, band.high).horizontal(observed, "data")
    chart.label([(x, observed) for x in (130, 50)], people, "data", toward=(0, -1), size=SMALL)
    chart.curve(_PHASES, average + swing * np.cos(np.radians(_PHASES)))
    chart.point(phase, min(1, defect.probability), "quantum", drag=Slide(x="phase"))
    reach = sure_thing.quantum_band(first, second, weight)
    if round(total, 2) != 1:
        caption = f"“Cooperate” cannot make up the difference. The answers add to {total:.2f}: "
        caption += "these are not probabilities."
    else:
        # Rounding error must not tip two equal numbers, such as 0.905, opposite ways.
        average, chance = round(average, 9), round(defect.probability, 9)
        miss = reach.excess(observed)
        digits, verdict = digits_apart(observed, observed - miss), "misses" if miss else "includes"
        caption = (
            f"The average, {average:.2f}, plus interference of {number(defect.interference)}: you "
            f"defect with probability {chance:.2f}. At this weight, phases can give "
            f"{reach.low:.{digits}f} to {reach.high:.{digits}f}, which "
            f"{verdict} the observed {observed:.{digits}f}."
        )
    return Scene(panels, chart, caption=caption)
