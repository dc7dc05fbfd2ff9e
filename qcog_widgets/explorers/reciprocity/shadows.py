"""Reciprocity between two rays, and how a plane breaks it."""

import math

from qcog_widgets import quantum
from qcog_widgets.data.reciprocity import TAXI
from qcog_widgets.explorers.ray_and_plane import FLOOR, PITCH, TURN, ray_above_plane
from qcog_widgets.interaction import Angle, Choice, Phase, Steps, explorer
from qcog_widgets.models import ray_and_plane, reciprocity
from qcog_widgets.models.primer import TwoAnswers, axis
from qcog_widgets.models.reciprocity import Transitions, angle_for
from qcog_widgets.scene import Bars, Plane, Route, Scene, Table, number

_HIT_ANGLE = round(angle_for(TAXI.hit_rate), 1)
_TILT = Angle(_HIT_ANGLE, "Tilt of the “blue” ray", low=0, high=90, step=0.1)
_BEARING = Angle(44, "Arrow: bearing", low=0, high=90)
_ELEVATION = Angle(60, "Arrow: height", low=0, high=90)
_STEPS = ["The arrow", "First shadow", "Stretch back to 1", "Second shadow"]
_ROLES = {"blue": "first", "says blue": "second"}


def _worked(state: float, phase: float, angles: dict[str, float]) -> list[Route]:
    answers = [(name, axis(angle)) for name, angle in angles.items()]
    start = quantum.ray(state, phase)
    return [Route(start, order, given=1) for order in (answers, answers[::-1])]


def _compared(forward: TwoAnswers, backward: TwoAnswers) -> str:
    one, other = forward.second_given_first, backward.second_given_first
    if one is None or other is None:
        name = "blue" if one is None else "says blue"
        return f"“{name.capitalize()}” is impossible here, so nothing can be conditioned on it."
    if number(one) == number(other):
        return f"Both conditional probabilities are {one:.2f}."
    return f"The conditional probabilities differ: {one:.2f} against {other:.2f}."


@explorer(
    "Two rays, both ways round",
    presets={
        "Equal bars": {},
        "Blue cabs are common": {"state": 10},
        "A poor witness": {"evidence": 42},
        "The taxi problem exactly": {"state": round(angle_for(TAXI.base_rate), 1), "phase": 90},
    },
    step=Steps(3, "Step", names=_STEPS),
    state=Angle(67, "Arrow", low=0, high=90, step=0.1),
    evidence=Angle(_HIT_ANGLE, "“Says blue” axis", low=0, high=90, step=0.1),
    phase=Phase(0, "Phase"),
)
def two_panels(step: int, state: float, evidence: float, phase: float) -> Scene:
    rays = reciprocity.rays(state=state, evidence=evidence, phase=phase)
    angles = {"blue": 0.0, "says blue": evidence}
    # A phase takes the arrow off the page. Each panel then keeps its true angle to the first axis.
    seen = evidence + math.copysign(angle_for(rays.evidence_first.first), state - evidence)
    columns = []
    for one, two, route, arrow in (
        ("blue", "says blue", rays.hypothesis_first, state),
        ("says blue", "blue", rays.evidence_first, seen),
    ):
        view = (-45, 135) if phase % 360 else (0, 90)
        plane = Plane(f"Suppose “{one}”", view=view).axis(0, "blue")
        plane.axis(evidence, "says blue", "second", drag="evidence")
        given = route.second_given_first
        if step >= 1:
            plane.shadow(arrow, angles[one], _ROLES[one], width=3)
        moved = step >= 2 and given is not None
        if moved and step == 3:
            plane.shadow(angles[one], angles[two], "quantum", width=10)
        if moved:
            plane.state(angles[one])
        plane.state(arrow, "", "guide" if moved else "state", dashed=moved, drag="state")
        bars = Bars().bar(f"p({one})", route.first, _ROLES[one], known=step >= 1)
        bars.bar(f"p({two} given {one})", given, known=step >= 3)
        columns.append([plane, bars])
    alone = (
        f"Asked alone, “blue” gets {rays.hypothesis_first.first:.2f} and “says blue” "
        f"{rays.evidence_first.first:.2f}."
    )
    captions = [
        f"The two axes are {evidence:.1f}° apart.",
        f"{alone} These are the squares of the first shadows.",
        "Stretched back to length 1, each arrow lies along an axis. Where it began is forgotten.",
        f"{_compared(rays.hypothesis_first, rays.evidence_first)} {alone}",
    ]
    note = " With a phase, each panel shows the arrow’s true angle to its first axis."
    caption = captions[step] + (note if phase % 360 else "")
    return Scene(*columns, caption=caption, calculation=lambda: _worked(state, phase, angles))


@explorer(
    "One answer a ray, the other a plane",
    presets={
        "Suppose blue": {"given": "blue"},
        "Suppose says blue": {},
        "From above": {"pitch": 60},
        "Reciprocity restored": {"bearing": 0},
    },
    given=Choice("says blue", "Suppose", options=list(_ROLES)),
    tilt=_TILT,
    bearing=_BEARING,
    elevation=_ELEVATION,
    turn=TURN,
    pitch=PITCH,
)
def plane_and_ray(
    given: str, tilt: float, bearing: float, elevation: float, turn: float, pitch: float
) -> Scene:
    model = ray_and_plane.predict(tilt=tilt, bearing=bearing, elevation=elevation)
    space = ray_above_plane(model, "blue", "says blue", turn, pitch)
    route, one, two = (
        (model.ray_first, model.ray, FLOOR)
        if given == "blue"
        else (model.plane_first, FLOOR, model.ray)
    )
    foot = space.shadow(model.state, one, _ROLES[given], width=3)
    if route.second_given_first is not None:
        space.shadow(quantum.normalise(foot), two, "quantum", width=9)
        space.state(foot, f"after “{given}”")
    space.state(model.state, "before", "guide", dashed=True)
    bars = Bars("Squared length of the second shadow")
    for name, other, each in (
        ("blue", "says blue", model.ray_first),
        ("says blue", "blue", model.plane_first),
    ):
        bars.bar(f"p({other} given {name})", each.second_given_first, hollow=name != given)
    caption = f"{_compared(model.ray_first, model.plane_first)} Drag the picture to turn it."
    return Scene(space, bars, caption=caption)


def _table(title: str, table: Transitions) -> Table:
    rows = [
        [f"given {name}", *(row or (None, None)), sum(row) if row else ""]
        for name, row in (("blue", table.after_yes), ("green", table.after_no))
    ]
    sums = table.column_sums
    totals = [(total, "quantum") for total in sums] if sums else ["", ""]
    header = ["", "says blue", "says green", "sum"]
    return Table(title, header, [*rows, [("sum", "quantum"), *totals, ""]])


@explorer(
    "Do the columns add up to 1?",
    presets={"The taxi’s angle": {}, "A wider angle": {"tilt": 40}, "No bearing": {"bearing": 0}},
    tilt=_TILT,
    bearing=_BEARING,
    elevation=_ELEVATION,
)
def two_tables(tilt: float, bearing: float, elevation: float) -> Scene:
    model = ray_and_plane.predict(tilt=tilt, bearing=bearing, elevation=elevation)
    flat = reciprocity.transitions(quantum.ray(elevation), axis(tilt), axis(0))
    deep = reciprocity.transitions(model.state, quantum.projector(model.ray), ray_and_plane.FLOOR)
    said = [
        f"{name}, "
        + (
            f"the columns add up to {sums[0]:.2f} and {sums[1]:.2f}."
            if (sums := table.column_sums)
            else "one colour is impossible, so its row is missing."
        )
        for name, table in (("With rays", flat), ("With a plane", deep))
    ]
    panels = _table("Two rays", flat), _table("A ray and a plane", deep)
    return Scene(*panels, caption=" ".join(said))
