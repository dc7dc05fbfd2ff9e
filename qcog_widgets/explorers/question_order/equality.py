"""The QQ equality: in the models, in six polls, and with news between the questions."""

from functools import cache

import numpy as np

from qcog_widgets.data.question_order import POLLS, ROSE_JACKSON
from qcog_widgets.explorers.question_order.paths import GORE, STATE
from qcog_widgets.interaction import Angle, Choice, Slider, explorer
from qcog_widgets.models import question_order
from qcog_widgets.models.goodness import p_text
from qcog_widgets.models.polling import FITS
from qcog_widgets.proportions import ALPHA
from qcog_widgets.quantum import Array
from qcog_widgets.scene import Bars, Grid, Plane, Plot, Scene, number

_QUANTUM = {"model": ["plane", "4-D"]}
_SECOND_PLANE = {"model": ["4-D"]}
_CLASSICAL = {"model": ["repeat"]}
_POLLS = {poll.name: poll for poll in POLLS}


@cache
def _tests(poll: str) -> tuple[question_order.QQTest, question_order.OrderEffects]:
    counts = _POLLS[poll].counts
    return question_order.qq_test(*counts), question_order.order_effects(*counts)


def _grids(tables: Array, a: str, b: str, role: str) -> list[Grid]:
    rows, columns = ([f"{name} yes", f"{name} no"] for name in (a, b))
    return [
        Grid(f"{name} first", table, rows, columns, role, highest=table.sum(), digits=3)
        for name, table in zip((a, b), tables, strict=True)
    ]


@explorer(
    "Try to break the QQ equality",
    presets={
        "A plane": {},
        "Two planes": {"model": "4-D"},
        "No quantum theory at all": {"model": "repeat"},
    },
    model=Choice(
        "plane",
        "Model",
        options={"plane": "one plane", "4-D": "two planes (4-D)", "repeat": "classical repeat"},
    ),
    state=Angle(STATE.default, STATE.label, low=0, high=180, when=_QUANTUM),
    gore=Angle(GORE.default, GORE.label, low=0, high=90, when=_QUANTUM),
    weight=Slider(0.6, "Share in the first plane", when=_SECOND_PLANE),
    other_state=Angle(150, "Arrow, second plane", low=0, high=180, when=_SECOND_PLANE),
    other_gore=Angle(15, "Gore axis, second plane", low=0, high=90, when=_SECOND_PLANE),
    **{
        name: Slider(round(FITS["Classical repeat"].parameters[name], 2), label, when=_CLASSICAL)
        for name, label in {
            "a": "Trusts Clinton",
            "b_given_a": "Trusts Gore, if Clinton",
            "b_given_not_a": "Trusts Gore, if not Clinton",
            "repeat": "Chance of repeating",
        }.items()
    },
)
def break_qq(
    model: str,
    state: float,
    gore: float,
    weight: float,
    other_state: float,
    other_gore: float,
    **opinions: float,
) -> Scene:
    role = "classical" if model == "repeat" else "quantum"
    if model == "repeat":
        tables = question_order.classical_repeat(**opinions)
    else:
        share = weight if model == "4-D" else 1
        tables = question_order.four_dimensions(share, state, gore, other_state, other_gore)
    bars = Bars("Two different answers", digits=3)
    for name, table in zip(("Clinton", "Gore"), tables, strict=True):
        bars.stack(f"{name} first", [(table[0, 1], role), (table[1, 0], role)])
    rates = question_order.yes_rates(tables)
    reach = 1 if model == "repeat" else 0.5
    effects = Bars("Order effect (asked second minus first)", limits=(-reach, reach))
    effects.bar("Clinton", rates[1] - rates[0], "first").bar("Gore", rates[3] - rates[2], "second")
    one, other = question_order.disagreement(tables)
    caption = (
        f"The answers differ with probability {one:.3f} when Clinton comes first and {other:.3f} "
        f"when Gore does, so q = {number(one - other, 3)}."
    )
    return Scene(_grids(tables, "Clinton", "Gore", role), [bars, effects], caption=caption)


@explorer(
    "The QQ test on six polls",
    presets={
        "Clinton and Gore": {},
        "A large order effect": {"poll": "Racial hostility"},
        "The failure": {"poll": ROSE_JACKSON.name},
        "Too small to tell": {"poll": "Racial hostility (lab)"},
    },
    poll=Choice(POLLS[0].name, "Poll", options=list(_POLLS)),
)
def six_polls(poll: str) -> Scene:
    chart = Plot(
        "q, with its 95% interval",
        x=(-0.1, 0.22),
        y=(-len(POLLS) + 0.5, 0.7),
        x_label="q",
        y_ticks=[],
        aspect=0.95,
    )
    chart.vertical(0, "quantum")
    for row, one in enumerate(POLLS):
        test, chosen = _tests(one.name)[0], one.name == poll
        chart.line([(test.low, -row), (test.high, -row)], "data", width=3 if chosen else 1.5)
        chart.dots((test.q, -row), radius=6 if chosen else 4, hollow=not chosen)
        chart.text((0.005, -row), one.name, anchor="start", size=12, bold=chosen, shift=(0, 14))
        chart.button((test.q, -row), 0.015, f"Show {one.name}", {"poll": one.name})
    shown = _POLLS[poll]
    test, effects = _tests(poll)
    caption = (
        f"The answers differ for {test.a_first.value:.1%} in one order and "
        f"{test.b_first.value:.1%} in the other, so q = {number(test.q, 3)} "
        f"({p_text(test.p_value)}). QQ is "
        f"{'rejected' if test.p_value < ALPHA else 'not rejected'}. For an order effect of any "
        f"kind, {p_text(effects.p_value)}."
    )
    counts = np.array(shown.counts)
    return Scene(chart, _grids(counts, shown.a, shown.b, "data"), caption=caption)


@explorer(
    "News between the questions",
    presets={"A small turn": {}, "No news": {"turn": 0}},
    jackson=Angle(50, "“Jackson yes” axis", low=0, high=90),
    turn=Angle(-10, "Turn caused by the news", low=-20, high=20),
)
def interruption(jackson: float, turn: float) -> Scene:
    plane = Plane("After a first yes, the arrow turns", view=(-20, 93), holding=[jackson + turn])
    plane.axis(0, "Rose yes").axis(jackson, "Jackson yes", "second", drag="jackson")
    for start, role in ((0, "first"), (jackson, "second")):
        drag = "turn" if role == "first" else None
        plane.state(start + turn, "after the news" * bool(turn), role, drag=drag)
        plane.arc((0, 0), 0.6, start, start + turn, role, width=2)
    # Where the arrow starts does not affect how often the two answers differ.
    rates = question_order.disagreement(question_order.interrupted(0, jackson, turn))
    polled = question_order.disagreement(ROSE_JACKSON.counts)
    bars = Bars("Two different answers", observed="the Gallup poll")
    for name, rate, seen in zip(("Rose", "Jackson"), rates, polled, strict=True):
        bars.bar(f"{name} first", rate, observed=seen)
    caption = (
        f"The model gives q = {number(rates[0] - rates[1])}; "
        f"the poll found {polled[0]:.2f} − {polled[1]:.2f} = {number(polled[0] - polled[1])}."
    )
    return Scene(plane, bars, caption=caption)
