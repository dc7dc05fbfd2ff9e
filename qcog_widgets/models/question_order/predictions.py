"""Rival models of two questions in both orders.

Each predicts both tables as one array, [A first, B first], which `fitting.fit_counts` takes.
"""

import math
from functools import partial

import numpy as np

from qcog_widgets.checks import check_finite, check_one_of, check_probability
from qcog_widgets.family import Family
from qcog_widgets.frozen import frozen
from qcog_widgets.quantum import Array

AXES = frozen({"yes-yes": (0, 0), "yes-no": (0, 1), "no-yes": (1, 0), "no-no": (1, 1)})


def plane(state: float, b_axis: float, phase: float = 0.0) -> Array:
    """Yes to A is the ray at 0°, yes to B the ray at `b_axis`, and ψ is `ray(state, phase)`."""
    check_finite(state=state, b_axis=b_axis, phase=phase)
    # Closed forms, because a fit calls this thousands of times. Written as sums of squares,
    # they cannot round to below zero.
    psi, axis = math.radians(state), math.radians(b_axis)
    a, not_a = math.cos(psi) ** 2, math.sin(psi) ** 2
    same, differ = math.cos(axis) ** 2, math.sin(axis) ** 2
    flipped = math.sin(math.radians(phase) / 2) ** 2
    b = (1 - flipped) * math.cos(psi - axis) ** 2 + flipped * math.cos(psi + axis) ** 2
    not_b = (1 - flipped) * math.sin(psi - axis) ** 2 + flipped * math.sin(psi + axis) ** 2
    return np.array(
        [
            [[a * same, a * differ], [not_a * differ, not_a * same]],
            [[b * same, not_b * differ], [b * differ, not_b * same]],
        ]
    )


def three_dimensions(
    weight: float, state: float, b_axis: float, phase: float = 0.0, *, axis: str = "no-yes"
) -> Array:
    """A plane holding `weight` of ψ's squared length, and a third axis with settled answers.

    `axis` gives those answers, A's then B's: one of `AXES`.
    """
    check_probability(weight=weight)
    check_one_of(AXES, **{"The third axis": axis})
    tables = weight * plane(state, b_axis, phase)
    row, column = AXES[axis]
    tables[:, row, column] += 1 - weight
    return tables


def four_dimensions(
    weight: float, state: float, b_axis: float, other_state: float, other_b_axis: float
) -> Array:
    """Two real planes at right angles, the first holding `weight` of ψ's squared length."""
    check_probability(weight=weight)
    return weight * plane(state, b_axis) + (1 - weight) * plane(other_state, other_b_axis)


def interrupted(state: float, b_axis: float, turn: float) -> Array:
    """The real plane, with ψ turned by new information between the questions. It breaks QQ."""
    check_finite(turn=turn)
    # Turning ψ after the first answer is the same as turning the second axis back.
    return np.array([plane(state, b_axis - turn)[0], plane(state + turn, b_axis + turn)[1]])


def classical_repeat(a: float, b_given_a: float, b_given_not_a: float, repeat: float = 0) -> Array:
    """Fixed opinions, except that the second answer copies the first with chance `repeat`."""
    check_probability(a=a, b_given_a=b_given_a, b_given_not_a=b_given_not_a, repeat=repeat)
    joint = [
        [a * b_given_a, a * (1 - b_given_a)],
        [(1 - a) * b_given_not_a, (1 - a) * (1 - b_given_not_a)],
    ]
    b, not_b = joint[0][0] + joint[1][0], joint[0][1] + joint[1][1]
    copied = np.array([[[a, 0], [0, 1 - a]], [[b, 0], [0, not_b]]])
    return (1 - repeat) * np.array(joint) + repeat * copied


# A ray repeats every 180°, and mirroring the plane changes nothing, so B's axis needs only 90°.
_PLANE = {"state": (0.0, 180.0), "b_axis": (0.0, 90.0)}
_PHASED = {"state": (0.0, 90.0), "b_axis": (0.0, 90.0), "phase": (0.0, 180.0)}
_SHARE = (0.0, 1.0)
_JOINT = {"a": _SHARE, "b_given_a": _SHARE, "b_given_not_a": _SHARE}


def three_dimensional_family(axis: str = "no-yes", *, phased: bool = True) -> Family:
    """The 3-D model with this third axis. On new data fit all four `AXES` and keep the best."""
    return Family(
        "Complex 3-D" if phased else "Real 3-D",
        partial(three_dimensions, axis=axis),
        {"weight": _SHARE, **(_PHASED if phased else _PLANE)},
    )


NO_ORDER_EFFECT = Family("No order effect", classical_repeat, _JOINT)
CLASSICAL_REPEAT = Family("Classical repeat", classical_repeat, {**_JOINT, "repeat": _SHARE})
REAL_PLANE = Family("Real plane", plane, _PLANE)
COMPLEX_PLANE = Family("Complex plane", plane, _PHASED)
REAL_3D = three_dimensional_family(phased=False)
COMPLEX_3D = three_dimensional_family()
REAL_4D = Family(
    "Real 4-D",
    four_dimensions,
    {"weight": _SHARE, **_PLANE, **{f"other_{name}": span for name, span in _PLANE.items()}},
)
FAMILIES = (
    NO_ORDER_EFFECT,
    CLASSICAL_REPEAT,
    REAL_PLANE,
    COMPLEX_PLANE,
    REAL_3D,
    COMPLEX_3D,
    REAL_4D,
)
