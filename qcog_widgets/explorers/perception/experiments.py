"""Two proposed tests of whether a percept is definite while nobody asks about it."""

import numpy as np

from qcog_widgets.interaction import Angle, Choice, Slider, explorer
from qcog_widgets.models import perception
from qcog_widgets.proportions import power
from qcog_widgets.scene import Bars, Plane, Plot, Scene, digits_apart, printed_gap

_GAPS = np.linspace(0, 0.5, 51).tolist()
_QUANTUM = {"model": ["quantum"]}


@explorer(
    "The temporal Bell inequality",
    presets={
        "A classical switch": {"model": "classical"},
        "The turning arrow": {},
        "A look in the middle": {"middle_look": 1},
    },
    model=Choice(
        "quantum", "Model", options={"classical": "classical switch", "quantum": "turning arrow"}
    ),
    gap=Slider(0.2, "Gap between moments", high=_GAPS[-1], unit=" s"),
    speed=Slider(150, "Speed of the turn", low=30, high=180, step=5, unit="°/s", when=_QUANTUM),
    middle_look=Slider(0, "Chance of a middle look", when=_QUANTUM),
    rate=Slider(1, "Flips a second", low=0.1, high=5, step=0.1, when={"model": ["classical"]}),
)
def temporal_bell(model: str, gap: float, speed: float, middle_look: float, rate: float) -> Scene:
    def predict(time: float) -> perception.TemporalBell:
        if model == "classical":
            return perception.classical_switch(rate, time)
        return perception.temporal_bell(speed, time, middle_look)

    now, curve = predict(gap), [predict(time) for time in _GAPS]
    bounds, values = [min(1, each.bound) for each in curve], [each.two_gaps for each in curve]
    plot = Plot(
        x=(0, _GAPS[-1]), x_label="gap, in seconds", y_label="chance that two reports differ"
    )
    plot.band(_GAPS, 0, bounds, "guide", fill=0.12)
    plot.band(_GAPS, bounds, np.maximum(bounds, values), "quantum", fill=0.35)
    plot.curve(_GAPS, bounds, "guide", "bound", dashed=True)
    plot.curve(_GAPS, values, model, "first and last")
    plot.vertical(gap, drag="gap").point(gap, now.two_gaps, model)
    bars = Bars("Chance that the views differ", digits=3)
    bars.bar("First and middle moment", now.one_gap, "first")
    bars.bar("Middle and last moment", now.one_gap, "second")
    bars.bar("First and last moment", now.two_gaps, model)
    bars.rule(min(1, now.bound), "bound: the first two added, or 1", "guide")
    digits = digits_apart(now.two_gaps, now.bound) if now.violated else 2
    apart, bound = round(now.two_gaps, digits), round(now.bound, digits)
    verdict = f"broken, by {apart - bound:.{digits}f}" if now.violated else "obeyed"
    caption = (
        f"First and last differ with chance {apart:.{digits}f}; the two short gaps add up to "
        f"{bound:.{digits}f}. The inequality is {verdict}."
    )
    return Scene(plot, bars, caption=caption)


@explorer(
    "One figure, alone or after another",
    presets={
        "Interference": {},
        "Compatible figures": {"b_axis": 0},
        "Carry-over does the same": {"copy": 0.39},
    },
    state=Angle(10, "Arrow", low=0, high=90),
    b_axis=Angle(70, "Figure B’s axis", low=0, high=90),
    copy=Slider(0.1, "Rival: chance of carry-over", role="classical"),
    people=Slider(50, "People in each group", low=10, high=500, step=10, whole=True),
)
def two_figures(state: float, b_axis: float, copy: float, people: int) -> Scene:
    result = perception.two_figures(state, b_axis)
    rival = perception.carry_over(result.a_alone, result.b, copy)
    plane = Plane(view=(-30, 120)).axis(0, "A+", opposite="A−")
    plane.axis(b_axis, "B+", "second", opposite="B−", drag="b_axis").state(state, drag="state")
    for answer in (b_axis, b_axis + 90):
        plane.shadow(plane.shadow(state, answer, "second", width=3), 0, "quantum", width=8)
    bars = Bars("Chance of seeing a figure the + way").bar("B, shown first", result.b, "second")
    bars.bar("A, shown alone", result.a_alone, "first")
    bars.bar("A after B: quantum", result.a_after_b)
    bars.bar("A after B: classical carry-over", rival.a_after_b, "classical")
    chance = power(result.a_alone, people, min(1, result.a_after_b), people)
    study = Bars(percent=True).bar("Power to detect the quantum gap", chance, "data")
    gap, rival_gap = (abs(printed_gap(x.a_alone, x.a_after_b)) for x in (result, rival))
    caption = (
        f"Total probability {f'misses by {gap:.2f}' if gap else 'holds'} in the quantum model. "
        f"With carry-over the gap is {rival_gap:.2f}."
    )
    return Scene(plane, [bars, study], caption=caption)
