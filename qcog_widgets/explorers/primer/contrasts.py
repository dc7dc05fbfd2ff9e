"""Undecided against unknown, compatible against incompatible, and what a phase changes."""

import numpy as np

from qcog_widgets.explorers.primer.shadows import EMPLOYED, ORDERS, ROLES, in_order, two_axes
from qcog_widgets.interaction import Angle, Choice, Phase, State, Steps, explorer
from qcog_widgets.models import primer
from qcog_widgets.scene import Bars, Canvas, Phasors, Plot, Scene, digits_apart, number, printed_gap

_QUESTIONS_4D = {"happy": primer.HAPPY_4D, "employed": primer.EMPLOYED_4D}
_CELLS = np.array([(0.55, 1.65), (1.65, 1.65), (0.55, 0.55), (1.65, 0.55)])
_PHASES = np.linspace(0, 360, 49)


def _interference(paths: primer.Paths) -> str:
    gap = printed_gap(paths.superposition, paths.mixture)
    if not gap:
        return "There is no interference."
    return f"The interference is {'+' if gap > 0 else ''}{number(gap)}."


@explorer(
    "Undecided, or decided in secret?",
    presets={
        "Half and half": {},
        "Tilted the other way": {"state": -45},
        "Already certain": {"state": 0},
    },
    state=Angle(45, "The undecided arrow", low=-45, high=90),
    employed=Angle(30, "Employed axis", low=0, high=90),
)
def superposition(state: float, employed: float) -> Scene:
    paths = primer.paths(state, employed)
    plane = two_axes(employed, view=(-3, 93), holding=[state]).axis(90, "not happy")
    plane.shadow(state, employed, "quantum", width=10)
    for angle, part in ((0, paths.first), (90, 1 - paths.first)):
        if round(100 * part):
            plane.state(angle, "", "classical").shadow(angle, employed, "classical", width=2)
            side = (0.8, 0) if angle == 0 else (0, 0.8)
            plane.label(side, f"{100 * part:.0f} decided", "classical", toward=(side[1], -side[0]))
    plane.state(state, "100 undecided", "quantum", drag="state")
    bars = Bars("Share who say yes", percent=True).heading("If we ask “Are you happy?”")
    bars.bar("Undecided", paths.first).bar("Decided", paths.first, "classical")
    bars.heading("If instead we ask “Are you employed?”")
    bars.bar("Undecided", paths.superposition).bar("Decided", paths.mixture, "classical")
    caption = (
        f"On “happy” both rooms give {paths.first:.0%}. On “employed” the undecided give "
        f"{paths.superposition:.0%} and the decided {paths.mixture:.0%}. {_interference(paths)}"
    )
    return Scene(plane, bars, caption=caption)


@explorer(
    "Compatible questions: an axis for each pair of answers",
    presets={
        "The arrow": {},
        "Employed": {"step": 1},
        "Employed, then happy": {"step": 2},
        "Happy, then employed": {"step": 2, "first": "happy"},
        "Sure of both": {"state": (1, 0, 0, 0)},
    },
    step=Steps(0, "Step", names=["Before any question", "Yes to the first", "Yes to both"]),
    first=Choice("employed", "Order", options=ORDERS),
    state=State(
        (0.7, 0.3, 0.4, 0.26**0.5),
        "Arrow",
        names=["happy and employed", "happy only", "employed only", "neither"],
    ),
)
def compatible(step: int, first: str, state: tuple[float, ...]) -> Scene:
    names = in_order(first)
    fates = [""] * 4
    for name, turn in reversed(list(zip(names[:step], ("first", "second"), strict=False))):
        for cell in np.flatnonzero(_QUESTIONS_4D[name].diagonal() == 0):
            fates[cell] = f"ruled out {turn}"
    kept = np.array([not fate for fate in fates])
    grid = Canvas(x=(-0.6, 2.25), y=(-0.05, 2.5), weight=1.15)
    for place, (row, column) in enumerate([("happy", "employed"), ("not happy", "not employed")]):
        grid.text((-0.3, 1.65 - 1.1 * place), row, "first", room=0.5)
        grid.text((0.55 + 1.1 * place, 2.34), column, "second")
    grid.rectangles(*(_CELLS - 0.55).T, *(_CELLS + 0.55).T, fill=0)
    half = np.abs(state)[:, None] * 0.42
    sides = np.hstack([_CELLS - half, _CELLS + half]) + 0.1 * np.array([0, 1, 0, 1])
    grid.rectangles(*sides[kept].T, role="quantum", fill=0.45)
    grid.rectangles(*sides[~kept].T, fill=0, dashed=True)
    for centre, amplitude, fate in zip(_CELLS, state, fates, strict=True):
        signed = number(amplitude)
        signed = f"({signed})" if signed.startswith("−") else signed
        words = fate or f"{signed}² = {amplitude**2:.2f}"
        grid.text(centre - (0, 0.44), words, "guide" if fate else "ink", size=12)
    routes = {
        one: primer.route(state, _QUESTIONS_4D[one], _QUESTIONS_4D[two])
        for one, two in map(in_order, ORDERS)
    }
    bars = Bars("Probabilities")
    for name, role in ROLES.items():
        bars.bar(f"p({name})", routes[name].first, role)
    for name, order in ORDERS.items():
        bars.bar(f"p({order.replace(',', '')})", routes[name].both)
    left = float(np.square(state)[kept].sum())
    captions = [
        f"Each square’s side is the arrow’s shadow on one axis. The areas add up to {left:.0f}.",
        f"The shadow on “{first}” keeps two of the four squares, with an area of {left:.2f}.",
        f"The shadow on “{names[1]}” then keeps one square, with an area of {left:.2f}. "
        "The other order ends on the same square.",
    ]
    return Scene(grid, bars, caption=captions[step])


@explorer(
    "You cannot be sure of both",
    presets={
        "Sure of happy": {},
        "Sure of employed": {"state": 40},
        "The best compromise": {"state": 20},
        "As incompatible as can be": {"employed": 45},
        "Compatible": {"employed": 90},
    },
    state=Angle(0, "Arrow"),
    employed=EMPLOYED,
)
def trade_off(state: float, employed: float) -> Scene:
    route = primer.plane_route(state, 0, employed)
    plane = two_axes(employed, view="full")
    plane.shadow(state, 0)
    plane.shadow(state, employed, "second")
    plane.state(state, drag="state")
    chart = Plot(
        "In a corner, both answers are certain",
        x=(-0.04, 1.04),
        y=(-0.04, 1.04),
        x_label="p(happy)",
        y_label="p(employed)",
        x_ticks=[0, 0.5, 1],
        y_ticks=[0, 0.5, 1],
        aspect=1,
        weight=1.2,
    )
    chart.curve(*primer.attainable(employed))
    chart.dots([(0, 0), (0, 1), (1, 0), (1, 1)], "classical", hollow=True)
    chart.point(route.first, route.second_alone, "state", "this arrow")
    limit = (
        "These questions are compatible: the curve reaches two corners."
        if employed in (0, 90)
        else "The curve reaches no corner: no arrow makes both answers certain."
    )
    happy, job = route.first, route.second_alone
    digits = digits_apart(max(min(happy, 1 - happy), min(job, 1 - job)))
    caption = f"p(happy) is {happy:.{digits}f} and p(employed) is {job:.{digits}f}. {limit}"
    return Scene(plane, chart, caption=caption)


@explorer(
    "What a phase does",
    presets={
        "A sixth of a turn": {},
        "In step": {"phase": 0},
        "No interference": {"phase": 90},
        "Opposed": {"phase": 180},
    },
    phase=Phase(60, "Phase", play=6),
    state=Angle(45, "Arrow", low=0, high=50),
    employed=Angle(30, "Employed axis", low=0, high=50),
)
def phase(phase: float, state: float, employed: float) -> Scene:
    paths = primer.paths(state, employed, phase)
    # The ranges hold both arrows at every phase, and keep one shape so that the panel does too.
    along = paths.by_yes.real
    reach = max(abs(paths.by_no) + 0.08, (along + 0.08) / 1.5)
    steps = Phasors(
        "Two routes to “employed”",
        [paths.by_yes, paths.by_no],
        ["via happy", "via not happy"],
        total=f"total {abs(paths.by_yes + paths.by_no):.2f}",
        drag="phase",
        x=(along - 1.5 * reach, along + reach),
        y=(-reach, reach),
        weight=1.3,
    )
    chart = Plot(
        "The total, squared",
        x=(0, 360),
        x_label="phase",
        x_unit="°",
        y_label="p(employed)",
        aspect=0.9,
    )
    swing = primer.paths(state, employed).interference
    chart.curve(_PHASES, paths.mixture + swing * np.cos(np.radians(_PHASES)))
    chart.horizontal(paths.mixture, "classical", "decided in secret")
    chart.point(phase, paths.superposition, "quantum")
    caption = (
        f"p(employed) is {paths.superposition:.2f}. {_interference(paths)} "
        f"p(happy) stays at {paths.first:.2f}, whatever the phase."
    )
    return Scene(steps, chart, caption=caption)
