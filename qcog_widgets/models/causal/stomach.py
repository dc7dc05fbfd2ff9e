"""Trueblood and Mistry's stomach ache: the classical net, its phases, and its two orders."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum
from qcog_widgets.checks import check_finite
from qcog_widgets.classical import Joint
from qcog_widgets.models.bayes_net import BayesNet, Table
from qcog_widgets.models.quantum_net import Summation, summed_amplitudes
from qcog_widgets.operators import NEVER

# [[dinner and stress, dinner only], [stress only, neither]]
ACHE = ((0.8, 0.7), (0.2, 0.1))
_NAMES = ("dinner", "stress", "ache")


def stomach_ache(dinner: float = 0.1, stress: float = 0.6, ache: ArrayLike = ACHE) -> BayesNet:
    """An unusual dinner and stress, as two independent causes of a stomach ache."""
    return BayesNet({"dinner": dinner, "stress": stress, "ache": Table(["dinner", "stress"], ache)})


def blame_dinner(dinner_phase: float, other_phase: float) -> Summation:
    """p(dinner given ache) by amplitude summation.

    Each phase lies between the paths with and without stress: the first after an unusual dinner,
    the second after an ordinary one. At 90° and 90° the answer is the classical one.
    """
    phases = np.zeros((2, 2, 2))
    phases[:, 1, 0] = dinner_phase, other_phase
    return summed_amplitudes(stomach_ache(), "dinner", {"ache": True}, phases)


@dataclass(frozen=True)
class TwoOrders:
    """A joint table over dinner, stress and ache for each order of thinking about the causes."""

    dinner_first: Joint
    stress_first: Joint


def two_orders(incompatibility: float, net: BayesNet | None = None) -> TwoOrders:
    """A four-dimensional model of a `stomach_ache` net; a construction made for this course.

    With dinner first it gives the net's own table at every angle. Only the other order moves.
    """
    check_finite(incompatibility=incompatibility)
    net = net or stomach_ache()
    if set(net.names) != set(_NAMES) or net.edges != [("dinner", "ache"), ("stress", "ache")]:
        raise ValueError("The net must be a `stomach_ache`: dinner and stress, causing an ache.")
    dinner, stress = (np.sqrt(net.joint.marginal(name).table) for name in ("dinner", "stress"))
    state = quantum.tensor(dinner, stress)
    # The dinner question is tilted only at right angles to the state, where it goes unseen
    # until the stress question has moved the state.
    untilted = quantum.projector(quantum.tensor([1, 0], stress))
    tilted = quantum.projector(
        quantum.tensor(quantum.ray(incompatibility), [stress[1], -stress[0]])
    )
    unusual, stressed = untilted + tilted, np.diag([1.0, 0.0, 1.0, 0.0])
    # Each axis has its own chance of an ache, so that question is a noisy one.
    chances = net.tables["ache"].chances.ravel()
    ache = quantum.NoisyAnswer(np.diag(chances**0.5), np.diag((1 - chances) ** 0.5))
    dinner_first = quantum.answer_table(state, unusual, stressed, ache)
    stress_first = quantum.answer_table(state, stressed, unusual, ache).swapaxes(0, 1)
    # An impossible run stays impossible.
    return TwoOrders(*(Joint(_NAMES, one * (one > NEVER)) for one in (dinner_first, stress_first)))
