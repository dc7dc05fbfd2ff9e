"""Two quantum generalisations of a Bayes net, both of which start from its amplitudes.

`QuantumNet` projects on the evidence in the order heard, as Trueblood and Mistry propose. They
give no projectors, so these are this course's own. `summed_amplitudes` is the different model
of Moreira and Wichert (2014).
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum
from qcog_widgets.checks import as_finite, check_finite
from qcog_widgets.classical import ImpossibleCondition, Joint
from qcog_widgets.models.bayes_net import BayesNet
from qcog_widgets.operators import NEVER
from qcog_widgets.quantum import Array

# Each projector is a square matrix with a row for every combination of values.
MAX_VARIABLES = 8


def amplitudes(net: BayesNet, phases: ArrayLike | None = None) -> Array:
    """The square roots of the joint table, each turned by its entry of `phases`, in degrees."""
    lengths: Array = np.sqrt(net.joint.table)
    if phases is None:
        return lengths
    return lengths * np.exp(1j * np.radians(as_finite(phases, "phases", lengths.shape)))


class QuantumNet:
    """A net of up to `MAX_VARIABLES` variables whose questions may be incompatible.

    The state has one axis for each combination of values. Among the combinations with the same
    number of true variables, each question's rarer answer tilts by `incompatibility` degrees
    towards its commoner one, so the questions fold together like the ribs of an umbrella.
    At 0° the net is the classical one, whatever the order and the phases.
    """

    def __init__(
        self, net: BayesNet, incompatibility: float = 0.0, phases: ArrayLike | None = None
    ) -> None:
        if len(net.names) > MAX_VARIABLES:
            raise ValueError(
                f"A quantum net holds at most {MAX_VARIABLES} variables, not {len(net.names)}."
            )
        check_finite(incompatibility=incompatibility)
        self.names = net.names
        self.state = amplitudes(net, phases).ravel()
        angle = math.radians(incompatibility)
        fixed, cosine, sine = _umbrella(len(net.names))
        self._true = fixed + math.cos(2 * angle) * cosine + math.sin(2 * angle) * sine

    def projector(self, name: str, value: bool = True) -> Array:
        """The projector for the answer that this variable has this value."""
        if name not in self.names:
            raise ValueError(f"There is no variable {name!r}; the net has {list(self.names)}.")
        if value not in (True, False):
            raise ValueError(f"{name} must be True or False, not {value!r}.")
        true: Array = self._true[self.names.index(name)]
        return true.copy() if value else np.eye(len(true)) - true

    def probability(
        self, event: Mapping[str, bool], given: Mapping[str, bool] | None = None
    ) -> float:
        """The probability of the event. Both mappings are processed in the order written."""
        answers = [self.projector(*answer) for answer in event.items()]
        evidence = [self.projector(*answer) for answer in (given or {}).items()]
        return quantum.probability(quantum.collapse(self.state, *evidence), *answers)

    def table(self, order: Sequence[str]) -> Joint:
        """The probability of each run of answers when the variables are taken in this order."""
        return Joint(order, quantum.answer_table(self.state, *map(self.projector, order)))


@dataclass(frozen=True)
class Summation:
    """`true` and `false` hold the amplitude of each path to that answer.

    `total` is the sum of the two answers' weights. It replaces the probability of the evidence,
    and can exceed 1: dividing by it is a repair, not Born's rule.
    """

    true: Array
    false: Array
    total: float
    probability: float


def summed_amplitudes(
    net: BayesNet,
    target: str,
    given: Mapping[str, bool] | None = None,
    phases: ArrayLike | None = None,
) -> Summation:
    """p(target), adding amplitudes over the unobserved variables before squaring."""
    given = given or {}
    net.probability({target: True}, given)  # refuses unknown names and impossible evidence
    if target in given:
        raise ValueError(f"{target!r} is both the target and part of the evidence.")
    every = amplitudes(net, phases)

    def paths(value: bool) -> Array:
        known = {**given, target: value}
        index = [int(not known[name]) if name in known else slice(None) for name in net.names]
        return np.ravel(every[tuple(index)])

    true, false = paths(True), paths(False)
    weight = float(abs(true.sum()) ** 2)
    total = weight + float(abs(false.sum()) ** 2)
    if total < NEVER:
        raise ImpossibleCondition("The paths to both answers cancel, so neither has a probability.")
    return Summation(true, false, total, weight / total)


def ribs(incompatibility: float) -> Array:
    """The axes "only X", "only Y" and "only Z" of a `QuantumNet`, as the rows of a 3 × 3 array."""
    check_finite(incompatibility=incompatibility)
    along, across = quantum.ray(incompatibility)
    return along * np.eye(3) + across * (1 - np.eye(3)) / math.sqrt(2)


@lru_cache
def _umbrella(count: int) -> Array:
    """Matrices F, C, S for each variable, whose projector is F + C cos 2θ + S sin 2θ."""
    values = np.indices((2,) * count).reshape(count, -1) == 0
    parts = np.zeros((3, count, 2**count, 2**count))
    for variable, is_true in enumerate(values):
        fixed, cosine, sine = parts[:, variable]
        fixed += np.diag(is_true)
        for trues in range(1, count):
            group = values.sum(axis=0) == trues
            yes, no = quantum.normalise(group & is_true), quantum.normalise(group & ~is_true)
            swap = (np.outer(yes, yes) - np.outer(no, no)) / 2
            fixed -= swap
            cosine += swap
            sine += (np.outer(yes, no) + np.outer(no, yes)) / (2 if 2 * trues <= count else -2)
    return parts
