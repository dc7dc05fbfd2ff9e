"""Asking the first question again, and asking many in a row."""

import numpy as np

from qcog_widgets.explorers.question_order.paths import GORE, STATE
from qcog_widgets.interaction import Angle, Slider, explorer
from qcog_widgets.models import question_order
from qcog_widgets.models.primer import axis
from qcog_widgets.models.repeated_questions import changed_answer, run_of_questions
from qcog_widgets.quantum import ray
from qcog_widgets.scene import Bars, Plane, Plot, Scene, number

_LONGEST = 12


@explorer(
    "Clinton, Gore, and Clinton again",
    presets={
        "Some change their answer": {},
        "A coin toss": {"gore": 45},
        "Nobody changes": {"gore": 0},
    },
    state=STATE,
    gore=GORE,
)
def asked_again(state: float, gore: float) -> Scene:
    plane = Plane("One path: yes, yes, and then no", view="quadrant")
    plane.axis(0, "Clinton yes", opposite="Clinton no")
    plane.axis(gore, "Gore yes", "second", drag="gore").state(state, "ψ", drag="state")
    shadow = plane.shadow(state, 0, "first", "1")
    plane.shadow(plane.shadow(shadow, gore, "second", "2"), 90, "quantum", "3", width=9)
    changed = changed_answer(ray(state), axis(0), axis(gore))
    rates = question_order.yes_rates(question_order.plane(state, gore))
    bars = Bars("Over all eight paths", limits=(0, 0.5))
    bars.bar("The Clinton answer changes", changed)
    bars.bar("Size of Clinton’s order effect", abs(rates[1] - rates[0]), "first")
    bars.bar("Size of Gore’s order effect", abs(rates[3] - rates[2]), "second")
    caption = (
        f"With the axes {gore:.0f}° apart, the model says that {changed:.0%} of people contradict "
        f"their own answer about Clinton. His order effect is {number(rates[1] - rates[0])}."
    )
    return Scene(plane, bars, caption=caption)


@explorer(
    "One politician after another",
    presets={"Ten politicians": {}, "Nearly the same question": {"step": 5}, "Two": {"asked": 2}},
    step=Angle(25, "Angle between neighbours", low=5, high=45),
    asked=Slider(10, "Questions asked", low=1, high=_LONGEST, whole=True, play=6),
)
def shrinking_arrow(step: float, asked: int) -> Scene:
    run = run_of_questions(step, asked)
    numbers = np.arange(1, asked + 1)
    turns = np.radians(step * numbers)
    ways = np.column_stack([np.cos(turns), np.sin(turns)])
    tips = ways * np.sqrt(run.all_yes)[:, None]
    plane = Plane(description=f"The shadow after {asked} yeses, spiralling inwards")
    plane.line(np.stack([0 * ways, ways], axis=1), width=1, opacity=0.5).state(0, "ψ")
    plane.line([(1, 0), *tips], "quantum", dashed=True).dots(tips, "quantum", radius=3)
    plane.arrow((0, 0), ways[-1], "third", width=1.5).arrow((0, 0), tips[-1], "quantum", width=4)
    plane.label(ways[-1], "stretched back", "third", toward=ways[-1], size=12)
    chart = Plot(
        x=(0.5, _LONGEST + 0.5),
        x_ticks=range(2, _LONGEST + 1, 2),
        x_label="question",
        y_label="probability",
        aspect=1,
        weight=1.15,
    )
    for values, role, label in (
        (run.yes_after_all_yes, "third", "yes, given all yeses so far"),
        (run.yes, "first", "yes, among everybody"),
        (run.all_yes, "quantum", "yes every time"),
    ):
        chart.curve(numbers, values, role, width=1.5).points(numbers, values, role)
        chart.legend(label, role)
    caption = (
        f"By question {asked}, {run.all_yes[-1]:.0%} of people have said yes every time. Of those "
        f"who had done so until now, {run.yes_after_all_yes[-1]:.0%} say yes to this one. Of "
        f"everybody, {run.yes[-1]:.0%} do."
    )
    return Scene(plane, chart, caption=caption)
