"""Lab 3: a table of answers, and the QQ test."""

from functools import partial

import numpy as np

from qcog_widgets import quantum
from qcog_widgets.interaction import Angle, explorer
from qcog_widgets.labs import cases
from qcog_widgets.labs.primer import NOT_SQUARED
from qcog_widgets.labs.step import Function, Pick, Step
from qcog_widgets.labs.yours import Yours
from qcog_widgets.models.primer import axis
from qcog_widgets.models.question_order import qq_test
from qcog_widgets.quantum import Array, answer_table
from qcog_widgets.scene import Plane, Scene
from qcog_widgets.widgets.explorer import Explorer


def _differ(table: Array) -> float:
    return table[0, 1] + table[1, 0]


def _share(table: Array) -> float:
    return _differ(table) / table.sum()


def _z(one: Array, other: Array) -> float:
    return qq_test(one, other).z


def _q(one: Array, other: Array) -> float:
    return _share(one) - _share(other)


def _unpooled_z(one: Array, other: Array) -> float:
    variance = sum(_share(table) * (1 - _share(table)) / table.sum() for table in (one, other))
    return _q(one, other) / variance**0.5


def _two_polls(rng: np.random.Generator) -> tuple[Array, Array]:
    polls = cases.counts(rng), cases.counts(rng)
    # With q at exactly zero, one of the mistakes below could not be computed.
    return polls if _q(*polls) else _two_polls(rng)


_REVERSED = "The sign is reversed: q is the share with A first, minus the share with B first."
STEPS = {
    "answer_table": Step(
        answer_table,
        lambda rng: cases.state_and_answers(rng, 2),
        {
            "Transposed: a row is an answer to the first question, a column to the second.": (
                lambda psi, a, b: answer_table(psi, a, b).T
            ),
            "Wrong order: the first question's projector stands next to psi, on the right.": (
                lambda psi, a, b: answer_table(psi, b, a).T
            ),
            NOT_SQUARED: lambda psi, a, b: answer_table(psi, a, b) ** 0.5,
        },
    ),
    "yes_to_second": Step(
        lambda table: table[:, 0].sum() / table.sum(),
        lambda rng: (cases.counts(rng),),
        {
            "That is yes to the first question. The second question's yes is a column.": (
                lambda table: table[0].sum() / table.sum()
            ),
            "Not normalised: divide by the number of people.": lambda table: table[:, 0].sum(),
        },
    ),
    "q_value": Step(
        _q,
        _two_polls,
        {
            "Not normalised: the groups differ in size, so divide each count by its total.": (
                lambda one, other: _differ(one) - _differ(other)
            ),
            _REVERSED: lambda one, other: _q(other, one),
        },
    ),
    "qq_z": Step(
        _z,
        _two_polls,
        {
            "That divides by the variance. The standard error is its square root.": (
                lambda one, other: _z(one, other) ** 2 / _q(one, other)
            ),
            "Not pooled: if QQ holds, both groups have one rate, so estimate it from both.": (
                _unpooled_z
            ),
            _REVERSED: lambda one, other: _z(other, one),
        },
    ),
}


def own_question(pick: Pick) -> tuple[str, float]:
    one, other = np.reshape([pick(20, 300) for _ in range(8)], (2, 2, 2))
    text = (
        f"An invented poll gives {one.tolist()} with A first, and {other.tolist()} with B first. "
        "What is z for the QQ test?"
    )
    return text, _z(one, other)


def poll(table: Function, q_value: Function | None = None) -> Explorer:
    """Both orders of asking from the student's `answer_table`, and their `q_value` if given."""

    @explorer(
        "Your poll",
        state=Angle(65, "The voter", low=0, high=180),
        gore=Angle(30, "Gore axis", low=0, high=90),
    )
    def your_poll(state: float, gore: float) -> Scene:
        plane = Plane(view="upper", weight=1.2).axis(0, "Clinton")
        plane.axis(gore, "Gore", "second", drag="gore").state(state, "voter", drag="state")
        psi, c, g = quantum.ray(state), axis(0), axis(gore)
        yours = Yours("From your tables", (-0.5 if q_value else 0, 1))
        for name, order, role in (("Clinton", (c, g), "first"), ("Gore", (g, c), "second")):
            expected = answer_table(psi, *order)
            result = yours.value(partial(table, psi, *order), expected)
            yours.bars.heading(f"{name} first")
            for label, part in (("Yes, yes", _both_yes), ("Answers differ", _differ)):
                value, text = (None, "?") if result is None else (part(result), None)
                yours.bars.bar(label, value, role, observed=part(expected), text=text)
        if q_value:
            yours.bar("q", lambda: q_value(table(psi, c, g), table(psi, g, c)), 0.0)
        return Scene(plane, yours.bars, caption=yours.caption)

    return your_poll()


def _both_yes(table: Array) -> float:
    return table[0, 0]
