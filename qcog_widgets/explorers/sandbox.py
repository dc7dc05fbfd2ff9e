"""Your own questions, in two to four dimensions and in every order."""

import math
from itertools import combinations, product
from typing import Any

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.interaction import Angle, Choice, Control, Phase, Slider, Switch, Text, explorer
from qcog_widgets.models import sandbox as model
from qcog_widgets.models.goodness import chi_square_p, p_cell
from qcog_widgets.models.polling import FITS
from qcog_widgets.models.question_order import CLASSICAL_REPEAT, NO_ORDER_EFFECT, REAL_4D
from qcog_widgets.scene import Bars, Canvas, Grid, Plane, Scene, Table, Turn

_ROLES = {"a": "first", "b": "second", "c": "third"}
_ROOMY, _FOUR, _COMPLEX = {"dimensions": ["4", "3"]}, {"dimensions": ["4"]}, {"phases": [True]}


def _question(letter: str, name: str, angle: float, second_angle: float) -> dict[str, Control]:
    asked: dict[str, list[Any]] = {"third": [True]} if letter == "c" else {}
    shown, role = letter.upper(), _ROLES[letter]
    # With rank 1 yes has no part in plane 2, and with rank 3 it has all of it.
    turns, ranks = asked | _FOUR | {f"{letter}_rank": ["2"]}, ["1", "2", "3"]
    controls = {
        "angle": Angle(angle, f"{shown}: angle", when=asked or None),
        "angle2": Angle(second_angle, f"{shown}: angle in plane 2", when=turns),
        "phase": Phase(0, f"{shown}: phase", when=asked | _COMPLEX, role=role),
        "rank": Choice("1", f"{shown}: rank of yes", options=ranks, when=asked | _ROOMY),
        "name": Text(name, f"Question {shown}", limit=16, when=asked or None),
    }
    return {f"{letter}_{part}": control for part, control in controls.items()}


@explorer(
    "The sandbox",
    presets={
        "Two questions in a plane": {},
        "Add a phase": {"phases": True, "state_phase": 90},
        "Compatible, in four dimensions": {"dimensions": "4", "a_rank": "2", "b_rank": "2"}
        | {"b_angle": 15, "b_angle2": 90},
        "Clinton and Gore": {"dimensions": "4", "a_rank": "2", "b_rank": "2"}
        | {"a_name": "Clinton", "b_name": "Gore", "a_angle": 0, "b_angle": 46, "b_angle2": 7}
        | {"state": 65, "state2": 152, "share": 0.59},
        "Three questions": {"third": True},
    },
    dimensions=Choice("2", "Dimensions", options=["2", "3", "4"]),
    third=Switch(False, "A third question"),
    phases=Switch(False, "Phases"),
    state=Angle(40, "State: angle"),
    share=Slider(0.4, "State: share outside plane 1", when=_ROOMY),
    state2=Angle(30, "State: angle in plane 2", when=_FOUR),
    state_phase=Phase(0, "State: phase", when=_COMPLEX),
    # At 0° or 90° a phase would do nothing.
    **_question("a", "happy", 15, 0),
    **_question("b", "employed", 75, 70),
    **_question("c", "healthy", 125, 120),
)
def sandbox(**values: Any) -> Scene:
    size, letters = int(values["dimensions"]), "abc" if values["third"] else "ab"
    names = {x: f"{x.upper()}: {values[f'{x}_name'].strip()}".removesuffix(": ") for x in letters}
    # No needs a dimension too.
    ranks = {x: min(int(values[f"{x}_rank"]), size - 1) for x in letters}
    state = model.state(
        size,
        angle=values["state"],
        phase=values["state_phase"] * values["phases"],
        second_angle=values["state2"],
        share=values["share"],
    )
    questions = [
        model.question(
            size,
            angle=values[f"{x}_angle"],
            phase=values[f"{x}_phase"] * values["phases"],
            second_angle=values[f"{x}_angle2"],
            rank=ranks[x],
        )
        for x in letters
    ]
    orders = model.every_order(state, questions)
    caption = _verdict(orders, questions)
    if size == 3 and any(values[f"{x}_rank"] == "3" for x in letters):
        caption += " Three dimensions allow rank 2 at most, so 2 is used."
    return Scene(_space(size, names, ranks, values), _answers(orders, names), caption=caption)


def _space(
    size: int, names: dict[str, str], ranks: dict[str, int], values: dict[str, Any]
) -> list[Canvas | Bars]:
    share = values["share"] if size > 2 else 0
    notes = ["Plane 1"] * (size > 2) + ["Phases are not drawn"] * values["phases"]
    # Six orders need a wider table than two.
    first = Plane(". ".join(notes), weight=1.4 if len(names) == 2 else 0.9)
    for x, name in names.items():
        shown = name if size == 2 else x.upper()
        first.axis(values[f"{x}_angle"], shown, _ROLES[x], drag=f"{x}_angle")
    _arrow(first, values["state"], 1 - share, "state")
    if size == 2:
        return [first]
    if size == 3:
        answers = ", ".join(f"{x.upper()} {'yes' if ranks[x] > 1 else 'no'}" for x in names)
        return [first, Bars(f"The third axis: {answers}").bar("Share of ψ", share, "data")]
    whole = [f"{x.upper()} {'no' if ranks[x] == 1 else 'yes'}" for x in names if ranks[x] != 2]
    second = Plane(f"Plane 2: all of it is {', '.join(whole)}" if whole else "Plane 2")
    for x in names:
        if ranks[x] == 2:
            second.axis(values[f"{x}_angle2"], x.upper(), _ROLES[x], drag=f"{x}_angle2")
    _arrow(second, values["state2"], share, "state2")
    return [first, second]


def _arrow(plane: Plane, angle: float, share: float, control: str) -> None:
    plane.arrow((0, 0), math.sqrt(share) * quantum.ray(angle), label="ψ", drag=Turn(control))


def _answers(orders: model.Orders, names: dict[str, str]) -> list[Grid | Bars]:
    cells = np.array([table.ravel() for table in orders.tables.values()]).T
    if len(names) == 3:
        rows = ["".join(answers) for answers in product("YN", repeat=3)]
        asked = ["".join("ABC"[n] for n in order) for order in orders.tables]
        return [Grid(f"Answers to {'; '.join(names.values())}, by order asked", cells, rows, asked)]
    rows = [f"A {a}, B {b}" for a, b in product(("yes", "no"), repeat=2)]
    bars = Bars(observed="asked second")
    for n, (x, name) in enumerate(names.items()):
        first, second = (orders.yes(n, order) for order in ((n, 1 - n), (1 - n, n)))
        text = f"{first:.2f} first, {second:.2f} second"
        bars.bar(f"Yes to {name}", first, _ROLES[x], observed=second, text=text)
    return [Grid("", cells, rows, ["A then B", "B then A"]), bars]


def _verdict(orders: model.Orders, questions: list[quantum.Array]) -> str:
    if orders.largest_effect >= 0.005:
        return f"Order changes a probability in the table by up to {orders.largest_effect:.2f}."
    if all(quantum.compatible(one, other) for one, other in combinations(questions, 2)):
        return "The questions are compatible: their order makes no difference in any state."
    return "The questions are incompatible, but in this state order changes almost nothing."


def against_rivals(name: str, parameters: int, g_squared: float) -> Scene:
    """Your model's fit to the Clinton/Gore poll, beside three of lesson 3's."""
    scores = [(name, parameters, g_squared)]
    for family in (NO_ORDER_EFFECT, CLASSICAL_REPEAT, REAL_4D):
        scores.append((family.name, family.parameter_count, FITS[family.name].g_squared or 0))
    rows = []
    for title, used, misfit in scores:
        # Two tables of four shares, each summing to one, hold six free numbers.
        shown = p_cell(chi_square_p(misfit, 6 - used) if used < 6 else None, 3)
        rows.append([title, used, misfit, shown])
    table = Table("", ["Model", "Parameters", "G²", "p"], rows, digits=1)
    return Scene(table, caption="Best fits to the two tables of the Clinton and Gore poll.")
