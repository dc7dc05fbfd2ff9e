"""Arrows and shadows: two yes/no questions in a plane, and in four dimensions.

In the plane, the state and each answer "yes" are given by their angles, in degrees.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum
from qcog_widgets.checks import check_whole
from qcog_widgets.frozen import frozen
from qcog_widgets.quantum import Array

# The four axes are happy and employed, happy only, employed only, and neither.
HAPPY_4D = frozen(np.diag([1.0, 1.0, 0.0, 0.0]))
EMPLOYED_4D = frozen(np.diag([1.0, 0.0, 1.0, 0.0]))


@dataclass(frozen=True)
class TwoAnswers:
    """Two answers in turn. `second_given_first` is None when the first is impossible."""

    first: float
    second_given_first: float | None
    both: float
    second_alone: float


@dataclass(frozen=True)
class Paths:
    """The amplitudes that reach a second answer by way of yes, and of no, to the first question."""

    first: float
    by_yes: complex
    by_no: complex

    @property
    def superposition(self) -> float:
        """The first question is still open: add the amplitudes, then square."""
        return abs(self.by_yes + self.by_no) ** 2

    @property
    def mixture(self) -> float:
        """The first question is settled, though we do not know how: square, then add."""
        return abs(self.by_yes) ** 2 + abs(self.by_no) ** 2

    @property
    def interference(self) -> float:
        return self.superposition - self.mixture


def axis(angle: float) -> Array:
    """The projector onto the axis at this angle."""
    return quantum.projector(quantum.ray(angle))


def route(state: ArrayLike, first: ArrayLike, second: ArrayLike) -> TwoAnswers:
    """Follow a state through two projectors, in any dimension."""
    try:
        given = quantum.conditional(state, second, given=[first])
    except quantum.ImpossibleAnswer:
        given = None
    chance = quantum.probability(state, first)
    return TwoAnswers(chance, given, chance * (given or 0.0), quantum.probability(state, second))


def plane_route(state: float, first: float, second: float) -> TwoAnswers:
    """`route` for an arrow and two axes in the plane."""
    return route(quantum.ray(state), axis(first), axis(second))


def paths(state: float, second: float, phase: float = 0.0) -> Paths:
    """The first question's yes lies at 0°. The phase turns the amplitude of its no."""
    start = quantum.ray(state, phase)
    by_yes, by_no = start * quantum.ray(second)
    return Paths(float(abs(start[0]) ** 2), complex(by_yes), complex(by_no))


def attainable(second: float, points: int = 73) -> tuple[Array, Array]:
    """p(yes) to axes at 0° and at `second`, as the arrow makes half a turn: a closed curve.

    Phases and mixtures fill the inside of the curve. No state of the plane lies outside it.
    """
    check_whole(2, points=points)
    states = np.linspace(0, np.pi, points)
    arrows = np.array([np.cos(states), np.sin(states)])
    return arrows[0] ** 2, (quantum.ray(second) @ arrows) ** 2
