"""Clinton and Gore as axes: every path through two questions, and the rates that they add up to."""

from collections.abc import Collection
from itertools import compress

import numpy as np

from qcog_widgets.data.question_order import CLINTON_GORE_WHOLE_POLL
from qcog_widgets.interaction import Angle, Steps, explorer
from qcog_widgets.models import question_order
from qcog_widgets.models.polling import fit_to_rates
from qcog_widgets.models.primer import axis
from qcog_widgets.models.reciprocity import angle_for
from qcog_widgets.quantum import Array, ray
from qcog_widgets.scene import Bars, Plane, Route, Scene, Space

STATE = Angle(55, "Opinion (the arrow)", low=0, high=90)
GORE = Angle(25, "“Gore yes” axis", low=0, high=90)
_FLAT, _LIFTED = fit_to_rates(question_order.REAL_PLANE), fit_to_rates(question_order.REAL_3D)
_PATHS = ["yes, then yes", "yes, then no", "no, then yes", "no, then no"]


def _axes(state: float, gore: float, title: str = "", no: Collection[str] = ()) -> Plane:
    """The men in `no` get their "no" axes too, and the picture draws back to make room."""
    plane = Plane(title, view=(-3, 93), holding=(-22, 118) if no else ())
    plane.axis(0, "Clinton yes", opposite="Clinton no" * ("Clinton" in no))
    plane.axis(gore, "Gore yes", "second", opposite="Gore no" * ("Gore" in no), drag="gore")
    return plane.state(state, "ψ", drag="state")


@explorer(
    "Four paths in each order",
    presets={
        "Yes, then yes": {},
        "The other way to a yes": {"path": 2},
        "Compatible questions": {"gore": 0},
        "As incompatible as can be": {"gore": 45, "state": 60},
    },
    state=STATE,
    gore=GORE,
    path=Steps(0, "Answers", names=_PATHS),
)
def two_orders(state: float, gore: float, path: int) -> Scene:
    tables = question_order.plane(state, gore)
    clinton_first, clinton_second, gore_first, gore_second = question_order.yes_rates(tables)
    noes = divmod(path, 2)
    columns, routes = [], []
    for names, axes, role, table in (
        (("Clinton", "Gore"), (0, gore), "first", tables[0]),
        (("Gore", "Clinton"), (gore, 0), "second", tables[1].T),
    ):
        plane = _axes(state, gore, ", then ".join(names), list(compress(names, noes)))
        angles = [angle + 90 * no for angle, no in zip(axes, noes, strict=True)]
        halfway = plane.shadow(state, angles[0], role, width=4)
        plane.shadow(halfway, angles[1], "quantum", width=9)
        said = [f"{man} {'no' if no else 'yes'}" for man, no in zip(names, noes, strict=True)]
        routes.append(Route(ray(state), list(zip(said, map(axis, angles), strict=True))))
        bars = Bars()
        for order, value in enumerate(table.ravel().tolist()):
            bars.bar(_PATHS[order], value, hollow=order != path)
        columns.append([plane, bars])
    caption = (
        f"Yes to Clinton: {clinton_first:.2f} asked first, {clinton_second:.2f} asked second. "
        f"Yes to Gore: {gore_first:.2f} asked first, {gore_second:.2f} asked second."
    )
    return Scene(*columns, caption=caption, calculation=lambda: routes)


def _against_gallup(tables: Array) -> tuple[Bars, str]:
    """The four rates beside the poll's, and a sentence on the largest miss."""
    rates = question_order.yes_rates(tables)
    names = [f"{man} asked {turn}" for man in ("Clinton", "Gore") for turn in ("first", "second")]
    bars = Bars("Probability of a yes", observed="the Gallup poll")
    for name, rate, polled in zip(names, rates.tolist(), CLINTON_GORE_WHOLE_POLL, strict=True):
        bars.bar(name, rate, "first" if "Clinton" in name else "second", observed=polled)
    misses = np.abs(rates - CLINTON_GORE_WHOLE_POLL)
    worst = int(misses.argmax())
    if misses[worst] < 0.01:
        return bars, "All four rates are within 0.01 of the poll."
    return bars, (
        f"The largest miss is {misses[worst]:.2f}, on {names[worst]}: "
        f"{rates[worst]:.2f} against the poll’s {CLINTON_GORE_WHOLE_POLL[worst]:.2f}."
    )


@explorer(
    "Can a plane fit the poll?",
    presets={
        "Start": {},
        "Match the first answers": {"state": 45, "gore": 11},
        "Best fit": {"state": _FLAT["state"], "gore": _FLAT["b_axis"]},
    },
    state=STATE,
    gore=GORE,
)
def fit_the_poll(state: float, gore: float) -> Scene:
    plane = _axes(state, gore)
    plane.shadow(state, 0, "first")
    plane.shadow(state, gore, "second")
    bars, verdict = _against_gallup(question_order.plane(state, gore))
    return Scene(plane, bars.rule(0.5, "one half", "guide"), caption=verdict)


@explorer(
    "Lift the arrow out of the plane",
    presets={
        "Still in the plane": {"lift": 0},
        "Lifted": {},
        "Best fit": {
            "lift": angle_for(_LIFTED["weight"]),
            "state": _LIFTED["state"],
            "gore": _LIFTED["b_axis"],
        },
    },
    lift=Angle(30, "Lift out of the floor", low=0, high=90),
    state=Angle(STATE.default, "Opinion, along the floor", low=0, high=90),
    gore=Angle(GORE.default, "“Gore yes” wall", low=0, high=90),
    turn=Angle(25, "Turn the view"),
    pitch=Angle(25, "Tilt the view", low=0, high=90),
)
def third_dimension(lift: float, state: float, gore: float, turn: float, pitch: float) -> Scene:
    level, height = ray(lift)
    psi, wall = np.append(level * ray(state), height), np.array([(*ray(gore), 0), (0, 0, 1)])
    space = Space(turn=turn, pitch=pitch, drag=("turn", "pitch"))
    space.plane((1, 0, 0), (0, 1, 0), role="guide").plane(wall[0], wall[1], "Gore yes")
    space.line(space.flat([-wall[0], wall[0]]), "second")
    space.axis((1, 0, 0), "Clinton yes").axis((0, 0, 1), "Gore only", "third").state(psi, "ψ")
    space.shadow(psi, (1, 0, 0), "first")
    space.shadow(psi, wall, "second")
    bars, verdict = _against_gallup(question_order.three_dimensions(level**2, state, gore))
    caption = f"{height**2:.0%} of the arrow’s squared length lies along the third axis. {verdict}"
    return Scene(space, bars, caption=caption)
