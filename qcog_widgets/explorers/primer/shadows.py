"""One arrow and its shadows, for one question and then for two."""

import math
from typing import Any

from qcog_widgets.interaction import Angle, Choice, Steps, explorer
from qcog_widgets.models.primer import axis, plane_route
from qcog_widgets.quantum import ray
from qcog_widgets.scene import Bars, Plane, Route, Scene, number

ROLES = {"happy": "first", "employed": "second"}
ORDERS = {"employed": "employed, then happy", "happy": "happy, then employed"}
# The arrow lies beyond "employed", as Linda's will lie beyond "feminist": the detour then wins.
ARROW = Angle(70, "Arrow", low=0, high=90)
EMPLOYED = Angle(40, "Employed axis", low=0, high=90)
_STEPS = [
    "Before any question",
    "First shadow",
    "Stretch back to 1",
    "Second shadow",
    "The shortcut",
]


def two_axes(employed: float, title: str = "", **view: Any) -> Plane:
    plane = Plane(title, **{"view": "quadrant", "weight": 1.2, **view}).axis(0, "happy")
    return plane.axis(employed, "employed", "second", drag="employed")


def in_order(first: str) -> list[str]:
    return [first, *(name for name in ROLES if name != first)]


@explorer(
    "An arrow and its shadows",
    presets={
        "Leaning to happy": {},
        "Torn": {"state": 45},
        "Certainly happy": {"state": 0},
        "Certainly not": {"state": 90},
        "Pointing backwards": {"state": 180},
    },
    state=Angle(37, "Arrow"),
)
def one_question(state: float) -> Scene:
    yes, no = ray(state).tolist()
    plane = Plane(weight=1.25, x=(-1.2, 1.55), y=(-1.2, 1.3))
    # Each square stands on its shadow, on the side away from the arrow.
    down, back = -math.copysign(yes, no), -math.copysign(no, yes)
    plane.rectangles(0, 0, yes, down, role="first", fill=0.3, width=0)
    plane.rectangles(0, 0, back, no, role="first", fill=0.1, dashed=True)
    for centre, side in (((yes / 2, down / 2), yes), ((back / 2, no / 2), no)):
        if abs(side) > 0.3:
            plane.text(centre, number(side**2), "first", bold=True)
    plane.axis(0, "happy").axis(90, "not happy")
    plane.shadow(state, 0)
    plane.shadow(state, 90)
    plane.state(state, "state of mind", drag="state")
    lengths = Bars("Shadows (amplitudes)", limits=(-1, 1))
    squares = Bars("Their squares (probabilities)")
    for bars, power in ((lengths, 1), (squares, 2)):
        bars.bar("Happy", yes**power, "first").bar("Not happy", no**power, "first", hollow=True)
    people = {0: "nobody", 1: "everybody"}.get(round(yes**2, 12))
    people = people or f"about {100 * yes**2:.0f} in 100 people"
    caption = (
        f"The shadow on “happy” is {number(yes)}, and its square is {yes**2:.2f}: {people} in "
        f"this state would say yes. The squares add up to {yes**2 + no**2:.0f}."
    )
    return Scene(plane, [lengths, squares], caption=caption, calculation=plane.routes)


@explorer(
    "Two questions, one step at a time",
    presets={
        "From the start": {},
        "The answer moves the arrow": {"step": 2},
        "The second answer": {"step": 3},
        "A shadow of a shadow": {"step": 4},
    },
    step=Steps(0, "Step", names=_STEPS),
    state=ARROW,
    employed=EMPLOYED,
    first=Choice("employed", "Order", options=ORDERS),
)
def two_questions(step: int, state: float, employed: float, first: str) -> Scene:
    one, two = in_order(first)
    angles = {"happy": 0, "employed": employed}
    route = plane_route(state, angles[one], angles[two])
    given = route.second_given_first
    plane = two_axes(employed)
    if step >= 1:
        label = "first shadow" if step == 1 else ""
        foot = plane.shadow(state, angles[one], ROLES[one], label)
    moved = step in (2, 3) and given is not None
    if moved:
        plane.state(angles[one], "after “yes”")
    if moved and step == 3:
        plane.shadow(angles[one], angles[two], ROLES[two], "second shadow")
    if step == 4:
        plane.shadow(foot, angles[two], "quantum", "shadow of the shadow", width=9)
    name = "before" if moved else "state of mind"
    plane.state(state, name, "guide" if moved else "state", drag="state", dashed=moved)
    bars = Bars("Probabilities").bar(f"p({one})", route.first, ROLES[one], known=step >= 1)
    bars.bar(f"p({two} given {one})", given, ROLES[two], known=step >= 3)
    bars.bar(f"p({one} then {two})", route.both, known=step >= 4)
    captions = [
        f"The arrow lies {abs(state - employed):.0f}° from “employed” and {state:.0f}° from "
        "“happy”. Take the next step to ask the first question.",
        f"“Are you {one}?” The shadow is {route.first**0.5:.2f} long, so yes has probability "
        f"{route.first:.2f}.",
        f"Suppose the answer was yes. The shadow, stretched back to length 1, is the new state. "
        f"The arrow has moved by {abs(state - angles[one]):.0f}°.",
        f"“Are you {two}?” The new arrow gives yes a probability of {number(given)}. Before the "
        f"first question it was {route.second_alone:.2f}.",
        f"Yes to both: {route.first:.2f} × {number(given)} = {route.both:.2f}. Without the "
        f"stretch, the last shadow is {route.both**0.5:.2f} long, and its square is that same "
        "number.",
    ]
    never = f"Yes to “{one}” is impossible: there is no shadow to stretch, so nothing follows it."
    return Scene(plane, bars, caption=never if given is None and step > 1 else captions[step])


@explorer(
    "The same questions in both orders",
    presets={
        "The detour wins": {},
        "Arrow midway": {"state": 20},
        "The same question twice": {"employed": 0},
    },
    state=ARROW,
    employed=EMPLOYED,
)
def both_orders(state: float, employed: float) -> Scene:
    angles = {"happy": 0, "employed": employed}
    planes, routes = [], []
    for first, order in ORDERS.items():
        one, two = in_order(first)
        route = plane_route(state, angles[one], angles[two])
        plane = two_axes(employed, f"p({order.replace(',', '')}) = {route.both:.2f}")
        foot = plane.shadow(state, angles[one], ROLES[one], "1st")
        plane.shadow(foot, angles[two], "quantum", "2nd", width=9)
        planes.append(plane.state(state, drag="state"))
        routes.append(route)
    detour, reverse, direct = (
        round(value, 2) for value in (routes[0].both, routes[1].both, routes[1].first)
    )
    caption = (
        f"The order matters: {detour:.2f} against {reverse:.2f}. "
        if detour != reverse
        else f"Here both orders give {detour:.2f}. "
    ) + f"Asked alone, “happy” gets {direct:.2f}"
    caption += ", which is less than the detour by way of “employed”." if detour > direct else "."
    answers = [(name, axis(angles[name])) for name in ORDERS]
    worked = [Route(ray(state), order) for order in (answers, answers[::-1])]
    return Scene(*planes, caption=caption, calculation=lambda: worked)
